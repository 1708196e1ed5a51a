// Package version says which build of Baize this is.
package version

import (
	"fmt"
	"runtime/debug"

	"github.com/baize/baize/events/event"
)

// release is set by scripts/release. Any other build has what Go recorded.
var release string

// Line is what --version prints.
func Line() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); name == "" && ok {
		name = info.Main.Version
	}
	return fmt.Sprintf("baize %s (log format %d)", name, event.Format)
}
