package openid

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// settingsLast is how long a provider's settings are used before they are read again.
const settingsLast = 10 * time.Minute

// settings is what a provider's discovery document says, and what follows from it for this house.
type settings struct {
	*oidc.Provider
	scopes    []string
	authStyle oauth2.AuthStyle
	readAt    time.Time
}

// Discover reads the provider's settings now. It fails if nobody could sign in with them.
func (p *Provider) Discover(ctx context.Context) error {
	found, err := oidc.NewProvider(oidc.ClientContext(ctx, client), p.Issuer)
	var supported struct {
		Scopes      []string `json:"scopes_supported"`
		AuthMethods []string `json:"token_endpoint_auth_methods_supported"`
		Algorithms  []string `json:"id_token_signing_alg_values_supported"`
	}
	if err == nil {
		err = found.Claims(&supported)
	}
	if err != nil {
		return withoutPage("reading the settings of --oidc-issuer", err)
	}
	usesPublicKey := func(algorithm string) bool { return algorithm != "none" && !strings.HasPrefix(algorithm, "HS") }
	if len(supported.Algorithms) > 0 && !slices.ContainsFunc(supported.Algorithms, usesPublicKey) {
		return fmt.Errorf("the provider signs ID tokens only by %.40s; give it a signing key, for RS256 or ES256", strings.Join(supported.Algorithms, ", "))
	}
	style, err := p.authStyle(supported.AuthMethods)
	if err == nil {
		p.known.Store(&settings{Provider: found, scopes: scopes(supported.Scopes), authStyle: style, readAt: time.Now()})
	}
	return err
}

func (p *Provider) settings(ctx context.Context) (*settings, error) {
	if known := p.known.Load(); known != nil && time.Since(known.readAt) < settingsLast {
		return known, nil
	}
	err := p.Discover(ctx)
	return p.known.Load(), err
}

// authStyle chooses how the house names itself to the provider. A provider that lists no methods takes Basic.
func (p *Provider) authStyle(methods []string) (oauth2.AuthStyle, error) {
	switch {
	case p.ClientSecret == "":
		return oauth2.AuthStyleInParams, nil
	case len(methods) == 0 || slices.Contains(methods, "client_secret_basic"):
		return oauth2.AuthStyleInHeader, nil
	case slices.Contains(methods, "client_secret_post"):
		return oauth2.AuthStyleInParams, nil
	}
	return 0, errors.New("the provider takes neither client_secret_basic nor client_secret_post; allow one, or register a public client and leave --oidc-client-secret out")
}

// scopes asks for a person's name only in a way that the provider knows. Discord's word for it is "identify".
func scopes(supported []string) []string {
	for _, forName := range []string{"profile", "identify"} {
		if len(supported) == 0 || slices.Contains(supported, forName) {
			return []string{oidc.ScopeOpenID, forName}
		}
	}
	return []string{oidc.ScopeOpenID}
}

func (p *Provider) config(found *settings, callback string) *oauth2.Config {
	endpoint := found.Endpoint()
	endpoint.AuthStyle = found.authStyle
	return &oauth2.Config{ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: endpoint, RedirectURL: callback, Scopes: found.scopes}
}

// withoutPage shortens an error of the libraries, which quote the whole of a provider's answer.
func withoutPage(doing string, cause error) error {
	text, _, _ := strings.Cut(cause.Error(), "\n")
	text, _, _ = strings.Cut(text, "<")
	return fmt.Errorf("%s: %.300s", doing, strings.TrimRight(text, ": "))
}
