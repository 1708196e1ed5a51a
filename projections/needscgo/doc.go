// Package needscgo stops a build without cgo with a message that says so. The SQLite driver would
// otherwise fail with errors of its own, which do not.
package needscgo
