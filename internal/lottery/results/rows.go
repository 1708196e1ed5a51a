package results

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// row is a draw with its place among the files and the eras.
type row struct {
	Draw
	file, era int
	// possible is whether the era's pools could have given these balls.
	possible bool
}

// placeRows finds each draw's era. An impossible draw stays among the rows, because another source
// may contradict it.
func placeRows(lottery Lottery, files []File) (rows []row, findings []Finding) {
	var early []Date
	for f, file := range files {
		for _, draw := range file.Draws {
			draw.Source = cmp.Or(draw.Source, file.Name)
			i, ok := lottery.EraOf(draw)
			switch {
			case ok:
				era := lottery.Eras[i]
				fault := cmp.Or(era.White.fault("white", draw.White), era.Mega.fault(megaColour(lottery.Name), draw.Mega))
				if fault != "" {
					findings = append(findings, outOfRange(draw, fault))
				}
				rows = append(rows, row{Draw: draw, file: f, era: i, possible: fault == ""})
			case lottery.Unscheduled:
				findings = append(findings, outOfRange(draw, fmt.Sprintf("the pools of its era, %q, are not known", draw.Era)))
			default:
				early = append(early, draw.Date)
			}
		}
	}
	if len(early) > 0 {
		findings = append(findings, beforeFirstEra(early))
	}
	return rows, findings
}

// fault says why balls are not a draw from the pool, or is empty if they are.
func (p Pool) fault(colour string, balls []int) string {
	if p.Holds(balls) {
		return ""
	}
	for i, ball := range balls {
		if p.Balls > 0 && (ball < 1 || ball > p.Balls) {
			return fmt.Sprintf("%s %d is outside the pool of 1 to %d", colour, ball, p.Balls)
		}
		if i > 0 && ball == balls[i-1] {
			return fmt.Sprintf("%s %d is drawn twice", colour, ball)
		}
	}
	return fmt.Sprintf("that is %s where a draw has %d", counted(len(balls), colour+" ball"), p.Drawn)
}

func outOfRange(draw Draw, fault string) Finding {
	return Finding{
		Kind: KindOutOfRange, Date: draw.Date, Draw: draw.ID, ClosesAt: draw.ClosesAt,
		Detail: fmt.Sprintf("%s has %s, but %s. It is left out of the statistics.", draw.place(), draw.numbers(), fault),
	}
}

func beforeFirstEra(dates []Date) Finding {
	slices.Sort(dates)
	dates = slices.Compact(dates)
	return Finding{
		Kind: KindBeforeFirstEra, Date: dates[0],
		Detail: fmt.Sprintf("The statistics leave out %s from before the first era whose pools are known (%s to %s).",
			counted(len(dates), "draw"), dates[0], dates[len(dates)-1]),
	}
}

// place says where a person can look the draw up. A finding about a house's draw carries its id and its close.
func (d Draw) place() string {
	switch {
	case d.ID != "":
		return "This draw"
	case d.Line > 0:
		return fmt.Sprintf("%s line %d", d.Source, d.Line)
	}
	return cmp.Or(d.Source, "The history")
}

// numbers writes the balls as "3 21 27 40 52 + 9". Equal results have equal texts.
func (d Draw) numbers() string {
	text := make([]byte, 0, 32)
	for _, ball := range d.White {
		text = append(strconv.AppendInt(text, int64(ball), 10), ' ')
	}
	if len(d.Mega) > 0 {
		text = append(text, "+ "...)
	}
	for _, ball := range d.Mega {
		text = append(strconv.AppendInt(text, int64(ball), 10), ' ')
	}
	return string(text[:max(len(text)-1, 0)])
}
