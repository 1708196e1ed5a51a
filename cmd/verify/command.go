package verify

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/proof/audit"
)

// Command has the flags of both "baize verify" and baize-verify.
type Command struct {
	File string `arg:"" help:"An export or a game's proof. - is standard input."`
	console.PublicKey
	Against []string `placeholder:"FILE" sep:"none" help:"A checkpoint, a watch file or a saved Game that the log must agree with. Can be repeated."`
	Contest games.ID `placeholder:"ID" help:"Also print this contest's whole standings, as the export gives them."`
	console.Output
}

// Run audits the file and prints the verdict.
func (v *Command) Run(c *console.Console) error {
	key, err := v.KeyText()
	if err != nil {
		return err
	}
	auditor := audit.Auditor{Catalog: c.Catalog, Key: key, Contest: v.Contest}
	for _, name := range v.Against {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		auditor.Witnesses, err = audit.AppendWitnesses(c.Ctx, auditor.Witnesses, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	file, size, err := console.OpenInput(v.File)
	if err != nil {
		return err
	}
	defer file.Close()
	bar := c.Progress("verifying", size)
	verdict, err := auditor.Verify(c.Ctx, bar.Reading(file))
	bar.Clear()
	if err != nil {
		return fmt.Errorf("%s cannot be verified: %w", v.File, err)
	}
	if err := console.Show(c, v.Output, verdict, func(w io.Writer, verdict audit.Verdict) { verdict.Write(w) }); err != nil || verdict.OK {
		return err
	}
	return console.ErrFound
}
