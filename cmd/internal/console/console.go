// Package console is what every command has in common: where it prints, how it is parsed and how it
// exits. It needs no server, so that the lone verifier can be built on it.
package console

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/version"
)

// The exit codes.
const (
	ExitFine   = 0
	ExitFound  = 1 // a check found something
	ExitUnable = 2 // it could not be done
)

// ErrFound is returned by a command that has printed what its check found.
var ErrFound = errors.New("the check found something")

// Console is where a command runs. Results go to Out, and progress and errors to Err.
type Console struct {
	Ctx      context.Context
	Catalog  games.Catalog
	Out, Err io.Writer
}

// UntilSignal ends when the process is asked to stop. A second signal ends the process at once.
func UntilSignal() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}

// Program is a command line. Every flag is also read from a BAIZE_ variable.
type Program struct {
	Name, Description string
	// Grammar points to the struct that kong fills.
	Grammar any
	// Examples follow each command's help, under its path. The empty path is the program's own.
	Examples map[string][]string
}

// Run runs the command that args name, and gives its exit code. It runs none while a game in the
// catalog has a mistake.
func (p Program) Run(c *Console, args []string) int {
	err := p.run(c, args)
	switch {
	case err == nil:
		return ExitFine
	case errors.Is(err, ErrFound):
		return ExitFound
	}
	fmt.Fprintf(c.Err, "%s: %v\n", p.Name, err)
	return ExitUnable
}

func (p Program) run(c *Console, args []string) error {
	if err := c.Catalog.Check(); err != nil {
		return err
	}
	answered := false // by --help or --version
	parser := kong.Must(p.Grammar,
		kong.Name(p.Name), kong.Description(p.Description),
		kong.DefaultEnvars("BAIZE"), kong.Writers(c.Out, c.Err), kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.Help(p.help), kong.Vars{"version": version.Line()},
	)
	command, err := parser.Parse(args)
	switch {
	case answered:
		return nil
	case err != nil:
		return fmt.Errorf("%w (see \"%s --help\")", err, p.Name)
	}
	return command.Run(c)
}

func (p Program) help(options kong.HelpOptions, ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil {
		return err
	}
	var path string
	if command := ctx.Selected(); command != nil {
		path = command.Path()
	}
	for i, example := range p.Examples[path] {
		if i == 0 {
			fmt.Fprintln(ctx.Stdout, "\nExamples:")
		}
		fmt.Fprintln(ctx.Stdout, " ", p.Name, example)
	}
	return nil
}

// Output is the flag of a command whose result programs may want.
type Output struct {
	JSON bool `help:"Print the result as JSON."`
}

// Show prints a result as JSON if that was asked for, and otherwise in words.
func Show[Result any](c *Console, o Output, result Result, inWords func(io.Writer, Result)) error {
	if o.JSON {
		return json.NewEncoder(c.Out).Encode(result)
	}
	inWords(c.Out, result)
	return nil
}
