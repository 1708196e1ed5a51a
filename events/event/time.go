package event

import (
	"fmt"
	"time"
)

// Time is an instant as the log keeps it: milliseconds since 1970, written as RFC 3339 in UTC.
type Time int64

// TimeOf cuts an instant down to the log's precision.
func TimeOf(t time.Time) Time { return Time(t.UnixMilli()) }

// Time gives the instant.
func (t Time) Time() time.Time { return time.UnixMilli(int64(t)).UTC() }

// String always has three decimals, so that times sort as text.
func (t Time) String() string {
	var room [24]byte
	text, _ := t.AppendText(room[:0])
	return string(text)
}

// AppendText writes the time as String does.
func (t Time) AppendText(text []byte) ([]byte, error) {
	instant := t.Time()
	text = instant.AppendFormat(text, time.RFC3339)
	ms := instant.Nanosecond() / 1e6
	return append(text[:len(text)-1], '.', byte('0'+ms/100), byte('0'+ms/10%10), byte('0'+ms%10), 'Z'), nil
}

// MarshalText writes the time as String does.
func (t Time) MarshalText() ([]byte, error) { return t.AppendText(nil) }

// UnmarshalText reads an RFC 3339 time.
func (t *Time) UnmarshalText(text []byte) error {
	var instant time.Time
	if instant.UnmarshalText(text) != nil {
		return fmt.Errorf("%.40q is not an RFC 3339 time", text)
	}
	*t = TimeOf(instant)
	return nil
}
