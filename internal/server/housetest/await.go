package housetest

import (
	"bytes"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/server"
)

// Await asks until something that sends no signal has come about. The minute is only to end a test that is stuck.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !done(); events.Pause(t.Context(), 5*time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

// Output keeps what a server says.
type Output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *Output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(text)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// Use has a house log here.
func (o *Output) Use(c *server.Config) { c.Logger = slog.New(slog.NewTextHandler(o, nil)) }

// Await waits until something has been said.
func (o *Output) Await(t testing.TB, words string) {
	t.Helper()
	Await(t, "the server says "+words, func() bool { return strings.Contains(o.String(), words) })
}
