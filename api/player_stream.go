package api

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

const (
	unreadInAccount = 10
	noticesAtOnce   = 100
	// After a lists event, a stream waits this long for each stream that follows the lists. So however many pages
	// are open, and however fast the lists change, the pages read them again about 100 times a second at most.
	listPause = 10 * time.Millisecond
)

type playerStreamParams struct {
	Lists       bool   `query:"lists" doc:"Also say when the house's lists change. With this, anyone may open the stream."`
	LastEventID string `header:"Last-Event-ID" doc:"The id of the last event that was received. The notices since then follow the account."`
}

func (s server) mountPlayerStream() {
	web.HandleStream(s.Site, playersTag.Get(web.Anyone, "/me/events", "follow-me",
		"Server-sent events: your account as it stands, then each change, each turn of yours and each notice"), web.EventStream, s.playerStream)
	s.Operation("follow-me").Description = "For players, unless lists is set."
}

func (s server) playerStream(c *web.Call, p *playerStreamParams) (web.Stream, error) {
	if !p.Lists {
		if _, err := s.Identify(c.Echo.Request(), web.Players); err != nil {
			return nil, err
		}
	}
	isPlayer := s.isKnownPlayer(c)
	if !isPlayer && !p.Lists {
		return nil, house.ErrUnknownPlayer
	}
	follower := &playerFollower{server: s, call: c, isPlayer: isPlayer, noticed: s.Views.Head().Size()}
	if p.LastEventID != "" {
		last, err := strconv.ParseInt(p.LastEventID, 10, 64)
		if err != nil || last < 0 {
			return nil, games.Invalid("invalid_parameter", "Last-Event-ID must be the id of an event of this stream.")
		}
		follower.noticed = min(follower.noticed, last) // a restore may have taken the log back
	}
	s.SetStamp(c)
	return func(io.Writer) error {
		follower.listener = s.Views.Listeners.Listen(c.Player, p.Lists)
		defer follower.listener.Close()
		return s.SendEvents(c, follower.next)
	}, nil
}

// playerFollower turns a listener's news into events. It remembers what it has sent, and reads the views only if more has changed than a move does.
type playerFollower struct {
	server
	call     *web.Call
	listener *projections.Listener
	isPlayer bool
	opened   bool
	// listsPaused is nil unless the lists have been sent too recently to be sent again.
	listsPaused <-chan time.Time

	// noticed is the place in the log up to which every notice has been sent.
	noticed int64
	balance games.Cents
	games   map[games.ID]LiveGame
	// turns has the version of each live table's last turn event.
	turns map[games.ID]int

	// text is the events that wait to be sent, and err the first failure to encode one.
	text []byte
	err  error
}

func add[Event any](f *playerFollower, data Event) {
	if f.err == nil {
		f.text, f.err = appendEvent(f.text, f.noticed, data)
	}
}

// next is a web.NextEvents. No event of a player's is the last.
func (f *playerFollower) next(ctx context.Context, keepAlive <-chan time.Time) (_ []byte, last bool, err error) {
	f.text = nil
	if !f.opened {
		f.opened = true
		err = f.call.InTurn(f.addAccount)
	}
	for len(f.text) == 0 && err == nil {
		hasLists := f.listener.HasLists
		if f.listsPaused != nil {
			hasLists = nil
		}
		select {
		case <-f.listener.HasNews:
			err = f.addNews(f.listener.TakeNews())
		case <-hasLists:
			lists, listeners := f.listener.TakeLists()
			add(f, ChangedListsEvent{"lists", lists})
			f.listsPaused = time.After(time.Duration(listeners) * listPause)
		case <-f.listsPaused:
			f.listsPaused = nil
		case <-keepAlive:
			return nil, false, nil
		case <-ctx.Done():
			return nil, false, ctx.Err()
		}
	}
	return f.text, false, cmp.Or(err, f.err)
}

func (f *playerFollower) addNews(news projections.News) error {
	if news.Account || f.changesGames(news) {
		return f.call.InTurn(f.addAccount)
	}
	if news.Balance != nil {
		f.addBalance(*news.Balance)
	}
	for id, now := range news.Games {
		if f.addMoved(id, now.Version) {
			f.addTurn(now.Table)
		}
	}
	if !news.Notices {
		return nil
	}
	return f.call.InTurn(func() error {
		found, err := f.Views.Notices(f.call.Player, noticesAfter(f.noticed, 1))
		if len(found) == 0 {
			return err
		}
		return f.addAccount()
	})
}

func (f *playerFollower) addBalance(balance games.Cents) {
	if balance != f.balance {
		f.balance = balance
		add(f, BalanceEvent{"balance", balance})
	}
}

// addMoved adds an event if a game that is known to be live has gone past its known version, and reports whether it has.
func (f *playerFollower) addMoved(id games.ID, version int) bool {
	known, isLive := f.games[id]
	if !isLive || version <= known.Version {
		return false
	}
	known.Version = version
	f.games[id] = known
	add(f, MovedEvent{"moved", id, version})
	return true
}

// changesGames reports whether news starts or ends one of the player's live games, or changes who sits at one.
func (f *playerFollower) changesGames(news projections.News) bool {
	sameSeat := func(a, b replay.Sitter) bool { return a.Seat == b.Seat }
	for id, now := range news.Games {
		known, wasLive := f.games[id]
		if now.Live != wasLive || now.Live && now.Table != nil && !slices.EqualFunc(replay.SittersOf(now.Table), known.Players, sameSeat) {
			return true
		}
	}
	return false
}

// addAccount reads the account afresh, and adds the turns and the notices that have not been sent.
func (f *playerFollower) addAccount() error {
	c := f.call
	if !f.isPlayer {
		add(f, StrangerEvent{"stranger"})
		return nil
	}
	wallet, err := f.storedWallet(c, c.Player)
	if err != nil {
		return err
	}
	account := AccountEvent{Type: "account", Player: f.playerOf(wallet)}
	var tables []*event.Game
	account.Games, tables, err = f.readLiveGames(wallet.Live)
	if err != nil {
		return err
	}
	account.Unread, err = f.notices(c, &noticeParams{Page: web.Page{Limit: unreadInAccount}, Unread: true})
	if err != nil {
		return err
	}
	add(f, account)

	if f.games == nil { // this is the first event
		f.balance = wallet.Balance
	}
	f.addBalance(wallet.Balance)
	live, turns := map[games.ID]LiveGame{}, map[games.ID]int{}
	for _, game := range account.Games {
		f.addMoved(game.ID, game.Version)
		live[game.ID], turns[game.ID] = game, f.turns[game.ID]
	}
	f.games, f.turns = live, turns
	for _, table := range tables {
		f.addTurn(table)
	}
	return f.addNotices()
}

// readLiveGames lists games, the newest first, and also returns the state of those that are seated.
func (f *playerFollower) readLiveGames(ids []games.ID) (live []LiveGame, tables []*event.Game, err error) {
	for _, id := range ids {
		summary, err := f.Views.Game(id)
		if err != nil {
			return nil, nil, err
		}
		game := LiveGame{GameSummary: summary}
		if summary.Seated {
			table, err := f.Reader.Current(f.call, id, f.call.Viewer())
			if err != nil {
				return nil, nil, err
			}
			game.Present, game.Players, tables = true, replay.SittersOf(table), append(tables, table)
			f.NameSitters(game.Players)
		}
		live = append(live, game)
	}
	slices.SortFunc(live, func(a, b LiveGame) int { return cmp.Compare(b.No, a.No) })
	return live, tables, nil
}

// addTurn adds a turn event if a table waits for the player. It ignores a nil table.
func (f *playerFollower) addTurn(table *event.Game) {
	if table == nil || table.Version() <= f.turns[table.ID()] {
		return
	}
	turn := TurnEvent{Type: "turn", Game: table.ID(), Kind: table.Start.Kind, Version: table.Version()}
	turn.Moves, _ = f.Reader.Moves(table, f.call.Viewer(), f.balance) // without the seed, these are the moves that anyone could list
	if !replay.HasTurn(table, turn.Moves) {
		return
	}
	if due, _ := table.Due(); table.OnTheClock() {
		turn.Deadline = event.TimeOf(due.At)
	}
	f.turns[table.ID()] = turn.Version
	add(f, turn)
}

func (f *playerFollower) addNotices() error {
	found, err := f.findNotices(f.call, noticesAfter(f.noticed, noticesAtOnce))
	if err != nil {
		return err
	}
	for _, notice := range found {
		f.noticed = notice.ID
		add(f, NoticeEvent{"notice", notice})
	}
	if len(found) == noticesAtOnce {
		f.Views.Listeners.AccountChanged(f.call.Player) // the rest follow once these are sent
	}
	return nil
}
