//go:build !js

package verify

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/report"
	"github.com/baize/baize/internal/version"
)

// Command has the flags of both "baize verify" and baize-verify.
type Command struct {
	File string `arg:"" help:"An export or a game's proof. - is standard input."`
	console.PublicKey
	Witnesses *string  `placeholder:"POLICY" help:"A C2SP tlog-policy file. The log must extend a checkpoint that its witnesses have cosigned."`
	Against   []string `placeholder:"FILE" sep:"none" help:"A checkpoint, a watch file, a saved Game or a proof that the log must agree with. Can be repeated."`
	Contest   games.ID `placeholder:"ID" help:"Also print this contest's whole standings, as the export gives them."`
	Season    games.ID `placeholder:"ID" help:"Also print this season's whole standings, worked out from the export."`
	Report    string   `placeholder:"FILE.html" help:"Also write the verdict as one page to print or hand on."`
	console.Output
}

// Run audits the file and prints the verdict.
func (v *Command) Run(c *console.Console) error {
	if err := v.checkReportPath(); err != nil {
		return fmt.Errorf("--report: %w", err)
	}
	inputs, err := v.readInputs(c)
	if err != nil {
		return err
	}
	file, size, err := console.OpenInput(v.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	var log io.Reader = file
	hashing := report.NewHashing(v.fileName(), file)
	if v.Report != "" {
		log = hashing
	}
	bar := c.Progress("verifying", size)
	verdict, err := inputs.Verify(c.Ctx, bar.Reading(log))
	bar.Clear()
	if err != nil {
		return fmt.Errorf("%s cannot be verified: %w", v.File, err)
	}
	if err := console.Show(c, v.Output, verdict, func(w io.Writer, verdict audit.Verdict) { verdict.Write(w) }); err != nil {
		return err
	}
	if v.Report != "" {
		audited, err := hashing.Finish(c.Ctx)
		if err == nil {
			err = saveReport(v.Report, inputs.Report(audited, verdict, version.Line(), time.Now()))
		}
		if err != nil {
			return fmt.Errorf("no report was written: %w", err)
		}
	}
	switch {
	case verdict.Incomplete:
		return fmt.Errorf("%s is incomplete, and no card was checked", v.fileName())
	case !verdict.OK:
		return console.ErrFound
	}
	return nil
}

// fileName leaves out the auditor's folders, since a report is handed on.
func (v *Command) fileName() string {
	if v.File == "-" {
		return "standard input"
	}
	return filepath.Base(v.File)
}

func (v *Command) readInputs(c *console.Console) (*report.Inputs, error) {
	key, err := v.KeyText()
	if err != nil {
		return nil, err
	}
	inputs := &report.Inputs{Auditor: audit.Auditor{Catalog: c.Catalog, Key: key, StandingsOf: v.Contest, Season: v.Season}}
	// An empty name, from a script's unset variable, must not turn the check off.
	if v.Witnesses != nil {
		if err := readFile(c.Ctx, *v.Witnesses, inputs.ReadPolicy); err != nil {
			return nil, fmt.Errorf("--witnesses: %w", err)
		}
	}
	for _, path := range v.Against {
		if err := readFile(c.Ctx, path, inputs.ReadKept); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

func readFile(ctx context.Context, path string, read func(context.Context, string, io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	return read(ctx, path, file)
}
