package projections

import _ "github.com/baize/baize/projections/needscgo" // for its message
