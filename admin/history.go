package admin

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/tables"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Act is something that staff did.
type Act struct {
	At      event.Time      `json:"at" format:"date-time"`
	By      event.Actor     `json:"by"`
	Type    string          `json:"type" doc:"The type of its event, where moved is a game ended; or name_erased, link_given, member_made, members_invited, player_changed, tokens_revoked, views_rebuilt, backup_asked, clock_confirmed, settings_changed, staff_added, step_ticked or entrants_erased."`
	Player  games.PlayerID  `json:"player,omitzero"`
	Name    string          `json:"name,omitzero" doc:"The player's name today. With name_erased, the default name that the erasure left."`
	Game    games.ID        `json:"game,omitzero"`
	Contest games.ID        `json:"contest,omitzero"`
	Season  games.ID        `json:"season,omitzero"`
	Shared  bool            `json:"shared,omitzero" doc:"Its game is a table or a draw, and not that player's own."`
	Table   bool            `json:"table,omitzero" doc:"Its game is a shared table."`
	Stake   bool            `json:"stake,omitzero" doc:"It is a credit that the house made by itself, for one of its bots to play with."`
	Reason  string          `json:"reason"`
	Change  games.Cents     `json:"change,omitzero" doc:"What it did to the player's wallet."`
	Seq     int64           `json:"seq,omitzero" doc:"Its event. An act on the accounts has none."`
	Result  CorrectedResult `json:"result,omitzero" doc:"What a correction was for."`
	Import  ImportedFile    `json:"import,omitzero" doc:"What an import was of."`
	Raffle  RaffleActedOn   `json:"raffle,omitzero" doc:"Set if its game is a raffle."`
}

type actSearch struct {
	By     string         `query:"by" doc:"The name of a member of staff, with or without staff: before it."`
	Player games.PlayerID `query:"player"`
	web.Period
	web.TextPage
}

func (s server) mountHistory() {
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/acts", "list-acts", "All that staff did, the newest first"), s.acts)
}

// record stores an act that the log has no event for, with the caller and the time. Call it before doing the act, so that none goes unlisted.
func (s server) record(c *web.Call, act accounts.Act) (err error) {
	act.Reason, err = cleanOrEmpty("reason", act.Reason, accounts.MaxReason)
	if err != nil {
		return err
	}
	act.At, act.By = event.TimeOf(s.House.Time()), c.By
	return s.Accounts.RecordAct(c, act)
}

// acts merges the acts in the log with those stored beside the accounts. The cursor holds a position in each list.
func (s server) acts(c *web.Call, q *actSearch) (list web.List[Act], err error) {
	var seq, no int64 = math.MaxInt64, math.MaxInt64
	if _, err := fmt.Sscanf(q.Cursor, "%d.%d", &seq, &no); q.Cursor != "" && (err != nil || seq < 1 || no < 1) {
		return list, web.ErrCursor
	}
	logged, unlogged, err := s.actsBefore(q, seq, no)
	if err != nil {
		return list, err
	}
	for len(logged)+len(unlogged) > 0 && len(list.Items) < q.Limit {
		var act Act
		if len(logged) == 0 || len(unlogged) > 0 && unlogged[0].At >= logged[0].At {
			a := unlogged[0]
			act, no, unlogged = Act{At: a.At, By: a.By, Type: string(a.Type), Player: a.Player, Game: a.Game, Reason: a.Reason}, a.No, unlogged[1:]
		} else {
			a := logged[0]
			act = Act{At: a.At, By: a.By, Type: string(a.Type), Player: a.Player, Game: a.Game, Contest: a.Contest, Season: a.Season, Reason: a.Reason, Change: a.Change, Seq: a.Seq, Shared: a.Shared}
			if kind, err := s.Catalog.Newest(a.Kind); err == nil {
				act.Table = kind.Abilities().Seats
			}
			act.Stake = tables.IsStake(house.Act{By: a.By, Reason: a.Reason})
			seq, logged = a.Seq, logged[1:]
		}
		if err := s.addNames(c, &act); err != nil {
			return list, err
		}
		list.Items = append(list.Items, act)
	}
	if len(logged)+len(unlogged) > 0 {
		list.Next = fmt.Sprintf("%d.%d", seq, no)
	}
	return list, nil
}

// addNames names the member of staff, and the player, results or raffle that an act was about.
func (s server) addNames(c *web.Call, act *Act) (err error) {
	act.By = s.NameStaff(c, act.By)
	switch {
	case act.Type == string(event.Corrected) || act.Type == string(event.Imported):
		return s.nameResults(act)
	case act.Type == string(accounts.NameErased):
		act.Name = accounts.DefaultName(act.Player)
	case act.Player != "":
		act.Name = s.Accounts.Name(act.Player)
	}
	if act.Player == "" || act.Shared {
		act.Raffle, err = s.raffleActedOn(act.Game)
	}
	return err
}

func (s server) actsBefore(q *actSearch, seq, no int64) ([]projections.Act, []accounts.Act, error) {
	var by [2]event.Actor
	if q.By != "" {
		by = s.Accounts.StaffActors(strings.TrimPrefix(q.By, string(event.Staff(""))))
	}
	in, err := s.SeqsOf(q.Period, seq)
	if err != nil {
		return nil, nil, err
	}
	from, until, _ := q.BoundsIn(s.Accounts.Zone()) // SeqsOf has read them
	logged, err := s.Views.Acts(by, q.Player, in, q.Limit+1)
	return logged, s.Accounts.Acts(no, q.Limit+1, func(a accounts.Act) bool {
		return (q.By == "" || slices.Contains(by[:], a.By)) && cmp.Or(q.Player, a.Player) == a.Player &&
			!a.At.Time().Before(from) && (until.IsZero() || a.At.Time().Before(until))
	}), err
}
