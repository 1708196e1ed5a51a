package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// hall counts what the phones of one room ask of a server.
type hall struct {
	server           *process
	raffle           string
	requests, frames atomic.Int64
}

// RoundTrip counts a request, and takes a refusal for a failure. Only a visitor's question of who they are may get one.
func (p *phone) RoundTrip(request *http.Request) (*http.Response, error) {
	p.hall.requests.Add(1)
	response, err := p.connections.RoundTrip(request)
	if err == nil && response.StatusCode >= http.StatusBadRequest && response.StatusCode != http.StatusUnauthorized {
		response.Body.Close()
		return nil, fmt.Errorf("the answer is %s", response.Status)
	}
	return response, err
}

// phone is one visitor's browser. It stops at its first failure.
type phone struct {
	hall        *hall
	api         ht.Caller
	connections http.Transport
	err         error
}

func (p *phone) ask(caller ht.Caller, method, path, body string) (reply ht.Reply) {
	if p.err == nil {
		caller.Client = &http.Client{Transport: p}
		reply, p.err = caller.Try(method, path, body)
	}
	return reply
}

func (p *phone) get(paths ...string) {
	for _, path := range paths {
		p.ask(p.api, http.MethodGet, path, "")
	}
}

// follow opens a stream, and hands its data lines to a function until it ends.
func (p *phone) follow(b *testing.B, path string, each func(data string)) {
	if p.err != nil {
		return
	}
	request, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, p.api.URL+path, nil)
	if p.api.Token != "" {
		request.Header.Set("Authorization", "Bearer "+p.api.Token)
	}
	var response *http.Response
	response, p.err = p.RoundTrip(request) //nolint:bodyclose // the goroutine closes it
	if p.err != nil {
		return
	}
	go func() {
		defer response.Body.Close()
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if data, isData := strings.CutPrefix(lines.Text(), "data: "); isData {
				p.hall.frames.Add(1)
				each(data)
			}
		}
	}()
}

var pageFile = regexp.MustCompile(`"(/[^"]+\?v=[^"]+)"`)

// visit asks what the raffle's page asks for a visitor who enters, and returns when the draw arrived.
func (h *hall) visit(b *testing.B) (drawnAt time.Time, err error) {
	p := &phone{hall: h, api: h.server.api}
	defer p.connections.CloseIdleConnections()
	page := p.ask(h.server.site, http.MethodGet, "/raffles/"+h.raffle, "")
	for _, file := range pageFile.FindAllStringSubmatch(page.Body, -1) {
		p.ask(h.server.site, http.MethodGet, file[1], "")
	}
	game, family, nearby := "/games/"+h.raffle, "/raffles?family="+h.raffle, "/raffles?near="+h.raffle
	p.get(family, game, "/house")
	drawn := make(chan time.Time, 1)
	p.follow(b, game+"/events", func(frame string) {
		if strings.Contains(frame, `"phase":"drawn"`) {
			drawn <- time.Now()
		}
	})
	p.get(family, nearby, "/me")
	if joined := p.ask(p.api, http.MethodPost, "/players", "{}"); p.err == nil {
		p.api.Token = ht.As[struct{ Token string }](joined).Token
	}
	p.follow(b, "/me/events?lists=true", func(string) {})
	p.ask(p.api, http.MethodPost, game+"/moves", `{"type":"enter"}`)
	if p.err != nil {
		return drawnAt, p.err
	}
	select {
	case drawnAt = <-drawn:
	case <-time.After(2 * time.Minute):
		return drawnAt, errors.New("the draw never arrived")
	}
	events.Pause(b.Context(), rand.N(3*time.Second))
	p.get(family, nearby)
	return drawnAt, p.err
}

// BenchmarkHall has 1,000 new visitors of one address open a raffle's page within 30 s and enter it, under the default limits.
// It fails if any is refused, and times the draw from the raffle's close to each phone.
func BenchmarkHall(b *testing.B) {
	const phones, arriving = 1000, 30 * time.Second
	for b.Loop() {
		data := b.TempDir()
		h := &hall{server: startQuietly(b, data, "--backups", "off")}
		staff := h.server.as(staffToken(b, "admin", "--data", data))
		h.raffle = string(ht.As[replay.Game](staff.Post("/admin/raffles", `{"title":"Spring","prizes":["A hamper","A mug","A pen"],"closes_in":"35s"}`)).ID)
		closes := ht.As[struct {
			ClosesAt time.Time `json:"closes_at"`
		}](staff.Get("/raffles/" + h.raffle)).ClosesAt
		waits := make([]time.Duration, phones)
		atOnce(b, phones, func(n int) error {
			events.Pause(b.Context(), arriving*time.Duration(n)/phones)
			drawnAt, err := h.visit(b)
			waits[n] = drawnAt.Sub(closes)
			return err
		})
		b.ReportMetric(float64(h.requests.Load()), "requests")
		b.ReportMetric(float64(h.frames.Load()), "frames")
		b.ReportMetric(median(waits), "median-draw-ms")
		b.ReportMetric(float64(slices.Max(waits).Milliseconds()), "last-draw-ms")
		b.ReportMetric(gauge(h.server, "process_cpu_seconds_total"), "server-cpu-s")
		b.ReportMetric(peakMB(b, h.server), "peak-MB")
		h.server.kill()
	}
}
