package cmd

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
)

type exportCommand struct {
	remote
	// An export is JSON already. The flag is taken so that a script can give it to every command.
	JSON bool `hidden:""`
}

func (e *exportCommand) Run(c *console) error {
	server, err := e.staff(keys.Auditor)
	if err != nil {
		return err
	}
	body, err := server.Open(c.ctx, http.MethodGet, "/admin/log", nil)
	if err != nil {
		return err
	}
	defer body.Close()
	bar := c.progress("exporting", -1)
	defer bar.clear()
	if _, err := io.Copy(c.out, bar.reading(body)); err != nil {
		return fmt.Errorf("the export is not whole: %w", err)
	}
	return nil
}

// publicKey is the flag that names a house.
type publicKey struct {
	Key *string `help:"The house's public key, or a file that holds it, obtained apart from what is being checked."`
}

// text gives the key, or nothing if none was named. One that is named must be usable: a failed
// download leaves an empty file, and must not turn the check off.
func (p publicKey) text() (string, error) {
	if p.Key == nil {
		return "", nil
	}
	key := *p.Key
	if file, err := os.Open(key); err == nil {
		text, err := keys.Read(key, file)
		if err != nil {
			return "", fmt.Errorf("--key: %w", err)
		}
		key = string(text)
	}
	key = strings.TrimSpace(key)
	if _, err := note.NewVerifier(key); err != nil {
		return "", fmt.Errorf("--key %.80q is neither a public key nor a file that holds one; /api/v1/log/key shows the form", *p.Key)
	}
	return key, nil
}

type verifyCommand struct {
	File string `arg:"" help:"An export or a game's proof. - is standard input."`
	publicKey
	Against []string `placeholder:"FILE" sep:"none" help:"A checkpoint, a watch file or a saved Game that the log must agree with. Can be repeated."`
	Contest games.ID `placeholder:"ID" help:"Also print this contest's whole standings, as the export gives them."`
	output
}

func (v *verifyCommand) Run(c *console) error {
	key, err := v.text()
	if err != nil {
		return err
	}
	auditor := audit.Auditor{Catalog: c.catalog, Key: key, Contest: v.Contest}
	for _, name := range v.Against {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		auditor.Witnesses, err = audit.AppendWitnesses(c.ctx, auditor.Witnesses, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	file, size, err := openInput(v.File)
	if err != nil {
		return err
	}
	defer file.Close()
	bar := c.progress("verifying", size)
	verdict, err := auditor.Verify(c.ctx, bar.reading(file))
	bar.clear()
	if err != nil {
		return fmt.Errorf("%s cannot be verified: %w", v.File, err)
	}
	if err := show(c, v.output, verdict, func(w io.Writer, verdict audit.Verdict) { verdict.Write(w) }); err != nil || verdict.OK {
		return err
	}
	return errFound
}

// openInput opens a file, or standard input for "-". The size is 0 if it is not known.
func openInput(name string) (file io.ReadCloser, size int64, err error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), 0, nil
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, err
	}
	file, err = os.Open(name)
	return file, info.Size(), err
}
