package accounts

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/baize/baize/games"
)

// A list is a long personal text, such as the labels of a draw's entrants. It is kept in parts, so that
// no sign-in waits long behind it. Part 0 counts the others. It is written last and erased first, so a
// list is whole or absent wherever a crash falls.

const (
	listPartBytes = 64 << 10
	// MaxListBytes is for all lists together, which are held in memory.
	MaxListBytes = 64 << 20
)

// listSize is what is stored of a list: its bytes, and one more than its highest part.
type listSize struct{ bytes, parts int }

func listPart(name string, part int) string { return fmt.Sprintf("%s%s.%04d", listKey, name, part) }

func (b *Book) applyList(key string, grown int) {
	name, number, _ := strings.Cut(key, ".")
	part, _ := strconv.Atoi(number) // listPart wrote it
	size := b.lists[name]
	b.lists[name] = listSize{size.bytes + grown, max(size.parts, part+1)}
	if size.bytes+grown == 0 {
		delete(b.lists, name)
	}
}

func (b *Book) set(ctx context.Context, key, value string) error {
	return b.change(ctx, func() ([]Record, error) { return []Record{{key, value}}, nil })
}

// CheckRoomForList refuses a list that would take the total size of all lists over MaxListBytes.
func (b *Book) CheckRoomForList(bytes int) error {
	b.mu.RLock()
	defer b.mu.RUnlock()
	for _, size := range b.lists {
		bytes += size.bytes
	}
	if bytes > MaxListBytes {
		return games.Refuse("too_many_labels", "The house keeps at most %d MB of entrants' labels. Erase those of an earlier draw first.", MaxListBytes>>20)
	}
	return nil
}

// PutList stores a list under a new name, which has no dot in it.
func (b *Book) PutList(ctx context.Context, name, text string) error {
	parts := 0
	for text != "" {
		end := min(len(text), listPartBytes)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end--
		}
		parts++
		if err := b.set(ctx, listPart(name, parts), strings.Clone(text[:end])); err != nil {
			return err
		}
		text = text[end:]
	}
	return b.set(ctx, listPart(name, 0), strconv.Itoa(parts))
}

// HasList reports whether a list is there, whole.
func (b *Book) HasList(name string) bool { return b.value(listPart(name, 0)) != "" }

// List gives a list, or nothing.
func (b *Book) List(name string) string {
	b.mu.RLock()
	count, _ := strconv.Atoi(b.values[listPart(name, 0)]) // none is 0
	var parts []string
	for part := range min(count, b.lists[name].parts) {
		parts = append(parts, b.values[listPart(name, part+1)])
	}
	b.mu.RUnlock()
	return strings.Join(parts, "")
}

// Lists names every list of which any part is stored.
func (b *Book) Lists() []string {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.Collect(maps.Keys(b.lists))
}

// EraseList makes a list unreadable.
func (b *Book) EraseList(ctx context.Context, name string) error {
	return b.change(ctx, func() ([]Record, error) { return b.listErasure(name), nil })
}

func (b *Book) listErasure(name string) (records []Record) {
	for part := range b.lists[name].parts {
		records = append(records, Record{Key: listPart(name, part)})
	}
	return records
}
