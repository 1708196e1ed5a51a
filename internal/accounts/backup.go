package accounts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// Each hands over every record as of one moment, for a backup. It leaves out the house's secrets.
func (b *Book) Each(take func(Record) error) error {
	b.mu.RLock()
	values := maps.Clone(b.values)
	b.mu.RUnlock()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if isSecret(key) {
			continue
		}
		if err := take(Record{key, values[key]}); err != nil {
			return err
		}
	}
	return nil
}

func isSecret(key string) bool {
	return strings.HasPrefix(key, "epoch.") || strings.HasPrefix(key, secretKind)
}

// Load puts back what Each gave, in a book that nothing else is using. It then applies what has been
// ended since, by its own file of endings and by any others, and ends every staff token.
func (b *Book) Load(ctx context.Context, records iter.Seq2[Record, error], endingsFiles ...string) error {
	endings, err := b.readEndingsFiles(endingsFiles...)
	if err != nil {
		return fmt.Errorf("reading what has been ended since the backup: %w", err)
	}
	values := map[string]string{}
	for record, err := range records {
		if err != nil {
			return err
		}
		values[record.Key] = record.Value
	}
	// A restore that was cut off may have stored endings that the backup lacks. They are applied again.
	for key, e := range b.allEndings() {
		if e.At > endings[key].At {
			endings[key] = e
		}
		values[key] = cmp.Or(values[key], encode(key, ending{}).Value)
	}
	if err := b.putAll(ctx, append(recordsOf(values), newStaffSecret())); err != nil {
		return err
	}
	if _, err := b.applyMissed(ctx, endings); err != nil {
		return err
	}
	return errors.Join(b.compact(ctx, upkeepWait), b.saveStaffSecret())
}

func recordsOf(values map[string]string) []Record {
	return lo.MapToSlice(values, func(key, value string) Record { return Record{key, value} })
}

// putAll stores records in as few messages as their shards allow. It keeps their order only within each shard.
func (b *Book) putAll(ctx context.Context, records []Record) error {
	var byShard [shardCount][]Record
	for _, record := range records {
		number := shardOf(record.Key)
		byShard[number] = append(byShard[number], record)
	}
	return b.store.put(ctx, slices.Concat(byShard[:]...))
}
