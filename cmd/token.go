package cmd

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/client"
)

type tokenCommand struct {
	Role    keys.Role     `required:"" enum:"admin,auditor,organiser" help:"admin; auditor, who can change nothing; or organiser, an auditor who may also add members and hold competitions."`
	Name    string        `required:"" help:"Whose token it is. The list of staff acts names them in whatever they do."`
	Expires time.Duration `placeholder:"DURATION" help:"How long it lasts, such as 720h. Without this, it lasts until it is revoked."`
	folders
}

func (t *tokenCommand) Run(c *console.Console) error {
	name, err := accounts.Clean("name", t.Name, accounts.MaxName)
	if err != nil {
		return err
	}
	if t.Expires != 0 && t.Expires < time.Millisecond {
		return errors.New("--expires must be more than 0")
	}
	token, err := t.issue(t.Role, name, t.Expires)
	if err == nil {
		_, err = fmt.Fprintln(c.Out, token)
	}
	return err
}

type revokeCommand struct {
	Name string `xor:"whose" required:"" help:"Revoke the tokens issued so far to this member of staff."`
	All  bool   `xor:"whose" required:"" help:"Revoke every staff token issued so far, and replace the key that signs them."`
	remote
	console.Output
}

func (r *revokeCommand) Run(c *console.Console) error {
	server, err := r.staff(keys.Admin)
	if err != nil {
		return err
	}
	// Tokens from the command line are on no list, so a mistyped name cannot be refused. Naming who is left shows the mistake.
	staff, err := client.Get[web.List[accounts.StaffMember]](c.Ctx, server, "/admin/staff")
	if err != nil {
		return err
	}
	revoked, err := client.Post[admin.Revoked](c.Ctx, server, "/admin/revocations", admin.Revocation{Name: r.Name, All: r.All})
	if err != nil {
		return err
	}
	return console.Show(c, r.Output, revoked, func(w io.Writer, revoked admin.Revoked) {
		fmt.Fprintf(w, "Those tokens, and the sign-ins made with them, no longer work. One issued after %v does.\n", revoked.UpTo)
		for _, member := range staff.Items {
			if !r.All && member.Name != strings.TrimSpace(r.Name) {
				fmt.Fprintf(w, "Still on the staff: %s, as %s\n", member.Name, member.Role)
			}
		}
	})
}
