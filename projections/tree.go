package projections

import (
	"database/sql"
	"fmt"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
)

// Hashes reads the Merkle tree for one proof or a run of them. It is not safe for concurrent use.
func (v *Views) Hashes() tlog.HashReader {
	known, _ := simplelru.NewLRU[int64, tlog.Hash](1024, nil) // fails only for a size below 1
	return tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		hashes := make([]tlog.Hash, len(indexes))
		for i, index := range indexes {
			var found bool
			hashes[i], found = known.Get(index)
			if !found {
				if err := v.readHashes(index, func(index int64, hash tlog.Hash) { known.Add(index, hash) }); err != nil {
					return nil, fmt.Errorf("reading the Merkle tree: %w", err)
				}
				hashes[i], found = known.Get(index)
				if !found {
					return nil, fmt.Errorf("reading the Merkle tree: %w", ErrNotFound)
				}
			}
		}
		return hashes, nil
	})
}

// readHashes reads the stored hash of a large subtree. The hash of a small subtree is computed from its
// events' lines, together with those of its neighbours, which a proof needs next.
func (v *Views) readHashes(index int64, keep func(index int64, hash tlog.Hash)) error {
	level, place := tlog.SplitStoredHashIndex(index)
	if level >= events.NodeLevel {
		stored, err := selectOne(v, column[[]byte], `SELECT hash FROM subtrees WHERE level = ? AND place = ?`, level, place)
		if len(stored) == tlog.HashSize {
			keep(index, tlog.Hash(stored))
		}
		return err
	}
	const block = 1 << events.NodeLevel
	first := place << level / block * block
	leaves, err := selectAll(v, func(rows *sql.Rows, leaf *tlog.Hash) error {
		var line sql.RawBytes
		err := rows.Scan(&line)
		*leaf = tlog.RecordHash(line)
		return err
	}, `SELECT line FROM events WHERE seq > ? AND seq <= ? ORDER BY seq`, first, first+block)
	var tree event.Tree
	for i, leaf := range leaves {
		keep(tlog.StoredHashIndex(0, first+int64(i)), leaf)
		tree.AddLeaf(leaf, func(node event.Node) {
			keep(tlog.StoredHashIndex(node.Level, first>>node.Level+node.Index), node.Hash)
		})
	}
	return err
}
