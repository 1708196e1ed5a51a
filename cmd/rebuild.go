package cmd

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/client"
	"github.com/baize/baize/projections"
)

type rebuildCommand struct {
	remote
	console.Output
}

func (r *rebuildCommand) Run(c *console.Console) error {
	server, err := r.staff(keys.Admin)
	if err != nil {
		return err
	}
	state, err := client.Post[projections.Rebuild](c.Ctx, server, "/admin/rebuild", web.None{})
	bar := c.Progress("rebuilding", state.Total)
	for err == nil && state.Running {
		bar.Show("rebuilding", state.Done)
		events.Pause(c.Ctx, 50*time.Millisecond)
		state, err = client.Get[projections.Rebuild](c.Ctx, server, "/admin/rebuild")
	}
	bar.Clear()
	if err == nil && state.Error != "" {
		err = errors.New("the rebuild failed, and the old views are still in use: " + state.Error)
	}
	if err != nil {
		return err
	}
	return console.Show(c, r.Output, state, func(w io.Writer, state projections.Rebuild) {
		fmt.Fprintf(w, "The views were built again from %d events.\n", state.Done)
	})
}
