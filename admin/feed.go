package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/evidence"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// feedPause lets a busy house's events gather. The views store at once while anyone waits for them.
const feedPause = 25 * time.Millisecond

type feedParams struct {
	After       int64    `query:"after" minimum:"0" doc:"The seq after which to begin. Without it, the log's beginning."`
	LastEventID string   `header:"Last-Event-ID" doc:"The same, as a client sends it when it connects again. It comes before after."`
	Type        []string `query:"type,explode" doc:"Only events of these types. Repeat it, or separate them by commas."`
	Kind        []string `query:"kind,explode" doc:"Only events of games of these kinds."`
}

func (s server) mountFeed() {
	web.HandleStream(s.Site, tag.Get(web.Staff, "/admin/events", "follow-log",
		"The log as server-sent events, live: each id is a seq, and its data the line as logged. An open contest's entries are withheld"), web.EventStream, s.feed)
	schemas := s.API.OpenAPI().Components.Schemas
	schemas.RegisterTypeAlias(reflect.TypeFor[event.Time](), reflect.TypeFor[time.Time]())
	schemas.RegisterTypeAlias(reflect.TypeFor[tlog.Hash](), reflect.TypeFor[string]())
	s.DescribeEvents("follow-log", "The event's seq.", &huma.Schema{AnyOf: []*huma.Schema{
		web.SchemaRef(s.GameSchema("log", "Event", reflect.TypeFor[event.Event]())),
		web.SchemaRef(s.GameSchema("log", "Withheld", reflect.TypeFor[audit.Withheld]())),
	}})
}

func (s server) checkAfter(after int64) error {
	if size := s.Views.Head().Size(); after < 0 || after > size {
		return games.Invalid("invalid_parameter", "The place to go on from must be a seq from 0 to %d. Has the log been restored from a backup?", size)
	}
	return nil
}

func (s server) feed(c *web.Call, p *feedParams) (web.Stream, error) {
	after, err := strconv.ParseInt(cmp.Or(p.LastEventID, strconv.FormatInt(p.After, 10)), 10, 64)
	if err != nil {
		after = -1
	}
	p.Type, p.Kind = splitAtCommas(p.Type), splitAtCommas(p.Kind)
	for _, name := range p.Type {
		if !event.Type(name).IsKnown() {
			return nil, games.Invalid("invalid_parameter", "There is no type of event %.40q.", name)
		}
	}
	for _, kind := range p.Kind {
		if err := s.CheckKind(kind); err != nil {
			return nil, err
		}
	}
	wanted := func(l projections.Logged) bool {
		return (p.Type == nil || slices.Contains(p.Type, string(l.Type))) && (p.Kind == nil || slices.Contains(p.Kind, l.Kind))
	}
	return func(io.Writer) error { return s.SendEvents(c, s.nextLogged(c, after, wanted)) }, s.checkAfter(after)
}

func splitAtCommas(lists []string) (all []string) {
	for _, list := range lists {
		all = slices.AppendSeq(all, strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }))
	}
	return all
}

// nextLogged reads from the views by seq, so there can be no gap and no repeat. The stream ends when this server
// stops being the active one, and the client then connects again.
func (s server) nextLogged(c *web.Call, after int64, wanted func(projections.Logged) bool) web.NextEvents {
	return func(ctx context.Context, _ <-chan time.Time) (text []byte, last bool, err error) {
		ctx, cancel := context.WithTimeout(ctx, web.KeepAliveEvery)
		defer cancel()
		for text == nil && err == nil && ctx.Err() == nil {
			var next []projections.Logged
			next, err = s.loggedAfter(ctx, c, after)
			if !s.House.Ready() {
				return nil, true, nil
			}
			for _, logged := range next {
				after = logged.Seq
				if wanted(logged) {
					text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", logged.Seq, evidence.LineFor(c.Role, logged))
				}
			}
		}
		return text, false, err
	}
}

// loggedAfter waits for the next few events. It returns none if ctx's deadline comes first.
func (s server) loggedAfter(ctx context.Context, c *web.Call, after int64) (next []projections.Logged, err error) {
	if s.Views.Head().Size() <= after {
		events.Pause(ctx, feedPause)
		if err := s.Views.Await(ctx, after+1); err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return nil, err
		}
	}
	err = c.InTurn(func() (err error) {
		next, err = s.Views.LoggedAfter(after, s.Views.Head().Size())
		return err
	})
	return next, err
}
