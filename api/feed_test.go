package api_test

import (
	"bufio"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/baize/baize/internal/keys"
)

func TestTheFeedSendsWhatWasAskedForUntilItsTokenIsRevoked(t *testing.T) {
	h, stranger := serve(t)
	admin := staff(h, stranger, keys.Admin)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, admin.URL+"/admin/events?kind=klondike", nil)
	h.Check(err)
	request.Header.Set("Authorization", "Bearer "+admin.Token)
	response, err := http.DefaultClient.Do(request)
	h.Check(err)
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	nextID := func() string {
		for lines.Scan() {
			if id, isID := strings.CutPrefix(lines.Text(), "id: "); isID {
				return id
			}
		}
		h.Check(lines.Err())
		return "the end"
	}

	player := h.Join()
	for range 2 {
		h.Begin(player, "blackjack", "")
		want := fmt.Sprint(h.Begin(player, "klondike", "").Receipt.Seq)
		if got := nextID(); got != want {
			t.Fatalf("the feed gives %s, want %s", got, want)
		}
	}
	admin.Post("/admin/revocations", `{"name":"support"}`).Want(200)
	h.Begin(player, "klondike", "")
	if got := nextID(); got != "the end" {
		t.Errorf("a revoked token is sent event %s", got)
	}
}
