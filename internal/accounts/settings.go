package accounts

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/games"
)

const (
	settingsKind = "settings."
	// settingsKey holds all of Settings, so that one change of several is stored whole or not at all.
	settingsKey = settingsKind + "house"
	logoKey     = settingsKind + "logo"
)

// Settings is what admins choose for their house, but for the terms that move chips, which are in the log.
// The zero value of each field is its default.
type Settings struct {
	Name         string `json:"name"`
	Announcement string `json:"announcement,omitzero"`
	TimeZone     string `json:"time_zone"`
	// Off lists the kinds that cannot be started. So a game that a later release adds is on.
	Off []string `json:"off,omitzero"`
	// LogoID changes with the logo, and is empty if there is none.
	LogoID string `json:"-"`
}

// Title is what the pages call the house.
func (s Settings) Title() string { return cmp.Or(s.Name, "Baize") }

// IsOff reports whether admins have turned a kind of game off.
func (s Settings) IsOff(kind string) bool { return slices.Contains(s.Off, kind) }

// CheckOn refuses a kind that is off.
func (s Settings) CheckOn(catalog games.Catalog, name string) error {
	if kind, err := catalog.Newest(name); err == nil && s.IsOff(name) {
		return games.Refuse("game_off", "%s is turned off in this house.", kind.About().Title)
	}
	return nil
}

// KindsOn lists the kinds of a catalog that are not off.
func (s Settings) KindsOn(catalog games.Catalog) (kinds []string) {
	for _, kind := range catalog.Current() {
		kinds = append(kinds, kind.About().Kind)
	}
	return slices.DeleteFunc(kinds, s.IsOff)
}

func (b *Book) applySettings() {
	b.settings = decode[Settings](b.values[settingsKey])
	b.zone, _ = LoadZone(b.settings.TimeZone) // it was checked before it was stored
	if logo := b.values[logoKey]; logo != "" {
		b.settings.LogoID = fmt.Sprintf("%.8x", sha256.Sum256([]byte(logo)))
	}
}

// Settings returns the house's settings.
func (b *Book) Settings() Settings {
	b.mu.RLock()
	defer b.mu.RUnlock()
	settings := b.settings
	settings.TimeZone = b.zone.String()
	return settings
}

// Zone returns the time zone by which the house's days and weeks begin. It is UTC until an admin sets another.
func (b *Book) Zone() *time.Location {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.zone
}

// ChangeSettings stores what edit makes of the settings. No other change comes in between.
func (b *Book) ChangeSettings(ctx context.Context, edit func(Settings) (Settings, error)) error {
	return b.change(ctx, func() ([]Record, error) {
		changed, err := edit(b.Settings())
		return []Record{encode(settingsKey, changed)}, err
	})
}

// Logo returns the file of the house's logo, or nothing.
func (b *Book) Logo() []byte {
	file, _ := base64.StdEncoding.DecodeString(b.value(logoKey)) // SetLogo wrote it
	return file
}

// SetLogo stores a picture of up to half a megabyte, or none.
func (b *Book) SetLogo(ctx context.Context, file []byte) error {
	return b.set(ctx, logoKey, base64.StdEncoding.EncodeToString(file))
}
