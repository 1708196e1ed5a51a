package web

import (
	"net/http"
	"testing"
	"time"
)

type deadlineWriter struct {
	http.ResponseWriter
	deadline time.Time
}

func (w *deadlineWriter) SetWriteDeadline(deadline time.Time) error {
	w.deadline = deadline
	return nil
}

func TestAFinalDeadlineOnlyComesNearer(t *testing.T) {
	conn := new(deadlineWriter)
	w := answerWriter{ResponseWriter: conn}
	w.setDeadline(time.Hour, true)
	displaced := conn.deadline
	w.setDeadline(time.Minute, false)
	w.setDeadline(2*time.Hour, true)
	if !conn.deadline.Equal(displaced) {
		t.Errorf("the deadline moved from %v to %v", displaced, conn.deadline)
	}
	if w.setDeadline(0, true); !conn.deadline.Before(displaced) {
		t.Error("a displaced stream keeps its unread answer when the memory is wanted")
	}
}
