package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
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

// backupsDir reads the flag --backups. It gives nothing if they are off.
func (f folders) backupsDir(flag string) string {
	if flag == "off" {
		return ""
	}
	return cmp.Or(flag, server.BackupsBeside(f.Data))
}

func (f folders) tokenKey() (*keys.TokenKey, error) {
	dir := f.keysDir()
	secrets, err := keys.Load(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w in %s; name the server's data folder with --data", errNoKeys, dir)
	}
	if err != nil {
		return nil, err
	}
	return &secrets.Tokens, nil
}

func (f folders) issue(role keys.Role, name string, lifetime time.Duration) (string, error) {
	key, err := f.tokenKey()
	if err != nil {
		return "", err
	}
	return key.Issue(keys.Claims{Role: role, Subject: name, Issued: server.NotedTime(f.Data), Lifetime: lifetime}), nil
}

var errNoKeys = errors.New("there are no keys")

// remote is the flags of a command that talks to a running server.
type remote struct {
	Server string `placeholder:"URL" help:"The server, if it is not the one that runs on --data."`
	Token  string `help:"A token. Without it, one is made from the keys in --data, and is sent to that house only."`
	folders
}

// usualServer is where "baize serve" listens unless it is told otherwise.
const usualServer = "http://127.0.0.1:8080"

// address gives the server's URL. The error is server.ErrNotRunning if no --server was given and
// the data folder has no running server.
func (r remote) address() (string, error) {
	if r.Server != "" {
		return r.Server, nil
	}
	if _, err := os.Stat(r.Data); errors.Is(err, fs.ErrNotExist) {
		return usualServer, nil
	}
	return server.NotedAddress(r.Data)
}

// staff gives a client with the token that was given, or else a short-lived one made from the keys.
// It fails as address does.
func (r remote) staff(role keys.Role) (c client.Client, err error) {
	c.Token = r.Token
	c.Server, err = r.address()
	if err != nil || c.Token != "" {
		return c, err
	}
	c.HouseKey, err = r.tokenKey()
	if err != nil {
		return c, fmt.Errorf("%w; or give a --token", err)
	}
	c.Token, err = r.issue(role, "operator", time.Hour)
	return c, err
}

// reader returns a client like staff's. If there are no keys, or the server is another house, the client has no token.
func (r remote) reader(ctx context.Context) (client.Client, error) {
	c, err := r.staff(keys.Auditor)
	if err == nil && c.HouseKey != nil {
		err = c.CheckHouse(ctx)
	}
	if errors.Is(err, errNoKeys) || errors.Is(err, client.ErrOtherHouse) {
		return client.Client{Server: c.Server}, nil
	}
	return c, err
}
