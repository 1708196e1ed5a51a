package web

import (
	"cmp"
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
)

// Call is one request to a route. It is the request's context too.
type Call struct {
	context.Context
	Identity
	Echo   echo.Context
	site   *Site
	route  *Route
	answer answerWriter
}

// beginCall admits a request to an API route.
func (s *Site) beginCall(e echo.Context, route *Route, op *huma.Operation) (*Call, error) {
	who, err := s.Admit(e, route.Access)
	if err != nil {
		return nil, err
	}
	if err := checkQuery(e.Request().URL.RawQuery, op); err != nil {
		return nil, err
	}
	c := s.newCall(e, route, who)
	c.Context = s.withBudget(c)
	return c, nil
}

// newCall counts a request's work, and its answer, against its caller.
func (s *Site) newCall(e echo.Context, route *Route, who Identity) *Call {
	name := s.caller(e, who)
	ctx, meter := s.Limiter.For(e.Request().Context(), name)
	meter.Privileged = who.Role != ""
	c := &Call{Context: ctx, Identity: who, Echo: e, site: s, route: route}
	c.answer = answerWriter{ResponseWriter: e.Response().Writer, ctx: ctx, meter: meter, unread: s.unread, caller: name}
	e.Response().Writer = &c.answer
	return c
}

// Job runs work as one of the caller's few jobs, which takes turns with others if it proves long.
// Every handler runs as a job. Only an endless stream has to call this itself, for each of its reads.
func (c *Call) Job(work func() error) error {
	if err := c.answer.meter.Begin(); err != nil {
		return err
	}
	defer c.answer.meter.End()
	return work()
}

// InTurn is Job for cheap work that begins in its thousands, and so always waits for a turn.
func (c *Call) InTurn(work func() error) error {
	return c.Job(func() error {
		if err := c.answer.meter.TakeTurn(); err != nil {
			return err
		}
		return work()
	})
}

// asJob runs a handler as a job.
func asJob[Answer any](c *Call, handler func() (Answer, error)) (answer Answer, err error) {
	err = c.Job(func() error {
		answer, err = handler()
		return err
	})
	return answer, err
}

// Allow gives this request longer than others have to arrive and be answered.
func (c *Call) Allow(d time.Duration) {
	control, deadline := http.NewResponseController(c.Echo.Response().Writer), time.Now().Add(d)
	_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline.Add(WriteWait)) // a recorder has none
}

// None stands for the parameters of a route that has none.
type None struct{}

// Handle registers a route without a body. huma reads and checks its parameters, P.
func Handle[P, Answer any](s *Site, route Route, handler func(*Call, *P) (Answer, error)) {
	register(s, s.operation(&route), func(c *Call, params *P) (Answer, error) {
		return asJob(c, func() (none Answer, err error) {
			if list, isPaged := any(params).(paged); isPaged {
				if err := cmp.Or(list.checkCursor(), games.YieldAfter(c, list.page().cost())); err != nil {
					return none, err
				}
			}
			return handler(c, params)
		})
	})
}

// HandleBody registers a route with a JSON body.
func HandleBody[P, Body, Answer any](s *Site, route Route, handler func(*Call, *P, Sent[Body]) (Answer, error)) {
	register(s, s.operation(&route), withBody(handler))
	describeBody[Body](s, route.ID)
}

// HandleLargeBody registers a route for staff whose JSON body may have some megabytes.
func HandleLargeBody[P, Body, Answer any](s *Site, route Route, megabytes int64, handler func(*Call, *P, Sent[Body]) (Answer, error)) {
	route.megabytes = megabytes
	HandleBody(s, route, handler)
}

// HandleDone registers a route whose answer is only 204.
func HandleDone[P, Body any](s *Site, route Route, handler func(*Call, *P, Body) error) {
	route.Status = http.StatusNoContent
	mount(s, s.operation(&route), withBody(func(c *Call, params *P, sent Sent[Body]) (*None, error) {
		return nil, handler(c, params, sent.Body)
	}))
	describeBody[Body](s, route.ID)
}

// withBody reads the body before the handler's job begins, so that a slow sender holds none of the caller's few jobs.
func withBody[P, Body, Answer any](handler func(*Call, *P, Sent[Body]) (Answer, error)) func(*Call, *P) (Answer, error) {
	return func(c *Call, params *P) (none Answer, err error) {
		if size := c.Echo.Request().ContentLength; c.route.megabytes > 0 && (size < 0 || size > MaxBodyBytes) {
			done, err := c.site.awaitUpload(c)
			if err != nil {
				return none, err
			}
			defer done()
		}
		sent, err := readBody[Body](c)
		if err != nil {
			return none, err
		}
		return asJob(c, func() (Answer, error) { return handler(c, params, sent) })
	}
}

// describeBody adds the body's schema to the document. It must follow huma.Register, or huma would read the body too.
func describeBody[Body any](s *Site, id string) {
	if bodyType := reflect.TypeFor[Body](); bodyType != reflect.TypeFor[None]() {
		s.Operation(id).RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
			echo.MIMEApplicationJSON: {Schema: s.API.OpenAPI().Components.Schemas.Schema(bodyType, true, "")},
		}}
	}
}

// reply points to its body, which huma and the encoder would each copy otherwise.
type reply[Answer any] struct {
	Status int
	Body   *Answer
}

// register mounts a route that answers with JSON, or with a file if its answer is a list and the caller asks for one.
func register[P, Answer any](s *Site, op huma.Operation, handler func(*Call, *P) (Answer, error)) {
	isList := takesCSV(reflect.TypeFor[P](), reflect.TypeFor[Answer]())
	if isList {
		op.Parameters = append(op.Parameters, formatParam(formatsOf[Answer]()))
		defer s.describeFiles(op, formatsOf[Answer]())
	}
	mount(s, op, func(c *Call, params *P) (*reply[Answer], error) {
		if isList && cmp.Or(c.Echo.QueryParam("format"), "json") != "json" {
			return nil, sendFile(c, params, handler)
		}
		answer, err := handler(c, params)
		if err != nil {
			return nil, err
		}
		status := cmp.Or(op.DefaultStatus, http.StatusOK)
		if upsert, ok := any(&answer).(interface{ Created() bool }); ok && upsert.Created() {
			status = http.StatusCreated
		}
		return &reply[Answer]{status, &answer}, nil
	})
}

// mount gives an operation to huma. The context that huma passes back is the Call that the operation's middleware made.
func mount[P, Output any](s *Site, op huma.Operation, handler func(*Call, *P) (*Output, error)) {
	huma.Register(s.API, op, func(ctx context.Context, params *P) (*Output, error) {
		c := ctx.(*Call)
		output, err := handler(c, params)
		if err != nil {
			return nil, s.Problem(c.Echo, err)
		}
		return output, nil
	})
}

func (s *Site) operation(route *Route) huma.Operation {
	op := huma.Operation{
		Method: route.Method, Path: Prefix + route.Path, OperationID: route.ID, Tags: []string{string(route.Tag)},
		Summary: route.Summary, DefaultStatus: route.Status,
		Middlewares: huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
			e := humaecho.Unwrap(ctx)
			c, err := s.beginCall(e, route, ctx.Operation())
			if err != nil {
				s.handleError(err, e)
				return
			}
			next(huma.WithContext(ctx, c))
		}},
	}
	op.Description, op.Security = describeAccess(route.Access)
	if route.Keyed {
		op.Parameters = []*huma.Param{{
			Name: idempotencyKey, In: "header", Schema: &huma.Schema{Type: huma.TypeString},
			Description: "Makes a retry safe: the same key with the same body gets the first answer again.",
		}}
	}
	return op
}
