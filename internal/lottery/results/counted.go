package results

// Counted is the draws of some files that any ticket is checked against, with what was left out.
type Counted struct {
	draws, disputed []Draw
	leftOut, copies int
	unread          Unread
}

// Count takes the draws that an audit of some files counts, and those from before the first era.
// The other side of a conflict is kept apart, and so are the copies of one result.
func Count(lottery Lottery, files []File) (all Counted) {
	all.unread, _ = checkUnread(files)
	files, _ = unswapAll(lottery.Calendar, files)
	var early []row
	for _, file := range files {
		for _, draw := range file.Draws {
			if _, ok := lottery.EraOf(draw); !ok {
				early = append(early, row{Draw: draw})
			}
		}
		all.disputed = append(all.disputed, file.Disputed...)
	}
	sortByDate(early)
	for _, day := range runs(early, func(r row) Date { return r.Date }) {
		for _, r := range distinct(day) {
			all.draws = append(all.draws, r.Draw)
		}
	}
	rows, _, _ := placeRows(lottery, files)
	sortByDate(rows)
	kept, others, _ := mergeByDate(lottery.Calendar, rows)
	for _, r := range others {
		if r.possible {
			all.disputed = append(all.disputed, r.Draw)
		} else {
			all.leftOut++
		}
	}
	periods, copies, _ := checkStuck(lottery, splitByEra(lottery, kept))
	all.copies = copies
	for _, p := range periods {
		all.draws = append(all.draws, p.draws...)
	}
	return all
}
