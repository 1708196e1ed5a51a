package projections

import (
	"database/sql"
	"strings"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var (
	addWallet     = insert("INSERT INTO wallets (player, joined_at)", 2, "")
	setCommitment = update("UPDATE wallets SET commitment = ?, nonce = ?, commitment_seq = ? WHERE player = ?", 4)
	setBalance    = update("UPDATE wallets SET balance = ? WHERE player = ?", 2)
	setBanned     = update("UPDATE wallets SET banned = ?1, ban_reason = iif(?1, ?2, '') WHERE player = ?3", 3)
	addLedgerRow  = insert("INSERT INTO ledger (player, seq, change, balance)", 4, "")
)

func (p *projector) applyToWallets(e *event.Event) {
	switch e.Type {
	case event.Joined:
		p.rows.add(addWallet, string(e.Player), e.At.String())
	case event.Committed, event.Recommitted:
		p.rows.add(setCommitment, e.Commitment, e.Nonce, e.Seq, string(e.Player))
		p.commitments[e.Player] = e.Seq
	case event.Banned, event.Unbanned:
		p.rows.add(setBanned, e.Type == event.Banned, e.Reason, string(e.Player))
	}
	for _, chips := range e.Chips {
		p.rows.add(addLedgerRow, string(chips.Player), e.Seq, int64(chips.Change), int64(chips.Balance))
		p.balances[chips.Player] = chips.Balance
	}
}

func (p *projector) gatherBalances() {
	for player, balance := range p.balances {
		p.rows.add(setBalance, int64(balance), string(player))
		p.linesChanged[player] = true
	}
}

// Wallet is all that the house knows of a player.
type Wallet struct {
	Player    games.PlayerID
	JoinedAt  string
	Balance   games.Cents
	Banned    bool
	BanReason string
	// Commitment, with its Nonce, waits for the player's next game.
	Commitment, Nonce string
	// Live lists the player's own games that are not over, and the tables where they have a seat or a stake.
	Live []games.ID
}

const selectWallets = `SELECT ` + walletColumns + ` FROM wallets`

const walletColumns = `player, joined_at, balance, banned, ban_reason, commitment, nonce,
	(SELECT coalesce(group_concat(id), '') FROM games WHERE games.player = wallets.player AND over = 0) || ',' ||
	(SELECT coalesce(group_concat(id), '') FROM seats INDEXED BY seats_present CROSS JOIN games ON no = game_no WHERE seats.player = wallets.player AND present)`

func scanWallet(rows *sql.Rows, w *Wallet) error { return scanWalletAnd(rows, w) }

func scanWalletAnd(rows *sql.Rows, w *Wallet, more ...any) error {
	var live string
	err := rows.Scan(append([]any{&w.Player, &w.JoinedAt, &w.Balance, &w.Banned, &w.BanReason, &w.Commitment, &w.Nonce, &live}, more...)...)
	for id := range strings.FieldsFuncSeq(live, func(r rune) bool { return r == ',' }) {
		w.Live = append(w.Live, games.ID(id))
	}
	return err
}

// Wallet finds one player.
func (v *Views) Wallet(player games.PlayerID) (Wallet, error) {
	return selectOne(v, scanWallet, selectWallets+` WHERE player = ?`, player)
}

// Wallets returns the wallets of some players, and leaves out any who do not exist.
func (v *Views) Wallets(players []games.PlayerID) ([]Wallet, error) {
	return selectAll(v, scanWallet, selectWallets+` WHERE player IN (SELECT value FROM json_each(?))`, jsonList(players))
}

// WalletsToPlayFrom is Wallets for the writer, who would sign a false value into the log for good.
// A balance, commitment or lifted ban that the other tables contradict starts a rebuild instead.
func (v *Views) WalletsToPlayFrom(players []games.PlayerID) ([]Wallet, error) {
	return selectAll(v, func(rows *sql.Rows, w *Wallet) error {
		var isSound bool
		if err := scanWalletAnd(rows, w, &isSound); err != nil || isSound {
			return err
		}
		v.config.Logger.Error("a wallet in the views is not as the log has it", "player", w.Player)
		return ErrUnreadable
	}, `SELECT `+walletColumns+`,
		       balance IS (SELECT balance FROM ledger WHERE ledger.player = wallets.player ORDER BY seq DESC LIMIT 1)
		       AND NOT EXISTS (SELECT 1 FROM events WHERE seq = commitment_seq AND (commitment, nonce) IS NOT (line ->> 'commitment', line ->> 'nonce'))
		       AND (banned OR 'banned' IS NOT (
		           SELECT line ->> 'type' FROM acts CROSS JOIN events USING (seq)
		           WHERE acts.player = wallets.player AND line ->> 'type' IN ('banned', 'unbanned') ORDER BY acts.seq DESC LIMIT 1))
		FROM wallets WHERE player IN (SELECT value FROM json_each(?))`, jsonList(players))
}

// CommitmentAt gives the commitment that waited for a player just after an event: the one that
// their next game used, or else the one that waits still.
func (v *Views) CommitmentAt(player games.PlayerID, seq int64) (string, error) {
	return selectOne(v, column[string], `
		SELECT coalesce((
			SELECT line ->> 'commitment' FROM seats JOIN games ON no = seats.game_no JOIN events ON seq = no
			WHERE seats.player = ?1 AND seats.game_no > ?2 AND games.commitment_seq > 0 AND opener IN ('', ?1) ORDER BY seats.game_no LIMIT 1
		), commitment) FROM wallets WHERE player = ?1`, player, seq)
}
