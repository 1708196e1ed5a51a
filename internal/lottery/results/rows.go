package results

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"
)

// row is a draw with its place among the files and the eras.
type row struct {
	Draw
	file, era int
	// order is its place among the rows of all the files.
	order int
	// possible is whether the era's pools could have given these balls.
	possible bool
}

// placeRows finds each draw's era. An impossible draw stays among the rows, because another source
// may contradict it. The draws that have no era are only counted.
func placeRows(lottery Lottery, files []File) (rows []row, unplaced int, findings []Finding) {
	rows = make([]row, 0, lo.SumBy(files, func(f File) int { return len(f.Draws) }))
	var early []Date
	for f, file := range files {
		for _, draw := range file.Draws {
			draw.Source = cmp.Or(draw.Source, file.Name)
			i, ok := lottery.EraOf(draw)
			switch {
			case ok:
				fault := lottery.Eras[i].Fault(lottery.Words, draw)
				if fault != "" {
					findings = append(findings, outOfRange(draw, fault))
				}
				rows = append(rows, row{Draw: draw, file: f, era: i, order: len(rows), possible: fault == ""})
			case lottery.Unscheduled:
				unplaced++
				findings = append(findings, outOfRange(draw, fmt.Sprintf("the pools of its era, %q, are not known", draw.Era)))
			default:
				early = append(early, draw.Date)
			}
		}
	}
	slices.Sort(early)
	early = slices.Compact(early)
	if len(early) > 0 {
		first, last := early[0], early[len(early)-1]
		findings = append(findings, Finding{Kind: KindBeforeFirstEra, Date: first, Until: last, Detail: fmt.Sprintf(
			"The statistics leave out %s from before the first era whose pools are known (%s to %s).", counted(len(early), "draw"), first, last)})
	}
	return rows, unplaced + len(early), findings
}

// sortByDate keeps the order of files and rows within a date, because that decides which is counted.
func sortByDate(rows []row) {
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(cmp.Compare(a.Date, b.Date), a.order-b.order) })
}

func outOfRange(draw Draw, fault string) Finding {
	return Finding{
		Kind: KindOutOfRange, Date: draw.Date, Draw: draw.ID, ClosesAt: draw.ClosesAt,
		Detail: fmt.Sprintf("%s has %s, but %s. It is left out of the statistics.", draw.Place(), draw.Numbers(), fault),
	}
}
