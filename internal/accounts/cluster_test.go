package accounts

import (
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/slow"
)

// eventually repeats a step that a cluster refuses while it elects a leader.
func eventually(t *testing.T, step func() error) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for err := step(); err != nil; err = step() {
		if IsDamage(err) || time.Now().After(deadline) || !events.Pause(t.Context(), 100*time.Millisecond) {
			t.Fatal(err)
		}
	}
}

// clusterOptions returns those of three NATS servers on loopback.
func clusterOptions(t *testing.T) (all []*natsserver.Options) {
	var routes []string
	for i := range 3 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer listener.Close()
		routes = append(routes, "nats://"+listener.Addr().String())
		all = append(all, &natsserver.Options{
			ServerName: fmt.Sprint("nats-", i), Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true,
			Cluster: natsserver.ClusterOpts{Name: "baize", Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port},
		})
	}
	for _, options := range all {
		options.Routes = natsserver.RoutesFromStr(strings.Join(routes, ","))
	}
	return all
}

func startNode(t *testing.T, options *natsserver.Options) *natsserver.Server {
	node, err := natsserver.NewServer(options.Clone())
	must(t, err)
	node.Start()
	t.Cleanup(func() { stopNode(node) })
	if !node.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return node
}

func stopNode(node *natsserver.Server) {
	node.Shutdown()
	node.WaitForShutdown()
}

func TestAReplicaThatWasAwayLosesWhatWasErased(t *testing.T) {
	slow.Only(t, "it waits for elections")
	t.Parallel()
	for _, bySnapshot := range []bool{false, true} {
		t.Run(fmt.Sprint("by snapshot ", bySnapshot), func(t *testing.T) {
			t.Parallel()
			options, ctx := clusterOptions(t), t.Context()
			nodes := []*natsserver.Server{startNode(t, options[0]), startNode(t, options[1]), startNode(t, options[2])}
			broker, err := events.Dial(nodes[0].ClientURL())
			must(t, err)
			defer broker.Close()
			var b *Book
			activate := func() (err error) {
				if b, err = openBook(t, broker, t.TempDir()); err != nil {
					return err
				}
				return b.Activate(ctx)
			}
			eventually(t, func() error {
				_, err := events.Open(ctx, broker, 3, true)
				return err
			})
			_, err = broker.CreateStream(ctx, jetstream.StreamConfig{Name: releasedStream, Subjects: []string{"baize.accounts"}, Replicas: 3})
			must(t, err)
			_, err = broker.Publish(ctx, "baize.accounts", []byte(`{"key":"p_a","value":"Secret"}`))
			must(t, err)
			eventually(t, func() (err error) {
				b, err = openBook(t, broker, t.TempDir())
				return err
			})
			opener := b.keyTo("p_a")
			keyring, err := broker.Stream(ctx, keyringStream+b.store.ring.number())
			must(t, err)
			// A Raft log holds a keyring compressed, so it is found by its folder.
			traces := func(dir string) []string {
				raft, _ := filepath.Glob(filepath.Join(dir, "jetstream", "*", "_js_", "*"+keyring.CachedInfo().Cluster.RaftGroup))
				return slices.Concat(raft, holders(dir, "Secret"), holders(dir, opener))
			}
			eventually(t, func() error {
				if found := traces(options[2].StoreDir); len(found) < 4 {
					return fmt.Errorf("the name and its key are not each in a stream and a Raft log: %q", found)
				}
				return nil
			})

			stopNode(nodes[2])
			eventually(t, activate)
			eventually(t, func() error { return b.SetName(ctx, "p_a", "") })
			eventually(t, func() error { return b.upkeep(ctx) })
			if bySnapshot {
				eventually(t, func() error {
					if at := slices.IndexFunc(nodes[:2], (*natsserver.Server).JetStreamIsLeader); at >= 0 {
						return nodes[at].JetStreamSnapshotMeta()
					}
					return jetstream.ErrNoStreamResponse
				})
			}
			startNode(t, options[2])
			eventually(t, func() error {
				for _, node := range options {
					if left := traces(node.StoreDir); len(left) > 0 {
						return fmt.Errorf("the name or its key is in %q", left)
					}
				}
				return nil
			})
			eventually(t, activate)
			if b.IsNamed("p_a") {
				t.Error("the name is back")
			}
		})
	}
}
