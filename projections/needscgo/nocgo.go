//go:build !cgo

package needscgo

// The compiler prints this string in its error.
const _ int = "Baize needs cgo for SQLite: install a C compiler and set CGO_ENABLED=1"
