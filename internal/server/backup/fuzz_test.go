package backup_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server/backup"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// One entry of a backup is replaced, or else the whole file. If it still verifies, it restores the log that was signed.
func FuzzBackup(f *testing.F) {
	whole, err := os.ReadFile("../../../cmd/baize/testdata/accounts/backup.zip")
	must(f, err)
	archive, err := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
	must(f, err)
	entries := make([][]byte, len(archive.File))
	var signed []byte
	for i, entry := range archive.File {
		entries[i], err = fs.ReadFile(archive, entry.Name)
		must(f, err)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(entries[i])
		must(f, err)
		f.Add(byte(i), entries[i])
		f.Add(byte(i), bytes.ReplaceAll(entries[i], []byte("\n"), []byte("\r\n")))
		f.Add(byte(i), wide)
		if entry.Name == "log.jsonl" {
			signed = entries[i][:bytes.LastIndex(entries[i], []byte("\n{"))+1]
		}
	}
	f.Add(byte(len(entries)), whole)
	path, auditor := filepath.Join(f.TempDir(), "backup.zip"), audit.Auditor{Catalog: catalog.All()}
	f.Fuzz(func(t *testing.T, which byte, content []byte) {
		if replaced := int(which) % (len(entries) + 1); replaced < len(entries) {
			var packed bytes.Buffer
			packer := zip.NewWriter(&packed)
			for i, text := range entries {
				if i == replaced {
					text = content
				}
				entry, err := packer.CreateHeader(&zip.FileHeader{Name: archive.File[i].Name})
				must(t, err)
				_, err = entry.Write(text)
				must(t, err)
			}
			must(t, packer.Close())
			content = packed.Bytes()
		}
		must(t, os.WriteFile(path, content, 0o600))
		file, err := backup.Open(t.Context(), path)
		var verdict audit.Verdict
		if err == nil {
			defer file.Close()
			verdict, err = file.Verify(t.Context(), auditor)
		}
		if err != nil || !verdict.OK {
			if bytes.Equal(content, whole) {
				t.Fatalf("the backup as it was made gives %+v, %v", verdict, err)
			}
			return
		}
		var restored []byte
		for line, err := range file.Saved().Lines {
			must(t, err)
			restored = append(append(restored, line...), '\n')
		}
		if !bytes.Equal(restored, signed) {
			t.Fatalf("the backup verifies, and restores %q", restored)
		}
		for entry, err := range file.Saved().Accounts {
			if err != nil || entry.Key == "" {
				t.Fatalf("the backup verifies, and has the account %+v, %v", entry, err)
			}
		}
	})
}
