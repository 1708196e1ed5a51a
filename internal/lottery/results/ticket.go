package results

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/samber/lo"
)

// Checked is how a ticket would have done.
type Checked struct {
	Lottery  string         `json:"lottery"`
	Draws    int            `json:"draws" doc:"How many draws were checked."`
	From     Date           `json:"from,omitzero" format:"date" doc:"The first of them."`
	To       Date           `json:"to,omitzero" format:"date" doc:"The last."`
	LeftOut  int            `json:"left_out,omitzero" doc:"How many more were not checked, since the lottery's drums could not have given them."`
	Copies   int            `json:"copies,omitzero" doc:"How many more were not checked, since they are copies of one result on later dates."`
	Disputed []DisputedDraw `json:"disputed,omitzero" doc:"Up to 20 results that one source gives and that do not count, if they would change the best match."`
	Unread   Unread         `json:"unread,omitzero" doc:"Set if only part of a file was checked."`
	Tiers    []MatchTier    `json:"tiers" nullable:"false" doc:"How many draws the ticket matched in each way, the best first."`
	Items    []MatchedDraw  `json:"items" nullable:"false" doc:"The draws that had any of its balls: the best first, and then the newest."`
	Next     string         `json:"next,omitzero" doc:"The cursor of the next page. The last page has none."`
}

// Matched is how many of a ticket's balls a draw had.
type Matched struct {
	Matches        int `json:"matches"`
	SpecialMatches int `json:"special_matches" doc:"A bonus from the same drum is looked for among the ticket's white balls."`
}

// MatchTier counts the draws that a ticket matched in one way.
type MatchTier struct {
	Matched
	Draws int `json:"draws"`
}

// MatchedDraw is a draw that had some of a ticket's balls.
type MatchedDraw struct {
	Date     Date  `json:"date" format:"date"`
	White    []int `json:"white"`
	Specials []int `json:"specials"`
	Matched
	ID       string `json:"id,omitzero" doc:"A house draw's game."`
	ClosesAt string `json:"closes_at,omitzero" format:"date-time" doc:"When a house draw's sales closed."`
}

// DisputedDraw is a result that is in conflict with the one that counts.
type DisputedDraw struct {
	MatchedDraw
	Source string `json:"source"`
}

// Checker compares one ticket with draws.
type Checker struct {
	lottery         Lottery
	white, specials []int
	checked         Checked
}

// NewChecker reads a ticket as people type it. It must be one that some era allowed, though its
// special balls may be left out.
func NewChecker(lottery Lottery, white, specials string) (*Checker, error) {
	c := &Checker{lottery: lottery, checked: Checked{Lottery: lottery.Name, Tiers: []MatchTier{}, Items: []MatchedDraw{}}}
	var whiteErr, specialErr error
	c.white, whiteErr = parseBalls(white)
	c.specials, specialErr = parseBalls(specials)
	if err := cmp.Or(whiteErr, specialErr); err != nil {
		return nil, err
	}
	words, latestFault := lottery.Words.OrUsual(), ""
	for _, era := range slices.Backward(lottery.Eras) {
		fault := era.White.fault(words.White, c.white)
		switch {
		case fault != "" || len(c.specials) == 0:
		case era.Special.Drawn == 0:
			fault = lottery.Title + " has no special ball"
		case era.Special.SameDrum:
			// A person may copy a whole result, bonus and all.
			fault = era.Fault(words, Draw{White: c.white, Specials: c.specials})
		default:
			fault = era.Special.fault(words.Special, c.specials)
		}
		if fault == "" {
			return c, nil
		}
		latestFault = cmp.Or(latestFault, fault)
	}
	return nil, errors.New(latestFault)
}

func parseBalls(text string) (balls []int, err error) {
	isGap := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || strings.ContainsRune(",;/·", r)
	}
	for word := range strings.FieldsFuncSeq(text, isGap) {
		ball, err := strconv.ParseUint(word, 10, 16)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not a ball's number; write them as 3,14,25", word)
		}
		balls = append(balls, int(ball))
	}
	slices.Sort(balls)
	return balls, nil
}

// AddCounted checks the draws of some files. It does not change them, so other checkers may share them.
func (c *Checker) AddCounted(all Counted) {
	c.checked.Unread, c.checked.LeftOut, c.checked.Copies = all.unread, all.leftOut, all.copies
	for _, draw := range all.disputed {
		c.checked.Disputed = append(c.checked.Disputed, DisputedDraw{c.match(draw), draw.Source})
	}
	for _, draw := range all.draws {
		c.Add(draw)
	}
}

// Add checks one draw that is known to count.
func (c *Checker) Add(draw Draw) {
	c.checked.Draws++
	c.checked.From, c.checked.To = min(cmp.Or(c.checked.From, draw.Date), draw.Date), max(c.checked.To, draw.Date)
	if matched := c.match(draw); matched.Matched != (Matched{}) {
		c.checked.Items = append(c.checked.Items, matched)
	}
}

func (c *Checker) match(draw Draw) MatchedDraw {
	chosen := c.specials
	if i, ok := c.lottery.EraOf(draw); ok && c.lottery.Eras[i].Special.SameDrum {
		chosen = slices.Concat(c.white, c.specials)
	}
	matched := Matched{InCommon(c.white, draw.White), InCommon(chosen, draw.Specials)}
	return MatchedDraw{Date: draw.Date, White: draw.White, Specials: draw.Specials, Matched: matched, ID: draw.ID}
}

// compare is below 0 for a better match than another.
func (m Matched) compare(other Matched) int {
	return cmp.Or(other.Matches-m.Matches, other.SpecialMatches-m.SpecialMatches)
}

// InCommon counts the balls of the second list that the first has too.
func InCommon(chosen, drawn []int) int {
	return lo.CountBy(drawn, func(ball int) bool { return slices.Contains(chosen, ball) })
}

// Finish ranks the draws.
func (c *Checker) Finish() Checked {
	all := c.checked
	slices.SortStableFunc(all.Items, func(a, b MatchedDraw) int {
		return cmp.Or(a.compare(b.Matched), cmp.Compare(b.Date, a.Date))
	})
	for _, run := range runs(all.Items, func(d MatchedDraw) Matched { return d.Matched }) {
		all.Tiers = append(all.Tiers, MatchTier{run[0].Matched, len(run)})
	}
	// A disputed result matters if it matches as well as the best, or disputes one of the best.
	const listed = 20
	best, bestDates := Matched{SpecialMatches: 1}, map[Date]bool{}
	for i := 0; i < len(all.Items) && all.Items[i].Matched == all.Items[0].Matched; i++ {
		best, bestDates[all.Items[i].Date] = all.Items[0].Matched, true
	}
	all.Disputed = slices.DeleteFunc(slices.Clone(all.Disputed), func(d DisputedDraw) bool { return d.compare(best) > 0 && !bestDates[d.Date] })
	slices.SortStableFunc(all.Disputed, func(a, b DisputedDraw) int { return a.compare(b.Matched) })
	all.Disputed = append([]DisputedDraw(nil), lo.Slice(all.Disputed, 0, listed)...) // nil if there are none, so that JSON leaves it out
	return all
}

// Write writes the answer for a person to read, with the best few draws.
func (c *Checker) Write(w io.Writer, all Checked, listed int) {
	words := c.lottery.Words.OrUsual()
	all.Unread.write(w)
	if all.LeftOut > 0 {
		fmt.Fprintf(w, "%s left out as impossible: \"baize lotto audit\" says why.\n", countedAndVerb(all.LeftOut, "draw"))
	}
	if all.Draws == 0 {
		fmt.Fprintln(w, "No draw could be checked.")
		return
	}
	fmt.Fprintf(w, "%s against %s of %s, from %s to %s\n", Draw{White: c.white, Specials: c.specials}.Numbers(), counted(all.Draws, "draw"), c.lottery.Title, all.From, all.To)
	if all.Copies > 0 {
		fmt.Fprintf(w, "A result that is copied over several dates counts once, which leaves out %s.\n", counted(all.Copies, "row"))
	}
	for _, d := range all.Disputed {
		fmt.Fprintf(w, "One source, %s, gives %s for %s. That result is disputed, and is not counted.\n", d.Source, Draw{White: d.White, Specials: d.Specials}.Numbers(), d.Date)
	}
	if len(all.Items) == 0 {
		fmt.Fprintln(w, "\nNone of these balls has come up.")
		return
	}
	describe := func(m Matched) string {
		if m.SpecialMatches == 0 {
			return counted(m.Matches, words.White+" ball")
		}
		return counted(m.Matches, words.White+" ball") + " and " + counted(m.SpecialMatches, words.Special+" ball")
	}
	fmt.Fprintln(w, "\nThe best draws:")
	for _, d := range all.Items[:min(listed, len(all.Items))] {
		fmt.Fprintf(w, "  %s  %-26s %s\n", d.Date, Draw{White: d.White, Specials: d.Specials}.Numbers(), describe(d.Matched))
	}
	fmt.Fprintln(w, "\nIn all:")
	for _, tier := range all.Tiers {
		fmt.Fprintf(w, "  %s: %s\n", describe(tier.Matched), counted(tier.Draws, "draw"))
	}
}
