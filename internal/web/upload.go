package web

import (
	"context"
	"runtime/debug"

	"github.com/baize/baize/games"
)

// uploadGCPercent is how far the heap may outgrow what is alive, while an upload is in it.
const uploadGCPercent = 15

// AwaitUpload is awaitUpload for a handler that reads its own body. Its job is ended for the wait, and then begun again.
func (s *Site) AwaitUpload(c *Call) (done func(), err error) {
	c.answer.meter.End()
	done, err = s.awaitUpload(c)
	if err != nil {
		return nil, err
	}
	if err := c.answer.meter.Begin(); err != nil {
		done()
		return nil, err
	}
	return done, nil
}

// awaitUpload waits until no other upload is in memory, and keeps others out until done is called.
func (s *Site) awaitUpload(c *Call) (done func(), err error) {
	c.Allow(UploadWait)
	waiting, cancel := context.WithTimeout(c, UploadWait)
	defer cancel()
	if s.uploading.Acquire(waiting, 1) != nil {
		return nil, games.ErrUnavailable
	}
	c.Allow(UploadWait)
	// The collector would let the heap grow to twice the file and all else that the server holds.
	usual := debug.SetGCPercent(uploadGCPercent)
	return func() {
		debug.SetGCPercent(usual)
		s.uploading.Release(1)
	}, nil
}
