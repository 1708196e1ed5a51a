package event

import (
	"fmt"
	"math/bits"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
)

// Tree is the right edge of the log's RFC 6962 Merkle tree: enough to add leaves and give the root.
// Copy it with Clone.
type Tree struct {
	size int64
	// peaks are the roots of the complete subtrees, the largest first: one for each set bit of size.
	peaks []tlog.Hash
}

// Node is the root of a complete subtree: the Index-th one with 2^Level leaves.
type Node struct {
	Level int
	Index int64
	Hash  tlog.Hash
}

// Size counts the leaves.
func (t *Tree) Size() int64 { return t.size }

// Clone gives a tree that grows apart from this one.
func (t *Tree) Clone() Tree { return Tree{t.size, slices.Clone(t.peaks)} }

// Add appends an event's line. If completed is not nil, it is told of each subtree that this fills.
func (t *Tree) Add(line []byte, completed func(Node)) { t.AddLeaf(tlog.RecordHash(line), completed) }

// AddLeaf is Add for a line that has been hashed.
func (t *Tree) AddLeaf(hash tlog.Hash, completed func(Node)) {
	for level := 1; level <= bits.TrailingZeros64(^uint64(t.size)); level++ {
		last := len(t.peaks) - 1
		hash, t.peaks = tlog.NodeHash(t.peaks[last], hash), t.peaks[:last]
		if completed != nil {
			completed(Node{Level: level, Index: t.size >> level, Hash: hash})
		}
	}
	t.peaks = append(t.peaks, hash)
	t.size++
}

// Root is the hash of the whole tree, which must not be empty.
func (t *Tree) Root() tlog.Hash {
	root := t.peaks[len(t.peaks)-1]
	for i := len(t.peaks) - 2; i >= 0; i-- {
		root = tlog.NodeHash(t.peaks[i], root)
	}
	return root
}

// Peaks gives the bytes from which TreeFromPeaks makes the tree again.
func (t *Tree) Peaks() []byte {
	packed := make([]byte, 0, len(t.peaks)*tlog.HashSize)
	for _, peak := range t.peaks {
		packed = append(packed, peak[:]...)
	}
	return packed
}

// TreeFromPeaks is the reverse of Peaks.
func TreeFromPeaks(size int64, packed []byte) (Tree, error) {
	if size < 0 || len(packed) != bits.OnesCount64(uint64(size))*tlog.HashSize {
		return Tree{}, fmt.Errorf("%d bytes are not the edge of a tree of %d leaves", len(packed), size)
	}
	t := Tree{size: size}
	for peak := range slices.Chunk(packed, tlog.HashSize) {
		t.peaks = append(t.peaks, tlog.Hash(peak))
	}
	return t, nil
}
