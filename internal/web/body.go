package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// MaxBodyBytes is the largest JSON body that a route takes.
const MaxBodyBytes = 64 << 10

const (
	idempotencyKey = "Idempotency-Key"
	maxKeyBytes    = 255
)

// Sent is a request's body, with what identifies the request if it has an idempotency key.
type Sent[Body any] struct {
	Body Body
	Key  *event.Request
	// RawKey is the key as it was sent, for a route whose caller has no token yet.
	RawKey string
}

// readBody takes JSON whatever the Content-Type says, since curl -d does not say JSON.
func readBody[Body any](c *Call) (sent Sent[Body], err error) {
	most, size := int64(MaxBodyBytes), "64 KiB"
	if c.route.megabytes > 0 {
		most, size = c.route.megabytes<<20, fmt.Sprint(c.route.megabytes, " MB")
	}
	text, err := ReadAll(c, most, size)
	if err != nil {
		return sent, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}")
	}
	canonical, err := jsontext.AppendFormat(nil, text, jsontext.ReorderRawObjects(true))
	if err != nil {
		return sent, games.Malformed.Refuse("invalid_json", "The body is not valid JSON: %.200s.", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	if raw, isRaw := any(&sent.Body).(*json.RawMessage); isRaw {
		*raw = canonical
	} else if err := games.Decode(text, &sent.Body); err != nil {
		return sent, err
	}
	if c.route.Keyed {
		sent.RawKey, err = readKey(c)
	}
	if sent.RawKey != "" {
		sent.Key = requestKey(c, sent.RawKey, canonical)
	}
	return sent, err
}

// ReadAll reads a body of up to most bytes. Size is that limit in words.
func ReadAll(c *Call, most int64, size string) ([]byte, error) {
	r := c.Echo.Request()
	var text []byte
	var err error
	// Growing a large buffer copies it, and the garbage collector stops every goroutine until the copy ends.
	// So the buffer is allocated at its declared size, but only if that is small or the caller is staff.
	if r.ContentLength >= 0 && r.ContentLength <= most && (r.ContentLength <= bytes.MinRead || c.route.Access >= Staff) {
		text = make([]byte, r.ContentLength)
		_, err = io.ReadFull(r.Body, text)
	} else if r.ContentLength <= most {
		text, err = io.ReadAll(io.LimitReader(r.Body, most+1))
	}
	switch {
	case r.ContentLength > most || int64(len(text)) > most:
		return nil, games.TooLarge.Refuse("too_large", "The body is over %s.", size)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, games.TooSlow.Refuse("too_slow", "The body took too long to arrive.")
	case err != nil:
		return nil, games.Malformed.Refuse("incomplete_body", "The body ended before it was whole.")
	}
	return text, nil
}

// readKey returns the request's idempotency key, if it has one.
func readKey(c *Call) (string, error) {
	values := c.Echo.Request().Header.Values(idempotencyKey)
	if len(values) == 0 {
		return "", nil
	}
	key := values[0]
	if len(key) >= 2 && key[0] == '"' && key[len(key)-1] == '"' {
		key = key[1 : len(key)-1]
	}
	if len(values) > 1 || key == "" || len(key) > maxKeyBytes {
		return "", games.Invalid("invalid_idempotency_key", "Send one Idempotency-Key of 1 to %d characters.", maxKeyBytes)
	}
	return key, nil
}

// requestKey hashes the key with its scope, the caller and the URL, so that the log shows neither.
func requestKey(c *Call, key string, body []byte) *event.Request {
	scoped := func(by event.Actor) *event.Request {
		return event.RequestOf(string(by)+"\n"+c.Echo.Request().URL.Path+"\n"+key, body)
	}
	if c.By == "" {
		return scoped(event.Actor(c.Player))
	}
	// Earlier releases scoped a staff key by name. An act that they logged must not be done a second time.
	byName := scoped(event.Staff(c.Name))
	if _, err := c.site.Views.Request(byName.Key); err == nil {
		return byName
	}
	return scoped(c.By)
}
