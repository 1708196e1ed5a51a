package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/backend"
	"github.com/baize/baize/internal/demo"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/web"
)

type serveCommand struct {
	Addr string `default:"127.0.0.1:8080" help:"Where to listen."`
	folders
	NATS      string        `name:"nats" placeholder:"URL" help:"Keep the log on these NATS servers, separated by commas, and not in the data folder."`
	Idle      time.Duration `default:"24h" help:"How long a game may go without a move before the house ends it."`
	DrawEvery time.Duration `default:"10m" help:"How long each scheduled public draw is on sale. 0 turns the schedule off."`
	DrawRules string        `default:"2005" enum:"2005,2025" help:"The lotto rules of scheduled draws: ${enum}."`
	Demo      bool          `help:"Have bots play, so that every page has something to show. Their games stay in the log."`
	Beacon    string        `placeholder:"URL" help:"Take public draws' balls from drand quicknet, through this relay, such as https://api.drand.sh."`
}

// Validate is called by kong.
func (s *serveCommand) Validate() error {
	if s.Idle < time.Millisecond {
		return errors.New("--idle must be more than 0, since every game has to end")
	}
	if s.DrawEvery != 0 && (s.DrawEvery < draws.MinSales || s.DrawEvery > draws.MaxSales) {
		return fmt.Errorf("--draw-every must be 0, or from %v to %v", draws.MinSales, draws.MaxSales)
	}
	if relay, err := url.Parse(s.Beacon); s.Beacon != "" && (err != nil || relay.Host == "" || relay.Scheme != "http" && relay.Scheme != "https") {
		return errors.New("--beacon must be an http or https URL")
	}
	return nil
}

func (s *serveCommand) Run(c *console) (err error) {
	logger := slog.New(slog.NewTextHandler(c.err, nil))
	b, err := backend.Open(c.ctx, backend.Config{
		DataDir: s.Data, KeysDir: s.Keys, NATS: s.NATS, Catalog: catalog.All(), Idle: s.Idle, Logger: logger,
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
	return s.serve(c, newSite(b), listener)
}

func newSite(b *backend.Backend) *web.Site {
	site := web.New(b)
	api.Mount(site)
	admin.Mount(site)
	return site
}

// shutdownWait is how long requests under way get to finish.
const shutdownWait = 5 * time.Second

// serve runs a site until the console's context ends. The house stops last, so that it can answer
// every request that the listener has taken.
func (s *serveCommand) serve(c *console, site *web.Site, listener net.Listener) error {
	server := &http.Server{
		Handler: site, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(site.Logger.Handler(), slog.LevelWarn),
	}
	group, ctx := errgroup.WithContext(c.ctx)
	houseCtx, stopHouse := context.WithCancel(context.WithoutCancel(ctx))
	defer stopHouse()
	group.Go(func() error { return site.Run(houseCtx) })
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	if s.Demo {
		group.Go(func() error { demo.Run(ctx, site.Backend); return nil })
	}
	if site.House.AwaitReady(ctx) == nil {
		address := "http://" + listener.Addr().String()
		fmt.Fprintf(c.out, "Baize is serving at %s\nAdmin sign-in, good for 15 minutes: %s%s\n",
			address, address, admin.SignInLink(site.Keys.Tokens, "operator", site.Now()))
	}
	<-ctx.Done()
	site.Drain()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownWait)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close() // the listener is closed already, and this only cuts the stragglers off
	}
	stopHouse()
	return group.Wait()
}
