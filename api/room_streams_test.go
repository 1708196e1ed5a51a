package api_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

func TestARoomOfStrangersKeepsFourStreamsEach(t *testing.T) {
	t.Parallel()
	const room = 3
	h, stranger := serveUnder(t, web.Policy{Streams: 1, Joins: room})
	var streams []*http.Response
	open := func() {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, stranger.URL+"/me/events?lists=true", nil)
		stream, err := http.DefaultClient.Do(request)
		h.Check(err)
		t.Cleanup(func() { stream.Body.Close() })
		streams = append(streams, stream) //nolint:bodyclose // the cleanup closes it
	}
	for range 4*room + 1 {
		open()
	}
	if said, err := io.ReadAll(streams[0].Body); err != nil || !strings.Contains(string(said), "displaced") {
		t.Errorf("the oldest stream ended with %q, %v", said, err)
	}
	stranger.URL = strings.TrimSuffix(stranger.URL, web.Prefix)
	ht.Await(t, "twelve streams are left", func() bool { return strings.Contains(stranger.Get("/metrics").Body, "baize_event_streams 12\n") })
}
