package openid

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
)

// scripted is a provider that says of itself whatever a test tells it to.
type scripted struct {
	*Provider
	// settings and claims are JSON members, each after a comma.
	settings, claims string
	// broken answers in place of the path that it is keyed by.
	broken map[string]http.HandlerFunc
	// exchanges has how the client named itself, each time that it sent a code.
	exchanges []string
}

func script(t *testing.T, settings string) *scripted {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader) // which never fails
	keys := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "1", Algorithm: oidc.ES256}}}
	s := &scripted{settings: settings, broken: map[string]http.HandlerFunc{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if _, _, basic := r.BasicAuth(); basic {
			s.exchanges = append(s.exchanges, "basic")
		} else if r.URL.Path == "/token" {
			s.exchanges = append(s.exchanges, "form "+r.FormValue("client_id")+":"+r.FormValue("client_secret"))
		}
		switch path := r.URL.Path; {
		case s.broken[path] != nil:
			s.broken[path](w, r)
		case path == "/keys":
			keys.ServeHTTP(w, r)
		case path == "/token":
			claims := fmt.Sprintf(`{"iss":%q,"aud":"baize","sub":"7","exp":9999999999,"nonce":%q%s}`, s.Issuer, r.FormValue("code"), s.claims)
			_ = json.NewEncoder(w).Encode(map[string]string{"access_token": "a", "id_token": oidctest.SignIDToken(key, "1", oidc.ES256, claims)})
		default:
			fmt.Fprintf(w, `{"issuer":"%s","authorization_endpoint":"%[1]s/authorize","token_endpoint":"%[1]s/token","jwks_uri":"%[1]s/keys",
				"id_token_signing_alg_values_supported":["ES256"]%s}`, s.Issuer, s.settings)
		}
	}))
	t.Cleanup(server.Close)
	s.Provider = &Provider{Issuer: server.URL, ClientID: "baize", ClientSecret: "secret"}
	return s
}

// signIn also gives what the browser was sent to the provider with. The code carries the nonce.
func (s *scripted) signIn(t *testing.T) (Person, url.Values, error) {
	address, pending, err := s.Begin(t.Context(), "/callback", "")
	if err != nil {
		return Person{}, nil, err
	}
	sent, _ := url.Parse(address) // oauth2 made it
	asked := sent.Query()
	secret, _ := pending.Take(asked.Get("state"))
	person, err := s.Finish(t.Context(), "/callback", url.Values{"code": asked["nonce"]}, secret)
	return person, asked, err
}

func TestACodeIsSentOnceInTheWayThatDiscoveryNames(t *testing.T) {
	for _, c := range []struct{ methods, secret, want string }{
		{`null`, "secret", "basic"},
		{`["client_secret_post","client_secret_basic"]`, "secret", "basic"},
		{`["private_key_jwt","client_secret_post"]`, "secret", "form baize:secret"},
		{`["client_secret_basic"]`, "", "form baize:"},
	} {
		s := script(t, `,"token_endpoint_auth_methods_supported":`+c.methods)
		s.ClientSecret = c.secret
		s.broken["/token"] = func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(w, `{"error":"refusal_%d"}`, len(s.exchanges))
		}
		if _, _, err := s.signIn(t); !slices.Equal(s.exchanges, []string{c.want}) || !strings.Contains(fmt.Sprint(err), "refusal_1") {
			t.Errorf("with %s, the code was sent by %q: %v", c.methods, s.exchanges, err)
		}
	}
}

func TestOnlyScopesThatTheProviderHasAreAskedFor(t *testing.T) {
	for scopes, want := range map[string]string{
		`null`: "openid profile", `["openid","email","profile"]`: "openid profile", `["openid","email"]`: "openid", `["openid","identify"]`: "openid identify",
	} {
		if person, asked, err := script(t, `,"scopes_supported":`+scopes).signIn(t); err != nil || person.Subject != "7" || asked.Get("scope") != want {
			t.Errorf("of %s, %q was asked for: %v", scopes, asked.Get("scope"), err)
		}
	}
}

func TestSettingsAreReadAgainWhenTheyAreOld(t *testing.T) {
	s := script(t, "")
	for _, want := range []string{"openid profile", "openid profile", "openid"} {
		if _, asked, err := s.signIn(t); err != nil || asked.Get("scope") != want {
			t.Errorf("asked for %q, and not %q: %v", asked.Get("scope"), want, err)
		}
		s.settings = `,"scopes_supported":["openid"]`
		known := s.known.Load()
		known.readAt = known.readAt.Add(-6 * time.Minute)
	}
}

func TestAProviderThatNoSignInCouldUseIsFoundAtDiscovery(t *testing.T) {
	for settings, advice := range map[string]string{
		`,"id_token_signing_alg_values_supported":["HS256"]`:           "signing key",
		`,"token_endpoint_auth_methods_supported":["private_key_jwt"]`: "client_secret_basic",
	} {
		if err := script(t, settings).Discover(t.Context()); !strings.Contains(fmt.Sprint(err), advice) {
			t.Errorf("with %s: %v", settings, err)
		}
	}
}

func TestTheNameIsTheFirstClaimThatIsNoAddress(t *testing.T) {
	for claims, want := range map[string]string{
		`,"name":"Maple Leaf"`:                                     "Maple Leaf",
		`,"name":"Maple Leaf","preferred_username":"maple"`:        "maple",
		`,"name":"Maple Leaf","preferred_username":"m@club.test"`:  "Maple Leaf",
		`,"name":"m@club.test","preferred_username":"m@club.test"`: "",
	} {
		s := script(t, "")
		s.claims = claims
		if person, _, err := s.signIn(t); err != nil || person.Nickname != want {
			t.Errorf("%s gave %q: %v", claims, person.Nickname, err)
		}
	}
}

func TestAnErrorPageIsNotQuoted(t *testing.T) {
	for _, path := range []string{"/.well-known/openid-configuration", "/token", "/keys"} {
		s := script(t, "")
		s.broken[path] = func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "<html>"+strings.Repeat("<p>Sorry", 5000), http.StatusBadGateway)
		}
		if _, _, err := s.signIn(t); !strings.Contains(fmt.Sprint(err), "502") || strings.Contains(err.Error(), "Sorry") {
			t.Errorf("%s gave %.400v", path, err)
		}
	}
}

func TestABrowserKeepsOnlyItsNewestSignIns(t *testing.T) {
	s := script(t, "")
	var pending Pending
	for range 100 {
		_, pending, _ = s.Begin(t.Context(), "/callback", pending)
	}
	if len(pending) == 0 || len(pending) > 1000 {
		t.Errorf("the cookie has %d bytes", len(pending))
	}
}
