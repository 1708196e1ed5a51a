package main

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
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/backend"
	"github.com/baize/baize/internal/demo"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/web"
)

func (s *serveCommand) Run(c *console) (err error) {
	policy, err := s.policy()
	if err != nil {
		return err
	}
	b, err := backend.Open(c.ctx, backend.Config{
		DataDir: s.Data, KeysDir: s.Keys, NATS: s.NATS, NATSOptions: s.options(), Replicas: int(s.Replicas), Lease: s.Lease, Logger: s.logger(c.err),
		Catalog: catalog.All(), Idle: s.Idle, MaxGames: s.limit(s.MaxGames, 100),
		Schedule: draws.Schedule{Every: s.DrawEvery, Rules: s.DrawRules}, Beacon: fair.Relay(s.Beacon),
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	listener, err := new(net.ListenConfig).Listen(c.ctx, "tcp", s.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	site := newSite(b, policy)
	return serve(c.ctx, site, listener, func(ctx context.Context) {
		address, state := localURL(listener), "serving"
		if !b.House.Ready() {
			state = "standing by"
		}
		fmt.Fprintf(c.out, "Baize is %s at %s\nAdmin sign-in, good for 15 minutes: %s%s\n",
			state, address, cmp.Or(policy.PublicURL, address), admin.SignInLink(b.Keys.Tokens, "operator", b.Now()))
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

func newSite(b *backend.Backend, policy web.Policy) *web.Site {
	site := web.New(b, policy)
	api.Mount(site)
	admin.Mount(site)
	return site
}

// shutdownWait is how long requests under way get to finish.
const shutdownWait = 5 * time.Second

// serve runs a site until ctx ends, and calls started once it has. The house stops last, so that it
// can answer every request that the listener has taken.
func serve(ctx context.Context, site *web.Site, listener net.Listener, started func(context.Context)) error {
	server := &http.Server{
		Handler: site, ReadTimeout: web.ReadWait, WriteTimeout: web.WriteWait, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
		ErrorLog: slog.NewLogLogger(site.Logger.Handler(), slog.LevelWarn),
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	houseCtx, stopHouse := context.WithCancel(context.WithoutCancel(ctx))
	defer stopHouse()
	var running sync.WaitGroup
	var halted, unserved error
	running.Go(func() {
		halted = site.Run(houseCtx)
		select {
		case <-site.Started():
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
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			unserved = err
		}
	})
	select {
	case <-site.Started():
		started(ctx)
	case <-ctx.Done():
	}
	<-ctx.Done()
	site.Drain()
	grace, cancel := context.WithTimeout(houseCtx, shutdownWait)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close() // the listener is closed already, and this only cuts the stragglers off
	}
	stopHouse()
	running.Wait()
	return errors.Join(halted, unserved)
}
