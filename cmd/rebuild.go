package cmd

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/client"
	"github.com/baize/baize/projections"
)

type rebuildCommand struct {
	remote
	output
}

func (r *rebuildCommand) Run(c *console) error {
	server, err := r.staff(keys.Admin)
	if err != nil {
		return err
	}
	state, err := client.Post[projections.Rebuild](c.ctx, server, "/admin/rebuild", web.None{})
	bar := c.progress("rebuilding", state.Total)
	for done := int64(0); err == nil && state.Running; {
		bar.add(state.Done - done)
		done = state.Done
		events.Pause(c.ctx, 50*time.Millisecond)
		state, err = client.Get[projections.Rebuild](c.ctx, server, "/admin/rebuild")
	}
	bar.clear()
	if err == nil && state.Error != "" {
		err = errors.New("the rebuild failed, and the old views are still in use: " + state.Error)
	}
	if err != nil {
		return err
	}
	return show(c, r.output, state, func(w io.Writer, state projections.Rebuild) {
		fmt.Fprintf(w, "The views were built again from %d events.\n", state.Done)
	})
}
