package cmd

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/tools/bench"
	"github.com/baize/baize/internal/web"
)

type benchCommand struct {
	Connections uint16        `default:"64" help:"How many clients play at once."`
	Each        time.Duration `default:"4s" help:"The time given to each side of each figure."`
	Dir         string        `placeholder:"DIR" help:"Where to put the temporary house. It should be on the kind of disk that a real one would use."`
	console.Output
}

func (b *benchCommand) Run(c *console.Console) (err error) {
	if b.Connections == 0 || b.Each <= 0 {
		return errors.New("--connections and --each must be more than 0")
	}
	dir, err := os.MkdirTemp(b.Dir, "baize-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	bar := c.Progress("starting", -1)
	report, err := sideBySide(c.Ctx, c.Catalog, dir, bench.Plan{Connections: int(b.Connections), Each: b.Each, Doing: bar.Describe})
	bar.Clear()
	if err != nil {
		return err
	}
	return console.Show(c, b.Output, report, func(w io.Writer, r bench.Report) { r.Write(w) })
}

// sideBySide serves a house as "serve" would, request log and rate limiter included, and measures it.
func sideBySide(ctx context.Context, catalog games.Catalog, dir string, plan bench.Plan) (report bench.Report, err error) {
	logFile, err := os.Create(filepath.Join(dir, "server.log"))
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, logFile.Close()) }()
	b, err := server.Open(ctx, server.Config{
		DataDir: dir, Catalog: catalog, Idle: 24 * time.Hour, Logger: slog.New(slog.NewTextHandler(logFile, nil)),
	})
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return report, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	served := serve(ctx, b, web.Policy{Requests: 1e6}, ports{plain: listener}, func(ctx context.Context) {
		defer stop()
		report, err = bench.Run(ctx, b, "http://"+listener.Addr().String(), plan)
	})
	return report, errors.Join(err, served)
}
