package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/web/client"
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

// remote is the flags of a command that talks to a running server.
type remote struct {
	Server string `default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server (default ${default})."`
	Token  string `help:"A token. Without it, one is made from the keys in --data."`
	folders
}

// staff gives a client with the token that was given, or else a short-lived one made from the keys.
func (r remote) staff(role keys.Role) (c client.Client, err error) {
	c = client.Client{Server: r.Server, Token: r.Token}
	if c.Token == "" {
		if c.Token, err = r.issue(role, "operator", time.Hour); err != nil {
			err = fmt.Errorf("%w; or give a --token", err)
		}
	}
	return c, err
}

// reader is like staff, but goes on as a stranger where there are no keys.
func (r remote) reader() (client.Client, error) {
	c, err := r.staff(keys.Auditor)
	if errors.Is(err, errNoKeys) {
		return c, nil
	}
	return c, err
}
