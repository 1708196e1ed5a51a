package reader

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	maxParts      = 10_000
	maxDepth      = 100
	maxAttributes = 256
)

var errLongText = tooLarge("1 MB for a row, a text or a tag of a workbook")

// parts is the archive of a workbook. Only the parts that are asked for are ever unpacked.
type parts struct {
	byName map[string]*zip.File
	// unpacked counts a part each time that it is read, since many sheets can name the same one.
	unpacked uint64
}

func openParts(data []byte) (*parts, error) {
	// archive/zip loads every entry of the directory, however many the archive says that it has.
	if bytes.Count(data, []byte("PK\x01\x02")) > maxParts {
		return nil, tooLarge("10,000 parts in a workbook")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err.Error())
	}
	p := &parts{byName: map[string]*zip.File{}}
	for _, part := range archive.File {
		p.byName[partKey(part.Name)] = part
	}
	return p, nil
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// decodeEach streams a part, and decodes the elements with a tag one at a time.
func decodeEach[T link | sheetList | richText | sheetRow](ctx context.Context, p *parts, name, tag string, visit func(T) error) error {
	part := p.byName[partKey(name)]
	if part == nil {
		return damaged("it lacks " + name)
	}
	// archive/zip gives no more than the size that a part declares.
	if p.unpacked += min(part.UncompressedSize64, MaxBytes+1); p.unpacked > MaxBytes {
		return tooLarge("50 MB when unpacked")
	}
	content, err := part.Open()
	if err != nil {
		return damaged(err.Error())
	}
	defer content.Close()
	// An element is held whole, so each has an allowance.
	allowance := &io.LimitedReader{R: content}
	decoder := xml.NewDecoder(allowance)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		decoder.CharsetReader = nil // each further one would be stacked on this
		return charset.NewReaderLabel(label, input)
	}
	for depth := 0; ctx.Err() == nil; {
		allowance.N = maxRowBytes
		var element T
		token, err := decoder.Token()
		start, opens := token.(xml.StartElement)
		_, closes := token.(xml.EndElement)
		wanted := opens && start.Name.Local == tag
		if wanted {
			err = decoder.DecodeElement(&element, &start)
		}
		switch {
		case allowance.N == 0:
			return errLongText
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged(err.Error())
		case depth == maxDepth || len(start.Attr) > maxAttributes:
			// The decoder keeps every open tag, with the namespaces that it declares.
			return tooLarge("%d levels of XML, and %d attributes in a tag", maxDepth, maxAttributes)
		case wanted:
			if err := visit(element); err != nil {
				return err
			}
		case opens:
			depth++
		case closes:
			depth--
		}
	}
	return ctx.Err()
}

// damaged quotes its cause, which may repeat text from the file.
func damaged(cause string) error {
	return fmt.Errorf("the workbook is damaged (%s): save or download it again", quote(cause))
}
