package raffles

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/text/cases"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/sheet"
	"github.com/baize/baize/internal/sheet/roster"
)

// labels is what the accounts keep of an organiser's list, under the hash of its entries. The first line is a key, from
// which every salt comes, and then numberedForm. Each of the others is "number weight person label", where person is
// what the salt is made from. A list of version 1 of the rules has the key alone, and then "weight label" for each person.
type labels string

const numberedForm = " numbered"

// line is one entry of a new list.
type line struct {
	number int64
	weight uint32
	person int
	label  string
}

// linesOf makes an entry of each sold ticket, or else of each row. Rows with one label in any case are one person, under
// the first row's spelling. A ticket without a label counts as a person.
func linesOf(list []roster.Entrant) (lines []line) {
	fold, firstOf := cases.Fold(), map[string]line{}
	for i, entrant := range list {
		key := fold.String(entrant.Label)
		holder, known := firstOf[key]
		if !known || entrant.Namesake {
			holder = line{person: len(lines), label: entrant.Label}
			firstOf[key] = holder
		}
		if entrant.Tickets == nil {
			lines = append(lines, line{int64(i + 1), entrant.Weight, holder.person, holder.label})
		}
		for _, ticket := range entrant.Tickets {
			lines = append(lines, line{ticket, 1, lo.Ternary(key == "", len(lines), holder.person), holder.label})
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(a.number, b.number) })
	return lines
}

func newLabels(lines []line) labels {
	text := []byte(rand.Text() + numberedForm + "\n")
	for _, l := range lines {
		text = fmt.Appendf(text, "%d %d %d %s\n", l.number, l.weight, l.person, l.label)
	}
	return labels(text)
}

// peopleIn gives a text that is the same for two lists of the same people, whatever their order, weights and
// punctuation. A ticket without a label stands for its holder.
func peopleIn(lines []line) string {
	people := lo.Map(lines, func(l line, _ int) string { return cmp.Or(sheet.Fold(l.label), strconv.FormatInt(l.number, 10)) })
	slices.Sort(people)
	return strings.Join(slices.Compact(people), "\n")
}

// Labelled is an entry with what only staff and its entrant know of it.
type Labelled struct {
	raffle.Entry
	Label string
	// Salt is empty for a player, whose label is their name.
	Salt string
}

func (l labels) each(ctx context.Context, take func(Labelled)) error {
	heading, rest, _ := strings.Cut(string(l), "\n")
	key, isNumbered := strings.CutSuffix(heading, numberedForm)
	mac, place := hmac.New(sha256.New, []byte(key)), 0
	for text := range strings.Lines(rest) {
		place++
		if place%500 == 0 {
			if err := games.Yield(ctx); err != nil {
				return err
			}
		}
		var fields []string
		if text = strings.TrimSuffix(text, "\n"); isNumbered {
			fields = strings.SplitN(text, " ", 4)
		} else {
			weight, label, _ := strings.Cut(text, " ")
			fields = []string{strconv.Itoa(place), weight, strconv.Itoa(place), label}
		}
		// A wrong number or weight would change the list's hash, which the seal checks.
		number, _ := strconv.ParseInt(fields[0], 10, 64)
		weight, _ := strconv.ParseUint(fields[1], 10, 32)
		mac.Reset()
		mac.Write([]byte(fields[2]))
		salt, label := hex.EncodeToString(mac.Sum(nil)[:16]), fields[3]
		take(Labelled{raffle.Entry{Number: number, Who: raffle.WhoIs(salt, label), Weight: uint32(weight)}, label, salt})
	}
	return nil
}

func (l labels) entries(ctx context.Context) (list raffle.List, err error) {
	err = l.each(ctx, func(entrant Labelled) { list = append(list, entrant.Entry) })
	return list, err
}
