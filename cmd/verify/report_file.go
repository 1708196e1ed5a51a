//go:build !js

package verify

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baize/baize/internal/proof/report"
)

// checkReportPath finds what would keep the report from being written, before a long audit is run.
func (v *Command) checkReportPath() error {
	if v.Report == "" {
		return nil
	}
	there, err := os.Stat(v.Report)
	isPage := slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(v.Report)))
	switch {
	case errors.Is(err, fs.ErrNotExist) && v.Report != "-":
	case v.Report == "-" || err == nil && !there.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; name one, such as report.html", v.Report)
	case err != nil:
		return err
	case v.reads(there):
		return fmt.Errorf("%s is one of the audit's inputs; choose another name", v.Report)
	case there.Size() > 0 && !isPage:
		return fmt.Errorf("%s exists, and a report replaces only an .html file; choose another name", v.Report)
	}
	probe, err := createBeside(v.Report)
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// reads reports whether a file is an input, under any name.
func (v *Command) reads(file fs.FileInfo) bool {
	if input, err := os.Stdin.Stat(); v.File == "-" && err == nil && os.SameFile(input, file) {
		return true
	}
	paths := append([]string{v.File}, v.Against...)
	for _, path := range []*string{v.Key, v.Witnesses} {
		if path != nil {
			paths = append(paths, *path)
		}
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		input, err := os.Stat(path)
		return err == nil && os.SameFile(input, file)
	})
}

func createBeside(path string) (*os.File, error) {
	file, err := os.CreateTemp(filepath.Dir(path), ".baize-report-")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s cannot be written: %w", path, cause.Err)
	}
	return file, err
}

// saveReport writes a report whole or not at all: half of one could lack the check that failed.
func saveReport(path string, r report.Report) error {
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		return err
	}
	file, err := createBeside(path)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone if all went well
	_ = file.Chmod(0o644)                         // a memory stick's file system may have no modes
	_, err = page.WriteTo(file)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
