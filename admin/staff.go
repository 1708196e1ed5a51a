package admin

import (
	"net/http"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
)

const invitationLifetime = 14 * 24 * time.Hour

// NewStaff is the body of POST /admin/staff.
type NewStaff struct {
	Name string    `json:"name"`
	Role keys.Role `json:"role" enum:"admin,organiser,auditor"`
}

// StaffLink signs one browser in as a member of staff, once.
type StaffLink struct {
	URL       string    `json:"url" doc:"Opening it only shows a button, so a chat's preview does not use it up."`
	ExpiresAt time.Time `json:"expires_at"`
}

func (s server) mountStaff() {
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/staff", "list-staff", "The staff whom admins have added. POST /admin/revocations removes one."),
		func(*web.Call, *web.None) (web.List[accounts.StaffMember], error) {
			return web.List[accounts.StaffMember]{Items: s.Accounts.Staff()}, nil
		})
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/staff", "add-staff",
		"Add a member of staff, or make them another link").WithStatus(http.StatusCreated), s.addStaff)
}

func (s server) addStaff(c *web.Call, _ *web.None, sent web.Sent[NewStaff]) (link StaffLink, err error) {
	member := accounts.StaffMember{Role: sent.Body.Role, LinkedAt: s.Now().UTC()}
	if !member.Role.IsStaff() || member.Role == keys.Operator {
		return link, games.Invalid("invalid_value", "\"role\" must be admin, organiser or auditor.")
	}
	member.Name, err = accounts.Clean("name", sent.Body.Name, accounts.MaxName)
	if err != nil {
		return link, err
	}
	if err := s.Accounts.AddStaff(c, member); err != nil {
		return link, err
	}
	// Nobody gets in without the link, so it is enough that the act is on record before the link is made.
	if err := s.record(c, accounts.Act{Type: accounts.StaffAdded, Reason: member.Name + ", as " + string(member.Role)}); err != nil {
		return link, err
	}
	code := s.Tokens.Issue(keys.Claims{
		Role: member.Role.Invitation(), Subject: member.Name, Session: accounts.NewSession(), GivenBy: c.Name, Issued: member.LinkedAt, Lifetime: invitationLifetime,
	})
	return StaffLink{URL: s.BaseURL(c.Echo) + signInPath + "?code=" + code, ExpiresAt: member.LinkedAt.Add(invitationLifetime)}, nil
}
