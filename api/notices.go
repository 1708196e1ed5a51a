package api

import (
	"cmp"
	"math"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// NoticesRead is the body of POST /me/notices/read. With neither field, all the notices so far are marked.
type NoticesRead struct {
	IDs     []int64 `json:"ids,omitzero" maxItems:"1000" doc:"These notices."`
	Through int64   `json:"through,omitzero" minimum:"1" doc:"This notice, and all earlier ones."`
}

type noticeParams struct {
	web.Page
	Unread bool `query:"unread" doc:"Leaves out those that have been read."`
}

func (s server) mountNotices() {
	web.Handle(s.Site, playersTag.Get(web.Players, "/me/notices", "list-notices", "What has happened to you, the newest first"), s.notices)
	web.HandleDone(s.Site, playersTag.Post(web.Players, "/me/notices/read", "read-notices", "Mark notices as read, on all your devices"), s.markRead)
	s.Operation("read-notices").RequestBody.Required = false
}

func (s server) notices(c *web.Call, p *noticeParams) (list web.List[projections.Notice], err error) {
	filter := projections.NoticeFilter{In: projections.Seqs{Before: cmp.Or(p.Position(), math.MaxInt64)}, Limit: p.Limit + 1}
	if p.Unread {
		filter = withoutRead(filter, s.Accounts.ReadNotices(c.Player))
	}
	found, err := s.findNotices(c, filter)
	return web.PageOf(p.Page, found, func(notice projections.Notice) int64 { return notice.ID }), err
}

func withoutRead(filter projections.NoticeFilter, read accounts.ReadNotices) projections.NoticeFilter {
	filter.In.From, filter.Except = read.Through+1, read.Also
	return filter
}

// noticesAfter selects the first few notices that come after an id.
func noticesAfter(id int64, limit int) projections.NoticeFilter {
	return projections.NoticeFilter{In: projections.Seqs{From: id + 1, Before: math.MaxInt64}, OldestFirst: true, Limit: limit}
}

// findNotices reads the caller's notices, and adds what the views do not hold.
func (s server) findNotices(c *web.Call, filter projections.NoticeFilter) ([]projections.Notice, error) {
	found, err := s.Views.Notices(c.Player, filter)
	read := s.Accounts.ReadNotices(c.Player)
	for i := 0; i < len(found) && err == nil; i++ {
		found[i].Read = read.Has(found[i].ID)
		err = s.completeContestNotice(c, &found[i])
	}
	return found, err
}

func (s server) markRead(c *web.Call, _ *web.None, body NoticesRead) error {
	if body.Through < 0 || len(body.IDs) > 1000 {
		return games.Invalid("invalid_value", "\"through\" must be a notice's id, and \"ids\" a list of at most 1,000.")
	}
	if err := s.Sync(c); err != nil {
		return err
	}
	if body.IDs == nil && body.Through == 0 {
		body.Through = math.MaxInt64
	}
	// Only the ids of notices that exist are stored, so that a notice which is still to come is not lost.
	read := s.Accounts.ReadNotices(c.Player)
	through := projections.NoticeFilter{In: projections.Seqs{Before: min(body.Through, math.MaxInt64-1) + 1}, Limit: 1}
	upTo, err := s.Views.Notices(c.Player, through)
	if err != nil {
		return err
	}
	named, err := s.Views.NoticesAmong(c.Player, body.IDs)
	if err != nil {
		return err
	}
	read = read.With(accounts.ReadNotices{Also: named})
	if len(upTo) > 0 {
		read = read.With(accounts.ReadNotices{Through: upTo[0].ID})
	}
	// Ids that follow Through without a gap need not be listed.
	next, err := s.Views.Notices(c.Player, noticesAfter(read.Through, len(read.Also)))
	if err != nil {
		return err
	}
	for i := 0; i < len(next) && read.Has(next[i].ID); i++ {
		read.Through = next[i].ID
	}
	return s.Accounts.MarkRead(c, c.Player, read)
}
