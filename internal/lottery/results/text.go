package results

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Write writes the report for a person to read. The findings come last, where a terminal leaves them in view.
func (r Report) Write(w io.Writer) {
	fmt.Fprintf(w, "%s: %s in %s\n", r.Title, counted(r.Draws, "draw"), counted(len(r.Eras), "era"))
	for _, era := range r.Eras {
		fmt.Fprintf(w, "\n%s: %s\n", era.span(), counted(era.Draws, "draw"))
		for _, d := range era.drums(r.Words) {
			d.write(w)
		}
	}
	if len(r.Findings) == 0 {
		fmt.Fprintln(w, "\nNo findings.")
		return
	}
	fmt.Fprintf(w, "\n%s:\n", counted(len(r.Findings), "finding"))
	for _, f := range r.Findings {
		fmt.Fprintf(w, "  %s: %s\n", strings.TrimSpace(string(f.Date)+" "+f.Kind), f.Detail)
	}
}

func (d drum) write(w io.Writer) {
	caveat := ""
	if !d.Reliable {
		caveat = " (too few draws to rely on)"
	}
	fmt.Fprintf(w, "  %s, %d of %d: chi-squared %.1f, p = %.3g%s\n", d.colour, d.Drawn, d.Balls, d.Chi2, d.P, caveat)
	fmt.Fprintf(w, "    expected      %.1f times each, usually %d to %d\n", d.Expected, d.Band.Low, d.Band.High)
	fmt.Fprintf(w, "    most called   %s\n", d.listCalled(d.Most))
	fmt.Fprintf(w, "    least called  %s\n", d.listCalled(d.Least))
	fmt.Fprintf(w, "    longest away  %s\n", listAway(d.LastSeen))
}

// listCalled also names the balls that tie with the last of a ranking.
func (d drum) listCalled(balls []Called) string {
	texts := make([]string, len(balls))
	for i, ball := range balls {
		tie := ""
		if ball.Tied {
			tie = ", tied"
		}
		texts[i] = fmt.Sprintf("%d (%dx%s)", ball.Ball, ball.Count, tie)
	}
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

// span names an era by its dates.
func (e EraReport) span() string {
	dates := fmt.Sprintf("%s to %s", e.From, e.To)
	if e.Name != "" {
		return e.Name + ", " + dates
	}
	return dates
}

// counted writes "1 draw" or "2 draws".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
