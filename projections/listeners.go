package projections

import (
	"maps"
	"slices"
	"sync"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// News is what has changed for one player. It brings along all that a move changes, so that a move costs a listener no query.
type News struct {
	// Account is set if anything else of the account may have changed, and Notices if there may be a new notice.
	Account, Notices bool
	Balance          *games.Cents
	Games            map[games.ID]GameNews
}

// GameNews is the latest state of a game in which the player is, or has been.
type GameNews struct {
	Version int
	Live    bool
	// Table is set for a live seated game. Other listeners share it, so it must not be changed.
	Table *event.Game
}

// Listeners tells open streams of changes. It never waits for one, and gathers news until it is taken.
type Listeners struct {
	mu       sync.Mutex
	byPlayer map[games.PlayerID][]*Listener
	ofLists  map[*Listener]bool
	// changed has the players whose line or account has changed since TakeChangedPlayers. While it is nil, any may have.
	changed PlayerSet
}

// Listener gets the news of one player, or the names of the house's lists that have changed, or both.
type Listener struct {
	// HasNews and HasLists each hold a value while there is something to take.
	HasNews, HasLists chan struct{}

	all    *Listeners
	player games.PlayerID
	news   News
	lists  []string
}

// Listen adds a listener, whose player may be empty. Call Close when done.
func (all *Listeners) Listen(player games.PlayerID, lists bool) *Listener {
	l := &Listener{HasNews: make(chan struct{}, 1), HasLists: make(chan struct{}, 1), all: all, player: player}
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byPlayer == nil {
		all.byPlayer, all.ofLists = map[games.PlayerID][]*Listener{}, map[*Listener]bool{}
	}
	if player != "" {
		all.byPlayer[player] = append(all.byPlayer[player], l)
	}
	if lists {
		all.ofLists[l] = true
	}
	return l
}

// Close stops listening.
func (l *Listener) Close() {
	all := l.all
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.ofLists, l)
	all.byPlayer[l.player] = slices.DeleteFunc(all.byPlayer[l.player], func(other *Listener) bool { return other == l })
	if len(all.byPlayer[l.player]) == 0 {
		delete(all.byPlayer, l.player)
	}
}

// TakeNews returns the news since it was last called.
func (l *Listener) TakeNews() (news News) {
	l.all.mu.Lock()
	defer l.all.mu.Unlock()
	news, l.news = l.news, News{}
	return news
}

// TakeLists returns the lists that have changed since it was last called, and how many listeners follow the lists.
func (l *Listener) TakeLists() (lists []string, listeners int) {
	l.all.mu.Lock()
	defer l.all.mu.Unlock()
	lists, l.lists = l.lists, nil
	return lists, len(l.all.ofLists)
}

// AccountChanged tells a player's listeners of a change that is not in the log.
func (all *Listeners) AccountChanged(player games.PlayerID) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.tell(player, markAccount)
	if all.changed != nil {
		all.changed[player] = true
	}
}

// TakeChangedPlayers returns those whose PlayerLine or account may have changed since the last call, so it can have only one caller.
// They are not known at the first call, nor after a rebuild.
func (all *Listeners) TakeChangedPlayers() (players []games.PlayerID, isKnown bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	players, isKnown = slices.Collect(maps.Keys(all.changed)), all.changed != nil
	all.changed = PlayerSet{}
	return players, isKnown
}

// ListChanged tells all who follow the lists that one has changed.
func (all *Listeners) ListChanged(list string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for l := range all.ofLists {
		if !slices.Contains(l.lists, list) {
			l.lists = append(l.lists, list)
			signal(l.HasLists)
		}
	}
}

// viewsReplaced has every account read again, since new views may have events of which nobody was told.
func (all *Listeners) viewsReplaced() {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.changed = nil
	for player := range all.byPlayer {
		all.tell(player, markAccount)
	}
}

func markAccount(news *News) { news.Account = true }

// tell changes the news of a player's listeners. The caller holds the lock.
func (all *Listeners) tell(player games.PlayerID, change func(*News)) {
	for _, l := range all.byPlayer[player] {
		change(&l.news)
		signal(l.HasNews)
	}
}

func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// listChanged has the pages that show a list read it again, once the transaction is stored.
func (p *projector) listChanged(list string) { p.listsChanged[list] = true }

// stored tells the listeners of the transaction that a projector has just committed.
func (all *Listeners) stored(p *projector) {
	for list := range p.listsChanged {
		all.ListChanged(list)
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.changed != nil {
		maps.Copy(all.changed, p.accountsChanged)
		maps.Copy(all.changed, p.linesChanged)
	}
	if len(all.byPlayer) == 0 {
		return
	}
	for player := range p.accountsChanged {
		all.tell(player, markAccount)
	}
	for player, balance := range p.balances {
		all.tell(player, func(news *News) { news.Balance = new(balance) })
	}
	for _, game := range p.changed {
		all.tellOfGame(game)
	}
	if p.anyoneNotified {
		for player := range all.byPlayer {
			all.tell(player, func(news *News) { news.Notices = true })
		}
	}
}

func (all *Listeners) tellOfGame(game *event.Game) {
	var table *event.Game
	tell := func(player games.PlayerID) {
		all.tell(player, func(news *News) {
			if news.Games == nil {
				news.Games = map[games.ID]GameNews{}
			}
			live := slices.Contains(game.Present(), player)
			if live && table == nil && game.Mode == event.ModeSeated {
				table = game.Copy()
			}
			news.Games[game.ID()] = GameNews{Version: game.Version(), Live: live, Table: table}
		})
	}
	tell(game.Player())
	for _, sitter := range game.Table.Roster().Sitters() {
		tell(sitter.Player)
	}
}
