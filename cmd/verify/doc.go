// Package verify is Baize's verifier without the server: it needs no cgo, NATS or SQLite. A verifier
// for games of your own is one call:
//
//	func main() { verify.Main(append(catalog.All(), games.KindOf(Dice{}))) }
//
// Built as WebAssembly by cmd/verify-page, the same program is the engine of verify.html.
package verify
