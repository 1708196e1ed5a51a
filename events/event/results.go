package event

// Import is results of a real lottery, with where they came from.
type Import struct {
	Lottery string   `json:"lottery"`
	Source  string   `json:"source"`
	Draws   []Result `json:"draws"`
}

// Result is one draw of a real lottery.
type Result struct {
	Date  string `json:"date"`
	White []int  `json:"white"`
	// Mega is a lone special ball, from 1. Any others are in Specials, which the first release cannot read.
	Mega     int   `json:"mega"`
	Specials []int `json:"specials,omitzero"`
	// Draw says which of its date's draws this is. In an import, it is left out for the first.
	Draw int `json:"draw,omitzero"`
}

// ResultOf puts the special balls where the log keeps them.
func ResultOf(date string, white, specials []int) Result {
	result := Result{Date: date, White: white}
	switch {
	case len(specials) == 1 && specials[0] > 0:
		result.Mega = specials[0]
	case len(specials) > 0:
		result.Specials = specials
	}
	return result
}

// SpecialBalls gives all the special balls.
func (r Result) SpecialBalls() []int {
	if r.Mega != 0 {
		return []int{r.Mega}
	}
	return r.Specials
}

// Correction says which result counts, in place of all that were logged before it. One without balls
// says that there was no draw, and if it names none of the date's draws, that there was none at all.
type Correction struct {
	Lottery string `json:"lottery"`
	Result
}
