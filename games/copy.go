package games

// Copier is a game whose state can be copied quickly, however long the game has been. The house
// then renders its views off the writer, and reaches a late frame from a copy kept near it. Any
// other game is read again from its first event.
type Copier[State any] interface {
	// Copy gives a state that evolves apart from this one, perhaps on another goroutine. The two may
	// share whatever Evolve never changes.
	Copy(*State) *State
}

// CopyOf copies a table, if its game is a Copier. Any number of goroutines may read one copy.
func CopyOf(t Table) (Table, bool) {
	if own, ok := t.(interface{ copied() (Table, bool) }); ok {
		return own.copied()
	}
	return nil, false
}

func (t *table[O, S, M, F, V]) copied() (Table, bool) {
	if t.copier == nil {
		return nil, false
	}
	return &table[O, S, M, F, V]{kind: t.kind, options: t.options, state: t.copier.Copy(t.state)}, true
}
