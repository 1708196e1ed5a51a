package report

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"path/filepath"
	"time"

	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/policy"
)

// File names one of an audit's inputs, so that a reader can tell if they hold the same.
type File struct {
	Name   string
	Bytes  int64
	SHA256 string
}

// Hashing is a file that is hashed as it is read.
type Hashing struct {
	name  string
	from  io.Reader
	hash  hash.Hash
	bytes int64
	ended bool
}

// NewHashing wraps a file so that reading it also hashes it.
func NewHashing(name string, from io.Reader) *Hashing {
	return &Hashing{name: name, from: from, hash: sha256.New()}
}

func (h *Hashing) Read(into []byte) (int, error) {
	n, err := h.from.Read(into)
	h.hash.Write(into[:n])
	h.bytes += int64(n)
	h.ended = errors.Is(err, io.EOF)
	return n, err
}

// Finish reads what is left, since an audit stops at the first line that it cannot read.
func (h *Hashing) Finish(ctx context.Context) (File, error) {
	for buffer := make([]byte, 256<<10); !h.ended; {
		if err := ctx.Err(); err != nil {
			return File{}, err
		}
		if _, err := h.Read(buffer); err != nil && !h.ended {
			return File{}, err
		}
	}
	return File{Name: h.name, Bytes: h.bytes, SHA256: hex.EncodeToString(h.hash.Sum(nil))}, nil
}

// Inputs is an auditor, with a record of the files that it was given.
type Inputs struct {
	audit.Auditor
	policy    *File
	keptFiles []File
}

// ReadPolicy reads a policy of witnesses, which the log must then meet.
func (in *Inputs) ReadPolicy(ctx context.Context, name string, from io.Reader) error {
	file, err := readWhole(ctx, name, from, func(r io.Reader) (err error) {
		in.Policy, err = policy.Read(r)
		return err
	})
	in.policy = &file
	return err
}

// ReadKept reads a checkpoint, a watch file or a saved Game, which the log must then agree with.
func (in *Inputs) ReadKept(ctx context.Context, name string, from io.Reader) error {
	file, err := readWhole(ctx, name, from, func(r io.Reader) (err error) {
		in.Kept, err = audit.AppendKept(ctx, in.Kept, asText(r))
		return err
	})
	in.keptFiles = append(in.keptFiles, file)
	return err
}

func readWhole(ctx context.Context, name string, from io.Reader, read func(io.Reader) error) (File, error) {
	hashing := NewHashing(filepath.Base(name), from)
	if err := read(hashing); err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	return hashing.Finish(ctx)
}

// Report makes the report of a verdict that was reached on a file with these inputs. version is the verifier's.
func (in *Inputs) Report(file File, verdict audit.Verdict, version string, date time.Time) Report {
	r := Report{Verdict: verdict, File: file, GivenKey: in.Key, Policy: in.policy, Kept: in.keptFiles, Version: version, Date: date.UTC()}
	if in.Policy != nil {
		r.Witnesses = in.Policy.Names()
	}
	return r
}
