package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestSystemdAcceptsTheUnitAndFindsItHardened(t *testing.T) {
	t.Parallel()
	analyze, unit := needProgram(t, "systemd-analyze"), filepath.Join(t.TempDir(), "baize.service")
	text, err := os.ReadFile("../../deploy/baize.service")
	must(t, err)
	// The check wants the program to be installed.
	must(t, os.WriteFile(unit, []byte(strings.Replace(string(text), "ExecStart=baize", "ExecStart=true", 1)), 0o644))
	if said, err := exec.Command(analyze, "verify", unit).CombinedOutput(); err != nil || strings.Contains(string(said), "baize.service") {
		t.Errorf("%s%v", said, err)
	}
	if said, err := exec.Command(analyze, "security", "--offline=true", "--threshold=20", unit).CombinedOutput(); err != nil {
		t.Errorf("%s%v", said, err)
	}
}
