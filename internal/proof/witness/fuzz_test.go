package witness

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	cosignature "github.com/transparency-dev/formats/note"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/policy"
)

// Whatever a witness answers, it is asked at most three times, and only a cosignature that meets the policy is taken.
func FuzzAnswer(f *testing.F) {
	must := func(err error) {
		if err != nil {
			f.Fatal(err)
		}
	}
	random := rand.NewChaCha8([32]byte{})
	houseSecret, _, houseErr := note.GenerateKey(random, "baize/test")
	secret, key, keyErr := note.GenerateKey(random, "witness.example")
	house, signerErr := note.NewSigner(houseSecret)
	cosigner, cosignerErr := cosignature.NewSignerForCosignatureV1(secret)
	must(errors.Join(houseErr, keyErr, signerErr, cosignerErr))

	var tree event.Tree
	var stored []tlog.Hash
	hashes := tlog.HashReaderFunc(func(indexes []int64) (found []tlog.Hash, _ error) {
		for _, i := range indexes {
			found = append(found, stored[i])
		}
		return found, nil
	})
	for n := range byte(5) {
		added, err := tlog.StoredHashes(int64(n), []byte{n}, hashes)
		must(err)
		stored = append(stored, added...)
		tree.Add([]byte{n}, nil)
	}
	checkpoint, err := event.Sign(house, &tree)
	must(err)
	text, _, _ := strings.Cut(checkpoint.Note, "\n\n")
	cosigned, err := note.Sign(&note.Note{Text: text + "\n"}, cosigner)
	must(err)
	line := strings.TrimPrefix(string(cosigned), text+"\n\n")

	type answer struct {
		status int
		body   string
	}
	var next atomic.Pointer[answer]
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		a := next.Load()
		w.WriteHeader(a.status)
		_, _ = w.Write([]byte(a.body))
	}))
	f.Cleanup(server.Close)
	rules, err := policy.Read(strings.NewReader("witness w " + key + " " + server.URL + "\nquorum w\n"))
	must(err)

	statuses := []int{200, 409, 422, 404, 403, 500}
	for i := range byte(len(statuses)) {
		f.Add(i, line)
		f.Add(i, "3\n")
	}
	f.Add(byte(0), "— other AAAAAAAA\n"+line+line)
	f.Add(byte(0), "\n"+line)
	f.Fuzz(func(t *testing.T, status byte, body string) {
		a := answer{statuses[int(status)%len(statuses)], body}
		next.Store(&a)
		asked.Store(0)
		signature, err := ask(t.Context(), rules.Witnesses()[0], 0, checkpoint, hashes)
		if asked.Load() > 3 || err != nil && a == (answer{http.StatusOK, line}) {
			t.Fatalf("%d requests gave %v", asked.Load(), err)
		}
		if err != nil {
			return
		}
		signed := checkpoint
		signed.Note += "— " + signature.Name + " " + signature.Base64 + "\n"
		if _, err := rules.Check(signed); err != nil || a.status != http.StatusOK {
			t.Fatalf("%+v was taken from a %d: %v", signature, a.status, err)
		}
	})
}
