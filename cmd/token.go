package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/server"
)

// folders is the flags that say where a house keeps its files.
type folders struct {
	Data string `default:"baize-data" placeholder:"DIR" help:"The data folder (default ${default})."`
	Keys string `placeholder:"DIR" help:"The keys folder, if it is not keys/ in the data folder."`
}

func (f folders) keysDir() string { return cmp.Or(f.Keys, server.KeysIn(f.Data)) }

func (f folders) issue(role keys.Role, name string, lifetime time.Duration) (string, error) {
	dir := f.keysDir()
	secrets, err := keys.Load(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%w in %s; name the server's data folder with --data", errNoKeys, dir)
	}
	if err != nil {
		return "", err
	}
	return secrets.Tokens.Issue(keys.Claims{Role: role, Subject: name, Issued: time.Now(), Lifetime: lifetime}), nil
}

var errNoKeys = errors.New("there are no keys")

type tokenCommand struct {
	Role    keys.Role     `required:"" enum:"admin,auditor,organiser" help:"admin; auditor, who can change nothing; or organiser, an auditor who may also make members."`
	Name    string        `required:"" help:"Whose token it is. The log names them in whatever they do."`
	Expires time.Duration `placeholder:"DURATION" help:"How long it lasts, such as 720h. Without this, it lasts until it is revoked."`
	folders
}

func (t *tokenCommand) Run(c *console) error {
	name, err := accounts.Clean("name", t.Name, accounts.MaxName)
	if err != nil {
		return err
	}
	if t.Expires != 0 && t.Expires < time.Millisecond {
		return errors.New("--expires must be more than 0")
	}
	token, err := t.issue(t.Role, name, t.Expires)
	if err == nil {
		_, err = fmt.Fprintln(c.out, token)
	}
	return err
}
