// Package cmd is Baize's command line. A program with games of its own is one call:
//
//	func main() { cmd.Main(append(catalog.All(), games.KindOf(Dice{}))) }
package cmd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/baize/baize/games"
)

// commands is the command line. Every flag is also read from a BAIZE_ variable.
type commands struct {
	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve    serveCommand    `cmd:"" help:"Run the server."`
	Token    tokenCommand    `cmd:"" help:"Print a token for a member of staff."`
	Replay   replayCommand   `cmd:"" help:"Show a game move by move."`
	Export   exportCommand   `cmd:"" help:"Print the whole log, for \"baize verify\"."`
	Verify   verifyCommand   `cmd:"" help:"Check an export or a game's proof, offline."`
	Watch    watchCommand    `cmd:"" help:"Follow a server's checkpoints, and check that each extends the last."`
	Backup   backupCommand   `cmd:"" help:"Save a running server's log, names and keys in one file."`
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

// The exit codes.
const (
	exitFine   = 0
	exitFound  = 1 // a check found something
	exitUnable = 2 // it could not be done
)

// errFound is returned by a command that has printed what its check found.
var errFound = errors.New("the check found something")

// console is where a command runs. Results go to out, and progress and errors to err.
type console struct {
	ctx      context.Context
	catalog  games.Catalog
	out, err io.Writer
}

// Main runs the command that the process was given, on the games in a catalog, and exits.
func Main(catalog games.Catalog) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	if len(os.Args) > 1 {
		switch os.Args[1] {
		case "serve", "bench", "verify":
			tuneRuntime()
		case "simulate":
			floorHeap()
		case "lotto":
			capHeap()
		case "restore", "solve":
			tightenHeap()
		}
	}
	os.Exit(Run(ctx, catalog, os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs one command until it is done or ctx ends, and gives its exit code. It runs none while a game
// in the catalog has a mistake.
func Run(ctx context.Context, catalog games.Catalog, args []string, stdout, stderr io.Writer) int {
	if err := catalog.Check(); err != nil {
		fmt.Fprintln(stderr, "baize:", err)
		return exitUnable
	}
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("baize"), kong.Description("A games server whose every move can be replayed and checked."),
		kong.DefaultEnvars("BAIZE"), kong.Writers(stdout, stderr), kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.Help(helpWithExamples), kong.Vars{"version": versionLine()},
	)
	if len(args) == 0 || args[0] == "help" {
		args = append(slices.Clone(args[min(len(args), 1):]), "--help")
	}
	command, err := parser.Parse(args)
	switch {
	case answered:
		return exitFine
	case err != nil:
		err = fmt.Errorf("%w (see \"baize --help\")", err)
	default:
		err = command.Run(&console{ctx, catalog, stdout, stderr})
	}
	switch {
	case err == nil:
		return exitFine
	case errors.Is(err, errFound):
		return exitFound
	}
	fmt.Fprintln(stderr, "baize:", err)
	return exitUnable
}

// output is the flag of a command whose result programs may want.
type output struct {
	JSON bool `help:"Print the result as JSON."`
}

// show prints a result as JSON if that was asked for, and otherwise in words.
func show[Result any](c *console, o output, result Result, inWords func(io.Writer, Result)) error {
	if o.JSON {
		return json.NewEncoder(c.out).Encode(result)
	}
	inWords(c.out, result)
	return nil
}

// progress is a bar on standard error. It draws nothing unless that is a terminal.
// Its errors are the terminal's, and are no reason to stop the work.
type progress struct{ bar *progressbar.ProgressBar }

// progress starts a bar. A total of -1 is one that is not known.
func (c *console) progress(doing string, total int64) progress {
	to := io.Discard
	if file, ok := c.err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		to = file
	}
	if total == 0 {
		total = -1
	}
	return progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(to), progressbar.OptionSetDescription(doing), progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetVisibility(to != io.Discard),
	)}
}

func (p progress) add(done int64) { _ = p.bar.Add64(done) }

func (p progress) clear() { _ = p.bar.Finish() }

// reading moves the bar on by the bytes that are read.
func (p progress) reading(r io.Reader) io.Reader { return io.TeeReader(r, p) }

func (p progress) Write(text []byte) (int, error) {
	p.add(int64(len(text)))
	return len(text), nil
}

func (p progress) describe(doing string) { p.bar.Describe(doing) }
