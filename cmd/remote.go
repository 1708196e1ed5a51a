package cmd

import (
	"errors"
	"fmt"
	"time"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web/client"
)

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
