package event

// Book is a feature's state as the log tells it, with the feature's rules. It needs no clock, seed or database.
// The writer asks a Book before it records an event, and the audit asks the same Book again.
//
// In both methods, start is the started event of e's game, or nil if e is of no game.
type Book interface {
	// Check says why e may not be the next event. The writer calls it before e has a seq, facts or chips.
	Check(e, start *Event) error
	// Apply changes the state as e requires. The audit applies an event even if Check has refused it.
	Apply(e, start *Event)
}
