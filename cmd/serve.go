package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/cmd/internal/console"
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
		DataDir: s.Data, KeysDir: s.Keys, NATS: s.NATS, NATSOptions: s.options(), Replicas: s.Replicas, Lease: s.Lease, Logger: s.logger(c.Err),
		Catalog: c.Catalog, Lotteries: lotteries, Idle: s.Idle, MaxGames: s.limit(s.MaxGames, 100),
		Schedule: draws.Schedule{Every: s.DrawEvery, Rules: s.DrawRules}, Beacon: s.relay(), Policy: witnesses, PolicyFile: s.Witnesses,
		Backups: s.backupsDir(s.Backups), BackupEvery: s.BackupEvery, BackupsKept: s.BackupsKept,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	listener, err := new(net.ListenConfig).Listen(c.Ctx, "tcp", s.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	if err := b.NoteAddress(localURL(listener)); err != nil {
		return errors.Join(err, listener.Close())
	}
	return serve(c.Ctx, b, policy, listener, func(ctx context.Context) {
		address, state := localURL(listener), "serving"
		if !b.House.Ready() {
			state = "standing by"
		}
		fmt.Fprintf(c.Out, "Baize is %s at %s\nAdmin sign-in, good for 15 minutes: %s%s\n",
			state, address, cmp.Or(policy.PublicURL, address), admin.SignInLink(b.Keys.Tokens, "operator", b.Now()))
		if policy.Provider != nil {
			if _, err := policy.Provider.Discover(ctx); err != nil && ctx.Err() == nil {
				b.Logger.Error("nobody can sign in through the OIDC provider until it answers", "cause", err)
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
func serve(ctx context.Context, b *server.Backend, policy web.Policy, listener net.Listener, started func(context.Context)) error {
	site := web.New(b.Services(), policy)
	api.Mount(site, b.Features)
	admin.Mount(site, b.Features)
	httpServer := &http.Server{
		Handler: site, ReadTimeout: web.ReadWait, WriteTimeout: web.WriteWait, IdleTimeout: web.IdleWait, MaxHeaderBytes: 16 << 10,
		ErrorLog: slog.NewLogLogger(site.Logger.Handler(), slog.LevelWarn),
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	houseCtx, stopHouse := context.WithCancel(context.WithoutCancel(ctx))
	defer stopHouse()
	var running sync.WaitGroup
	var halted, unserved error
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
	running.Go(func() {
		defer stop()
		if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			unserved = err
		}
	})
	select {
	case <-b.Started():
		started(ctx)
	case <-ctx.Done():
	}
	<-ctx.Done()
	site.Drain()
	grace, cancel := context.WithTimeout(houseCtx, shutdownWait)
	defer cancel()
	if httpServer.Shutdown(grace) != nil {
		_ = httpServer.Close() // the listener is closed already, and this only cuts the stragglers off
	}
	stopHouse()
	running.Wait()
	return errors.Join(halted, unserved)
}
