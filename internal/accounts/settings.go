package accounts

import (
	"cmp"
	"context"
)

// settingsKey holds all of Settings, so that one change of several is stored whole or not at all.
const settingsKey = "settings.house"

// Settings is what admins choose for their house. The zero value of each field is its default.
type Settings struct {
	Name string `json:"name" doc:"What the pages call the house. Empty until an admin names it."`
}

// Title is what the pages call the house.
func (s Settings) Title() string { return cmp.Or(s.Name, "Baize") }

// Settings returns the house's settings.
func (b *Book) Settings() Settings { return decode[Settings](b.value(settingsKey)) }

// ChangeSettings stores what edit makes of the settings. No other change comes in between.
func (b *Book) ChangeSettings(ctx context.Context, edit func(*Settings)) (changed Settings, err error) {
	err = b.change(ctx, func() ([]Record, error) {
		changed = b.Settings()
		edit(&changed)
		return []Record{encode(settingsKey, changed)}, nil
	})
	return changed, err
}
