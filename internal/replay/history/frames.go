package history

import (
	"context"
	"strconv"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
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

// Frames replays a game, as far as a page's budget goes. Private hands are all turned up once the seed is revealed.
// A game with sealed decks never reveals it, and its frames have the viewer's own hand.
func (r *Reader) Frames(ctx context.Context, id games.ID, viewer replay.Viewer, span Span) (list replay.FrameList, err error) {
	summary, err := r.Find(id, viewer)
	if err != nil {
		return list, err
	}
	page := framePage{hands: &hands{reader: r, viewer: viewer}, span: span, room: PageBytes}
	if summary.Mode() == event.ModeSeated {
		table, err := r.Current(ctx, id, viewer)
		if err != nil {
			return list, err
		}
		list.Players = replay.SittersOf(table)
		page.hands.revealed = replay.HasHand(table, "") // a stranger is shown hands only once the seed is revealed
		span.Unveil = span.Unveil && !page.hands.revealed && !table.KeepsSeed()
	}
	if span.From > summary.Version {
		return list, nil
	}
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
	hands  *hands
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

const (
	// frameOverhead is about what a frame has besides its view, facts, line and deck.
	frameOverhead    = 256
	bytesASealedCard = 94
)

func (p *framePage) add(ctx context.Context, g *event.Game, line []byte) error {
	frame := replay.FrameOf(g)
	if !p.span.WithoutViews {
		if err := p.addView(ctx, g, &frame); err != nil {
			return err
		}
	}
	if p.span.Raw {
		frame.Line = string(line)
	}
	if p.seat != nil {
		if err := p.seat.addTo(&frame, g, p.hands); err != nil {
			return err
		}
	}
	p.frames = append(p.frames, frame)
	p.room -= frameOverhead + len(frame.View) + len(frame.Facts) + len(frame.Line)
	if frame.Sealed != nil && frame.Sealed.Deck != nil {
		p.room -= bytesASealedCard * len(frame.Sealed.Deck.Cards)
	}
	return nil
}

func (p *framePage) addView(ctx context.Context, g *event.Game, frame *replay.Frame) (err error) {
	player := p.hands.viewer.Player
	var peek *dealer.Peek
	if g.KeepsSeed() || p.hands.revealed {
		peek, err = p.hands.peek(g, player)
	}
	switch {
	case err != nil:
	case peek == nil:
		frame.View, err = replay.ViewOf(ctx, g, player, p.unveil)
	case p.hands.revealed:
		frame.View, err = replay.ViewOf(ctx, g, player, peek)
	default:
		frame.View, frame.Deal = replay.PrivateView(g, player, peek)
	}
	return err
}
