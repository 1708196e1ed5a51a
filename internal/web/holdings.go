package web

import (
	"slices"
	"sync"
)

// holdings limits a resource that callers can hold indefinitely: open streams, or answers that
// they have not read. Nobody is refused, because the caller's older connections may have died
// unnoticed. Instead, the server ends the oldest holding of the caller who has too many.
type holdings struct {
	// most limits the total size. Past it, the server ends the oldest holding of the caller who holds the most.
	most int

	mu       sync.Mutex
	byCaller map[string][]*holding // the oldest first
	total    int
}

type holding struct {
	size int
	end  func()
}

func newHoldings(most int) *holdings { return &holdings{most: most, byCaller: map[string][]*holding{}} }

// add counts a holding until release is called. If mostEach is not 0, a caller keeps only that many, the newest.
// end must not block, and is never called after release has returned.
func (h *holdings) add(caller string, size, mostEach int, end func()) (release func()) {
	added := &holding{size, end}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.byCaller[caller] = append(h.byCaller[caller], added)
	h.total += size
	if mostEach > 0 && len(h.byCaller[caller]) > mostEach {
		h.endOldest(caller)
	}
	for h.total > h.most && h.total > size {
		h.endOldest(h.holderOfMost(added))
	}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.remove(caller, added)
	}
}

func (h *holdings) holderOfMost(besides *holding) (holder string) {
	most := 0
	for caller, all := range h.byCaller {
		size := 0
		for _, one := range all {
			if one != besides {
				size += one.size
			}
		}
		if size > most {
			holder, most = caller, size
		}
	}
	return holder
}

func (h *holdings) endOldest(caller string) {
	oldest := h.byCaller[caller][0]
	h.remove(caller, oldest)
	oldest.end()
}

func (h *holdings) remove(caller string, one *holding) {
	all := h.byCaller[caller]
	at := slices.Index(all, one)
	if at < 0 {
		return
	}
	h.total -= one.size
	h.byCaller[caller] = slices.Delete(all, at, at+1)
	if len(all) == 1 {
		delete(h.byCaller, caller)
	}
}
