package api_test

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/accounts"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/openid/openidtest"
)

// device keeps cookies, and follows a redirect only when told to.
type device struct {
	t      *testing.T
	house  string
	client *http.Client
}

func serveWithProvider(t *testing.T, policy web.Policy) (*openidtest.Provider, func() device) {
	provider := openidtest.Start(t)
	policy.Provider = provider.Client
	_, stranger := serveUnder(t, policy)
	return provider, devicesOf(t, provider, stranger)
}

func devicesOf(t *testing.T, provider *openidtest.Provider, stranger ht.Caller) func() device {
	house := atRoot(stranger).URL
	provider.Register(house)
	return func() device {
		jar, _ := cookiejar.New(nil) // fails for no options
		stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		return device{t, house, &http.Client{Jar: jar, CheckRedirect: stay}}
	}
}

// next gives the address to which another redirects.
func (d device) next(address string) string {
	d.t.Helper()
	response, err := d.client.Get(address)
	if err != nil {
		d.t.Fatal(err)
	}
	defer response.Body.Close()
	to, err := response.Location()
	if err != nil {
		d.t.Fatalf("%s answered %s", address, response.Status)
	}
	return to.String()
}

// call gives the player in an answer of the API, or the zero Player if it is a refusal.
func (d device) call(method, path, body string) (player api.Player) {
	d.t.Helper()
	request, err := http.NewRequestWithContext(d.t.Context(), method, d.house+web.Prefix+path, strings.NewReader(body))
	if err != nil {
		d.t.Fatal(err)
	}
	response, err := d.client.Do(request)
	if err != nil {
		d.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&player); err != nil {
		d.t.Fatal(err)
	}
	return player
}

func (d device) me() api.Player { return d.call("GET", "/me", "") }

func (d device) begin() string { return d.next(d.house + "/sign-in/oidc") }

// logIn goes through the provider's pages, and gives the callback.
func (d device) logIn(authorize, subject string) string {
	d.t.Helper()
	address := d.next(d.next(authorize) + "&as=" + url.QueryEscape(subject))
	if !strings.HasPrefix(address, d.house+"/") {
		address = d.next(address)
	}
	return address
}

func (d device) wantLanding(callback, page string) {
	d.t.Helper()
	if got := d.next(callback); got != d.house+page {
		d.t.Fatalf("landed on %s, want %s", got, page)
	}
}

func (d device) signInAs(subject, page string) api.Player {
	d.t.Helper()
	d.wantLanding(d.logIn(d.begin(), subject), page)
	return d.me()
}

func withParameter(address, name, value string) string {
	path, text, _ := strings.Cut(address, "?")
	query, _ := url.ParseQuery(text) // the servers made it
	query.Set(name, value)
	return path + "?" + query.Encode()
}

func TestOIDCGivesAStrangerOneWalletOnEveryDevice(t *testing.T) {
	t.Parallel()
	_, newDevice := serveWithProvider(t, web.Policy{})
	first := newDevice().signInAs("maple", "/")
	if first.Name != "maple" || first.Balance != 200_00 {
		t.Errorf("the stranger became %+v", first)
	}
	if second := newDevice().signInAs("maple", "/"); second.ID != first.ID {
		t.Errorf("the second device has %s, the first %s", second.ID, first.ID)
	}
}

func TestOIDCGoesBySubjectAndNeverShowsAnAddress(t *testing.T) {
	t.Parallel()
	_, newDevice := serveWithProvider(t, web.Policy{})
	var players []api.Player
	for _, subject := range []string{"maple", "family@example.org"} {
		d := newDevice()
		d.wantLanding(d.logIn(withParameter(d.begin(), "scope", "openid profile email"), subject), "/")
		players = append(players, d.me())
	}
	if players[0].ID == players[1].ID || !strings.HasPrefix(players[1].Name, "Player ") {
		t.Errorf("two people with one address became %+v", players)
	}
}

func TestOIDCKeepsAGuestsWalletAndMergesNone(t *testing.T) {
	t.Parallel()
	_, newDevice := serveWithProvider(t, web.Policy{})
	phone, laptop := newDevice(), newDevice()
	maple := phone.call("POST", "/players", `{"name":"Maple"}`)
	if now := phone.signInAs("maple", "/account"); now.ID != maple.ID || now.Name != "Maple" || len(now.Identities) != 1 {
		t.Errorf("the guest %s became %+v", maple.ID, now)
	}

	guest := laptop.call("POST", "/players", "{}")
	laptop.call("POST", "/games", `{"kind":"blackjack"}`)
	code, asked := strings.CutPrefix(laptop.next(laptop.logIn(laptop.begin(), "maple")), laptop.house+"/link#")
	if now := laptop.me(); !asked || now.ID != guest.ID || now.Identities != nil {
		t.Fatalf("before being asked, at %s, the guest became %+v", code, now)
	}
	laptop.call("POST", "/sessions", codeBody(code))
	if now := laptop.me(); now.ID != maple.ID || now.Balance != maple.Balance {
		t.Errorf("after agreeing, the guest became %+v", now)
	}
}

func TestOIDCSignsNobodyInByAFlowThatWentWrong(t *testing.T) {
	t.Parallel()
	_, newDevice := serveWithProvider(t, web.Policy{})
	for _, c := range []struct{ name, parameter, subject, trouble string }{
		{name: "wrong state", parameter: "state", trouble: "stale"},
		{name: "wrong nonce", parameter: "nonce", trouble: "provider"},
		{name: "another verifier's challenge", parameter: "code_challenge", trouble: "provider"},
		{name: "declined", subject: openidtest.Nobody, trouble: "declined"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDevice()
			d.t = t
			authorize := d.begin()
			if !strings.Contains(authorize, "code_challenge_method=S256") {
				t.Errorf("no PKCE in %s", authorize)
			}
			if c.parameter != "" {
				authorize = withParameter(authorize, c.parameter, strings.Repeat("A", 43))
			}
			d.wantLanding(d.logIn(authorize, cmp.Or(c.subject, "maple")), "/sign-in?trouble="+c.trouble)
			if player := d.me(); player.ID != "" {
				t.Errorf("signed in as %+v", player)
			}
		})
	}
}

func TestOIDCCallbackWorksOnceAndOnlyWhereItBegan(t *testing.T) {
	t.Parallel()
	const stale = "/sign-in?trouble=stale"
	_, newDevice := serveWithProvider(t, web.Policy{})
	d, other := newDevice(), newDevice()
	callback := d.logIn(d.begin(), "maple")
	other.wantLanding(callback, stale)
	d.wantLanding(withParameter(callback, "state", "an old tab's"), stale)

	house, _ := url.Parse(d.house) // httptest made it
	other.client.Jar.SetCookies(house, d.client.Jar.Cookies(house))
	d.wantLanding(callback, "/")
	d.wantLanding(callback, stale)
	other.wantLanding(callback, "/sign-in?trouble=provider")
	if player := other.me(); player.ID != "" {
		t.Errorf("a replay signed in %+v", player)
	}
}

func TestOIDCOutlastsAProviderThatIsAway(t *testing.T) {
	t.Parallel()
	const trouble = "/sign-in?trouble=provider"
	provider, newDevice := serveWithProvider(t, web.Policy{})
	d := newDevice()
	provider.Away.Store(true)
	d.wantLanding(d.house+"/sign-in/oidc", trouble)
	provider.Away.Store(false)
	callback := d.logIn(d.begin(), "maple")
	provider.Away.Store(true)
	d.wantLanding(callback, trouble)
	provider.Away.Store(false)
	d.signInAs("maple", "/")
}

func TestOIDCLetsPeopleIntoAHouseForMembers(t *testing.T) {
	t.Parallel()
	_, newDevice := serveWithProvider(t, web.Policy{MembersOnly: true})
	d := newDevice()
	if guest := d.call("POST", "/players", "{}"); guest.ID != "" {
		t.Errorf("a guest got in: %+v", guest)
	}
	if member := d.signInAs("maple", "/"); member.ID == "" {
		t.Error("the member did not get in")
	}
}

func TestAProviderThatIsOpenToTheWorldSignsInOnlyMembers(t *testing.T) {
	t.Parallel()
	provider := openidtest.Start(t)
	provider.Client.MembersOnly = true
	h, stranger := serveUnder(t, web.Policy{Provider: provider.Client})
	newDevice := devicesOf(t, provider, stranger)
	guest := newDevice()
	guest.call("POST", "/players", "{}")
	for _, d := range []device{newDevice(), guest} {
		if got := d.signInAs("maple", "/sign-in?trouble=unknown"); len(got.Identities) > 0 {
			t.Errorf("the provider made a member: %+v", got)
		}
	}
	_, err := h.Accounts.Claim(t.Context(), accounts.Identity{Issuer: "the club", Subject: "1"}, accounts.Session{}, guest.me().ID)
	h.Check(err)
	member := guest.signInAs("maple", "/account")
	if again := newDevice().signInAs("maple", "/"); again.ID != member.ID {
		t.Errorf("the member comes back as %+v", again)
	}
	guest.signInAs("a second account", "/sign-in?trouble=unknown")
}
