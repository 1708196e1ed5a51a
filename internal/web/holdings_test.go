package web

import (
	"slices"
	"testing"
)

func TestWhoeverHoldsTheMostGivesUpTheirOldest(t *testing.T) {
	h := newHoldings(10)
	var ended []string
	add := func(caller, name string, size, few int) func() {
		return h.add(caller, size, few, func() { ended = append(ended, name) })
	}
	releases := []func(){
		add("slow", "honest", 3, 0), add("greedy", "first", 3, 0), add("greedy", "second", 3, 0),
		add("greedy", "third", 3, 0),  // over the total
		add("greedy", "fourth", 1, 2), // over the caller's few
		add("other", "huge", 50, 0),   // alone over the total, which is allowed
	}
	if want := []string{"first", "second", "third", "honest", "fourth"}; !slices.Equal(ended, want) {
		t.Errorf("ended %v, want %v", ended, want)
	}
	for _, release := range releases {
		release()
	}
	if h.total != 0 || len(h.byCaller) != 0 {
		t.Errorf("%d is still held, by %v", h.total, h.byCaller)
	}
}
