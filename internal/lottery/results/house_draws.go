package results

import (
	"slices"
	"time"
)

// houseWhites is how many white balls a house's own draw has.
const houseWhites = 5

// HouseDraw is a house's own Draw in little memory, since a house may have hundreds of thousands.
type HouseDraw struct {
	ID, Era string
	// ClosesAt is in milliseconds.
	ClosesAt int64
	// White is ascending.
	White [houseWhites]uint8
	Mega  uint8
}

// Draw gives the draw in full.
func (d HouseDraw) Draw() Draw {
	balls := make([]int, 0, houseWhites+1)
	for _, ball := range d.White {
		balls = append(balls, int(ball))
	}
	balls = append(balls, int(d.Mega))
	closes := time.UnixMilli(d.ClosesAt).UTC()
	return Draw{Date: DateOf(closes), White: balls[:houseWhites:houseWhites], Specials: balls[houseWhites:], ID: d.ID, Era: d.Era, ClosesAt: closes}
}

// Rank checks a house's draws, which come oldest first, and lists at most the given number of best matches. It takes the place of AddCounted and Finish.
func (c *Checker) Rank(draws []HouseDraw, most int) Checked {
	// A draw's tier is twice its white matches, plus one for the mega ball.
	var white, mega [256]uint8
	for _, ball := range c.white {
		white[uint8(ball)] = 2
	}
	for _, ball := range c.specials {
		mega[uint8(ball)] = 1
	}
	var counts [2*houseWhites + 2]int
	var newest [len(counts)][]*HouseDraw
	for i := len(draws) - 1; i >= 0; i-- {
		d := &draws[i]
		tier := white[d.White[0]] + white[d.White[1]] + white[d.White[2]] + white[d.White[3]] + white[d.White[4]] + mega[d.Mega]
		counts[tier]++
		if counts[tier] <= most {
			newest[tier] = append(newest[tier], d)
		}
	}
	all := c.checked
	all.Draws = len(draws)
	if all.Draws > 0 {
		all.From, all.To = draws[0].Draw().Date, draws[all.Draws-1].Draw().Date
	}
	for tier, count := range slices.Backward(counts[:]) {
		if tier == 0 || count == 0 {
			continue
		}
		all.Tiers = append(all.Tiers, MatchTier{Matched{tier / 2, tier % 2}, count})
		for _, d := range newest[tier][:min(count, most-len(all.Items))] {
			all.Items = append(all.Items, c.match(d.Draw()))
		}
	}
	return all
}
