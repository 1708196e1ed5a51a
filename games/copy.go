package games

import (
	"bytes"
	"encoding/json"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
)

func (t *table[O, S, M, F, V]) Copy() Table {
	copied := &table[O, S, M, F, V]{kind: t.kind, options: t.options, facts: slices.Clip(t.facts)}
	if t.copier != nil {
		copied.current = t.copier.Copy(t.state())
	}
	return copied
}

// state gives the table's state. The copy of a game that is no Copier builds it on first use, so
// that the work falls on the reader of the copy and not on the writer.
func (t *table[O, S, M, F, V]) state() *S {
	t.build.Do(func() {
		if t.current != nil {
			return
		}
		// These options and facts were accepted before, and the rules are pure.
		t.current, _ = t.rules.New(t.options)
		for _, text := range t.facts {
			var facts []F
			_ = jsonv2.Unmarshal(text, &facts)
			for _, fact := range facts {
				t.rules.Evolve(t.current, fact)
			}
		}
	})
	return t.current
}

// evolve applies one event's facts. text is their JSON, which is kept where a copy will need it.
func (t *table[O, S, M, F, V]) evolve(facts []F, text json.RawMessage) {
	state := t.state()
	for _, fact := range facts {
		t.rules.Evolve(state, fact)
	}
	if t.copier == nil && len(facts) > 0 {
		t.facts = append(t.facts, bytes.Clone(text))
	}
}
