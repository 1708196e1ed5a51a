package admin

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// NewContest is the body of POST /admin/contests.
type NewContest struct {
	Title    string          `json:"title" minLength:"1" maxLength:"100" doc:"It is logged for good, so it should name nobody."`
	Kind     string          `json:"kind"`
	Options  json.RawMessage `json:"options,omitzero"`
	ClosesIn string          `json:"closes_in,omitzero" example:"24h" doc:"How long it is open, as in 30m or 24h."`
	ClosesAt time.Time       `json:"closes_at,omitzero" doc:"When it closes, in place of closes_in. A series then needs every."`
	Repeat   bool            `json:"repeat,omitzero" doc:"Opens the next as this one closes, until the series is stopped."`
	Every    string          `json:"every,omitzero" example:"24h" doc:"The time between the closes of a series, if that is not closes_in."`
	OpensAt  time.Time       `json:"opens_at,omitzero" example:"2030-01-31T19:00:00Z" doc:"When it begins to take entries, if not at once. closes_in counts from then."`
	Season   games.ID        `json:"season,omitzero" doc:"The season in which it counts, with the rest of its series."`
	Prizes   []games.Cents   `json:"prizes,omitzero" doc:"Cents by place, from the first, paid at the close. Those who tie share their places' prizes."`
	Bots     bool            `json:"bots,omitzero" doc:"Lets declared bots enter."`
	WhoMayEnter
}

// EntryAct is the body that disqualifies an entry, or reinstates one.
type EntryAct struct {
	Player games.PlayerID `json:"player" minLength:"1"`
	Why
}

func (s server) mountContests() {
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/contests", "open-contest",
		"Open a contest: one deal for everyone who enters").WithKey().WithStatus(http.StatusCreated), s.openContest)
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/contests/{id}/stop", "stop-contest",
		"Make a contest the last of its series").WithKey(), onContest(s.Contests.Stop))
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/contests/{id}/void", "void-contest",
		"Close a contest now, with nobody ranked; a series goes on. Once it has closed or an entry has finished, only for admins").WithKey(), s.voidContest)
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/contests/{id}/disqualify", "disqualify-entry",
		"Take one entry's rank away, before or after the close; prizes follow the new ranks").WithKey(), s.onEntry(event.Disqualified))
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/contests/{id}/reinstate", "reinstate-entry",
		"Take a disqualification back").WithKey(), s.onEntry(event.Reinstated))
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/contests/{id}/unlikely", "unlikely-entries",
		"After the close: the entries whose choices were most unlikely without knowing the deal. It is evidence to weigh, and changes nothing"), s.unlikelyEntries)
}

func (s server) unlikelyEntries(c *web.Call, p *web.GamePath) (contests.Screening, error) {
	screening, err := s.Contests.Screen(c, p.ID)
	for i, entry := range screening.Items {
		screening.Items[i].Name = s.Accounts.Name(entry.Player)
	}
	return screening, err
}

var errResultsAreIn = games.Forbidden.Refuse("admins_only", "This contest has results, so only an admin can void it.")

// voidContest keeps an organiser from voiding a contest for its results. Scores are public at once, so
// the winner can be seen before the close.
func (s server) voidContest(c *web.Call, p *web.GamePath, sent web.Sent[Why]) (none projections.Contest, err error) {
	if err := s.Sync(c); err != nil {
		return none, err
	}
	found, err := s.Contests.Find(p.ID)
	if err != nil {
		return none, err
	}
	entries, err := s.Views.Entries(p.ID)
	if err != nil {
		return none, err
	}
	hasResults := found.Over || slices.ContainsFunc(entries, func(entry projections.Entry) bool { return entry.Over })
	// A contest that is void already goes on to the writer, which gives a retry its first answer again.
	if c.Role == keys.Organiser && hasResults && found.Void == nil {
		return none, errResultsAreIn
	}
	return onContest(s.Contests.Void)(c, p, sent)
}

func (s server) openContest(c *web.Call, _ *web.None, sent web.Sent[NewContest]) (none projections.Contest, err error) {
	body := sent.Body
	if err := s.Accounts.Settings().CheckOn(s.Catalog, body.Kind); err != nil {
		return none, err
	}
	plan := contests.Plan{
		Kind: body.Kind, Options: body.Options, OpensAt: body.OpensAt, ClosesAt: body.ClosesAt,
		MembersOnly: s.membersOnly(body.WhoMayEnter), Bots: body.Bots, Season: body.Season, Prizes: body.Prizes,
	}
	plan.Title, err = accounts.Clean("title", body.Title, maxTitle)
	if err != nil {
		return none, err
	}
	if (body.ClosesIn == "") == body.ClosesAt.IsZero() {
		return none, games.Invalid("invalid_value", "A contest takes either \"closes_in\" or \"closes_at\".")
	}
	if body.ClosesIn != "" {
		plan.ClosesIn, err = lengthOf("closes_in", body.ClosesIn)
		if err != nil {
			return none, err
		}
	}
	switch {
	case body.Every != "" && !body.Repeat:
		return none, games.Invalid("invalid_value", "\"every\" is for a contest with \"repeat\".")
	case body.Repeat:
		plan.Repeat = true
		plan.Every, err = lengthOf("every", cmp.Or(body.Every, body.ClosesIn))
		if err != nil {
			return none, err
		}
	}
	return s.Contests.Open(c, plan, house.Act{By: c.By, Key: sent.Key})
}

func onContest(do func(context.Context, games.ID, house.Act) (projections.Contest, error)) handler[web.GamePath, Why, projections.Contest] {
	return withAct(func(c *web.Call, p *web.GamePath, _ Why, act house.Act) (projections.Contest, error) {
		return do(c, p.ID, act)
	})
}

func (s server) onEntry(what event.Type) handler[web.GamePath, EntryAct, projections.Contest] {
	return withAct(func(c *web.Call, p *web.GamePath, body EntryAct, act house.Act) (projections.Contest, error) {
		return s.Contests.Rule(c, p.ID, body.Player, what, act)
	})
}
