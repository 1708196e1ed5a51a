// Package version says which build of Baize this is.
package version

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/baize/baize/events/event"
)

const module = "github.com/baize/baize"

// release is set by scripts/release.
var release string

// archived is replaced with the commit by "git archive", which makes the downloads of the source.
const archived = "$Format:%h$"

// Name is the release or commit of Baize, also inside a program that has games of its own.
func Name() string {
	info, _ := debug.ReadBuildInfo() // every build with modules has it
	return cmp.Or(release, nameIn(info, archived))
}

func nameIn(info *debug.BuildInfo, commit string) string {
	for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if used := cmp.Or(m.Replace, m); m.Path == module && strings.HasPrefix(used.Version, "v") {
			return used.Version
		}
	}
	if !strings.HasPrefix(commit, "$") {
		return commit
	}
	// Baize was taken from a folder, so only the commit of the program around it is known.
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return fmt.Sprintf("unreleased, built in commit %.12s of %s", setting.Value, info.Main.Path)
		}
	}
	return "unreleased"
}

// Line is what --version prints.
func Line() string { return fmt.Sprintf("baize %s (log format %d)", Name(), event.Format) }
