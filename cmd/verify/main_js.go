package verify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/report"
	"github.com/baize/baize/internal/version"
)

// Main does the one audit that verify.html's worker has set out in its global "job", whose type is
// in cmd/verify-page/assets/worker.js.
func Main(catalog games.Catalog) {
	// The collector shares the one thread, so it runs seldom until the 4 GB of WebAssembly are near.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30)
	job := js.Global().Get("job")
	if err := runJob(context.Background(), catalog, job); err != nil {
		job.Call("refuse", err.Error())
	}
}

func runJob(ctx context.Context, catalog games.Catalog, job js.Value) error {
	if err := catalog.Check(); err != nil {
		return err
	}
	inputs, err := readInputs(ctx, catalog, job)
	if err != nil {
		return err
	}
	log := open(job.Get("log"))
	hashing := report.NewHashing(log.name, log)
	verdict, err := inputs.Verify(ctx, hashing)
	if err != nil {
		return fmt.Errorf("%s cannot be verified: %w", log.name, err)
	}
	audited, err := hashing.Finish(ctx)
	if err != nil {
		return fmt.Errorf("%s cannot be verified: %w", log.name, err)
	}
	var page, data strings.Builder
	if err := inputs.Report(audited, verdict, version.Line()+", in a browser", time.Now()).WriteHTML(&page); err != nil {
		return err
	}
	if err := json.NewEncoder(&data).Encode(verdict); err != nil {
		return err
	}
	job.Call("finish", page.String(), data.String())
	return nil
}

func readInputs(ctx context.Context, catalog games.Catalog, job js.Value) (*report.Inputs, error) {
	inputs := &report.Inputs{Auditor: audit.Auditor{Catalog: catalog}}
	if given := job.Get("key"); given.Truthy() {
		file := open(given)
		text, err := keys.Read(file.name, io.NopCloser(file))
		if err != nil {
			return nil, err
		}
		var ok bool
		inputs.Key, ok = keys.ParsePublic(string(text))
		if !ok {
			return nil, fmt.Errorf("%s is not a public key; the house's /api/v1/log/key shows the form", file.name)
		}
	}
	if given := job.Get("policy"); given.Truthy() {
		file := open(given)
		if err := inputs.ReadPolicy(ctx, file.name, file); err != nil {
			return nil, err
		}
	}
	for i := range job.Get("kept").Length() {
		file := open(job.Get("kept").Index(i))
		if err := inputs.ReadKept(ctx, file.name, file); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// chosenFile is a file that the browser reads a slice at a time.
type chosenFile struct {
	name   string
	source js.Value
}

func open(source js.Value) chosenFile { return chosenFile{source.Get("name").String(), source} }

func (f chosenFile) Read(into []byte) (int, error) {
	if len(into) == 0 {
		return 0, nil
	}
	slice := f.source.Call("read", len(into))
	switch {
	case slice.IsNull():
		return 0, errors.New("the browser could not read it; if it has changed or moved, choose it again")
	case slice.Length() == 0:
		return 0, io.EOF
	}
	return js.CopyBytesToGo(into, slice), nil
}
