// Package web is what the play API and the admin share: the Echo server, who is calling, how a
// route is declared, and how an error becomes a problem document.
package web

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	jsonv2 "github.com/go-json-experiment/json"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/web/pages"
)

// Prefix is where the API's routes are.
const Prefix = "/api/v1"

const tokensRemembered = 10_000

// Site is the HTTP server's routes.
type Site struct {
	Services
	Echo   *echo.Echo
	API    huma.API
	Policy Policy
	Assets *pages.Assets
	// HouseJSON gives the answer of GET /house for a page to carry, or nothing in a site without that route.
	HouseJSON func(Identity) string

	schemaNames                                *schemaNames
	requests, strangers, joins, tries, changes *limiter.Buckets
	streams, unread                            *holdings
	guests                                     *guestLimits
	refusals                                   refusalLog
	uploading                                  *semaphore.Weighted
	proxyWarned                                atomic.Bool
	// playerTokens caches the claims of checked tokens, so that each request need not compute an HMAC.
	playerTokens *lru.Cache[string, keys.Claims]
	// serving ends at shutdown.
	serving context.Context
	drain   context.CancelFunc
}

// New makes a site that serves only its OpenAPI document, its logo and the assets, until routes are added.
func New(services Services, policy Policy) *Site {
	s := &Site{
		Services: services, Echo: echo.New(), Policy: policy, streams: newHoldings(maxStreams), unread: newHoldings(maxUnread),
		requests: limiter.NewBuckets(policy.Requests, time.Second, 2*policy.Requests), joins: limiter.NewBuckets(policy.Joins, time.Minute, policy.Joins),
		strangers: limiter.NewBuckets(policy.strangersRequests(), time.Second, max(2*policy.Requests, requestsToJoin*policy.Joins)),
		uploading: semaphore.NewWeighted(1), guests: newGuestLimits(policy),
		tries: limiter.NewBuckets(wrongCodes, time.Minute, wrongCodes), changes: limiter.NewBuckets(accountChanges, time.Minute, accountChanges),
	}
	s.HouseJSON = func(Identity) string { return "" }
	s.playerTokens, _ = lru.New[string, keys.Claims](tokensRemembered) // fails only for a size below 1
	s.serving, s.drain = context.WithCancel(context.Background())
	s.Echo.HTTPErrorHandler = s.handleError
	s.Echo.Use(s.guard)
	if len(policy.Origins) > 0 {
		s.Echo.Use(policy.allowOrigins())
	}
	s.Echo.GET(logoPath+":id", s.serveLogo)
	s.Assets = pages.Mount(s.Echo, s.Catalog, policy.PublicURL)
	s.schemaNames = &schemaNames{catalog: s.Catalog, byType: map[reflect.Type]string{}, taken: map[string]bool{}}
	s.API = humaecho.New(s.Echo, huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info: &huma.Info{
				Title: "Baize", Version: "1",
				Description: "Games for play money, in which every move can be replayed and checked. Amounts are integer cents. " +
					"Answers may gain fields and enum values. A request with an unknown field or query parameter is refused.",
			},
			Components: &huma.Components{
				Schemas:         huma.NewMapRegistry("#/components/schemas/", s.schemaNames.name),
				SecuritySchemes: securitySchemes,
			},
		},
		DefaultFormat: echo.MIMEApplicationJSON,
		Formats:       map[string]huma.Format{echo.MIMEApplicationJSON: jsonFormat, "json": jsonFormat},
	})
	s.mountDocument()
	return s
}

// ServeHTTP serves the site.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.Echo.ServeHTTP(w, r) }

// Drain tells the streams that would never end by themselves to end. Call it once, at shutdown.
func (s *Site) Drain() { s.drain() }

// Serving gives a context that ends at shutdown, for work that outlasts its request.
func (s *Site) Serving() context.Context { return s.serving }

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// jsonFormat writes an empty list as [], never as null. It has no Unmarshal, since readBody and not huma reads the bodies.
var jsonFormat = huma.Format{
	Marshal: func(w io.Writer, value any) error {
		text := buffers.Get().(*bytes.Buffer)
		text.Reset()
		err := jsonv2.MarshalWrite(text, value, games.OwnJSON)
		text.WriteByte('\n')
		if err == nil {
			_, err = w.Write(text.Bytes())
		}
		if text.Cap() <= MaxBodyBytes {
			buffers.Put(text)
		}
		return err
	},
}
