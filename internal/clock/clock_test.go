package clock

import (
	"testing"
	"time"
)

const day, year = 24 * time.Hour, 365 * 24 * time.Hour

var first = time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC)

// machine is a computer whose clock is wrong by some amount.
type machine struct{ passed, wrong time.Duration }

func (m *machine) start() *Clock {
	return New(func() time.Time { return first.Add(m.passed + m.wrong) }, func() time.Duration { return m.passed })
}

func TestWhatAStartMakesOfTheRecord(t *testing.T) {
	for name, c := range map[string]struct{ wrongBefore, wrongAfter, age, wantLeap time.Duration }{
		"an ordinary start":                   {age: day},
		"a leap forward outlasts it":          {wrongBefore: year, wrongAfter: year, age: day, wantLeap: year},
		"a leap back outlasts it":             {wrongBefore: -year, wrongAfter: -year, age: day, wantLeap: -year},
		"a leap forward was put right":        {wrongBefore: year, age: day - year},
		"a leap back was put right":           {wrongBefore: -year, age: day + year},
		"a standby's clock is ahead":          {wrongAfter: year, age: day, wantLeap: year},
		"a standby's clock is behind":         {wrongAfter: -year, age: day, wantLeap: -year},
		"a standby's clock is right":          {wrongBefore: year, age: day},
		"the clock of NATS has leapt forward": {age: year},
		"the clock of NATS has leapt back":    {age: -year},
	} {
		var m machine
		stopped := m.start()
		m.wrong = c.wrongBefore
		record := stopped.Record()
		m = machine{passed: day, wrong: c.wrongAfter}
		started := m.start()
		started.Resume(record, c.age)
		if got := started.Read(); !got.Time.Equal(first.Add(day)) || got.Leap() != c.wantLeap {
			t.Errorf("%s: the time is %v, and the leap %v", name, got.Time, got.Leap())
		}
	}
}

func TestYearsOfEveningsAddUpInASmallRecord(t *testing.T) {
	var m machine
	c := m.start()
	c.Reach(first)
	const evenings = 5 * 52
	for range evenings {
		m.passed += 7*day - 3*time.Hour
		c.NoteOutage()
		m.passed += 3 * time.Hour
		c.NoteRunning(c.Read().Time)
	}
	if since, want := c.RunningAgo(25*time.Hour), c.Now().Add(-8*7*day-time.Hour); !since.Equal(want) {
		t.Errorf("25 hours of running began at %v, want %v", since, want)
	}
	if since := c.RunningAgo((evenings*3 + 1) * time.Hour); !since.Equal(first.Add(-time.Hour)) || len(c.Record().Outages) != maxOutages {
		t.Errorf("all the running began at %v, by %d outages", since, len(c.Record().Outages))
	}
}

func TestASmallStepForwardIsFollowedAndTakenFromNobody(t *testing.T) {
	var m machine
	c := m.start()
	m.wrong = 45 * time.Second
	if got := c.Read(); got.Leap() != 0 || !c.BackAt().Equal(got.Machine) || !c.RunningAgo(time.Second).Equal(first.Add(-time.Second)) {
		t.Errorf("the clock is %+v", c.Record())
	}
}
