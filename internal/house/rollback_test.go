package house_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
)

func withBackups(c *server.Config) { c.Backups = server.BackupsBeside(c.DataDir) }

// copyFolder stops the house, copies its data folder and starts it again. The function that it returns puts the copy back.
func copyFolder(t *testing.T, h *ht.House) (putBack func()) {
	saved := filepath.Join(t.TempDir(), "copy")
	h.Stop()
	h.Check(os.CopyFS(saved, os.DirFS(h.DataDir)))
	h.Advance(time.Second)
	h.Restart()
	return func() {
		h.Stop()
		h.Check(os.RemoveAll(h.DataDir))
		h.Check(os.CopyFS(h.DataDir, os.DirFS(saved)))
		h.Advance(time.Second)
		h.Restart()
	}
}

func countEvents(h *ht.House, what event.Type) int {
	return len(slices.DeleteFunc(h.Events(), func(e *event.Event) bool { return e.Type != what }))
}

func wantRestores(t *testing.T, h *ht.House, want int) {
	t.Helper()
	if got := countEvents(h, event.LogRestored); got != want {
		t.Errorf("the log has %d restores, want %d", got, want)
	}
}

func awaitVoid(t *testing.T, h *ht.House, player games.PlayerID, id games.ID) {
	t.Helper()
	ht.Await(t, "the game is void", func() bool { return h.Game(player, id).Result == games.Voided })
}

func TestAFolderThatIsCopiedBackDealsNoRevealedSeedEvenWithoutEvidence(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	player := h.Join()
	putBack := copyFolder(t, h)
	revealed := h.Play(player, h.Begin(player, "lotto", "").ID, leave).Fairness
	putBack()
	if again := h.Begin(player, "lotto", "").Fairness; again.Commitment == revealed.Commitment || revealed.ServerSeed == "" {
		t.Errorf("the seed %q is dealt again", revealed.ServerSeed)
	}
	wantRestores(t, h, 0)
}

func TestTheStampBesideTheBackupsShowsEachRollbackOnce(t *testing.T) {
	t.Parallel()
	var said ht.Output
	h := ht.Start(t, withBackups, said.Use)
	player := h.Join()
	for round := 1; round <= 2; round++ {
		shoe := h.Begin(player, "blackjack", "").ID
		putBack := copyFolder(t, h)
		h.Play(player, shoe, leave)
		putBack()
		_, err := h.House.Play(t.Context(), house.Move{Game: shoe, Player: player, Move: []byte(`{"type":"bet","cents":1000}`)})
		if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code != "game_over" {
			t.Errorf("a move in a game whose seed is known gives %v", err)
		}
		awaitVoid(t, h, player, shoe)
		h.Advance(time.Second)
		h.Restart()
		wantRestores(t, h, round)
	}
	said.Await(t, "ROLLED BACK")
}

func TestAPlannedMoveLosesNothing(t *testing.T) {
	t.Parallel()
	h := ht.Start(t, withBackups)
	player := h.Join()
	shoe := h.Begin(player, "blackjack", "").ID
	copyFolder(t, h)() // nothing is played in between
	h.Stop()
	h.Check(os.RemoveAll(h.Backups)) // as on another machine
	h.Restart()
	h.Play(player, shoe, `{"type":"bet","cents":1000}`)
	wantRestores(t, h, 0)
}

func TestABrowsersStampShowsARollbackOnceAndOnlyAtItsOwnHost(t *testing.T) {
	t.Parallel()
	const host = "games.example"
	h := ht.Start(t)
	player := h.Join()
	shoe := h.Begin(player, "blackjack", "").ID
	beforeTheCopy := h.House.Stamp(host)
	putBack := copyFolder(t, h)
	var lost []string
	for range 3 {
		h.Advance(time.Second)
		h.Join()
		lost = append(lost, h.House.Stamp(host))
	}
	putBack()
	h.Join() // so that the first lost stamp is of another history, and the last of a longer one

	forged := strings.Replace(lost[0], "0", "1", 1)
	for _, harmless := range [][2]string{{beforeTheCopy, host}, {lost[0], "games.example:8081"}, {forged, host}, {"", host}} {
		h.Check(h.House.CheckStamp(t.Context(), harmless[0], harmless[1]))
	}
	wantRestores(t, h, 0)

	h.Check(h.House.CheckStamp(t.Context(), lost[0], host))
	awaitVoid(t, h, player, shoe)
	// A player who kept more of them cannot have a losing game voided.
	next := h.Begin(player, "blackjack", "").ID
	h.Advance(time.Hour / 2)
	h.Restart()
	for _, stamp := range lost {
		h.Check(h.House.CheckStamp(t.Context(), stamp, host))
	}
	wantRestores(t, h, 1)
	h.Play(player, next, `{"type":"bet","cents":1000}`)
}

func TestAQuorumOfWitnessesShowsARollbackOnce(t *testing.T) {
	t.Parallel()
	witnesses := ht.StartWitnesses(t)
	h := ht.Start(t, witnesses.Use)
	witnesses.Follow(h.Keys.Public)
	player := h.Join()
	shoe := h.Begin(player, "blackjack", "").ID
	h.Push()
	putBack := copyFolder(t, h)
	h.Play(player, shoe, leave)
	h.Push()

	witnesses.North.Be(ht.Down)
	witnesses.West.Be(ht.Down)
	putBack()
	h.Push()
	if h.Witnesses.RefusedAsFork() {
		t.Error("the unsigned word of one witness in three counts as evidence")
	}
	witnesses.North.Be(ht.Honest)
	h.Restart()
	awaitVoid(t, h, player, shoe)
	h.Restart()
	h.Push()
	h.Check(h.House.WitnessesRefuse(t.Context(), h.Witnesses.Latest().Size))
	wantRestores(t, h, 1)
}

func TestACommitmentOfAnEarlierEpochIsReplacedBeforeItIsUsed(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	careful, careless := h.Join(), h.Join()
	h.Sync()
	before, err := h.Views.Wallet(careful)
	h.Check(err)
	h.Restart()

	start := house.Start{Player: careful, Kind: "klondike", ClientSeed: "a", Commitment: before.Commitment}
	if _, err := h.House.Start(t.Context(), start); err == nil || !strings.Contains(err.Error(), "not the commitment waiting") {
		t.Errorf("a start on the old commitment gives %v", err)
	}
	for range 2 { // a second look changes nothing
		start.Commitment, err = h.House.Commitment(t.Context(), before)
		h.Check(err)
	}
	named, err := h.House.Start(t.Context(), start)
	h.Check(err)
	if got := countEvents(h, event.Recommitted); got != 1 || named.Fairness.Commitment == before.Commitment {
		t.Errorf("%d replacements, and the game has %s", got, named.Fairness.Commitment)
	}

	unnamed := h.Begin(careless, "klondike", "")
	for game, want := range map[*house.Move]string{
		{Game: named.ID, Player: careful}: "before it had the client seed", {Game: unnamed.ID, Player: careless}: "could have picked this shuffle",
	} {
		h.Play(game.Player, game.Game, leave)
		h.Sync()
		verdict, err := h.AuditGame(game.Game)
		var told strings.Builder
		verdict.Write(&told)
		if err != nil || !verdict.OK || !strings.Contains(told.String(), want) {
			t.Errorf("want %q, got %v:\n%s", want, err, &told)
		}
	}
}

func TestAnEpochsSecretIsErasedWithItsLastLiveGame(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	player := h.Join()
	shoe := h.Begin(player, "blackjack", "").ID
	wantEpochsAfterRestart := func(want ...fair.Epoch) {
		t.Helper()
		h.Restart()
		ht.Await(t, "the unused secrets are erased", func() bool {
			secrets, err := h.Accounts.EditEpochSecrets(t.Context(), func(fair.EpochSecrets) {})
			return err == nil && len(secrets) == len(want) && !slices.ContainsFunc(want, func(e fair.Epoch) bool { return secrets[e] == "" })
		})
	}
	wantEpochsAfterRestart(1, 2)
	wantEpochsAfterRestart(1, 2, 3)
	wantEpochsAfterRestart(1, 3, 4)
	h.Play(player, shoe, leave)
	wantEpochsAfterRestart(4, 5)
	if _, err := h.House.Play(t.Context(), house.Move{Game: shoe, Player: player, Move: []byte(leave)}); !errors.Is(err, games.ErrOver) {
		t.Errorf("a move in the finished game gives %v", err)
	}
}
