// Package cmd is Baize's command line. A program with games of its own is one call:
//
//	func main() { cmd.Main(append(catalog.All(), games.KindOf(Dice{}))) }
package cmd

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/cmd/verify"
	"github.com/baize/baize/games"
)

// commands is the command line. Every flag is also read from a BAIZE_ variable.
type commands struct {
	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve    serveCommand    `cmd:"" help:"Run the server."`
	Doctor   doctorCommand   `cmd:"" help:"Check a house and all that it relies on, and say what to do."`
	Token    tokenCommand    `cmd:"" help:"Print a token for a member of staff."`
	Replay   replayCommand   `cmd:"" help:"Show a game move by move."`
	Export   exportCommand   `cmd:"" help:"Print the whole log, for \"baize verify\"."`
	Verify   verify.Command  `cmd:"" help:"Check an export or a game's proof, offline."`
	Watch    watchCommand    `cmd:"" help:"Follow a server's checkpoints, and check that each extends the last."`
	Backup   backupCommand   `cmd:"" help:"Save a house's log, accounts and keys in one file, whether it runs or not."`
	Restore  restoreCommand  `cmd:"" help:"Verify a backup, and make a new data folder from it."`
	Rebuild  rebuildCommand  `cmd:"" help:"Build the views again from the log, while the server goes on serving."`
	Revoke   revokeCommand   `cmd:"" help:"End staff tokens."`
	Simulate simulateCommand `cmd:"" help:"Let a game's bot play many rounds, and report how it did."`
	Solve    solveCommand    `cmd:"" help:"Decide whether Klondike deals can be won, and how."`
	Bench    benchCommand    `cmd:"" help:"Measure a temporary house against an empty handler."`
	Lotto    struct {
		Import lottoImportCommand `cmd:"" help:"Add real results to a server's draw history."`
		Audit  lottoAuditCommand  `cmd:"" help:"Check files of results for gaps, conflicts, repeats and bias."`
		Check  lottoCheckCommand  `cmd:"" help:"Say how a ticket would have done in a file's draws."`
	} `cmd:"" help:"Work with real lottery results."`
}

// Main runs the command that the process was given, on the games in a catalog, and exits.
func Main(catalog games.Catalog) {
	if len(os.Args) > 1 {
		switch os.Args[1] {
		case "serve", "bench", "verify":
			console.TuneRuntime()
		case "simulate":
			console.FloorHeap()
		case "lotto":
			console.CapHeap()
		case "restore", "solve":
			console.TightenHeap()
		}
	}
	os.Exit(Run(console.UntilSignal(), catalog, os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs one command until it is done or ctx ends, and gives its exit code. It runs none while a game
// in the catalog has a mistake.
func Run(ctx context.Context, catalog games.Catalog, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 || args[0] == "help" {
		args = append(slices.Clone(args[min(len(args), 1):]), "--help")
	}
	program := console.Program{
		Name: "baize", Description: "A games server whose every move can be replayed and checked.", Grammar: &commands{}, Examples: examples,
	}
	return program.Run(&console.Console{Ctx: ctx, Catalog: catalog, Out: stdout, Err: stderr}, args)
}
