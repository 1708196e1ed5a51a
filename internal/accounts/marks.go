package accounts

import (
	"context"

	"github.com/baize/baize/games"
)

// Marks is what the house notes about a player besides their name.
type Marks struct {
	Bot        bool `json:"bot,omitzero" doc:"The player has declared that it is a program."`
	NameLocked bool `json:"name_locked,omitzero" doc:"Staff have locked the name, and the player cannot change it."`
}

// Marks returns a player's marks.
func (b *Book) Marks(player games.PlayerID) Marks {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.marks[player]
}

// Markings is a count that rises whenever any player's marks change.
func (b *Book) Markings() int64 {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.markings
}

// IsBot reports whether a player has declared that it is a program.
func (b *Book) IsBot(player games.PlayerID) bool { return b.Marks(player).Bot }

// SetBot marks a player as a program, or takes that mark away.
func (b *Book) SetBot(ctx context.Context, player games.PlayerID, isBot bool) error {
	return b.changeMarks(ctx, player, func(marks *Marks) { marks.Bot = isBot })
}

// LockName stops a player from changing their name, or lets them again.
func (b *Book) LockName(ctx context.Context, player games.PlayerID, isLocked bool) error {
	return b.changeMarks(ctx, player, func(marks *Marks) { marks.NameLocked = isLocked })
}

func (b *Book) changeMarks(ctx context.Context, player games.PlayerID, edit func(*Marks)) error {
	return b.change(ctx, func() ([]Record, error) {
		marks := b.marks[player]
		edit(&marks)
		return []Record{encode(marksKey+string(player), marks)}, nil
	})
}
