// Baize is a games server whose every move can be replayed and checked.
package main

import (
	"github.com/baize/baize/cmd"
	"github.com/baize/baize/games/catalog"
)

func main() { cmd.Main(catalog.All()) }
