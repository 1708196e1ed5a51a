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
	isWorkbook := false
	for _, part := range archive.File {
		p.byName[partKey(part.Name)] = part
		isWorkbook = isWorkbook || strings.HasSuffix(part.Name, "workbook.xml")
	}
	if !isWorkbook {
		return nil, errors.New("this is a zip archive but no xlsx workbook: unpack it, or save it as xlsx or CSV")
	}
	return p, nil
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// element is an XML element that has just ended. Names are without their prefix.
type element struct {
	name, parent string
	attributes   []xml.Attr
	// text is what stands after its last child, and is good until the next element.
	text []byte
}

func (e element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// scan streams a part, and visits each element at its end, so after its children.
func (p *parts) scan(ctx context.Context, name string, visit func(element) error) error {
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
	// The decoder holds a token whole, so each has an allowance.
	allowance := &io.LimitedReader{R: content}
	tokens := xml.NewDecoder(allowance)
	tokens.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		tokens.CharsetReader = nil // each further one would be stacked on this
		return charset.NewReaderLabel(label, input)
	}
	var open []element
	var text []byte
	for ctx.Err() == nil {
		allowance.N = maxRowBytes
		// Token would also keep every namespace that is declared.
		token, err := tokens.RawToken()
		switch {
		case allowance.N == 0 || len(text) > maxRowBytes:
			return errLongText
		case errors.Is(err, io.EOF) && len(open) == 0:
			return nil
		case err != nil:
			return damaged(err.Error())
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) == maxDepth || len(token.Attr) > maxAttributes {
				return tooLarge("%d levels of XML, and %d attributes in a tag", maxDepth, maxAttributes)
			}
			e := element{name: token.Name.Local, attributes: token.Attr}
			if len(open) > 0 {
				e.parent = open[len(open)-1].name
			}
			open, text = append(open, e), text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			last := len(open) - 1
			if last < 0 || open[last].name != token.Name.Local {
				return damaged("a stray end of " + token.Name.Local)
			}
			e := open[last]
			e.text, open, text = text, open[:last], text[:0]
			if err := visit(e); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// damaged quotes its cause, which may repeat text from the file.
func damaged(cause string) error {
	return fmt.Errorf("the workbook is damaged (%s): save or download it again", quote(cause))
}
