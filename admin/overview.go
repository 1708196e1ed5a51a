package admin

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/proof/witness"
	"github.com/baize/baize/internal/version"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Overview is the house at a glance.
type Overview struct {
	Version    string      `json:"version" doc:"The release or commit of the server."`
	FirstSteps []FirstStep `json:"first_steps" doc:"What is left to do in a new house."`

	Events    int64        `json:"events"`
	LogBytes  uint64       `json:"log_bytes"`
	Lag       int64        `json:"lag" doc:"Events that are committed and not yet in the views."`
	Players   int64        `json:"players"`
	LiveGames int64        `json:"live_games"`
	Granted   games.Cents  `json:"granted" doc:"Chips given by joins, refills and credits, less debits."`
	Held      games.Cents  `json:"held" doc:"The sum of all wallets."`
	Capped    bool         `json:"capped,omitzero" doc:"The chips given have passed what 64 bits can count, so granted and held are too low."`
	Play      []PlayTotals `json:"play" doc:"Practice games are left out."`

	Witnesses []witness.WitnessStatus `json:"witnesses,omitzero" doc:"Left out in a house that has none."`
	Cosigned  int64                   `json:"cosigned,omitzero" doc:"The events in the latest checkpoint that meets the witness policy."`
}

// PlayTotals is how one variant of a game has gone.
type PlayTotals struct {
	projections.Totals
	HouseEdge    *float64 `json:"house_edge_pct,omitzero" doc:"What players lost, in percent of what they wagered."`
	ExpectedEdge *float64 `json:"expected_edge_pct,omitzero" doc:"The same in the long run, under the best play."`
}

func (s server) mountOverview() {
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/overview", "overview", "Play, chips and the log at a glance"), s.overview)
}

func (s server) overview(c *web.Call, _ *web.None) (o Overview, err error) {
	o.Version, o.FirstSteps = version.Name(), s.firstSteps()
	o.Events, o.Lag = s.Views.Head().Size(), s.Views.Lag()
	o.Witnesses, o.Cosigned = s.Witnesses.Statuses(), s.Witnesses.Latest().Size
	o.LogBytes, err = s.LogBytes(c)
	if err != nil {
		return o, err
	}
	o.LiveGames, err = s.Views.LiveGames()
	if err != nil {
		return o, err
	}
	totals, err := s.Views.Totals()
	for _, t := range totals {
		o.Held = o.Held.PlusCapped(t.ChipsOut - t.ChipsIn)
		if t.Kind == "" {
			o.Players, o.Granted, o.Capped = t.Games, t.ChipsOut-t.ChipsIn, t.ChipsOut == games.MaxCents
			continue
		}
		play := PlayTotals{Totals: t, ExpectedEdge: s.expectedEdge(t.Play)}
		if t.Wagered > 0 {
			play.HouseEdge = new(-100 * float64(t.Net) / float64(t.Wagered))
		}
		o.Play = append(o.Play, play)
	}
	return o, err
}
