package main

import (
	"encoding/json"
	"net"
	"strconv"
	"strings"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/baize/baize/events"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
)

func TestPlayResumesAfterNATSHasRefusedThePassword(t *testing.T) {
	slow.Only(t, "it waits for a real server to try again")
	t.Parallel()
	address, store := freeAddresses(1)[0], t.TempDir()
	start := func(password string) *natsserver.Server {
		return startNATS(t, func(o *natsserver.Options) {
			_, port, _ := net.SplitHostPort(address)
			o.Port, _ = strconv.Atoi(port)
			o.StoreDir, o.Username, o.Password = store, "baize", password
		})
	}
	stop := func(nats *natsserver.Server) {
		nats.Shutdown()
		nats.WaitForShutdown()
	}
	nats := start("right")
	server := startServer(t, t.TempDir(), "--nats", "nats://baize:right@"+address, "--log-format", "json")
	player := server.api.Join()
	stop(nats)
	server.awaitReadyz(t, 503)
	nats = start("next")
	ht.Await(t, "the password is refused four times", func() bool {
		counts, err := nats.Varz(nil)
		return err == nil && counts.TotalConnections > 4
	})
	stop(nats)
	start("right")
	ht.Await(t, "a game starts", func() bool { return player.Post("/games", `{"kind":"deal"}`).Status == 201 })
	wantText(t, strings.ToLower(server.said.String()), "authorization violation")
	for line := range strings.Lines(server.said.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("a line of the log is not JSON: %s", line)
		}
	}
}

func TestALogAtItsLimitIsNotReady(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, nil)
	data := t.TempDir()
	server := startServer(t, data, "--nats", nats.ClientURL(), "--lease", "1h")
	players := startLoad(t, server)
	limit := func(bytes int64) {
		must(t, nats.GlobalAccount().UpdateJetStreamLimits(map[string]natsserver.JetStreamAccountLimits{"": {
			MaxStore: bytes, MaxMemory: -1, MaxStreams: -1, MaxConsumers: -1, MaxAckPending: -1,
		}}))
	}
	limit(50_000)
	server.said.Await(t, "the log takes no writes")
	for range 30 {
		players.await(players.unanswered, 1)
		server.site.Get("/readyz").Want(503)
	}
	limit(-1)
	players.await(players.answered, 20)
	server.site.Get("/readyz").Want(200)
	players.finish(server, "--data", data)
}

// A server that is a leaf of others has a cluster's name, and keeps its streams alone.
func TestReplicasOnAServerThatOnlyLooksClustered(t *testing.T) {
	t.Parallel()
	nats := startNATS(t, func(o *natsserver.Options) { o.Cluster.Name = "alone" })
	broker, err := events.Dial(nats.ClientURL())
	must(t, err)
	defer broker.Close()
	if broker.Replicas != 3 {
		t.Fatal("the server does not look clustered")
	}
	wantText(t, refusedStart(t, "--data", t.TempDir(), "--nats", nats.ClientURL(), "--replicas", "3"), "cannot keep 3 replicas", "--replicas")
	startServer(t, t.TempDir(), "--nats", nats.ClientURL()).api.Post("/players", `{"name":"Ace"}`).Want(201)
}
