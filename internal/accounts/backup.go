package accounts

import (
	"context"
	"iter"
	"maps"
	"slices"
)

// Each hands over every entry as of one moment, for a backup.
func (b *Book) Each(take func(Entry) error) error {
	b.mu.RLock()
	values := maps.Clone(b.values)
	b.mu.RUnlock()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := take(Entry{key, values[key]}); err != nil {
			return err
		}
	}
	return nil
}

// Load puts back what Each gave, in a book that nothing else is using.
func (b *Book) Load(ctx context.Context, entries iter.Seq2[Entry, error]) error {
	for entry, err := range entries {
		if err == nil {
			err = b.write(ctx, []Entry{entry})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
