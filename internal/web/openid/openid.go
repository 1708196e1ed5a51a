// Package openid signs people in through an OpenID Connect provider, by the authorization code flow
// with PKCE, a state and a nonce.
package openid

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// Provider is one issuer, and this house's registration there.
type Provider struct {
	Issuer, ClientID, ClientSecret string
	// MembersOnly is set for a provider that knows people outside the club. It signs members in, and makes none.
	MembersOnly bool

	// known is read when it is first needed, so a provider that is away does not keep the house down.
	known atomic.Pointer[settings]
}

var client = &http.Client{Timeout: 10 * time.Second}

// Host names the provider to people.
func (p *Provider) Host() string {
	issuer, _ := url.Parse(p.Issuer) // the flag has been checked
	return issuer.Hostname()
}

// Pending is the secrets of the sign-ins that one browser has begun, the newest first, with spaces between.
// Only that browser may keep it.
type Pending string

// maxPending is how many of a browser's tabs can be at the provider at once.
const maxPending = 5

// Take gives the secret of the sign-in that has a state, if there is one, and the other sign-ins.
func (p Pending) Take(state string) (secret string, others Pending) {
	all := strings.Fields(string(p))
	for i, one := range all {
		if own, _, _ := strings.Cut(one, "."); same(own, state) {
			return one, Pending(strings.Join(slices.Delete(all, i, i+1), " "))
		}
	}
	return "", p
}

// Begin gives the address to send a browser to, and adds the new sign-in to those that the browser had.
func (p *Provider) Begin(ctx context.Context, callback string, had Pending) (address string, has Pending, err error) {
	found, err := p.settings(ctx)
	if err != nil {
		return "", had, err
	}
	state, nonce, verifier := rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	address = p.config(found, callback).AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier))
	all := strings.Fields(state + "." + nonce + "." + verifier + " " + string(had))
	return address, Pending(strings.Join(all[:min(len(all), maxPending)], " ")), nil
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

// Finish takes the query with which the browser came back, and the secret that Take gave for its state.
func (p *Provider) Finish(ctx context.Context, callback string, query url.Values, secret string) (Person, error) {
	parts := strings.Split(secret, ".")
	switch {
	case len(parts) != 3:
		return Person{}, ErrNotBegunHere
	case query.Get("error") == "access_denied":
		return Person{}, ErrDeclined
	case query.Has("error"):
		return Person{}, fmt.Errorf("the provider answered %.80q: %.200q", query.Get("error"), query.Get("error_description"))
	}
	nonce, verifier := parts[1], parts[2]
	found, err := p.settings(ctx)
	if err != nil {
		return Person{}, err
	}
	ctx = oidc.ClientContext(ctx, client)
	tokens, err := p.config(found, callback).Exchange(ctx, query.Get("code"), oauth2.VerifierOption(verifier))
	if err != nil {
		return Person{}, withoutPage("exchanging the code", err)
	}
	signed, _ := tokens.Extra("id_token").(string) // Verify refuses none
	token, err := found.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed)
	if err != nil {
		return Person{}, withoutPage("checking the ID token", err)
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
		Name     string `json:"name"`
	}
	if readClaims(&profile) != nil {
		return ""
	}
	for _, name := range []string{profile.Nickname, profile.Username, profile.Name} {
		if name != "" && !strings.Contains(name, "@") {
			return name
		}
	}
	return ""
}
