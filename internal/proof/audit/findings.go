package audit

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
)

// The most failures, and the most notes, of one name that a verdict lists. The rest are counted.
const (
	maxFailures = 20
	maxNotes    = 1000
)

// maxDetail is more than any sentence about an honest log. A forged one can put a whole line in a name.
const maxDetail = 8 << 10

// findings gathers a verdict. Several goroutines may add to it.
type findings struct {
	mu       sync.Mutex
	passes   []Check
	listed   map[listing][]Check
	unlisted map[listing]int
	unproved []string
	// These are set on the goroutine that asks for the verdict.
	assured       Assured
	key, cosigned string
	fingerprint   string
	// seedMissing and dealVoided are for the audit of one game.
	seedMissing, dealVoided bool
}

type listing struct {
	name string
	ok   bool
}

// add takes a check, or nil for nothing to say.
func (f *findings) add(c *Check) {
	if c == nil {
		return
	}
	if len(c.Detail) > maxDetail {
		c.Detail = strings.ToValidUTF8(c.Detail[:maxDetail], "") + "…"
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if c.OK && c.Seq == 0 {
		f.passes = append(f.passes, *c)
		return
	}
	if f.listed == nil {
		f.listed, f.unlisted = map[listing][]Check{}, map[listing]int{}
	}
	key, most := listing{c.Name, c.OK}, maxFailures
	if c.OK {
		most = maxNotes
	}
	// The earliest are kept, so the verdict does not depend on which core came first.
	at, _ := slices.BinarySearchFunc(f.listed[key], *c, byPlace)
	list := slices.Insert(f.listed[key], at, *c)
	f.listed[key] = list[:min(len(list), most)]
	f.unlisted[key] += max(len(list)-most, 0)
}

func byPlace(a, b Check) int {
	return cmp.Or(cmp.Compare(cmp.Or(a.Seq, math.MaxInt64), cmp.Or(b.Seq, math.MaxInt64)), cmp.Compare(a.Detail, b.Detail))
}

// conclude adds a summary of what held, unless something under its name has failed.
func (f *findings) conclude(summary *Check) {
	f.mu.Lock()
	clean := len(f.listed[listing{summary.Name, false}]) == 0
	f.mu.Unlock()
	if clean {
		f.add(summary)
	}
}

func (f *findings) doubt(format string, args ...any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.unproved = append(f.unproved, fmt.Sprintf(format, args...))
}

func (f *findings) verdict() Verdict {
	var failures, notes []Check
	for _, key := range slices.SortedFunc(maps.Keys(f.listed), func(a, b listing) int { return cmp.Compare(a.name, b.name) }) {
		list := f.listed[key]
		if more := f.unlisted[key]; more > 0 {
			list = append(list, Check{Name: key.name, OK: key.ok, Detail: fmt.Sprintf("There are %d more under %q.", more, key.name)})
		}
		if key.ok {
			notes = append(notes, list...)
		} else {
			failures = append(failures, list...)
		}
	}
	slices.SortStableFunc(failures, byPlace)
	verdict := Verdict{OK: len(failures) == 0, Checks: slices.Concat(failures, f.passes, notes), Unproved: append(f.unproved, neverProved), Key: f.key, Cosigned: f.cosigned}
	verdict.Incomplete, verdict.DealVoided = verdict.OK && f.seedMissing, f.dealVoided
	if verdict.OK { // a forged draw has no assurance
		verdict.Assurance, verdict.AssuranceDetail, verdict.Fingerprint = f.assured.Assurance, f.assured.Detail, f.fingerprint
	}
	return verdict
}
