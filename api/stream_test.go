package api_test

import (
	"bufio"
	"bytes"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func TestAStreamFollowsAGameAndResumes(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player := stranger.Join()
	game := begin(player, stackedBlackjack)
	stranger.Get(game+"/events").WantProblem(404, "game_not_found")

	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, player.URL+game+"/events", nil)
	request.Header.Set("Authorization", "Bearer "+player.Token)
	response, err := http.DefaultClient.Do(request)
	h.Check(err)
	defer response.Body.Close()
	stream := bufio.NewReader(response.Body)
	for _, step := range [][2]string{{`{"type":"bet","cents":1000}`, `"phase":"betting"`}, {`{"type":"stand"}`, `["6H","??"]`}, {`{"type":"leave"}`, `"result":"win"`}} {
		line := ""
		for !strings.HasPrefix(line, "data: ") {
			line, err = stream.ReadString('\n')
			h.Check(err)
		}
		if !strings.Contains(line, step[1]) {
			t.Errorf("%s is not in %s", step[1], line)
		}
		player.Post(game+"/moves", step[0]).Want(200)
	}

	resumed := stranger.Get(game+"/events", "Last-Event-ID", "1").Want(200).Body
	if ids := strings.Join(regexp.MustCompile(`(?m)^id: \d+`).FindAllString(resumed, -1), ", "); ids != "id: 2, id: 3, id: 4" {
		t.Errorf("the stream resumed with %s", ids)
	}
	stranger.Get(game+"/events", "Last-Event-ID", "4").Want(204)
	stranger.Get(game+"/events", "Last-Event-ID", "5").WantProblem(422, "invalid_parameter")
}

// fullSocket takes no write until it is drained, like the socket of a reader who has stalled.
type fullSocket struct {
	*httptest.ResponseRecorder
	blocked func()
	drained <-chan struct{}
}

func (s fullSocket) Write(text []byte) (int, error) {
	s.blocked()
	<-s.drained
	return s.ResponseRecorder.Write(text)
}

func TestStalledReadersHoldUpNobody(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player, boss := stranger.Join(), staff(h, stranger, keys.Admin)
	game := begin(player, `{"kind":"deal_tracker"}`)
	toggle := func(from int) {
		for i := range 250 { // enough that a proof and an export each block in the middle
			player.Post(game+"/moves", `{"type":"toggle","cents":1}`, "Idempotency-Key", strconv.Itoa(from+i)).Want(200)
		}
	}
	toggle(0)

	var blocked, reading sync.WaitGroup
	site, drained := siteOf(h, web.Policy{}), make(chan struct{})
	drain := sync.OnceFunc(func() { close(drained) })
	defer drain()
	stall := func(path string) *bytes.Buffer {
		blocked.Add(1)
		socket := fullSocket{httptest.NewRecorder(), sync.OnceFunc(blocked.Done), drained}
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, web.Prefix+path, nil)
		request.Header.Set("Authorization", "Bearer "+boss.Token)
		reading.Go(func() { site.ServeHTTP(socket, request) })
		return socket.Body
	}
	stream, files := stall(game+"/events"), []*bytes.Buffer{stall(game + "/proof"), stall("/admin/log")}
	blocked.Wait()

	toggle(250)
	for state := ht.As[projections.Rebuild](boss.Post("/admin/rebuild", "")); state.Running || state.Error != ""; {
		if state = ht.As[projections.Rebuild](boss.Get("/admin/rebuild")); state.Error != "" {
			t.Fatal(state.Error)
		}
	}
	player.Post(game+"/moves", `{"type":"leave"}`).Want(200)
	if frames := strings.Count(player.Get(game+"/events", "Last-Event-ID", "0").Want(200).Body, "\ndata: "); frames != 502 {
		t.Errorf("another reader got %d frames", frames)
	}

	drain()
	reading.Wait()
	if frames := strings.Count(stream.String(), "\ndata: "); frames != 252 {
		t.Errorf("the stalled reader got %d frames", frames)
	}
	for _, file := range files {
		if verdict, err := (audit.Auditor{Catalog: h.Catalog}).Verify(t.Context(), file); err != nil || !verdict.OK {
			t.Errorf("a file that was read slowly gives %+v, %v", verdict, err)
		}
	}
}
