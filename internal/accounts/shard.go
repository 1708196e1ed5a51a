package accounts

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"
	"hash/crc32"
	"iter"
	"slices"
	"strings"
)

// Records are spread over shards, so that erasing one writes only a small part of the others again.
// Lists have shards of their own, so that a rename never writes a long list of labels.
// These numbers and shardOf are part of the stored format.
const (
	recordShards = 256
	listShards   = 32
	shardCount   = recordShards + listShards
)

const (
	// maxShardMessages is how many messages a shard may gather before it is rewritten as a few.
	maxShardMessages = 256
	// batchBytes leaves room within NATS's 1 MB for one more record, with every character escaped.
	batchBytes = 64 << 10
)

// shardOf keeps the parts of a list together, and the records whose keys end in one player's id.
func shardOf(key string) int {
	if part, isList := strings.CutPrefix(strings.TrimPrefix(key, endedKey), listKey); isList {
		name, _, _ := strings.Cut(part, ".")
		return recordShards + int(crc32.ChecksumIEEE([]byte(name))%listShards)
	}
	return int(crc32.ChecksumIEEE([]byte(key[strings.LastIndexByte(key, '.')+1:])) % recordShards)
}

// shard is what has been read of one shard.
type shard struct {
	// start is where the shard was last written whole. No message before it is needed.
	start position
	// next encrypts the shard's next message.
	next messageKey
	// seqs lists the shard's messages that the stored keyring opens.
	seqs   []uint64
	values map[string]string
	// bytes is the size of values.
	bytes int
	// erasedAt is the latest message that replaced a value which must not be left behind.
	erasedAt uint64
	// hasWaste is set while NATS may hold messages from before start.
	hasWaste bool
}

// position says that a shard's first message at or after Seq is encrypted with Key.
type position struct {
	Seq uint64     `json:"seq"`
	Key messageKey `json:"key"`
}

func (s *shard) add(seq uint64, records []Record) {
	s.seqs, s.next = append(s.seqs, seq), s.next.following()
	for _, record := range records {
		before := s.values[record.Key]
		if before != "" && before != record.Value && isErasable(record.Key) {
			s.erasedAt = seq
		}
		s.bytes += len(record.Value) - len(before)
		s.values[record.Key] = record.Value
		if record.Value == "" {
			delete(s.values, record.Key)
		}
	}
}

// seqsFrom returns the shard's messages at or after a sequence number.
func (s *shard) seqsFrom(seq uint64) []uint64 {
	at, _ := slices.BinarySearch(s.seqs, seq)
	return s.seqs[at:]
}

func (s *shard) needsRewrite() bool {
	// A large shard, such as that of a long list, fills many messages even when it has just been rewritten.
	return s.erasedAt >= s.start.Seq || len(s.seqsFrom(s.start.Seq)) > maxShardMessages+s.bytes/batchBytes
}

// batches splits records into those of one message each.
func batches(records []Record) iter.Seq[[]Record] {
	return func(yield func([]Record) bool) {
		first, size := 0, 0
		for i, record := range records {
			size += len(record.Key) + len(record.Value)
			if size >= batchBytes || i == len(records)-1 {
				if !yield(records[first : i+1]) {
					return
				}
				first, size = i+1, 0
			}
		}
	}
}

// messageKey encrypts one message, with AES-256-GCM. The key of a shard's next message is its hash, so
// a key opens every later message of its shard and no earlier one.
type messageKey []byte

func (k messageKey) following() messageKey {
	sum := sha256.Sum256(k)
	return sum[:]
}

func (k messageKey) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(k)                   // fails only for a key of another size
	aead, _ := cipher.NewGCMWithRandomNonce(block) // fails only for another cipher
	return aead
}

func (k messageKey) seal(records []Record) []byte {
	text, _ := json.Marshal(records) // only strings
	return k.cipher().Seal(nil, nil, text, nil)
}

func (k messageKey) open(sealed []byte) (records []Record, err error) {
	text, err := k.cipher().Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &records)
	return records, err
}
