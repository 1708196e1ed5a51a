package audit

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
)

// books follows players and live games through a whole log, and checks what no single game can
// show: that wallets add up, and that nothing is used twice. It forgets a game when it ends.
type books struct {
	*findings
	catalog     games.Catalog
	players     map[games.PlayerID]*account
	banned      map[games.PlayerID]bool // those who are banned now
	live        map[games.ID]*openGame
	public      []games.ID // the live public games
	repeats     repeats
	adjustments adjustments

	now event.Time
	// restored is the seq of the latest log_restored.
	restored                             int64
	finished, houseSeeded, idled, tables int64
	// sealedTables counts the games with sealed decks, and unjudged their moves that depend on something never shown.
	sealedTables int64
	unjudged     atomic.Int64
	// lateCommitments counts those that the house made when it already had the client seed.
	lateCommitments int64
	// shortestIdle is the least limit of the games that the house closed. The house sets it, so a reader should see it.
	shortestIdle time.Duration
}

type account struct {
	balance games.Cents
	// waiting is the commitment for the player's next game.
	waiting *event.Event
	live    []games.ID
}

func newBooks(catalog games.Catalog, f *findings) *books {
	return &books{findings: f, catalog: catalog, players: map[games.PlayerID]*account{}, banned: map[games.PlayerID]bool{}, live: map[games.ID]*openGame{}}
}

// enter checks and applies an event, and gives its game if it has one. It fails only for rules that this program lacks.
// ofFeature says that a feature owns the event, and checks all but its time and its chips.
func (b *books) enter(e *event.Event, ofFeature bool) (*openGame, error) {
	if e.At < b.now {
		b.add(failed(checkSequence, e.Seq, "its time, %v, is before that of the event before it", e.At))
	}
	b.now = e.At
	if e.Game == "" {
		if !ofFeature {
			b.add(b.enterOutsideGames(e))
		}
		b.moveChips(e)
		return nil, nil
	}
	game := b.live[e.Game]
	switch {
	case e.Type == event.Started && game == nil:
		if _, err := b.catalog.Find(e.Kind, e.RulesVersion); err != nil {
			return nil, err
		}
		game = b.start(e)
	case game == nil:
		b.add(failed(checkSequence, e.Seq, "game %.40s is not being played: it has ended, or never started", e.Game))
		b.moveChips(e)
		return nil, nil
	default:
		game.Events = append(game.Events, e)
		// After a restore, only a public draw goes on, by the house's own steps and the room's dice.
		finishesDraw := game.mode() == event.ModePublic && (e.By == event.House || e.Dice != "")
		if game.start().Seq < b.restored && e.Type == event.Moved && !finishesDraw {
			b.add(failed(checkCommitment, e.Seq, "the game goes on after the restore in event %d, though its seed may have been revealed", b.restored))
		}
	}
	b.moveChips(e)
	b.checkSeat(game, e)
	if game.over() {
		b.end(game)
	}
	return game, nil
}

func (b *books) start(e *event.Event) *openGame {
	abilities := abilitiesOf(b.catalog, e)
	game := &openGame{Record: Record{Events: []*event.Event{e}}, catalog: b.catalog, seated: abilities.Seats, sealed: abilities.Sealed}
	b.live[e.Game] = game
	if game.sealed {
		b.sealedTables++
	}
	b.repeats.note(gameID, string(e.Game), e.Seq)
	owner := b.players[e.By.Player()]
	switch {
	case e.By.Player() == "":
		b.public = append(b.public, e.Game)
		b.repeats.note(commitment, e.Commitment, e.Seq)
	case owner == nil, game.mode().FromPurse():
	default:
		owner.live, game.players = append(owner.live, e.Game), []games.PlayerID{e.By.Player()}
		game.Commitment, owner.waiting = owner.waiting, nil
		if c := game.Commitment; c != nil && c.Seq < b.restored {
			b.add(failed(checkCommitment, e.Seq, "its commitment is from before the restore in event %d, and its seed may have been revealed", b.restored))
		}
		if e.HouseSeeded {
			b.houseSeeded++
		} else {
			b.repeats.note(clientSeed, string(e.By)+" "+e.ClientSeed, e.Seq)
		}
	}
	return game
}

func (b *books) end(game *openGame) {
	id := game.start().Game
	isThis := func(other games.ID) bool { return other == id }
	b.public = slices.DeleteFunc(b.public, isThis)
	for _, player := range game.players {
		b.players[player].live = slices.DeleteFunc(b.players[player].live, isThis)
	}
	if game.seated {
		b.tables++
	}
	delete(b.live, id)
	if game.isEntry() {
		return // it is counted when it is dealt again, once its shared deal is revealed
	}
	b.finished++
	if game.closedAsIdle() {
		b.idled++
		limit := game.start().IdleLimit()
		b.shortestIdle = min(cmp.Or(b.shortestIdle, limit), limit)
	}
}

// checkSeat checks the player of a game's event, and the balance that the rules were given.
func (b *books) checkSeat(game *openGame, e *event.Event) {
	player := game.start().By.Player()
	if player == "" || game.seated {
		player = e.By.Player()
	}
	if seat := b.players[player]; game.seated && seat != nil && !slices.Contains(game.players, player) {
		seat.live, game.players = append(seat.live, e.Game), append(game.players, player)
	}
	switch seat := b.players[player]; {
	case player == "":
	case seat == nil:
		b.add(failed(checkWallets, e.Seq, "player %.40s has not joined", player))
	case b.banned[player] && e.By.Player() != "":
		b.add(failed(checkDealing, e.Seq, "player %s is banned", player))
	case e.Balance != nil && *e.Balance == 0 && dealer.HidesBalances(b.catalog, game.start()):
	case !game.mode().FromPurse() && e.Balance != nil && *e.Balance != seat.balance:
		b.add(failed(checkWallets, e.Seq, "the log says the balance is %v, and the player's chips add up to %v", *e.Balance, seat.balance))
	}
}

func (b *books) moveChips(e *event.Event) {
	for _, chips := range e.Chips {
		wallet := b.players[chips.Player]
		if wallet == nil {
			b.add(failed(checkWallets, e.Seq, "player %.40s has not joined", chips.Player))
			continue
		}
		if chips.Balance < 0 || wallet.balance+chips.Change != chips.Balance {
			b.add(failed(checkWallets, e.Seq, "the wallet of %s held %v, and a change of %v cannot make it %v",
				chips.Player, wallet.balance, chips.Change, chips.Balance))
		}
		wallet.balance = chips.Balance // so that one fault is reported once
	}
}

func (b *books) enterOutsideGames(e *event.Event) *Check {
	wallet := b.players[e.Player]
	switch {
	case e.Type == event.Joined && wallet != nil:
		return failed(checkWallets, e.Seq, "player %s has joined before", e.Player)
	case e.Type == event.Joined:
		b.players[e.Player] = new(account)
		return checkGrant(e, "a player joins with 200.00", func(c event.Chips) bool { return c.Change == games.StartingBalance })
	case e.Player != "" && wallet == nil:
		return failed(checkWallets, e.Seq, "player %.40s has not joined", e.Player)
	case e.By != "" && !e.By.IsStaff():
		return failed(checkFormat, e.Seq, "only staff make a %s event", e.Type)
	}
	switch e.Type {
	case event.Committed:
		b.repeats.note(commitment, e.Commitment, e.Seq)
		earlier := wallet.waiting
		wallet.waiting = e
		if earlier != nil && earlier.Seq > b.restored {
			return failed(checkCommitment, e.Seq, "it replaces the commitment of event %d, which no game had used", earlier.Seq)
		}
	case event.Recommitted:
		return b.replaceCommitment(e, wallet)
	case event.Refilled:
		return b.checkRefill(e, wallet)
	case event.Credited, event.Debited:
		fault := checkGrant(e, "a credit adds chips to its player", func(c event.Chips) bool { return c.Change > 0 })
		if e.Type == event.Debited {
			fault = checkGrant(e, "a debit takes chips from its player", func(c event.Chips) bool { return c.Change < 0 })
		}
		if fault == nil {
			b.adjustments.add(e)
		}
		return fault
	case event.Banned:
		b.banned[e.Player] = true
	case event.Unbanned:
		delete(b.banned, e.Player)
	case event.LogRestored:
		b.restored = e.Seq
		return noted(noteRestore, e.Seq, "In event %d, at %v, %q restored the log from a backup, for the reason %q. Whatever was played since that backup is lost.",
			e.Seq, e.At, e.By, e.Reason)
	}
	return nil
}

// replaceCommitment allows a player one replacement in each new epoch.
func (b *books) replaceCommitment(e *event.Event, wallet *account) *Check {
	b.repeats.note(commitment, e.Commitment, e.Seq)
	earlier := wallet.waiting
	wallet.waiting = e
	if e.Late {
		b.lateCommitments++
	}
	if earlier == nil || fair.EpochOf(e.Nonce) <= fair.EpochOf(earlier.Nonce) {
		return failed(checkCommitment, e.Seq, "it replaces a commitment that is not of an earlier epoch")
	}
	return nil
}

func checkGrant(e *event.Event, rule string, follows func(event.Chips) bool) *Check {
	if len(e.Chips) != 1 || e.Chips[0].Player != e.Player || !follows(e.Chips[0]) {
		return failed(checkWallets, e.Seq, "its chips come from nowhere: %s", rule)
	}
	return nil
}

func (b *books) checkRefill(e *event.Event, wallet *account) *Check {
	for _, id := range slices.Concat(wallet.live, b.public) {
		if game, fault := b.live[id].standing(); fault == nil && dealer.CheckNoStake(game, e.Player) != nil {
			return failed(checkWallets, e.Seq, "the player was refilled with chips at stake in game %s", id)
		}
	}
	return checkGrant(e, "a refill takes a wallet of under 10.00 to 200.00", func(c event.Chips) bool {
		due, refusal := dealer.Refill(wallet.balance)
		return refusal == nil && c.Change == due
	})
}

// finish adds the conclusions about wallets, commitments and unfinished games, at the end of the log.
func (b *books) finish() {
	unproved := 0
	for _, game := range b.live {
		if !game.sealed {
			unproved++
		}
		b.add(game.checkCommitment())
		b.add(game.describeUnfinished(b.now))
	}
	b.adjustments.addNotes(b.findings)
	var repeatedSeeds int64
	b.repeats.each(func(what repeatable, first, again int64) {
		switch what {
		case commitment:
			b.add(failed(checkCommitment, again, "its commitment was already made in event %d, so one seed would serve twice", first))
		case gameID:
			b.add(failed(checkSequence, again, "it starts the game that event %d started", first))
		case clientSeed:
			repeatedSeeds++
		}
	})
	var chips games.Cents
	for _, wallet := range b.players {
		chips = chips.PlusCapped(wallet.balance)
	}
	total := chips.String()
	if chips == games.MaxCents {
		total = "more than " + total
	}
	if b.lateCommitments == 0 {
		b.conclude(passed(checkCommitment, "Every commitment was logged before its game had a client seed, and none was used twice."))
	} else {
		b.conclude(passed(checkCommitment, "Every commitment was logged before its game, and none was used twice."))
		b.doubt("That the house did not pick the shuffle in %s that named no commitment, and got a new one as they started.", plural(b.lateCommitments, "game"))
	}
	b.conclude(passed(checkSeed, "Every revealed seed hashes to its commitment."))
	b.conclude(passed(checkDealing, "Of %s, every event was dealt again from the seed under its rules: every move was legal, every card, ball and "+
		"payment matches, and none was closed as idle before its limit.", plural(b.finished, "finished game")))
	b.conclude(passed(checkWallets, "The wallets of %s add up, to %v in all, and none was ever overdrawn.", plural(len(b.players), "player"), total))
	if b.idled > 0 {
		b.add(passed(noteIdle, "The house closed %s as idle. The shortest idle limit among them was %v.", plural(b.idled, "game"), b.shortestIdle))
	}
	if unproved > 0 {
		b.doubt("That the cards and balls of the %s follow from their seeds, which are still secret.", plural(unproved, "unfinished game"))
	}
	if b.sealedTables > 0 {
		b.conclude(passed(checkDecks, "At %s with sealed decks, every card shown so far fits a deck that was sealed before the players' seeds, and no other is disclosed.",
			plural(b.sealedTables, "table")))
		b.doubt(playersCanCollude)
		doubtUnjudged(b.unjudged.Load(), b.findings)
	}
	if b.houseSeeded+repeatedSeeds > 0 {
		b.doubt("That the house did not pick the shuffle in %s with no client seed of the player's, and %s with one that the player had used before.",
			plural(b.houseSeeded, "game"), plural(repeatedSeeds, "game"))
	}
	if b.tables+b.sealedTables > 0 {
		b.doubt(liveCardsSeen)
	}
	b.doubt("That a client seed in the log is the one that its player sent: each player can check their own, by verifying against a saved Game.")
}
