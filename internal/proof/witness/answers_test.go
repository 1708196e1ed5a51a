package witness

import (
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/policy"
)

func wantState(t *testing.T, address string, want State, advice string) {
	t.Helper()
	at, _ := url.Parse(address) // httptest made it
	_, err := ask(t.Context(), policy.Witness{URL: at}, 0, event.Checkpoint{Size: 1}, nil)
	got := Down
	if refused, ok := errors.AsType[*refusal](err); ok {
		got = refused.state
	}
	if err == nil || got != want || !strings.Contains(err.Error(), advice) {
		t.Errorf("the witness is %s (%v), and not %s with %q", got, err, want, advice)
	}
}

func TestTheStateThatEachAnswerGives(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
		want   State
		advice string
	}{
		{301, "", Wrong, "redirects"},
		{308, "", Wrong, "redirects"},
		{400, "", Wrong, "400 Bad Request"},
		{401, "", Wrong, "401 Unauthorized"},
		{405, "", Wrong, "405 Method Not Allowed"},
		{408, "", Down, "408"},
		{409, "<html>Conflict</html>", Down, "without the size"},
		{409, "-1\n", Down, "without the size"},
		{409, "2\n", Fork, "cosigned 2 events"},
		{422, "", Wrong, "first checkpoint"},
		{429, "", Down, "429"},
		{502, "", Down, "502"},
	} {
		witness := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		}))
		wantState(t, witness.URL, c.want, c.advice)
		witness.Close()
	}
}

func TestAWitnessWhoseTLSDoesNotMatchIsWrongAndOneThatIsGoneIsDown(t *testing.T) {
	plain, secure := httptest.NewServer(nil), httptest.NewUnstartedServer(nil)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	wantState(t, strings.Replace(plain.URL, "http:", "https:", 1), Wrong, "http://")
	wantState(t, strings.Replace(secure.URL, "https:", "http:", 1), Wrong, "https://")
	wantState(t, secure.URL, Wrong, "certificate")
	plain.Close()
	wantState(t, plain.URL, Down, "cannot be reached")
}
