package gametest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Reference gives the path of a file of outside results. Those are other people's data and are not
// part of the project, so the test is skipped where their folder is absent. They are looked for in the
// folder that BAIZE_REFERENCE_DATA names, and otherwise beside the checkout.
func Reference(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("BAIZE_REFERENCE_DATA")
	if dir == "" {
		_, source, _, _ := runtime.Caller(0)
		dir = filepath.Join(filepath.Dir(source), "..", "..", "..", "shared", "data")
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("the reference data %s is not here; set BAIZE_REFERENCE_DATA to its folder", name)
	}
	_, err := os.Stat(path)
	check(t, err)
	return path
}

// ReadReference reads a file that Reference finds.
func ReadReference(t testing.TB, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(Reference(t, name))
	check(t, err)
	return text
}
