package api

import (
	"context"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/standings"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

type contestListParams struct {
	Open   string   `query:"open" enum:"true,false" doc:"true lists those that are not over, scheduled ones included, and false those that are."`
	Kind   string   `query:"kind"`
	Season games.ID `query:"season" doc:"Only those of this season."`
	web.Page
}

// StandingList is a page of a contest's standings.
type StandingList struct {
	web.List[standings.Standing]
	Kind  string              `json:"kind" doc:"The game that the scores are from."`
	You   *standings.Standing `json:"you,omitzero" doc:"The caller's own line, on whatever page it is."`
	Total int                 `json:"total" doc:"How many finished entries the standings have."`
}

func (s server) mountContests() {
	web.Handle(s.Site, contestsTag.Get(web.Anyone, "/contests", "list-contests", "Contests, the newest first"), s.contests)
	web.Handle(s.Site, contestsTag.Get(web.Anyone, "/contests/{id}", "get-contest", "A contest; POST /games enters it"), s.contest)
	web.Handle(s.Site, contestsTag.Get(web.Insiders, "/contests/{id}/standings", "contest-standings",
		"The finished entries, the best first; their games open at the close"), s.standings)
}

func (s server) contests(c *web.Call, p *contestListParams) (list web.List[projections.Contest], err error) {
	if err := s.CheckKind(p.Kind); err != nil {
		return list, err
	}
	filter := projections.ContestFilter{Kind: p.Kind, Season: p.Season, Before: p.Position(), Limit: p.Limit + 1}
	if p.Open != "" {
		filter.Over = new(p.Open == "false")
	}
	found, err := s.Views.Contests(filter)
	for i := range found {
		found[i].SetTime(s.House.Time())
	}
	list = web.PageOf(p.Page, found, func(contest projections.Contest) int64 { return contest.Opening.Seq })
	for i := 0; i < len(list.Items) && err == nil && c.Player != ""; i++ {
		list.Items[i].Yours, err = s.Views.EntryOf(list.Items[i].ID, c.Player)
	}
	return list, err
}

func (s server) contest(c *web.Call, p *web.GamePath) (projections.Contest, error) {
	contest, err := s.Contests.Find(p.ID)
	if err == nil && c.Player != "" {
		contest.Yours, err = s.Views.EntryOf(p.ID, c.Player)
	}
	return contest, err
}

func (s server) standings(c *web.Call, p *web.GamePage) (list StandingList, err error) {
	contest, err := s.Contests.Find(p.ID)
	if err != nil {
		return list, err
	}
	window := windowOf(c, p.Page)
	page, err := s.Rankings.Entries(c, p.ID, contest.Revision, window)
	list.Items, list.Next, list.You, list.Total = page.Lines, nextAfter(window, page.Total), page.You, page.Total
	list.Kind = contest.Kind
	if !contest.Ranks() {
		for i := range list.Items {
			list.Items[i].Rank = 0
		}
		if list.You != nil {
			list.You.Rank = 0
		}
	}
	return list, err
}

// completeContestNotice adds the contest's title to a notice of one, and the player's place as the standings have it now.
func (s server) completeContestNotice(c *web.Call, notice *projections.Notice) error {
	if notice.Contest == "" {
		return nil
	}
	contest, err := s.Contests.Find(notice.Contest)
	notice.Title = contest.Title
	// The first prizes are paid in the event that follows the close.
	notice.Reranked = notice.Type == projections.NoticePrize && contest.Closing != nil && notice.ID > contest.Closing.Seq+1
	if err != nil || notice.Type != projections.NoticePlace {
		return err
	}
	page, err := s.Rankings.Entries(c, contest.ID, contest.Revision, standings.Window{Viewer: c.Player})
	if you := page.You; you != nil {
		notice.Place, notice.Of, notice.Score, notice.Variant = you.Rank, page.Total, &you.Score, contest.Variant
	}
	if !contest.Ranks() {
		notice.Place = 0
	}
	return err
}

var errPeopleOnly = games.Forbidden.Refuse("people_only", "This contest is for people, and this player has declared that it is a bot.")

// enterContest starts a player's entry, if they may enter.
func (s server) enterContest(ctx context.Context, id games.ID, start house.Start) (replay.Game, error) {
	if err := s.Sync(ctx); err != nil {
		return replay.Game{}, err
	}
	contest, err := s.Contests.Find(id)
	if err != nil {
		return replay.Game{}, err
	}
	if s.Accounts.IsBot(start.Player) && !contest.Bots {
		return replay.Game{}, errPeopleOnly
	}
	return s.Members.Enter(ctx, start.Player, contest.ID, contest.MembersOnly, func(ctx context.Context) (replay.Game, error) { return s.Contests.Enter(ctx, id, start) })
}
