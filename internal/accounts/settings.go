package accounts

import (
	"cmp"
	"context"
	"time"
	_ "time/tzdata" // A container or a Windows machine may have no time zones of its own.

	"github.com/baize/baize/games"
)

const (
	settingsKind = "settings."
	// settingsKey holds all of Settings, so that one change of several is stored whole or not at all.
	settingsKey = settingsKind + "house"
)

// Settings is what admins choose for their house. The zero value of each field is its default.
type Settings struct {
	Name     string `json:"name" doc:"What the pages call the house. Empty until an admin names it."`
	TimeZone string `json:"time_zone" doc:"The IANA name of the zone by which days and weeks begin."`
}

// Title is what the pages call the house.
func (s Settings) Title() string { return cmp.Or(s.Name, "Baize") }

// LoadZone finds a time zone by its IANA name.
func LoadZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || zone == time.Local {
		return time.UTC, games.Invalid("invalid_time_zone", "%.60q is not a time zone. Give a name such as Europe/London, America/New_York or UTC.", name)
	}
	return zone, nil
}

func (b *Book) applySettings(stored Settings) {
	b.settings = stored
	b.zone, _ = LoadZone(stored.TimeZone) // it was checked before it was stored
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
func (b *Book) ChangeSettings(ctx context.Context, edit func(*Settings)) (changed Settings, err error) {
	err = b.change(ctx, func() ([]Record, error) {
		changed = b.Settings()
		edit(&changed)
		return []Record{encode(settingsKey, changed)}, nil
	})
	return changed, err
}
