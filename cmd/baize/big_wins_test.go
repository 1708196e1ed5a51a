package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

// winAHand plays Blackjack until the house pays something, and gives each payout in cents.
func winAHand(player ht.Caller) (payouts []int) {
	type game struct {
		ID      string
		Over    bool
		Balance int
		Moves   []struct{ Type string }
	}
	for len(payouts) == 0 {
		g := ht.As[game](player.Post("/games", `{"kind":"blackjack"}`).Want(http.StatusCreated))
		for _, move := range []string{`{"type":"bet","cents":1000}`, `{"type":"leave"}`} {
			before := g.Balance
			g = ht.As[game](player.Post("/games/"+g.ID+"/moves", move).Want(http.StatusOK))
			if g.Balance > before {
				payouts = append(payouts, g.Balance-before)
			}
		}
	}
	return payouts
}

func TestTheBigWinsBot(t *testing.T) {
	slow.Only(t, "it runs a bot under Node")
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs node")
	}
	t.Parallel()
	data, place := t.TempDir(), filepath.Join(t.TempDir(), "place")
	server := startServer(t, data)
	staff := func(role string) ht.Caller {
		token, _ := baize(t, exitFine, "token", "--role", role, "--name", "club", "--data", data)
		return ht.Caller{T: t, URL: server.api.URL, Token: strings.TrimSpace(token)}
	}
	organiser, admin := staff("organiser"), staff("admin")
	// win has a new player win, and gives the messages that the chat should get.
	win := func(name, shown string) (messages []string) {
		joined := ht.As[struct{ ID, Token string }](server.api.Post("/players", fmt.Sprintf(`{"name":%q}`, name)).Want(http.StatusCreated))
		admin.Post("/admin/players/"+joined.ID+"/credit", `{"cents":100000,"reason":"A credit is no win."}`).Want(http.StatusOK)
		for _, cents := range winAHand(ht.Caller{T: t, URL: server.api.URL, Token: joined.Token}) {
			messages = append(messages, fmt.Sprintf("Big win: %s was paid %d.%02d chips.", shown, cents/100, cents%100))
		}
		return messages
	}

	posted := make(chan string, 100)
	var chatIsDown atomic.Bool
	chat := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if chatIsDown.Swap(false) {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		var message struct {
			Content  string
			Mentions json.RawMessage `json:"allowed_mentions"`
		}
		if err := json.NewDecoder(r.Body).Decode(&message); err != nil || string(message.Mentions) != `{"parse":[]}` {
			t.Errorf("the chat got %+v: %v", message, err)
		}
		posted <- message.Content
	}))
	t.Cleanup(chat.Close)
	wantPosted := func(messages []string) {
		t.Helper()
		for _, want := range messages {
			select {
			case got := <-posted:
				if got != want {
					t.Fatalf("the chat got %q, want %q", got, want)
				}
			case <-time.After(30 * time.Second):
				t.Fatalf("the chat never got %q", want)
			}
		}
	}

	target, err := url.Parse(server.url)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(httputil.NewSingleHostReverseProxy(target))
	t.Cleanup(proxy.Close)
	startBot := func() (stop func()) {
		said := new(ht.Output)
		bot := exec.CommandContext(t.Context(), "node", "../../examples/big-wins.mjs", proxy.URL, place, "1")
		bot.Env = append(os.Environ(), "BAIZE_TOKEN="+organiser.Token, "WEBHOOK_URL="+chat.URL)
		bot.Stdout, bot.Stderr = said, said
		if err := bot.Start(); err != nil {
			t.Fatal(err)
		}
		said.Await(t, "Following the log")
		return func() {
			_ = bot.Process.Signal(syscall.SIGTERM) // Wait tells if it had ended already
			if err := bot.Wait(); err != nil {
				t.Fatalf("%v\n%s", err, said)
			}
		}
	}

	win("Before the bot", "")
	stop := startBot()
	wantPosted(win("@everyone <!here> *a.io*", "＠everyone ＜！here＞ ＊a．io＊"))
	stop()

	missed := win("Maple", "Maple")
	chatIsDown.Store(true)
	stop = startBot()
	wantPosted(missed)
	proxy.CloseClientConnections()
	wantPosted(win("Rowan", "Rowan"))
	stop()
	if len(posted) > 0 {
		t.Errorf("the chat also got %q", <-posted)
	}
}
