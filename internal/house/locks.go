package house

import (
	"hash/crc32"
	"sync"
)

// Locks is a fixed set of mutexes, of which a hash of an id picks one. Two ids may share a mutex, so hold only one at a time.
type Locks[ID ~string] [256]sync.Mutex

// Lock locks an id's mutex, and returns the function that unlocks it.
func (l *Locks[ID]) Lock(id ID) (unlock func()) {
	mutex := &l[crc32.ChecksumIEEE([]byte(id))%uint32(len(l))]
	mutex.Lock()
	return mutex.Unlock
}
