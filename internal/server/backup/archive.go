package backup

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
)

const (
	// maxDirectory is for the list of parts, of which a backup has about ten.
	maxDirectory = 1 << 20
	// maxNameLine holds the longest record of the accounts, which is the logo, or a part of a list with every character escaped.
	maxNameLine = 768 << 10
	// A house may be of any size, so what a backup unpacks to is held to the size of its file: its ids,
	// times and hashes keep a real one from packing anywhere near this well. A small one is let through.
	maxExpansion = 100
	freeBytes    = 16 << 20
)

// openArchive refuses a zip file that would cost far more than its size. It goes by the sizes that the
// parts declare, since archive/zip gives no more than those.
func openArchive(file *os.File) (*zip.Reader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	content := &meteredFile{file: file, left: maxDirectory}
	archive, err := zip.NewReader(content, info.Size())
	if err != nil {
		return nil, err
	}
	content.left = math.MaxInt64
	left := uint64(max(maxExpansion*info.Size(), freeBytes))
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return nil, fmt.Errorf("%.60q unpacks to %d bytes, and the limit for all entries is %d times the size of the file", part.Name, part.UncompressedSize64, maxExpansion)
		}
		left -= part.UncompressedSize64
	}
	return archive, nil
}

// meteredFile stops archive/zip, which loads every part that a directory lists.
type meteredFile struct {
	file io.ReaderAt
	left int64
}

func (m *meteredFile) ReadAt(p []byte, offset int64) (int, error) {
	m.left -= int64(len(p))
	if m.left < 0 {
		return 0, errors.New("its list of entries is over the limit of 1 MB")
	}
	return m.file.ReadAt(p, offset)
}

// linesOf streams the lines of a part that are not blank. Each is good until the next.
func linesOf(archive *zip.Reader, name string, longest int) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		part, err := archive.Open(name)
		if err != nil {
			yield(nil, err)
			return
		}
		defer func() { _ = part.Close() }() // it was only read
		scanner := bufio.NewScanner(part)
		scanner.Buffer(nil, longest+len("\r\n"))
		for scanner.Scan() {
			if line := scanner.Bytes(); len(line) > 0 && !yield(line, nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(nil, fmt.Errorf("%s has a line over the limit of %d KB", name, longest>>10))
		} else if err != nil {
			yield(nil, err)
		}
	}
}
