package version

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionIsBaizesOwnHoweverItWasBuilt(t *testing.T) {
	const unarchived = "$" + "Format"
	dice := debug.Module{Path: "example.com/dice", Version: "v9.0.0"}
	fromFolder := []*debug.Module{{Path: module, Version: "v0.0.0", Replace: &debug.Module{Path: "../..", Version: "(devel)"}}}
	for _, c := range []struct {
		info         debug.BuildInfo
		commit, want string
	}{
		{debug.BuildInfo{Main: debug.Module{Path: module, Version: "v1.2.0"}}, unarchived, "v1.2.0"},
		{debug.BuildInfo{Main: debug.Module{Path: module, Version: "(devel)"}}, "3471458", "3471458"},
		{debug.BuildInfo{Main: debug.Module{Path: module, Version: "(devel)"}}, unarchived, "unreleased"},
		{debug.BuildInfo{Main: dice, Deps: []*debug.Module{{Path: module, Version: "v1.2.0"}}}, unarchived, "v1.2.0"},
		{debug.BuildInfo{Main: dice, Deps: fromFolder}, "v1.2.0", "v1.2.0"},
		{
			debug.BuildInfo{Main: dice, Deps: fromFolder, Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "3471458"}}},
			unarchived, "unreleased, built in commit 3471458 of example.com/dice",
		},
	} {
		if got := nameIn(&c.info, c.commit); got != c.want {
			t.Errorf("%v is named %q, and not %q", &c.info, got, c.want)
		}
	}
}
