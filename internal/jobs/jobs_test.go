package jobs_test

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/jobs"
)

func TestAnIDThatFailsOrHangsHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		tries := map[games.ID]int{}
		job := jobs.Job{
			Failure: "it failed", Every: time.Minute, Retry: 150 * time.Second,
			Due: func() (urgent, rest []games.ID, err error) {
				return []games.ID{"hangs"}, []games.ID{"fails", "unavailable", "works"}, nil
			},
			Each: func(ctx context.Context, id games.ID) error {
				mu.Lock()
				tries[id]++
				mu.Unlock()
				if id == "hangs" {
					<-ctx.Done()
				}
				return map[games.ID]error{"fails": errors.New("broken"), "unavailable": games.ErrUnavailable, "hangs": ctx.Err()}[id]
			},
		}
		ctx, cancel := context.WithTimeout(t.Context(), 270*time.Second)
		defer cancel()
		var log strings.Builder
		jobs.Scheduler{Logger: slog.New(slog.NewTextHandler(&log, nil)), AwaitReady: context.Context.Err}.Run(ctx, []jobs.Job{job})
		if want := map[games.ID]int{"hangs": 1, "fails": 2, "unavailable": 5, "works": 5}; !maps.Equal(tries, want) {
			t.Errorf("the tries were %v, want %v", tries, want)
		}
		if strings.Count(log.String(), "id=fails cause=broken\n") != 2 || strings.Count(log.String(), "\n") != 2 {
			t.Errorf("only the two failures should be logged:\n%s", &log)
		}
	})
}
