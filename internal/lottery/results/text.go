package results

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
)

// Write writes the report for a person to read. What it does not cover comes first, and the findings
// last, where a terminal leaves them in view.
func (r Report) Write(w io.Writer) {
	r.Unread.write(w)
	fmt.Fprintf(w, "%s: %s in %s\n", r.Title, counted(r.Draws, "draw"), counted(len(r.Eras), "era"))
	if r.LeftOut > 0 {
		fmt.Fprintf(w, "%s left out of the statistics: see the findings.\n", countedAndVerb(r.LeftOut, "more draw"))
	}
	for _, era := range r.Eras {
		fmt.Fprintf(w, "\n%s: %s\n", Span{era.From, era.To}.named(era.Name), counted(era.Draws, "draw"))
		for _, d := range era.drums(r.Words) {
			d.write(w)
		}
	}
	fmt.Fprintln(w)
	if r.Unchecked != (Span{}) {
		fmt.Fprintf(w, "Missing draws were not checked from %s, only long holes: the draw days are not known.\n", r.Unchecked.named(""))
	}
	if len(r.Findings) == 0 {
		fmt.Fprintln(w, "No findings.")
		return
	}
	fmt.Fprintf(w, "%s:\n", counted(len(r.Findings), "finding"))
	for _, f := range r.Findings {
		when := string(f.Date)
		if f.Until > f.Date {
			when = Span{f.Date, f.Until}.named("")
		}
		fmt.Fprintf(w, "  %s: %s\n", strings.TrimSpace(when+" "+f.Kind), f.Detail)
	}
}

func (u Unread) write(w io.Writer) {
	if u.Count == 0 {
		return
	}
	fmt.Fprintf(w, "This report is on only part of the results: %s could not be read.\n", counted(u.Count, "row"))
	for _, row := range u.Rows {
		fmt.Fprintf(w, "  %s line %d: %s\n", row.Source, row.Line, row.Cause)
	}
	if more := u.Count - len(u.Rows); more > 0 {
		fmt.Fprintf(w, "  and %d more\n", more)
	}
	fmt.Fprintln(w)
}

func (d drum) write(w io.Writer) {
	caveat := lo.Ternary(d.Reliable, "", " (too few draws to rely on)")
	pool := fmt.Sprintf("%d of %d", d.Drawn, d.Balls)
	if d.SameDrum {
		pool += " from the same drum"
	} else if d.Lowest == 0 {
		pool += " numbered from 0"
	}
	fmt.Fprintf(w, "  %s, %s: chi-squared %.1f, p = %.3g%s\n", d.colour, pool, d.Chi2, d.P, caveat)
	fmt.Fprintf(w, "    expected      %.1f times each, usually %d to %d\n", d.Expected, d.Band.Low, d.Band.High)
	fmt.Fprintf(w, "    most called   %s\n", d.listCalled(d.Most))
	fmt.Fprintf(w, "    least called  %s\n", d.listCalled(d.Least))
	fmt.Fprintf(w, "    longest away  %s\n", listAway(d.LastSeen))
}

// listCalled also names the balls that tie with the last of a ranking.
func (d drum) listCalled(balls []Called) string {
	texts := lo.Map(balls, func(ball Called, _ int) string {
		return fmt.Sprintf("%d (%dx%s)", ball.Ball, ball.Count, lo.Ternary(ball.Tied, ", tied", ""))
	})
	last := balls[len(balls)-1]
	var tied []string
	for ball := last.Ball + 1; ball < d.Lowest+d.Balls; ball++ {
		if d.Counts[ball-d.Lowest] == last.Count {
			tied = append(tied, strconv.Itoa(ball))
		}
	}
	if len(tied) > 0 {
		return fmt.Sprintf("%s; also %dx: %s", strings.Join(texts, ", "), last.Count, strings.Join(tied, ", "))
	}
	return strings.Join(texts, ", ")
}

func listAway(balls []LastSeen) string {
	const listed = 3
	balls = slices.Clone(balls)
	slices.SortStableFunc(balls, func(a, b LastSeen) int { return b.DrawsAgo - a.DrawsAgo })
	var texts []string
	for _, ball := range balls[:min(listed, len(balls))] {
		since := "never drawn"
		if !ball.Never {
			since = fmt.Sprintf("%s ago, %s", counted(ball.DrawsAgo, "draw"), ball.Date)
		}
		texts = append(texts, fmt.Sprintf("%d (%s)", ball.Ball, since))
	}
	return strings.Join(texts, ", ")
}

// named writes the dates, after a name if there is one.
func (s Span) named(name string) string {
	dates := fmt.Sprintf("%s to %s", s.From, s.Until)
	if name != "" {
		return name + ", " + dates
	}
	return dates
}

// countedAndVerb writes "1 draw was" or "2 draws were".
func countedAndVerb(n int, noun string) string {
	return counted(n, noun) + lo.Ternary(n == 1, " was", " were")
}

// counted writes "1 draw" or "2 draws".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
