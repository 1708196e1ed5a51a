package reader

import (
	"slices"
	"strings"
	"unicode"

	"github.com/baize/baize/internal/lottery/results"
)

// distinctive is the length from which a lottery's name counts as part of a longer text.
const distinctive = 6

// clue is what a file says about one lottery.
type clue struct {
	lottery results.Lottery
	// names and knownBy are folded.
	names, knownBy []string
	// named is where a header or a draw's own row names it.
	named witnesses
	// mentioned is the weaker word of a title or a footnote, which may advertise another game.
	mentioned bool
}

// clues are what a file says about its lottery.
type clues struct {
	all []clue
	// stranger is a lottery that an export names and that is not known.
	stranger   string
	strangerAt place
}

// newClues leaves out another lottery's words where the given one has them too.
func newClues(known results.Lotteries, given *results.Lottery) clues {
	var own string
	if given != nil {
		own = fold(given.Title) + " " + fold(given.Words.Special) + "ball " + fold(strings.Join(given.KnownBy, ""))
	}
	var c clues
	for _, lottery := range known {
		folded := func(words ...string) (kept []string) {
			for _, word := range words {
				if word = fold(word); word != "" && (given == nil || given.Name == lottery.Name || !strings.Contains(own, word)) {
					kept = append(kept, word)
				}
			}
			return slices.Compact(kept)
		}
		c.all = append(c.all, clue{lottery: lottery, names: folded(lottery.Name, lottery.Title), knownBy: folded(lottery.KnownBy...)})
	}
	return c
}

func (c *clues) clone() clues { return clues{all: slices.Clone(c.all)} }

// isIn reports whether a folded text has one of the lottery's words.
func (c *clue) isIn(text string) bool {
	return slices.ContainsFunc(c.knownBy, func(word string) bool { return strings.Contains(text, word) }) ||
		slices.ContainsFunc(c.names, func(name string) bool {
			return text == name || len(name) >= distinctive && strings.Contains(text, name)
		})
}

// is reports whether a folded cell is the lottery's name, with at most a draw's number beside it.
func (c *clue) is(cell string) bool {
	return slices.ContainsFunc(c.names, func(name string) bool {
		before, after, found := strings.Cut(cell, name)
		return cell == name || found && len(name) >= distinctive && strings.TrimFunc(before+after, isDigit) == ""
	})
}

func (c *clues) header(names []string, at place) {
	for _, name := range names {
		name = squeeze(name)
		for i := range c.all {
			if c.all[i].isIn(name) {
				c.all[i].named.add(at)
			}
		}
	}
}

func (c *clues) draw(cells []string, at place) {
	const longestName = 80
	for _, cell := range cells {
		if len(cell) > longestName || !strings.ContainsFunc(cell, unicode.IsLetter) {
			continue
		}
		cell = squeeze(cell)
		for i := range c.all {
			if c.all[i].is(cell) {
				c.all[i].named.add(at)
			}
		}
	}
}

// export takes the name in the id of an exported row.
func (c *clues) export(name string, at place) {
	if i := slices.IndexFunc(c.all, func(c clue) bool { return c.lottery.Name == name }); i >= 0 {
		c.all[i].named.add(at)
	} else if c.stranger == "" {
		c.stranger, c.strangerAt = name, at
	}
}

func (c *clues) mention(text string) {
	text = fold(text[:min(len(text), maxCellBytes)])
	for i := range c.all {
		c.all[i].mentioned = c.all[i].mentioned || c.all[i].isIn(text)
	}
}

func (c *clues) named() (named []*clue) {
	for i := range c.all {
		if c.all[i].named.count > 0 {
			named = append(named, &c.all[i])
		}
	}
	return named
}
