package history

import (
	"context"
	"strconv"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
)

// PageBytes is the budget of a page of frames. The frame that passes it is the page's last.
const PageBytes = 1 << 20

// Span picks some frames of a game.
type Span struct {
	// From is the first version.
	From, Limit int
	// Unveil turns up what lay face down, which takes a finished game's seed.
	Unveil bool
	// Raw adds each event's line.
	Raw bool
	// WithoutViews makes each view null. A view can be a thousand times the size of its event.
	WithoutViews bool
}

// Frames replays a game, as far as a page's budget goes. A finished game's private hands are all turned up.
func (r *Reader) Frames(ctx context.Context, id games.ID, viewer replay.Viewer, span Span) (list replay.FrameList, err error) {
	summary, err := r.Find(id, viewer)
	if err != nil {
		return list, err
	}
	if summary.Mode() == event.ModeSeated {
		table, err := r.Current(ctx, id, viewer)
		if err != nil {
			return list, err
		}
		list.Players = replay.SittersOf(table)
		span.Unveil = span.Unveil || summary.Over && table.Table.Kind().Abilities().Private
	}
	if span.From > summary.Version {
		return list, nil
	}
	page := framePage{viewer: viewer.Player, span: span, room: PageBytes}
	if span.Unveil {
		if page.unveil, err = r.Revealed(summary); err != nil {
			return list, err
		}
	}
	last, err := r.fill(ctx, r.states(), id, nil, &page)
	if err != nil {
		return list, err
	}
	list.Items = page.frames
	if last.Version() < summary.Version {
		list.Next = strconv.Itoa(last.Version())
	}
	return list, nil
}

// framePage gathers frames, up to a number and a size.
type framePage struct {
	viewer games.PlayerID
	span   Span
	unveil games.Chance
	room   int
	frames []replay.Frame
	// seat is set in the stream of a seated game.
	seat *watchingSeat
}

func (p *framePage) full() bool { return len(p.frames) >= p.span.Limit || p.room <= 0 }

// fill gathers a page from the views. It goes on from g, the caller's own table, if that is nearest.
func (r *Reader) fill(ctx context.Context, known *states, id games.ID, g *event.Game, page *framePage) (*event.Game, error) {
	return r.play(ctx, known, id, g, page.span.From-1, func(g *event.Game, line []byte) (bool, error) {
		if g.Version() < page.span.From {
			return true, nil
		}
		err := page.add(ctx, g, line)
		return !page.full(), err
	})
}

// frameOverhead is about what a frame has besides its view, facts and line.
const frameOverhead = 256

func (p *framePage) add(ctx context.Context, g *event.Game, line []byte) (err error) {
	frame := replay.FrameOf(g)
	if !p.span.WithoutViews {
		if frame.View, err = replay.ViewOf(ctx, g, p.viewer, p.unveil); err != nil {
			return err
		}
	}
	if p.span.Raw {
		frame.Line = string(line)
	}
	if p.seat != nil {
		p.seat.addTo(&frame, g)
	}
	p.frames = append(p.frames, frame)
	p.room -= frameOverhead + len(frame.View) + len(frame.Facts) + len(frame.Line)
	return nil
}
