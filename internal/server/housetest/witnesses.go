package housetest

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	cosignature "github.com/transparency-dev/formats/note"
	"github.com/transparency-dev/witness/persistence/inmemory"
	"github.com/transparency-dev/witness/witness"
	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/policy"
	"github.com/baize/baize/internal/server"
)

// Witnesses are three of transparency-dev's real ones on loopback, "east", "north" and "west", with a
// policy of any two. Start a house with Use, have them Follow it, and call its Push.
type Witnesses struct {
	East, North, West *Witness
	// File is the policy's path.
	File   string
	Policy *policy.Policy
	key    atomic.Pointer[string]
	now    atomic.Pointer[func() time.Time]
}

// Witness is one of them.
type Witness struct {
	all     *Witnesses
	t       testing.TB
	signer  note.Signer
	mood    atomic.Int32
	handler atomic.Pointer[witness.HTTPHandler]
	// Asked counts its requests.
	Asked atomic.Int32
}

// StartWitnesses starts them. They know no log yet.
func StartWitnesses(t testing.TB) *Witnesses {
	all := &Witnesses{File: filepath.Join(t.TempDir(), "policy")}
	all.now.Store(new(time.Now))
	var text strings.Builder
	start := func(name string) *Witness {
		w := &Witness{all: all, t: t}
		var key string
		w.signer, key = all.newSigner(t, name+".example")
		w.Forget()
		listening := httptest.NewServer(w)
		t.Cleanup(listening.Close)
		fmt.Fprintln(&text, "witness", name, key, listening.URL)
		return w
	}
	all.East, all.North, all.West = start("east"), start("north"), start("west")
	text.WriteString("group two 2 east north west\nquorum two\n")
	err := os.WriteFile(all.File, []byte(text.String()), 0o600)
	if err == nil {
		all.Policy, err = policy.Read(strings.NewReader(text.String()))
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// Use gives a house these witnesses, and them its clock. It then pushes by itself only at its start and after a seal.
func (all *Witnesses) Use(c *server.Config) {
	c.Policy, c.PushEvery = all.Policy, cmp.Or(c.PushEvery, time.Hour)
	all.now.Store(new(c.Now))
}

// Follow has them take a log's key, in the place of any other.
func (all *Witnesses) Follow(key string) { all.key.Store(new(strings.TrimSpace(key))) }

// Push has the witnesses cosign every answered move, as far as they will, and gives the latest cosigned checkpoint.
func (h *House) Push() event.Checkpoint {
	h.t.Helper()
	h.Sync()
	h.Check(h.Witnesses.Push(context.Background()))
	h.Sync()
	return h.Witnesses.Latest()
}

// Be sets a witness's mood: Honest, Down, Slow, or Lying, which signs with a key that is not its own.
func (w *Witness) Be(mood Mood) { w.mood.Store(int32(mood)) }

// Forget restarts a witness without its memory.
func (w *Witness) Forget() { w.handler.Store(w.handlerWith(w.signer)) }

func (w *Witness) handlerWith(signer note.Signer) *witness.HTTPHandler {
	made, err := witness.New(context.Background(), witness.Opts{
		Persistence: inmemory.New(), Signers: []note.Signer{signer},
		VerifierForLog: func(_ context.Context, origin string) (note.Verifier, bool, error) {
			key := w.all.key.Load()
			if key == nil || !strings.HasPrefix(*key, origin+"+") {
				return nil, false, nil
			}
			verifier, err := note.NewVerifier(*key)
			return verifier, true, err
		},
	})
	if err != nil {
		w.t.Error(err)
	}
	return witness.NewHTTPHandler(made)
}

func (w *Witness) ServeHTTP(answer http.ResponseWriter, request *http.Request) {
	w.Asked.Add(1)
	handler := w.handler.Load()
	switch Mood(w.mood.Load()) {
	case Down:
		panic(http.ErrAbortHandler)
	case Slow:
		hang(request, &w.mood)
	case Lying:
		other, _ := w.all.newSigner(w.t, w.signer.Name())
		handler = w.handlerWith(other)
	}
	if request.URL.Path != "/add-checkpoint" {
		http.NotFound(answer, request)
		return
	}
	handler.AddCheckpoint(answer, request)
}

// clockedSigner makes C2SP cosignatures by a test's clock, where the library's own knows only the machine's.
type clockedSigner struct {
	note.Verifier
	secret ed25519.PrivateKey
	all    *Witnesses
}

func (all *Witnesses) newSigner(t testing.TB, name string) (signer note.Signer, publicKey string) {
	secret, plain, _ := note.GenerateKey(rand.Reader, name) // which never fails
	seed, _ := base64.StdEncoding.DecodeString(strings.SplitN(secret, "+", 5)[4])
	verifier, err := cosignature.NewVerifierForCosignatureV1(plain)
	if err == nil {
		publicKey, err = cosignature.VKeyToCosignatureV1(plain)
	}
	if err != nil {
		t.Error(err)
	}
	return clockedSigner{verifier, ed25519.NewKeyFromSeed(seed[1:]), all}, publicKey
}

func (s clockedSigner) Sign(text []byte) ([]byte, error) {
	now := (*s.all.now.Load())().Unix()
	signature := ed25519.Sign(s.secret, fmt.Appendf(nil, "cosignature/v1\ntime %d\n%s", now, text))
	return append(binary.BigEndian.AppendUint64(nil, uint64(now)), signature...), nil
}
