package replay

import (
	"context"
	"encoding/json"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/limiter"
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

// Frames replays a game, as far as a page's budget goes, and reports whether more frames follow.
func (r *Reader) Frames(ctx context.Context, id games.ID, viewer Viewer, span Span) (frames []Frame, more bool, err error) {
	summary, err := r.Find(id, viewer)
	if err != nil || span.From > summary.Version {
		return nil, false, err
	}
	page := framePage{viewer: viewer.Player, span: span, room: PageBytes}
	if span.Unveil {
		if page.unveil, err = r.Revealed(summary); err != nil {
			return nil, false, err
		}
	}
	last, err := limiter.Do(ctx, func() (*events.Game, error) { return r.fill(ctx, id, nil, &page) })
	if err != nil {
		return nil, false, err
	}
	return page.frames, last.Version() < summary.Version, nil
}

// framePage gathers frames, up to a number and a size.
type framePage struct {
	viewer games.PlayerID
	span   Span
	unveil games.Chance
	room   int
	frames []Frame
}

func (p *framePage) full() bool { return len(p.frames) >= p.span.Limit || p.room <= 0 }

// fill gathers a page from the views. It goes on from g, the caller's own table, if that is nearest.
func (r *Reader) fill(ctx context.Context, id games.ID, g *events.Game, page *framePage) (*events.Game, error) {
	return r.play(ctx, id, g, page.span.From-1, func(g *events.Game, line []byte) (bool, error) {
		if g.Version() < page.span.From {
			return true, nil
		}
		err := page.add(ctx, g, line)
		return !page.full(), err
	})
}

// frameOverhead is about what a frame has besides its view, facts and line.
const frameOverhead = 256

func (p *framePage) add(ctx context.Context, g *events.Game, line []byte) error {
	view, err := p.view(ctx, g)
	if err != nil {
		return err
	}
	e := g.Last
	frame := Frame{
		Version: e.Version, Seq: e.Seq, At: e.At, Type: e.Type, By: e.By, Move: e.Move, Reason: e.Reason,
		Facts: factsOf(e), View: view, Balance: g.Balance(), Change: lastChange(g), Over: g.Over(),
	}
	if p.span.Raw {
		frame.Line = string(line)
	}
	p.frames = append(p.frames, frame)
	p.room -= frameOverhead + len(frame.View) + len(frame.Facts) + len(frame.Line)
	return nil
}

func (p *framePage) view(ctx context.Context, g *events.Game) (json.RawMessage, error) {
	if p.span.WithoutViews {
		return json.RawMessage("null"), nil
	}
	return viewOf(ctx, g, p.viewer, p.unveil)
}

// viewOf renders a view, and counts the work as it goes.
func viewOf(ctx context.Context, g *events.Game, viewer games.PlayerID, unveil games.Chance) (json.RawMessage, error) {
	view := countedText{ctx: ctx}
	err := games.WriteView(&view, g.Table, viewpoint(g, viewer), unveil)
	return view.text, err
}

type countedText struct {
	ctx  context.Context
	text []byte
}

func (c *countedText) Write(more []byte) (int, error) {
	c.text = append(c.text, more...)
	return len(more), limiter.Spend(c.ctx, len(more))
}
