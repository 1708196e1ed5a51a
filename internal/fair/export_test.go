package fair

// ManyBelow gives the first numbers below n in a label's stream.
func (c *Chance) ManyBelow(label string, n uint32, count int) (drawn []uint32) {
	numbers := c.stream(label, nil)
	for range count {
		drawn = append(drawn, numbers.below(n))
	}
	return drawn
}
