package cmd

import (
	"fmt"
	"io"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web/client"
)

type revokeCommand struct {
	Name string `xor:"whose" required:"" help:"Revoke the tokens issued so far to this member of staff."`
	All  bool   `xor:"whose" required:"" help:"Revoke every staff token issued so far."`
	remote
	output
}

func (r *revokeCommand) Run(c *console) error {
	server, err := r.staff(keys.Admin)
	if err != nil {
		return err
	}
	revoked, err := client.Post[admin.Revoked](c.ctx, server, "/admin/revocations", admin.Revocation{Name: r.Name, All: r.All})
	if err != nil {
		return err
	}
	return show(c, r.output, revoked, func(w io.Writer, revoked admin.Revoked) {
		fmt.Fprintf(w, "Those tokens, and the sign-ins made with them, no longer work. One issued after %v does.\n", revoked.UpTo)
	})
}
