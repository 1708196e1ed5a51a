package audit

import (
	"bytes"
	"compress/flate"
	"io"

	"github.com/baize/baize/events/event"
)

// packer compresses finished games that must wait for their seed. Ten thousand of them as parsed events would
// take gigabytes, and compressed they take a twentieth of that. They share one compressor, which is large.
type packer struct{ compressor *flate.Writer }

// pack ignores errors, since writing to a buffer cannot fail. A line that cannot be written again fails to unpack.
func (p *packer) pack(events []*event.Event) []byte {
	var packed bytes.Buffer
	if p.compressor == nil {
		p.compressor, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	p.compressor.Reset(&packed)
	for _, e := range events {
		line, _ := e.Encode()
		_, _ = p.compressor.Write(append(line, '\n'))
	}
	_ = p.compressor.Close()
	return bytes.Clone(packed.Bytes())
}

func unpack(packed []byte) (events []*event.Event, err error) {
	text, err := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	for line := range bytes.Lines(text) {
		e, err := event.Parse(bytes.TrimSpace(line))
		if err != nil {
			return nil, err
		}
		events = append(events, e)
	}
	return events, err
}
