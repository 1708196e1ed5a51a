package api_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestThePlainCookieIsNeverSetAndASignOutRemovesIt(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	set := stranger.Post("/players", "").Want(201).Header.Values("Set-Cookie")
	for _, cookie := range set {
		if strings.HasPrefix(cookie, "baize_player=") {
			t.Errorf("joining sets %s", cookie)
		}
	}
	removed := false
	for _, text := range stranger.Post("/me/sign-out", "", "Cookie", "baize_player="+stranger.Join().Token).Want(204).Header.Values("Set-Cookie") {
		cookie, err := http.ParseSetCookie(text)
		removed = removed || err == nil && cookie.Name == "baize_player" && cookie.MaxAge < 0
	}
	if len(set) == 0 || !removed {
		t.Errorf("joining sets %q, and a sign-out removes the plain cookie: %v", set, removed)
	}
}
