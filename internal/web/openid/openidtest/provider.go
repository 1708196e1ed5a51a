// Package openidtest runs a real OpenID Connect provider on loopback. Only tests import it.
package openidtest

import (
	"crypto/rand"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/zitadel/oidc/v3/example/server/storage"
	"github.com/zitadel/oidc/v3/pkg/oidc"
	"github.com/zitadel/oidc/v3/pkg/op"

	"github.com/baize/baize/internal/web/openid"
)

const clientID, clientSecret = "baize", "a secret for tests"

// Provider knows everyone, by any name, and gives them all one e-mail address.
// Its login page has a link for "maple", one for "rowan", and one that declines.
type Provider struct {
	// Client is a house's registration, for its web.Policy.
	Client *openid.Provider
	// Away makes the provider answer 503.
	Away atomic.Bool

	clients map[string]*storage.Client
}

type everyone struct{}

func (everyone) ExampleClientID() string { return "service" }

func (e everyone) GetUserByUsername(name string) *storage.User { return e.GetUserByID(name) }

func (everyone) GetUserByID(name string) *storage.User {
	return &storage.User{ID: name, Username: name, Email: "family@example.org", EmailVerified: true}
}

// Start runs a provider until the test ends.
func Start(t testing.TB) *Provider {
	t.Helper()
	p := &Provider{clients: map[string]*storage.Client{}}
	routes := http.NewServeMux()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.Away.Load() {
			http.Error(w, "away", http.StatusServiceUnavailable)
			return
		}
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.Client = &openid.Provider{Issuer: server.URL, ClientID: clientID, ClientSecret: clientSecret}

	store := storage.NewStorageWithClients(everyone{}, p.clients)
	config := &op.Config{CodeMethodS256: true}
	rand.Read(config.CryptoKey[:])
	provider, err := op.NewProvider(config, store, op.StaticIssuer(server.URL), op.WithAllowInsecure())
	if err != nil {
		t.Fatal(err)
	}
	routes.Handle("/", provider)
	routes.HandleFunc("/favicon.ico", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("/login/username", func(w http.ResponseWriter, r *http.Request) {
		id, name := r.FormValue("authRequestID"), r.FormValue("as")
		request, err := store.AuthRequestByID(r.Context(), id)
		switch {
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		case name == "":
			loginPage(w, id)
		case name == Nobody:
			op.AuthRequestError(w, r, request, oidc.ErrAccessDenied(), provider)
		default:
			if err := store.CheckUsernamePassword(name, "", id); err != nil {
				t.Error(err)
			}
			http.Redirect(w, r, op.AuthCallbackURL(provider)(op.ContextWithIssuer(r.Context(), server.URL), id), http.StatusFound)
		}
	})
	return p
}

// Nobody declines the sign-in, when it is the login page's "as" parameter. Any other value is a subject.
const Nobody = "nobody"

func loginPage(w http.ResponseWriter, request string) {
	w.Header().Set("Content-Type", "text/html")
	for _, name := range []string{"maple", "rowan", Nobody} {
		fmt.Fprintf(w, `<p><a id="%s" href="?authRequestID=%s&amp;as=%[1]s">%[1]s</a>`, name, html.EscapeString(request))
	}
}

// Register lets the house at an address sign people in. Call it before the first sign-in.
func (p *Provider) Register(houseURL string) {
	p.clients[clientID] = storage.WebClient(clientID, clientSecret, houseURL+"/sign-in/oidc/callback")
}
