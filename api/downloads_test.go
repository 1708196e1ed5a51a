package api_test

import (
	"io"
	"net/http/httptest"
	"testing"

	"github.com/baize/baize/games"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

func TestAFileThatFailsBeforeItsFirstByteIsAProblemAndNoDownload(t *testing.T) {
	t.Parallel()
	site := siteOf(ht.Start(t), web.Policy{})
	route := web.Tag("Tests").Get(web.Anyone, "/failing", "failing", "A file that cannot be read")
	web.HandleStream(site, route, web.JSONLines, func(c *web.Call, _ *web.None) (web.Stream, error) {
		return c.Download("proof.jsonl", func(io.Writer) error { return games.ErrUnavailable }), nil
	})
	server := httptest.NewServer(site)
	defer server.Close()
	reply := ht.Caller{T: t, URL: server.URL + web.Prefix}.Get("/failing")
	reply.WantProblem(503, "unavailable")
	if saveAs := reply.Header.Get("Content-Disposition"); saveAs != "" {
		t.Errorf("the problem comes as %q", saveAs)
	}
}
