package admin

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Revocation names whose staff tokens to end.
type Revocation struct {
	Name string `json:"name,omitzero"`
	All  bool   `json:"all,omitzero"`
}

// Revoked says up to when tokens were ended.
type Revoked struct {
	UpTo event.Time `json:"up_to" format:"date-time"`
}

func (s server) mountOperations() {
	web.Handle(s.Site, tag.Post(web.Admins, "/admin/rebuild", "start-rebuild",
		"Build the views again from the log, while play goes on").WithStatus(http.StatusAccepted),
		func(c *web.Call, _ *web.None) (projections.Rebuild, error) {
			if err := s.record(c, accounts.Act{Type: accounts.ViewsRebuilt}); err != nil {
				return projections.Rebuild{}, err
			}
			return s.Views.StartRebuild(), nil
		})
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/rebuild", "get-rebuild", "The progress of the latest rebuild"),
		func(*web.Call, *web.None) (projections.Rebuild, error) { return s.Views.LastRebuild(), nil })
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/revocations", "revoke-tokens",
		"End the tokens issued so far to one member of staff, or to all"), s.revoke)
	web.HandleStream(s.Site, tag.Get(web.Admins, "/admin/names", "export-names",
		"What is kept outside the log, for a backup: names, outside ids, sign-ins and revocations"), web.JSONLines,
		func(*web.Call, *web.None) (web.Stream, error) {
			return func(w io.Writer) error {
				encoder := json.NewEncoder(w)
				return s.Accounts.Each(func(record accounts.Record) error { return encoder.Encode(record) })
			}, nil
		})
}

func (s server) revoke(c *web.Call, _ *web.None, sent web.Sent[Revocation]) (revoked Revoked, err error) {
	whose := accounts.Everyone
	if sent.Body.All == (sent.Body.Name != "") {
		return revoked, games.Invalid("invalid_value", "Give either a \"name\" or \"all\": true.")
	}
	if !sent.Body.All {
		whose, err = accounts.Clean("name", sent.Body.Name, accounts.MaxName)
		if err != nil {
			return revoked, err
		}
	}
	if err := s.record(c, accounts.Act{Type: accounts.TokensRevoked, Reason: cmp.Or(whose, "all staff")}); err != nil {
		return revoked, err
	}
	revoked.UpTo = event.TimeOf(s.Now())
	if err := s.Accounts.Revoke(c, whose, revoked.UpTo.Time()); err != nil {
		return revoked, err
	}
	s.Logger.Info("staff tokens were revoked", "name", whose, "all", sent.Body.All, "by", c.Name)
	// Tokens are dated to the millisecond, and one made after this answer must be good.
	events.Pause(c, time.Millisecond)
	return revoked, nil
}
