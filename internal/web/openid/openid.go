// Package openid signs people in through an OpenID Connect provider, by the authorization code flow
// with PKCE, a state and a nonce.
package openid

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// Provider is one issuer, and this house's registration there.
type Provider struct {
	Issuer, ClientID, ClientSecret string

	// discovered is read when it is first needed, so a provider that is away does not keep the house down.
	discovered atomic.Pointer[oidc.Provider]
}

var client = &http.Client{Timeout: 10 * time.Second}

// Host names the provider to people.
func (p *Provider) Host() string {
	issuer, _ := url.Parse(p.Issuer) // the flag has been checked
	return issuer.Hostname()
}

// Discover reads the provider's settings, unless that has been done.
func (p *Provider) Discover(ctx context.Context) (*oidc.Provider, error) {
	if known := p.discovered.Load(); known != nil {
		return known, nil
	}
	found, err := oidc.NewProvider(oidc.ClientContext(ctx, client), p.Issuer)
	if err != nil {
		return nil, fmt.Errorf("reading the settings of --oidc-issuer: %w", err)
	}
	p.discovered.Store(found)
	return found, nil
}

func (p *Provider) config(found *oidc.Provider, callback string) *oauth2.Config {
	return &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: found.Endpoint(), RedirectURL: callback, Scopes: []string{oidc.ScopeOpenID, "profile"},
	}
}

// Begin gives the address to send a browser to, and a secret that only that browser may keep.
func (p *Provider) Begin(ctx context.Context, callback string) (address, secret string, err error) {
	found, err := p.Discover(ctx)
	if err != nil {
		return "", "", err
	}
	state, nonce, verifier := rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	address = p.config(found, callback).AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier))
	return address, state + "." + nonce + "." + verifier, nil
}

// Person is whom the provider vouches for. Only the issuer and subject identify them.
type Person struct {
	Issuer, Subject string
	// Nickname may be empty. It is never an e-mail address.
	Nickname string
}

// Why a sign-in did not come off, where that is no fault of the provider's.
var (
	ErrNotBegunHere = errors.New("the sign-in was not begun in this browser")
	ErrDeclined     = errors.New("the sign-in was declined")
)

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// Finish takes the query with which the browser came back, and the secret that it kept.
func (p *Provider) Finish(ctx context.Context, callback string, query url.Values, secret string) (Person, error) {
	parts := strings.Split(secret, ".")
	switch {
	case len(parts) != 3 || parts[0] == "" || !same(parts[0], query.Get("state")):
		return Person{}, ErrNotBegunHere
	case query.Get("error") == "access_denied":
		return Person{}, ErrDeclined
	case query.Has("error"):
		return Person{}, fmt.Errorf("the provider answered %.80q: %.200q", query.Get("error"), query.Get("error_description"))
	}
	nonce, verifier := parts[1], parts[2]
	found, err := p.Discover(ctx)
	if err != nil {
		return Person{}, err
	}
	ctx = oidc.ClientContext(ctx, client)
	tokens, err := p.config(found, callback).Exchange(ctx, query.Get("code"), oauth2.VerifierOption(verifier))
	if err != nil {
		return Person{}, err
	}
	signed, _ := tokens.Extra("id_token").(string) // Verify refuses none
	token, err := found.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed)
	if err != nil {
		return Person{}, err
	}
	if !same(token.Nonce, nonce) || token.Subject == "" || len(token.Subject) > 255 {
		return Person{}, errors.New("the ID token has the wrong nonce, or no usable subject")
	}
	person := Person{Issuer: p.Issuer, Subject: token.Subject, Nickname: nickname(token.Claims)}
	if person.Nickname == "" {
		// In this flow a provider may keep the profile out of the ID token. A name is only a nicety, so failure is let pass.
		info, err := found.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
		if err == nil && info.Subject == token.Subject {
			person.Nickname = nickname(info.Claims)
		}
	}
	return person, nil
}

// nickname gives a name from a profile's claims that is fit to be shown to everyone, if there is one.
func nickname(readClaims func(into any) error) string {
	var profile struct {
		Nickname string `json:"nickname"`
		Username string `json:"preferred_username"`
	}
	err := readClaims(&profile)
	name := cmp.Or(profile.Nickname, profile.Username)
	if err != nil || strings.Contains(name, "@") {
		return ""
	}
	return name
}
