package cmd

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/watch"
	"github.com/baize/baize/internal/web/client"
)

type watchCommand struct {
	Out   string        `required:"" placeholder:"FILE" help:"The file to add checkpoints to. \"baize verify --against\" reads it."`
	Every time.Duration `default:"1s" help:"How often to look."`
	Once  bool          `help:"Look once and stop."`
	console.PublicKey
	remote // checkpoints need no token, so only the server's address is used
	console.Output
}

func (w *watchCommand) Run(c *console.Console) (err error) {
	if w.Every < 10*time.Millisecond {
		return errors.New("--every must be 10ms or more")
	}
	key, err := w.KeyText()
	if err != nil {
		return err
	}
	address, err := w.address()
	if err != nil {
		return err
	}
	watcher, err := watch.Open(w.Out, client.Client{Server: address}, key)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()
	for first, trouble := true, ""; ; first = false {
		checkpoint, seen, err := watcher.Look(c.Ctx)
		_, conflict := errors.AsType[*watch.ConflictError](err)
		if seen != nil {
			err = errors.Join(err, console.Show(c, w.Output, *seen, func(out io.Writer, seen audit.Sighting) {
				fmt.Fprintf(out, "%s  %d events  %v\n", event.TimeOf(seen.Seen), checkpoint.Size, checkpoint.Root)
			}))
		}
		switch {
		case conflict:
			fmt.Fprintln(c.Err, "CONFLICT:", err)
			return console.ErrFound
		case c.Ctx.Err() != nil:
			return nil
		case err == nil:
			trouble = ""
		case first || seen != nil:
			return err
		case err.Error() != trouble: // a server that is away is waited for
			trouble = err.Error()
			fmt.Fprintln(c.Err, "waiting:", trouble)
		}
		if w.Once || !events.Pause(c.Ctx, w.Every) {
			return nil
		}
	}
}
