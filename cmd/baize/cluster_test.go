package main

import (
	"bufio"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	natsclient "github.com/nats-io/nats.go"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/slow"
)

// asNATS makes the test binary a NATS server, with the configuration that the containers use.
const asNATS = "RUN_AS_NATS"

func runNATS() error {
	options, err := natsserver.ProcessConfigFile("../../deploy/nats.conf")
	if err != nil {
		return err
	}
	if !options.SyncAlways {
		return errors.New("deploy/nats.conf does not flush every write")
	}
	server, err := natsserver.NewServer(options)
	if err != nil {
		return err
	}
	server.Start()
	fmt.Println(server.ReadyForConnections(time.Minute))
	server.WaitForShutdown()
	return nil
}

type cluster struct {
	t     *testing.T
	urls  string
	nodes map[string]*exec.Cmd
	envs  map[string][]string
}

// freeAddresses takes ports from below the range that the system hands out, so that no other test's
// connection can take one while a server is down.
func freeAddresses(count int) (addresses []string) {
	for len(addresses) < count {
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", 20_000+os.Getpid()%300*40+int(portsTried.Add(1)))); err == nil {
			addresses = append(addresses, listener.Addr().String())
			listener.Close()
		}
	}
	return addresses
}

var portsTried atomic.Int32

// startNATS starts one external server, in this process.
func startNATS(t *testing.T, adjust func(*natsserver.Options)) *natsserver.Server {
	options := &natsserver.Options{Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true}
	if adjust != nil {
		adjust(options)
	}
	server, err := natsserver.NewServer(options)
	must(t, err)
	server.Start()
	t.Cleanup(func() {
		server.Shutdown()
		server.WaitForShutdown()
	})
	if !server.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return server
}

func startCluster(t *testing.T) *cluster {
	c, at := &cluster{t: t, nodes: map[string]*exec.Cmd{}, envs: map[string][]string{}}, freeAddresses(9)
	for i := range 3 {
		name := fmt.Sprint("nats-", i+1)
		c.urls += ",nats://baize:4secret@" + at[i]
		for variable, value := range map[string]string{
			"NAME": name, "LISTEN": at[i], "CLUSTER_LISTEN": at[3+i], "MONITOR": at[6+i], "STORE": t.TempDir(), "PASSWORD": "4secret", "ROUTE_PASSWORD": "5secret",
			"ROUTE_1": "nats://route:5secret@" + at[3], "ROUTE_2": "nats://route:5secret@" + at[4], "ROUTE_3": "nats://route:5secret@" + at[5],
		} {
			c.envs[name] = append(c.envs[name], fmt.Sprintf("NATS_%s=%q", variable, value))
		}
		c.start(name)
		t.Cleanup(func() { c.kill(name) })
	}
	c.urls = c.urls[1:]
	return c
}

func (c *cluster) start(name string) {
	node := exec.Command(os.Args[0])
	node.Env, node.Stderr = append([]string{asNATS + "=1"}, c.envs[name]...), c.t.Output()
	out, _ := node.StdoutPipe()
	must(c.t, node.Start())
	c.nodes[name] = node
	var ready bool
	if _, err := fmt.Fscan(out, &ready); err != nil || !ready {
		c.t.Fatalf("%s did not start: %v", name, err)
	}
}

func (c *cluster) kill(name string) {
	_ = c.nodes[name].Process.Kill()
	_ = c.nodes[name].Wait()
}

func (c *cluster) leader() string {
	broker, err := events.Dial(c.urls)
	must(c.t, err)
	defer broker.Close()
	stream, err := broker.Stream(c.t.Context(), events.StreamName)
	must(c.t, err)
	if info := stream.CachedInfo(); info.Config.Replicas != 3 {
		c.t.Errorf("the stream has %d replicas", info.Config.Replicas)
	}
	return stream.CachedInfo().Cluster.Leader
}

// With -v this prints how long play took to resume after each fault.
func TestAClusterWithAStandby(t *testing.T) {
	slow.Only(t, "it waits for elections")
	t.Parallel()
	nats := startCluster(t)

	// The house begins on an embedded log, and moves to the cluster.
	embedded, file := t.TempDir(), filepath.Join(t.TempDir(), "house.zip")
	first := startServer(t, embedded)
	veteran := first.api.Join()
	baize(t, exitFine, "backup", file, "--server", first.url, "--data", embedded)
	first.kill()
	folders := []string{filepath.Join(t.TempDir(), "a"), t.TempDir()}
	keys := filepath.Join(folders[0], "keys")
	baize(t, exitFine, "restore", file, "--data", folders[0], "--nats", nats.urls)
	_, said := baize(t, exitUnable, "restore", file, "--data", t.TempDir(), "--nats", nats.urls)
	wantText(t, said, "already holds a log")
	wantText(t, refusedStart(t, "--data", t.TempDir(), "--nats", strings.ReplaceAll(nats.urls, "4secret", "guess")), "uthorization")

	start := func(i int) *process { return startServer(t, folders[i], "--nats", nats.urls, "--keys", keys) }
	a, b := start(0), start(1)
	for _, method := range []string{"GET", "HEAD", "OPTIONS"} {
		a.site.Do(method, "/readyz", "").Want(200)
		b.site.Do(method, "/readyz", "").Want(503)
		b.site.Do(method, "/healthz", "").Want(200)
	}
	b.api.Post("/players", "").WantProblem(503, "unavailable")
	veteran.URL = a.api.URL
	veteran.Get("/me").Want(200)
	checkAccounts := club(t, a, "--keys", keys)
	players := startLoad(t, a, b)
	resume := func(after string) {
		t.Helper()
		t.Logf("play resumed %v after %s", players.await(players.answered, 30), after)
	}
	resume("the start")

	must(t, a.Process.Signal(syscall.SIGSTOP))
	resume("the active server froze")
	waiting := sendUnanswered(t, a.url+"/api/v1/log/checkpoint")
	must(t, a.Process.Signal(syscall.SIGCONT))
	for _, status := range waiting {
		if got := status(); got != http.StatusServiceUnavailable {
			t.Errorf("as it woke, the deposed server answered a read with %d, from views that are out of date", got)
		}
	}
	resume("it woke")
	a.site.Get("/readyz").Want(503)

	checkAccounts(b, "--keys", keys)

	b.kill()
	resume("the active server was killed")
	b = start(1)
	players.aim(a, b)

	leader := nats.leader()
	nats.kill(leader)
	resume("the stream's leader was killed")
	nats.start(leader)
	resume("it came back")

	for name := range nats.nodes {
		nats.kill(name)
	}
	players.await(players.unanswered, 12)
	for name := range nats.nodes {
		nats.start(name)
	}
	resume("all of NATS went and came back")
	// Either server may be the active one now.
	for veteran.Get("/me").Status != 200 {
		a, b = b, a
		veteran.URL = a.api.URL
		players.await(players.answered, 1)
	}
	players.finish(a, "--keys", keys)
}

func TestAnExternalServerOverTLS(t *testing.T) {
	t.Parallel()
	// httptest has a certificate for 127.0.0.1 at hand.
	certified := httptest.NewTLSServer(http.NotFoundHandler())
	certified.Close()
	certified.TLS.NextProtos = nil
	nats := startNATS(t, func(o *natsserver.Options) { o.TLSConfig = certified.TLS })
	authority := writeFile(t, "ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw})))
	data, flags := t.TempDir(), []string{"--nats", nats.ClientURL(), "--nats-ca", authority}
	wantText(t, refusedStart(t, "--data", data, "--nats", nats.ClientURL()), "certificate")
	server := startServer(t, data, flags...)
	server.api.Join()
	must(t, server.signal(syscall.SIGTERM))

	broker, err := events.Dial(nats.ClientURL(), natsclient.RootCAs(authority))
	must(t, err)
	defer broker.Close()
	stream, err := broker.Stream(t.Context(), events.StreamName)
	must(t, err)
	config := stream.CachedInfo().Config
	config.MaxAge = 24 * time.Hour
	_, err = broker.UpdateStream(t.Context(), config)
	must(t, err)
	wantText(t, refusedStart(t, append(flags, "--data", data)...), "the retention limit max_age")
}

// sendUnanswered leaves some requests in the sockets of a frozen server. Each function waits for the status of one answer.
func sendUnanswered(t *testing.T, url string) (statuses []func() int) {
	for range 10 {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		must(t, err)
		socket, err := net.Dial("tcp", request.URL.Host)
		must(t, err)
		t.Cleanup(func() { _ = socket.Close() })
		must(t, request.Write(socket))
		statuses = append(statuses, func() int {
			answer, err := http.ReadResponse(bufio.NewReader(socket), request)
			must(t, err)
			defer answer.Body.Close()
			return answer.StatusCode
		})
	}
	return statuses
}
