package admin

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	_ "image/jpeg" // a logo's formats
	_ "image/png"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/samber/lo"
	_ "golang.org/x/image/webp" // a logo's third format

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/grants/grant"
	"github.com/baize/baize/internal/web"
)

const (
	maxAnnouncement = 400
	maxLogoBytes    = 500_000
	maxLogoSide     = 4096
)

// Settings is what admins choose for their house.
type Settings struct {
	Name         string        `json:"name" doc:"What the pages call the house. Empty until an admin names it."`
	Announcement string        `json:"announcement" doc:"Shown at the top of players' pages."`
	Logo         string        `json:"logo,omitzero" doc:"The path of the logo, if there is one."`
	TimeZone     string        `json:"time_zone" doc:"The IANA name of the zone by which days and weeks begin."`
	Games        []string      `json:"games" doc:"The kinds that are on."`
	Refills      event.Refills `json:"refills" enum:"any,daily,none"`
	Allowance    games.Cents   `json:"allowance" doc:"Paid at a player's first request in each week. 0 is none."`
}

// SettingsChange is the body of PATCH /admin/settings. A setting that is left out stays as it is.
type SettingsChange struct {
	Name         *string        `json:"name,omitzero" doc:"Up to 64 characters. Empty takes the name away."`
	Announcement *string        `json:"announcement,omitzero" doc:"Up to 400 characters. Empty takes it away."`
	TimeZone     *string        `json:"time_zone,omitzero" doc:"An IANA name, such as Europe/London."`
	Games        *[]string      `json:"games,omitzero" doc:"Every kind that is to be on."`
	Refills      *event.Refills `json:"refills,omitzero" enum:"any,daily,none"`
	Allowance    *games.Cents   `json:"allowance,omitzero" minimum:"0" maximum:"100000000"`
}

func (s server) mountSettings() {
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/settings", "get-settings", "The house's settings"),
		func(*web.Call, *web.None) (Settings, error) { return s.settings(), nil })
	web.HandleBody(s.Site, tag.Patch(web.Admins, "/admin/settings", "change-settings", "Change the settings that are given"), s.changeSettings)
	web.Handle(s.Site, tag.Put(web.Admins, "/admin/settings/logo", "put-logo", "Set the logo: a PNG, JPEG or WebP of up to 500 kB"), s.putLogo)
	web.Handle(s.Site, tag.Delete(web.Admins, "/admin/settings/logo", "delete-logo", "Take the logo away"),
		func(c *web.Call, _ *web.None) (Settings, error) { return s.setLogo(c, nil, "The logo is taken away.") })
	picture := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	s.Operation("put-logo").RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"image/png": picture, "image/jpeg": picture, "image/webp": picture,
	}}
}

func (s server) settings() Settings {
	stored, terms := s.Accounts.Settings(), s.Grants.Terms()
	return Settings{
		Name: stored.Name, Announcement: stored.Announcement, Logo: s.Brand().Logo, TimeZone: stored.TimeZone, Games: stored.KindsOn(s.Catalog),
		Refills: terms.Refills, Allowance: terms.Allowance,
	}
}

// changeSettings checks the whole change before it stores any of it. The terms that move chips are kept in the log, and the rest with the accounts.
func (s server) changeSettings(c *web.Call, _ *web.None, sent web.Sent[SettingsChange]) (Settings, error) {
	editTerms := func(terms *event.Grants) {
		terms.Refills, terms.Allowance = lo.FromPtrOr(sent.Body.Refills, terms.Refills), lo.FromPtrOr(sent.Body.Allowance, terms.Allowance)
	}
	before, terms := s.Accounts.Settings(), s.Grants.Terms()
	editTerms(&terms)
	after, err := sent.Body.applyTo(before, s.Catalog)
	if err := cmp.Or(err, grant.CheckTerms(terms)); err != nil {
		return Settings{}, err
	}
	if changes := s.describeChanges(before, after); changes != "" {
		if err := s.record(c, accounts.Act{Type: accounts.SettingsChanged, Reason: fmt.Sprintf("%.*s", accounts.MaxReason, changes)}); err != nil {
			return Settings{}, err
		}
		err = s.Accounts.ChangeSettings(c, func(stored accounts.Settings) (accounts.Settings, error) { return sent.Body.applyTo(stored, s.Catalog) })
	}
	if err == nil {
		err = s.Grants.Change(c, c.By, editTerms)
	}
	return s.settings(), err
}

// applyTo returns the stored settings as the change leaves them.
func (change SettingsChange) applyTo(settings accounts.Settings, catalog games.Catalog) (accounts.Settings, error) {
	var nameErr, announcementErr error
	settings.Name, nameErr = cleanOrEmpty("name", lo.FromPtrOr(change.Name, settings.Name), accounts.MaxName)
	oneLine := strings.Join(strings.Fields(lo.FromPtrOr(change.Announcement, settings.Announcement)), " ")
	settings.Announcement, announcementErr = cleanOrEmpty("announcement", oneLine, maxAnnouncement)
	zone, zoneErr := accounts.LoadZone(strings.TrimSpace(lo.FromPtrOr(change.TimeZone, settings.TimeZone)))
	settings.TimeZone = zone.String()
	if change.Games != nil {
		all := accounts.Settings{}.KindsOn(catalog)
		off, unknown := lo.Difference(all, *change.Games)
		if len(unknown) > 0 {
			return settings, games.Invalid("unknown_kind", "There is no game %.40q. The kinds are %s.", unknown[0], strings.Join(all, ", "))
		}
		settings.Off = off
	}
	return settings, cmp.Or(nameErr, announcementErr, zoneErr)
}

// describeChanges gives a sentence for each setting that differs, for the list of acts.
func (s server) describeChanges(before, after accounts.Settings) string {
	var sentences []string
	if after.Name != before.Name {
		sentences = append(sentences, "The name is now "+after.Title()+".")
	}
	if after.TimeZone != before.TimeZone {
		sentences = append(sentences, "The time zone is now "+after.TimeZone+".")
	}
	for _, kind := range s.Catalog.Current() {
		about := kind.About()
		if isOff := slices.Contains(after.Off, about.Kind); isOff != slices.Contains(before.Off, about.Kind) {
			sentences = append(sentences, about.Title+lo.Ternary(isOff, " is off.", " is on."))
		}
	}
	if after.Announcement != before.Announcement {
		sentences = append(sentences, lo.Ternary(after.Announcement == "", "The announcement is taken away.", "The announcement is now: "+after.Announcement))
	}
	return strings.Join(sentences, " ")
}

// putLogo goes by what the file holds, whatever its Content-Type says.
func (s server) putLogo(c *web.Call, _ *web.None) (Settings, error) {
	file, err := web.ReadAll(c, maxLogoBytes, "500 kB")
	if err != nil {
		return Settings{}, err
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(file))
	if err == nil && max(size.Width, size.Height) > maxLogoSide {
		return Settings{}, games.Invalid("invalid_logo", "The picture is %d by %d pixels, and may be %d each way.", size.Width, size.Height, maxLogoSide)
	}
	if err == nil {
		_, _, err = image.Decode(bytes.NewReader(file))
	}
	if err != nil || !slices.Contains([]string{"png", "jpeg", "webp"}, format) {
		return Settings{}, games.Invalid("invalid_logo", "The file is not a whole PNG, JPEG or WebP picture.")
	}
	return s.setLogo(c, file, "There is a new logo.")
}

func (s server) setLogo(c *web.Call, file []byte, sentence string) (Settings, error) {
	if bytes.Equal(file, s.Accounts.Logo()) {
		return s.settings(), nil
	}
	if err := s.record(c, accounts.Act{Type: accounts.SettingsChanged, Reason: sentence}); err != nil {
		return Settings{}, err
	}
	err := s.Accounts.SetLogo(c, file)
	return s.settings(), err
}
