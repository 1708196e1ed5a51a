// Package policy says whose cosignatures make a checkpoint believed. It reads C2SP tlog-policy files,
// and needs no network.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	cosignature "github.com/transparency-dev/formats/note"
	tlogpolicy "github.com/transparency-dev/formats/policy"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/baize/baize/events/event"
)

// The limits keep a checkpoint with every cosignature, of the largest kind, within one event.
const (
	maxBytes     = 256 << 10
	maxWitnesses = 32
)

// Policy names some witnesses, and says how many of them must cosign.
type Policy struct {
	rules tlogpolicy.TLogPolicy
	keys  note.Verifiers
}

// Witness is a witness's key, its URL if the policy has one, and the name that the policy gives it.
type Witness = tlogpolicy.Witness

// Load reads a policy file.
func Load(path string) (*Policy, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return Read(file)
}

// Read reads a policy, and refuses one that needs no witness.
func Read(file io.Reader) (*Policy, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxBytes {
		return nil, errors.New("it is not a witness policy: the limit is 256 KB")
	}
	p := new(Policy)
	switch err := p.rules.Unmarshal(tidy(string(text))); {
	case err != nil:
		return nil, fmt.Errorf("it is not a witness policy, with lines such as \"witness NAME KEY URL\" and \"quorum NAME\": %.400s", err.Error())
	case p.rules.Quorum == "none":
		return nil, errors.New("its quorum is \"none\", which asks nothing of any witness; name a witness or a group there")
	case len(p.rules.Witnesses) > maxWitnesses:
		return nil, fmt.Errorf("it has %d witnesses, and the limit is %d", len(p.rules.Witnesses), maxWitnesses)
	}
	var keys []note.Verifier
	for _, w := range p.rules.Witnesses {
		// The library works a key's id out afresh, so a mistyped key would pass for a witness that signs wrongly.
		if id := fmt.Sprintf("%s+%08x+", w.Verifier.Name(), w.Verifier.KeyHash()); !strings.HasPrefix(w.VKey, id) {
			return nil, fmt.Errorf("the key of the witness %.80q does not match the id in it; copy it again", w.Name)
		}
		keys = append(keys, w.Verifier)
	}
	p.keys = note.VerifierList(keys...)
	return p, nil
}

// tidy corrects what people write though the format forbids it: Windows line ends, a comment after a line,
// and a witness's key in the plain Ed25519 form that key generators print.
func tidy(text string) (tidied []byte) {
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if comment := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); comment >= 0 {
			words = words[:comment]
		}
		if len(words) > 2 && words[0] == "witness" {
			converted, _ := cosignature.VKeyToCosignatureV1(words[2]) // any other key is judged as it stands
			words[2] = cmp.Or(converted, words[2])
		}
		tidied = fmt.Appendln(tidied, strings.Join(words, " "))
	}
	return tidied
}

// Witnesses lists the witnesses in the file's order.
func (p *Policy) Witnesses() []Witness { return p.rules.Witnesses }

// Names gives the witnesses' names.
func (p *Policy) Names() (names []string) {
	for _, w := range p.rules.Witnesses {
		names = append(names, w.Name)
	}
	return names
}

// Logs gives the keys of the logs that the policy is for. With none, it is for any.
func (p *Policy) Logs() (keys []string) {
	for _, log := range p.rules.Logs {
		keys = append(keys, log.VKey)
	}
	return keys
}

// Quorum is the witnesses who were the first to make up a policy's quorum on a checkpoint.
type Quorum struct {
	Names []string
	// At is when the last of them signed, by its own clock, cut down to the second.
	At time.Time
}

// ErrUnmet says that too few witnesses have cosigned.
var ErrUnmet = errors.New("it does not meet the policy")

// Check finds a checkpoint's quorum. It does not look at the log's own signature.
func (p *Policy) Check(c event.Checkpoint) (Quorum, error) {
	opened, err := note.Open([]byte(c.Note), p.keys)
	if _, unsigned := errors.AsType[*note.UnverifiedNoteError](err); unsigned {
		return Quorum{}, fmt.Errorf("%w: none of its witnesses has cosigned", ErrUnmet)
	}
	if err != nil {
		return Quorum{}, fmt.Errorf("a cosignature is false: %w", err)
	}
	slices.SortStableFunc(opened.Sigs, func(a, b note.Signature) int { return timeOf(a).Compare(timeOf(b)) })
	var quorum Quorum
	for i, signature := range opened.Sigs {
		signer := slices.IndexFunc(p.rules.Witnesses, func(w Witness) bool {
			return w.Verifier.Name() == signature.Name && w.Verifier.KeyHash() == signature.Hash
		})
		quorum = Quorum{Names: append(quorum.Names, p.rules.Witnesses[signer].Name), At: timeOf(signature)}
		if soFar, err := note.Sign(&note.Note{Text: opened.Text, Sigs: opened.Sigs[:i+1]}); err == nil && p.rules.Satisfied(soFar) {
			slices.Sort(quorum.Names)
			return quorum, nil
		}
	}
	return Quorum{}, fmt.Errorf("%w: only %s cosigned", ErrUnmet, List(quorum.Names))
}

// MetBy reports whether the witnesses with these names would make up the quorum.
func (p *Policy) MetBy(names []string) bool {
	met := slices.Clone(names)
	for _, group := range p.rules.Groups { // a group names only what stands above it
		members := slices.DeleteFunc(slices.Clone(group.Members), func(name string) bool { return !slices.Contains(met, name) })
		if uint(len(members)) >= group.Threshold {
			met = append(met, group.Name)
		}
	}
	return slices.Contains(met, p.rules.Quorum)
}

// timeOf returns the time of a verified cosignature. The format allows 0 for "no time", which counts as too late for any deadline.
func timeOf(signature note.Signature) time.Time {
	seconds, _ := cosignature.CosignatureTimestamp(signature) // 0 if it fails
	at := time.Unix(int64(seconds), 0)
	if never := time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC); at.Unix() <= 0 || at.Unix() > never.Unix() {
		return never
	}
	return at.UTC()
}

// List joins names as a sentence does.
func List(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
