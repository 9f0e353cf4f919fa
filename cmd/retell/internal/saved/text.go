// Package saved reads text as people's editors, shells and mail programs save it.
//
// [Text] is for what retell wrote and someone saved again: an export, a checkpoint, a receipt.
// [Lines] is for what someone typed, which may also be in Windows-1252.
package saved

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	byteOrderMark = "\ufeff"
	sample        = 512 // bytes from which the encoding is told
)

// Text returns r as UTF-8 with no byte-order mark, in which every line break is \n. It reads UTF-8, and
// UTF-16 and UTF-32 in either byte order; other bytes pass unchanged. If r starts as something other
// than text, the first Read fails with a [*NotTextError].
func Text(r io.Reader) io.Reader { return &text{source: r} }

type text struct {
	source  io.Reader
	decoded io.Reader // nil until the first Read
	afterCR bool
}

func (t *text) Read(p []byte) (n int, err error) {
	if t.decoded == nil {
		if t.decoded, err = decode(t.source); err != nil {
			return 0, err
		}
	}
	for n == 0 && err == nil && len(p) > 0 {
		n, err = t.decoded.Read(p)
		n = t.plainBreaks(p[:n])
	}
	return n, err
}

// plainBreaks rewrites CRLF and CR as LF in place, and returns the new length.
func (t *text) plainBreaks(p []byte) int {
	if !t.afterCR && bytes.IndexByte(p, '\r') < 0 {
		return len(p)
	}
	kept := p[:0]
	for _, c := range p {
		switch {
		case c == '\r':
			kept = append(kept, '\n')
		case c != '\n' || !t.afterCR:
			kept = append(kept, c)
		}
		t.afterCR = c == '\r'
	}
	return len(kept)
}

func decode(source io.Reader) (io.Reader, error) {
	r := bufio.NewReaderSize(source, sample)
	start, err := r.Peek(sample)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err != nil { // a terminal gives its end only once
		r = bufio.NewReader(bytes.NewReader(start))
	}
	if err := checkKind(start); err != nil {
		return nil, err
	}
	if wide := wideEncoding(start); wide != nil {
		return wide.NewDecoder().Reader(r), nil
	}
	if bytes.IndexByte(start, 0) >= 0 {
		return nil, &NotTextError{Kind: "a binary file", Remedy: checkName}
	}
	if bytes.HasPrefix(start, []byte(byteOrderMark)) {
		_, _ = r.Discard(len(byteOrderMark)) // they were just seen
	}
	return r, nil
}

// wideEncoding tells UTF-16 and UTF-32 by their mark, or else by the zero bytes of their first two
// characters, which in any file of retell's are ASCII. It returns nil for other text.
func wideEncoding(start []byte) encoding.Encoding {
	shape := make([]byte, min(len(start), 4))
	for i := range shape {
		if shape[i] = start[i]; shape[i] >= '\t' && shape[i] <= '~' {
			shape[i] = 'a'
		}
	}
	switch s := string(shape); {
	case s == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case s == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case s == "a\x00a\x00", s == "a\x00", bytes.HasPrefix(shape, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case s == "\x00a\x00a", s == "\x00a", bytes.HasPrefix(shape, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
