//go:build !js

package verify

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/internal/proof/audit"
)

func TestFilesInUTF16GiveTheSameVerdict(t *testing.T) {
	enterAuditorsFolder(t)
	proof := read(t, "proof.jsonl")
	header, _, _ := strings.Cut(proof, "\n")
	var signed audit.ExportEnd
	must(t, json.Unmarshal([]byte(header), &signed))
	write(t, "checkpoint.txt", signed.Checkpoint)
	want, _ := run(t, 0, "proof.jsonl", "--against", "checkpoint.txt")

	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for name, text := range map[string]string{"proof.jsonl": proof, "checkpoint.txt": signed.Checkpoint} {
			wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			must(t, err)
			write(t, name, wide)
		}
		if got, _ := run(t, 0, "proof.jsonl", "--against", "checkpoint.txt"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestAFileBroughtByMistakeIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ text, want string }{
		{"", "it is empty"},
		{"\uFEFF", "it is empty"},
		{"\x1f\x8b\x08", "unpack it"},
		{"PK\x03\x04", "baize restore"},
		{"<html><body><pre>{\"proof\":1", "a web page"},
		{`{"title":"Not Found","status":404}`, "error message"},
		{"{\r\n  \"proof\": 1", "as it was downloaded"},
		{`[{"proof":1}]`, "as it was downloaded"},
		{"hello", "neither an export nor"},
	} {
		write(t, "proof.jsonl", c.text)
		_, told := run(t, 2, "proof.jsonl")
		wantText(t, told, c.want)
	}
}
