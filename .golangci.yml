version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, modernize, nolintlint, revive, rowserrcheck, unconvert, usestdlibvars, wastedassign]
  settings:
    misspell:
      locale: ""
      ignore-rules: [participante] # a heading in Spanish and Portuguese
    errcheck:
      # Printing to a terminal, and closing what was only read.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (io.ReadCloser).Close, (*database/sql.Rows).Close]
  exclusions:
    rules:
      - path: _test\.go
        linters: [errcheck]
        text: "Close` is not checked"
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
