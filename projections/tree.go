package projections

import (
	"cmp"
	"fmt"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events"
)

// Hashes reads the Merkle tree for one proof or a run of them. It is not safe for concurrent use.
func (v *Views) Hashes() tlog.HashReader {
	known, _ := simplelru.NewLRU[int64, tlog.Hash](1024, nil) // fails only for a size below 1
	return tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		hashes := make([]tlog.Hash, len(indexes))
		for i, index := range indexes {
			var found bool
			if hashes[i], found = known.Get(index); !found {
				var err error
				if hashes[i], err = v.subtree(tlog.SplitStoredHashIndex(index)); err != nil {
					return nil, fmt.Errorf("reading the Merkle tree: %w", err)
				}
				known.Add(index, hashes[i])
			}
		}
		return hashes, nil
	})
}

// subtree reads a large subtree's hash, and works a small one's out from its lines.
func (v *Views) subtree(level int, place int64) (hash tlog.Hash, err error) {
	if level >= events.NodeLevel {
		stored, err := selectOne(v, column[[]byte], `SELECT hash FROM subtrees WHERE level = ? AND place = ?`, level, place)
		copy(hash[:], stored)
		return hash, err
	}
	lines, err := selectAll(v, column[[]byte], `SELECT line FROM events WHERE seq > ? AND seq <= ? ORDER BY seq`, place<<level, (place+1)<<level)
	if err != nil || len(lines) != 1<<level {
		return hash, cmp.Or(err, ErrNotFound)
	}
	var tree events.Tree
	for _, line := range lines {
		tree.Add(line, nil)
	}
	return tree.Root(), nil
}
