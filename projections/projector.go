package projections

import (
	"fmt"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// warmGames is how many live games stay in memory between transactions.
const warmGames = 10_000

// projector turns events into rows. One goroutine owns it.
type projector struct {
	db     *database
	config Config
	head   event.Head
	rows   *batch
	// gathered counts the events applied and not yet stored.
	gathered int

	// changed holds the games of the gathered events. A game that is not here is whole in SQLite.
	changed  map[games.ID]*event.Game
	warm     *simplelru.LRU[games.ID, *event.Game]
	balances map[games.PlayerID]games.Cents
	totals   map[Play]Totals
	today    today
	// commitments gives the seq of the waiting commitment, for players with one among the gathered events.
	commitments map[games.PlayerID]int64
	// historyChanged is set by a view that has gathered a row on which cached statistics depend.
	historyChanged bool
	// stored is the seq of the last event before the gathered ones.
	stored int64

	// The listeners are told of these, and of the changed games and balances, as soon as the transaction is stored.
	listeners       *Listeners
	accountsChanged map[games.PlayerID]bool
	listsChanged    map[string]bool
	// linesChanged has the players whose balance or time of last play has changed.
	linesChanged PlayerSet
	// anyoneNotified is set by notices whose players only SQLite knows.
	anyoneNotified bool
}

func newProjector(db *database, config Config, head event.Head) *projector {
	warm, _ := simplelru.NewLRU[games.ID, *event.Game](warmGames, nil) // fails only for a size below 1
	order := []*change{
		addEvent, addSubtree, addRequest, addWallet, setCommitment, setBalance, setBanned, addLedgerRow,
		addGame, addRules, endGame, setBoard, addSeat, setSeat, endSeats, setTable, dropTable, addStats, addTableScore, addPublicStats, addTotals, addAct, setCursor,
		addSeal, cosignSeal, addRestore, addNotice, notifyStakers,
	}
	for _, view := range specialViews {
		order = append(order, view.changes...)
	}
	return &projector{
		db: db, rows: newBatch(order...), config: config, head: head, warm: warm,
		stored: head.Size(), listeners: new(Listeners), accountsChanged: map[games.PlayerID]bool{}, listsChanged: map[string]bool{}, linesChanged: PlayerSet{},
		changed: map[games.ID]*event.Game{}, totals: map[Play]Totals{},
		today:    today{sums: map[Play]PeriodRow{}, visits: map[visit]event.Time{}},
		balances: map[games.PlayerID]games.Cents{}, commitments: map[games.PlayerID]int64{},
	}
}

var (
	addEvent   = insert("INSERT INTO events (seq, game_no, version, line)", 4, "")
	addSubtree = insert("INSERT INTO subtrees (level, place, hash)", 3, "")
	addRequest = insert("INSERT INTO requests (key, seq)", 2, "")
	setCursor  = update("REPLACE INTO cursor VALUES (1, ?, ?, ?)", 3)
)

func (p *projector) apply(commit parsed) error {
	for i, e := range commit.events {
		if err := p.applyEvent(e, commit.Lines[i]); err != nil {
			return fmt.Errorf("event %d cannot be applied: %w", e.Seq, err)
		}
	}
	for _, node := range commit.Nodes {
		p.rows.add(addSubtree, node.Level, node.Index, node.Hash[:])
	}
	p.head = commit.Head
	p.gathered += len(commit.events)
	return nil
}

func (p *projector) applyEvent(e *event.Event, line []byte) error {
	about := e.Player
	var game *event.Game
	if e.Game == "" {
		p.rows.add(addEvent, e.Seq, nil, nil, string(line))
		p.notifyOfChips(e)
	} else {
		var err error
		if game, err = p.applyToGame(e); err != nil {
			return err
		}
		p.rows.add(addEvent, e.Seq, game.Start.Seq, e.Version, string(line))
		about = game.Player()
	}
	p.countInTotals(e, game)
	p.gatherForProofs(e, game)
	if err := p.countInPeriods(e, game); err != nil {
		return err
	}
	if e.By.IsStaff() {
		p.rows.add(addAct, e.Seq, string(e.By), string(about))
	}
	if e.HasGlobalKey() {
		p.rows.add(addRequest, e.Request.Key, e.Seq)
	}
	if e.Player != "" {
		p.accountsChanged[e.Player] = true
	}
	p.applyToWallets(e)
	for _, view := range specialViews {
		if view.other != nil && e.Game == "" {
			if err := view.other(p, e); err != nil {
				return err
			}
		}
	}
	return nil
}

// store commits the gathered events. The cursor commits with the rows, so a crash repeats the whole
// batch or none of it.
func (p *projector) store() error {
	if err := events.VerifyHead(p.head, p.config.Key); err != nil {
		return err
	}
	p.gatherBoards()
	p.gatherBalances()
	p.gatherTotals()
	p.gatherToday()
	p.rows.add(setCursor, p.head.Commit, p.head.Tree.Peaks(), p.head.Checkpoint.Note)
	if err := p.rows.commit(p.db); err != nil {
		return fmt.Errorf("storing events up to %d in %s: %w", p.head.Size(), p.db.path, err)
	}
	p.listeners.stored(p)
	p.gathered, p.stored, p.anyoneNotified = 0, p.head.Size(), false
	clear(p.accountsChanged)
	clear(p.listsChanged)
	clear(p.linesChanged)
	clear(p.changed)
	clear(p.balances)
	clear(p.commitments)
	return nil
}
