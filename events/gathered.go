package events

// Gathered counts the events that the next commit has so far, and their bytes.
func (w *Writer) Gathered() (events, bytes int) { return len(w.events), len(w.lines) }
