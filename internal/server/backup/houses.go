package backup

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

// EarlierHouse is a house whose backups stopped before this one began. This one may have been started, by mistake,
// where that one had been lost.
type EarlierHouse struct {
	Newest  Backup `json:"newest"`
	Command string `json:"command" doc:"What to run, with the server stopped, to get that house back."`
}

// Earlier lists the earlier houses in the folder of backups, until an admin has chosen to go on with this one.
func (k *Keeper) Earlier() (houses []EarlierHouse) {
	for _, file := range newestOfEach(k.Dir) {
		if file.house != k.House && file.at.Before(k.Began) {
			houses = append(houses, EarlierHouse{Newest: file.describe(), Command: shellLine(k.RestoreCommand(file.path))})
		}
	}
	if len(houses) > 0 && k.IsChosen() {
		return nil
	}
	return houses
}

// newestOfEach gives each house's newest backup in a folder, the newest first.
func newestOfEach(dir string) (newest []keptFile) {
	for _, files := range filesOf(dir) {
		newest = append(newest, files[0])
	}
	slices.SortFunc(newest, func(a, b keptFile) int { return cmp.Or(b.at.Compare(a.at), cmp.Compare(a.house, b.house)) })
	return newest
}

// Choose gives a path as it is, or for a folder its newest backup.
func Choose(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return path, err
	}
	newest := newestOfEach(path)
	switch len(newest) {
	case 0:
		return "", fmt.Errorf("%s is a folder without any of a server's own backups; name a file", path)
	case 1:
		return newest[0].path, nil
	}
	var list strings.Builder
	for _, file := range newest {
		fmt.Fprintf(&list, "\n\n%s:\n  %s", file.describe().InWords(), shellLine([]string{file.path}))
	}
	return "", fmt.Errorf("%s has backups of %d houses; give one of these files in its place.%s", path, len(newest), &list)
}

// InWords says whose backup it is, so that a person can tell one house's from another's.
func (s Summary) InWords() string {
	name := "A house without a name"
	if s.House != "" {
		name = "“" + s.House + "”"
	}
	return fmt.Sprintf("%s, backed up on %s at event %d", name, s.At.Time().UTC().Format(time.RFC822), s.Events)
}

var plainWord = regexp.MustCompile(`^[\w./:-]+$`)

// shellLine joins words into a line that can be pasted into a shell.
func shellLine(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
