package games

// Report is what an Audited game gives the audit: samples to test for bias, and its own wording for the verdict.
type Report struct {
	// Samples are what chance gave besides cards. Over many games, they must be evenly spread.
	Samples []Sample
	// Draw may be left nil, and the verdict then uses general words.
	Draw *DrawReport
}

// Sample is values from 1 to Pool, drawn without replacement. Samples of one name are counted together.
type Sample struct {
	Name   string
	Pool   int
	Values []int
}

// DrawReport is a SealedDraw's own wording for the verdict. It changes no check.
type DrawReport struct {
	// List and Prizes are sentences on what dealing the game again has shown. Outcome is the
	// subject of "were drawn once", such as "The balls 1, 2 and 3".
	List, Outcome, Prizes string
	// ListCheck and OutcomeCheck are the names of the first two in the verdict.
	ListCheck, OutcomeCheck string
}

func (t *table[O, S, M, F, V]) Report() Report {
	if audited, ok := t.rules.(Audited[S]); ok {
		return audited.Audit(t.state())
	}
	return Report{}
}
