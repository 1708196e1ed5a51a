// Baize-verify checks an export or a game's proof, and has nothing of the server in it.
package main

import (
	"github.com/baize/baize/cmd/verify"
	"github.com/baize/baize/games/catalog"
)

func main() { verify.Main(catalog.All()) }
