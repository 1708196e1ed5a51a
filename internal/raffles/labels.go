package raffles

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/sheet/roster"
)

// labels is what the accounts keep of an organiser's list, under the hash of its entries. The first line is a key, from
// which every salt comes. Each of the others is an entrant's weight, a space and their label.
type labels string

func newLabels(list []roster.Entrant) labels {
	size := lo.SumBy(list, func(e roster.Entrant) int { return len(e.Label) })
	var text strings.Builder
	text.Grow(size + len("4000000000 \n")*len(list) + 64)
	text.WriteString(rand.Text() + "\n")
	for _, entrant := range list {
		text.WriteString(strconv.FormatUint(uint64(entrant.Weight), 10) + " ")
		text.WriteString(entrant.Label)
		text.WriteByte('\n')
	}
	return labels(text.String())
}

// Labelled is an entry with what only staff and its entrant know of it.
type Labelled struct {
	raffle.Entry
	Label string
	// Salt is empty for a player, whose label is their name.
	Salt string
}

func (l labels) each(ctx context.Context, take func(Labelled)) error {
	key, rest, _ := strings.Cut(string(l), "\n")
	mac, number := hmac.New(sha256.New, []byte(key)), 0
	for line := range strings.Lines(rest) {
		number++
		if number%500 == 0 {
			if err := games.Yield(ctx); err != nil {
				return err
			}
		}
		mac.Reset()
		mac.Write([]byte(strconv.Itoa(number)))
		salt := hex.EncodeToString(mac.Sum(nil)[:16])
		digits, label, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		weight, _ := strconv.ParseUint(digits, 10, 32) // a wrong one would change the list's hash, which the seal checks
		take(Labelled{raffle.Entry{Who: raffle.WhoIs(salt, label), Weight: uint32(weight)}, label, salt})
	}
	return nil
}

func (l labels) entries(ctx context.Context) (list raffle.List, err error) {
	err = l.each(ctx, func(entrant Labelled) { list = append(list, entrant.Entry) })
	return list, err
}
