package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/tools/demo"
	"github.com/baize/baize/internal/web"
)

func (s *serveCommand) Run(c *console.Console) (err error) {
	policy, err := s.policy()
	if err != nil {
		return err
	}
	lotteries, err := results.Load(s.LotteryFile)
	if err != nil {
		return err
	}
	witnesses, err := s.witnesses()
	if err != nil {
		return err
	}
	b, err := server.Open(c.Ctx, server.Config{
		DataDir: s.Data, KeysDir: s.Keys, NATS: s.NATS, NATSOptions: s.options(), Replicas: s.Replicas, Lease: s.Lease, Standby: s.Standby, Logger: s.logger(c.Err),
		Catalog: c.Catalog, Lotteries: lotteries, Idle: s.Idle, MaxGames: s.limit(s.MaxGames, 100),
		Schedule: draws.Schedule{Every: s.DrawEvery, Rules: s.DrawRules}, Beacon: s.relays(), DrawsUseBeacon: s.namesRelays(),
		Policy: witnesses, PolicyFile: s.Witnesses,
		Backups: s.backupsDir(s.Backups), BackupEvery: s.BackupEvery, BackupsKept: s.BackupsKept,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	ctx, stop := context.WithCancel(c.Ctx)
	defer stop()
	open, err := s.listen(ctx, policy.PublicURL, b.Logger)
	defer open.close()
	if err != nil {
		return err
	}
	if err := b.NoteAddress(localURL(open.plain)); err != nil {
		return err
	}
	if open.certificate != nil {
		policy.Certificate = open.certificate
	}
	return serve(ctx, b, policy, open, func(ctx context.Context) {
		address, state := localURL(open.plain), "serving"
		if open.secure != nil {
			address = cmp.Or(policy.PublicURL, strings.Replace(localURL(open.secure), "http:", "https:", 1))
		}
		if !b.House.Ready() {
			state = "standing by"
		}
		fmt.Fprintf(c.Out, "Baize is %s at %s\nAdmin sign-in, good for 15 minutes: %s%s\n",
			state, address, cmp.Or(policy.PublicURL, address), admin.SignInLink(b.Keys.Tokens, "operator", b.Now()))
		for _, earlier := range b.Keeper.Earlier() {
			fmt.Fprintf(c.Err, "\nTHIS IS A NEW HOUSE, and the folder of backups has an earlier one:\n%s.\n"+
				"To get that house back, stop this server, run this as the same user, and start the server again:\n\n  %s\n\n",
				earlier.Newest.InWords(), earlier.Command)
		}
		if _, err := daemon.SdNotify(false, daemon.SdNotifyReady); err != nil {
			b.Logger.Error("systemd could not be told that the server is ready", "cause", err)
		}
		if policy.Provider != nil {
			if err := policy.Provider.Discover(ctx); err != nil && ctx.Err() == nil {
				b.Logger.Error("nobody can sign in through the OIDC provider", "cause", err)
			}
		}
		if s.Demo {
			demo.Run(ctx, b)
		}
	})
}

// localURL is where a browser on this machine finds a listener, which may be on every address.
func localURL(listener net.Listener) string {
	at := *listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + at.String()
}

// shutdownWait is how long requests under way get to finish.
const shutdownWait = 5 * time.Second

// serve runs a site until ctx ends, and calls started once it has. The house stops last, so that it
// can answer every request that the listener has taken.
func serve(ctx context.Context, b *server.Backend, policy web.Policy, open ports, started func(context.Context)) error {
	site := web.New(b.Services(), policy)
	api.Mount(site, b.Features)
	admin.Mount(site, b.Features)
	servers := open.servers(site)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	houseCtx, stopHouse := context.WithCancel(context.WithoutCancel(ctx))
	defer stopHouse()
	var running sync.WaitGroup
	var listening errgroup.Group
	var halted error
	running.Go(func() {
		halted = b.Run(houseCtx)
		select {
		case <-b.Started():
			// The process stays, to answer 503: a supervisor would only restart it into the same fault.
			if halted != nil {
				site.Logger.Error("THE HOUSE HAS STOPPED, and answers 503 until it is restarted", "cause", halted)
			}
		default:
			stop()
		}
	})
	for listener, httpServer := range servers {
		listening.Go(func() error {
			defer stop()
			if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		})
	}
	select {
	case <-b.Started():
		running.Go(func() {
			// The pause lets the first callers, and the server's own reading ahead, go first.
			if events.Pause(ctx, time.Second) {
				site.Assets.Prepare()
			}
		})
		started(ctx)
	case <-ctx.Done():
	}
	<-ctx.Done()
	site.Drain()
	grace, cancel := context.WithTimeout(houseCtx, shutdownWait)
	defer cancel()
	for _, httpServer := range servers {
		listening.Go(func() error {
			if httpServer.Shutdown(grace) != nil {
				_ = httpServer.Close() // the listener is closed already, and this only cuts the stragglers off
			}
			return nil
		})
	}
	unserved := listening.Wait()
	stopHouse()
	running.Wait()
	return errors.Join(halted, unserved)
}
