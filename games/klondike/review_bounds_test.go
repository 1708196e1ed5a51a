package klondike

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/games"
)

func TestAReviewClaimsOnlyWhatTheSolverKnows(t *testing.T) {
	// Each letter is the solver's answer for one position: winnable, lost or unknown.
	for _, c := range []struct {
		answers string
		outlook games.Outlook
		summary string
		notes   string
	}{
		{"????", games.Unknown, "whether this deal could be won.", ""},
		{"??LL", games.Unknown, "By the end it could not.", "note 2;"},
		{"???W", games.Winnable, "it still could when the game ended.", "note 4;"},
		{"WW??", games.Winnable, "could not tell in time whether it still could", "note 2;"},
		{"WWW??LLL", games.Winnable, "one of 3 moves in a row lost it", "note 3;note 5;"},
		{"?W???WL??", games.Winnable, "until the choice to", "bad 6;"},
		{"WWWWWWWWWWWL", games.Winnable, "until the choice to", "bad 11;"},
	} {
		course := make([]moment, len(c.answers))
		for i := range course {
			course[i].Step = games.Step[Move]{Version: i + 1, Move: Move{Type: Draw}}
		}
		known := bisect(t.Context(), len(course), func(at int) (games.Outlook, []Move) {
			outlooks := map[byte]games.Outlook{'W': games.Winnable, 'L': games.Unwinnable, '?': games.Unknown}
			return outlooks[c.answers[at]], []Move{{Type: Draw}}
		})
		got := known.review(course)
		var notes strings.Builder
		for _, note := range got.Notes {
			fmt.Fprintf(&notes, "%s %d;", note.Tone, note.Version)
		}
		if got.Outlook != c.outlook || !strings.Contains(got.Summary, c.summary) || notes.String() != c.notes {
			t.Errorf("%s: got %s, %q, %q; want %s, %q, %q", c.answers, got.Outlook, got.Summary, notes.String(), c.outlook, c.summary, c.notes)
		}
	}
}
