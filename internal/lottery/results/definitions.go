package results

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/samber/lo"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxDefinitionBytes is far more than a lottery's file needs.
const maxDefinitionBytes = 256 << 10

//go:embed lotteries/*.json
var builtInFiles embed.FS

// Lotteries are the real lotteries that a command or a server knows.
type Lotteries []Lottery

// BuiltIn gives the lotteries that come with Baize, by name.
var BuiltIn = sync.OnceValue(func() (all Lotteries) {
	entries, _ := builtInFiles.ReadDir("lotteries") // it is embedded
	for _, entry := range entries {
		text, _ := builtInFiles.ReadFile("lotteries/" + entry.Name())
		lottery, err := Define(text)
		if err != nil {
			panic(fmt.Errorf("%s: %w", entry.Name(), err))
		}
		all = append(all, lottery)
	}
	return slices.Clip(all)
})

// Load returns the built-in lotteries and those that some lottery files define.
func Load(paths []string) (Lotteries, error) {
	all := BuiltIn()
	for _, path := range paths {
		lottery, err := defineFrom(path)
		if _, taken := all.Named(lottery.Name); err == nil && taken {
			err = fmt.Errorf("name: there is already a lottery called %q; choose another name", lottery.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("the lottery file %s: %w", path, err)
		}
		all = append(all, lottery)
	}
	return all, nil
}

func defineFrom(path string) (Lottery, error) {
	file, err := os.Open(path)
	if err != nil {
		return Lottery{}, errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxDefinitionBytes+1))
	if err != nil {
		return Lottery{}, err
	}
	if len(text) > maxDefinitionBytes {
		return Lottery{}, errors.New("it is over 256 KB, and a lottery's file is only its eras and calendar")
	}
	return Define(text)
}

// Define reads a lottery's file. A mistake is reported with its field, as in "eras[1].white.drawn".
func Define(text []byte) (Lottery, error) {
	var lottery Lottery
	if err := json.Unmarshal(text, &lottery, json.RejectUnknownMembers(true)); err != nil {
		return Lottery{}, explainJSON(text, err)
	}
	for i := range lottery.Eras {
		if era := &lottery.Eras[i]; era.Special.SameDrum && era.Special.Balls == 0 {
			era.Special.Balls, era.Special.FromZero = era.White.Balls, era.White.FromZero
		}
	}
	return lottery, lottery.mistakes()
}

func explainJSON(text []byte, err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + strings.Count(string(text[:min(int(syntax.ByteOffset), len(text))]), "\n")
		return fmt.Errorf("line %d, in %s: this is not JSON in UTF-8: %w", line, fieldAt(syntax.JSONPointer), syntax.Err)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok:
		return err
	case wrong.JSONPointer == "/items":
		return errors.New("items: this is a list of lotteries, and a lottery's file has just one of its items")
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("%s: a lottery's file has no such field", fieldAt(wrong.JSONPointer))
	}
	wanted := map[string]string{
		"int": "a whole number", "string": "text in quotes", "bool": "true or false", "slice": "a list, in [ ]", "struct": "an object, in { }",
	}
	return fmt.Errorf("%s: must be %s", fieldAt(wrong.JSONPointer), wanted[wrong.GoType.Kind().String()])
}

func fieldAt(pointer jsontext.Pointer) string {
	var field strings.Builder
	for token := range pointer.Tokens() {
		if strings.Trim(token, "0123456789") == "" {
			fmt.Fprintf(&field, "[%s]", token)
		} else {
			fmt.Fprintf(&field, ".%.40s", token)
		}
	}
	if field.Len() == 0 {
		return "the whole file"
	}
	return strings.TrimPrefix(field.String(), ".")
}

// Named finds a lottery.
func (all Lotteries) Named(name string) (Lottery, bool) {
	return lo.Find(all, func(l Lottery) bool { return l.Name == name })
}

// Names lists the lotteries for a message.
func (all Lotteries) Names() string {
	return strings.Join(lo.Map(all, func(l Lottery, _ int) string { return l.Name }), ", ")
}
