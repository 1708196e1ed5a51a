package admin

import (
	"net/http"
	"net/url"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/web"
)

// Membership is the body of PUT /admin/members/{outside_id}.
type Membership struct {
	Name     string `json:"name,omitzero" maxLength:"64" doc:"Left out, or the same as last time, the member keeps the name that they have."`
	KeepName bool   `json:"keep_name,omitzero" doc:"The name is only for a member who has none, so a mistyped outside id renames nobody."`
}

// Member is a member with a fresh link.
type Member struct {
	ID   games.PlayerID `json:"id"`
	Name string         `json:"name"`
	New  bool           `json:"new" doc:"This request made the member, and its status is 201."`
	web.Link
}

// Created reports whether the answer's status is 201.
func (m Member) Created() bool { return m.New }

// WhyLink is the body of POST /admin/players/{id}/links.
type WhyLink struct {
	Reason string `json:"reason,omitzero" maxLength:"500" doc:"Staff and auditors read it, in the list of acts."`
}

type memberPath struct {
	OutsideID string `path:"outside_id" doc:"The club's own id of the person, of up to 255 characters. It never enters the log."`
}

func (s server) mountMembers() {
	web.HandleBody(s.Site, tag.Put(web.Organisers, "/admin/members/{outside_id}", "put-member",
		"Make a member or find them again, with a fresh link"), s.putMember)
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/players/{id}/links", "give-link",
		"A link for a player who is locked out").WithStatus(http.StatusCreated), s.giveLink)
	put := s.Operation("put-member")
	put.Responses["201"] = put.Responses["200"]
	put.RequestBody.Required, s.Operation("give-link").RequestBody.Required = false, false
}

// putMember stores the outside id before the player joins, so that a try which is cut off between
// the two is finished by the next, and never leaves a second wallet.
func (s server) putMember(c *web.Call, p *memberPath, sent web.Sent[Membership]) (m Member, err error) {
	// Echo routes by the escaped path, if that is not the usual escaping.
	if c.Echo.Request().URL.RawPath != "" {
		p.OutsideID, _ = url.PathUnescape(p.OutsideID) // net/http has read it
	}
	outside, err := accounts.Clean("outside_id", p.OutsideID, accounts.MaxOutsideID)
	if err == nil && outside != p.OutsideID {
		err = games.Invalid("invalid_outside_id", "An outside id cannot begin or end with a space.")
	}
	name := sent.Body.Name
	if err == nil && name != "" {
		name, err = accounts.Clean("name", name, accounts.MaxName)
	}
	if err != nil {
		return m, err
	}
	m.ID, err = s.Accounts.Claim(c, accounts.Identity{Subject: outside}, accounts.Session{}, house.NewPlayerID())
	if err != nil {
		return m, err
	}
	setName := s.Accounts.SetClubName
	if sent.Body.KeepName {
		setName = s.Accounts.SetFirstName
	}
	if name != "" {
		if err := setName(c, m.ID, name); err != nil {
			return m, err
		}
	}
	m.New, err = s.Members.Admit(c, m.ID)
	if err != nil {
		return m, err
	}
	did := accounts.LinkGiven
	if m.New {
		did = accounts.MemberMade
	}
	if err := s.record(c, accounts.Act{Type: did, Player: m.ID}); err != nil {
		return m, err
	}
	m.Name = s.Accounts.Name(m.ID)
	m.Link, err = s.staffLink(c, m.ID)
	return m, err
}

func (s server) giveLink(c *web.Call, p *playerPath, sent web.Sent[WhyLink]) (web.Link, error) {
	account, err := s.account(c, p.ID)
	if err == nil && account.Deleted {
		err = accounts.ErrDeleted
	}
	if err == nil {
		err = s.record(c, accounts.Act{Type: accounts.LinkGiven, Player: p.ID, Reason: sent.Body.Reason})
	}
	if err != nil {
		return web.Link{}, err
	}
	return s.staffLink(c, p.ID)
}

func (s server) staffLink(c *web.Call, player games.PlayerID) (web.Link, error) {
	link, err := s.Accounts.NewStaffLink(c, player, c.By)
	if err != nil {
		return web.Link{}, err
	}
	return s.ShowLink(c, link)
}
