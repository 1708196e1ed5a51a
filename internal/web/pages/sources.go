package pages

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"strings"
	"testing/fstest"

	"github.com/baize/baize/games"
)

// sources are the embedded files, by their paths in the site without the first slash.
type sources struct {
	files fstest.MapFS
	// shared and boards are the modules that go into every bundle.
	shared, boards []string
	// styles are the style sheets to bundle, each by itself.
	styles []string
	// kinds is the catalog, as JSON.
	kinds []byte
}

// add copies a folder into the site, and returns the paths of its files.
func (s *sources) add(folder string, from fs.FS) (paths []string, err error) {
	err = fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(from, name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil // games.BoardNamed lists the first game's picture, though the second may have none
		}
		s.files[folder+"/"+name] = &fstest.MapFile{Data: text}
		paths = append(paths, folder+"/"+name)
		return err
	})
	return paths, err
}

// addOwn is add for a folder of Baize's own, which is bundled. It returns the folder's modules.
func (s *sources) addOwn(folder string, from fs.FS) (modules []string, err error) {
	paths, err := s.add(folder, from)
	for _, name := range paths {
		if path.Ext(name) == ".css" {
			s.styles = append(s.styles, name)
		} else if path.Ext(name) == ".js" && name != watchScript {
			modules = append(modules, name)
		}
	}
	return modules, err
}

// addBoards puts each game's board at /assets/games/KIND/, and lists the files that pages ask for. The board of a game's newest
// version shows the older ones too. An outside game's board is served as it is written, since it may find its files as it runs.
func (s *sources) addBoards(catalog games.Catalog) (string, error) {
	ownGames := reflect.TypeFor[games.About]().PkgPath() + "/"
	var found []string
	for _, kind := range catalog.Current() {
		board, name := kind.Board(), kind.About().Kind
		if board == nil {
			continue
		}
		folder := sharedFolder + "/games/" + name
		if _, err := s.add(folder, board); err != nil {
			return "", fmt.Errorf("the board of %s: %w", name, err)
		}
		// A folder that two games share has these under other names.
		for _, file := range []string{"board.js", "board.css", "picture.svg"} {
			text, err := fs.ReadFile(board, file)
			if err != nil {
				continue
			}
			s.files[folder+"/"+file] = &fstest.MapFile{Data: text}
			found = append(found, name+"/"+file)
			if own := strings.HasPrefix(kind.Types().View.PkgPath(), ownGames); own && file == "board.js" {
				s.boards = append(s.boards, folder+"/"+file)
			} else if own && file == "board.css" {
				s.styles = append(s.styles, folder+"/"+file)
			}
		}
	}
	return strings.Join(found, " "), nil
}
