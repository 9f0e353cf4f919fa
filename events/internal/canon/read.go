package canon

import (
	"encoding/binary"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Reader takes JSON apart from left to right. Each method reports whether it found what it reads;
// after one has not, other than [Reader.Skip], the caller turns to the library.
type Reader struct {
	data    []byte
	rest    string // of one copy of data, which every string that is read shares
	escapes bool
}

// NewReader returns a reader of data, or of nothing if data holds what compact JSON cannot.
func NewReader(data []byte) Reader {
	if hasControl(data) || !utf8.Valid(data) {
		return Reader{}
	}
	text := string(data)
	return Reader{data: data, rest: text, escapes: strings.Contains(text, `\`)}
}

// hasControl looks at eight bytes at a time: only one below 0x20 borrows into a top bit that was clear.
func hasControl(data []byte) bool {
	const ones = 0x0101010101010101
	var found uint64
	for ; len(data) >= 8; data = data[8:] {
		word := binary.LittleEndian.Uint64(data)
		found |= (word - ones*0x20) &^ word
	}
	for _, c := range data {
		found |= uint64((c - 0x20) &^ c)
	}
	return found&(ones*0x80) != 0
}

// Done reports whether all has been read.
func (r *Reader) Done() bool { return r.rest == "" }

// Skip passes over this very text, if it comes next.
func (r *Reader) Skip(literal string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, literal)
	return found
}

func (r *Reader) skipByte(c byte) bool {
	if r.rest == "" || r.rest[0] != c {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

// Int reads a whole number of up to 18 digits.
func (r *Reader) Int() (n int64, ok bool) {
	negative, digits := r.skipByte('-'), 0
	for ; digits < len(r.rest) && r.rest[digits]-'0' <= 9; digits++ {
		n = n*10 + int64(r.rest[digits]-'0')
	}
	ok = digits > 0 && digits <= 18 && (r.rest[0] != '0' || digits == 1)
	if r.rest = r.rest[digits:]; negative {
		n = -n
	}
	return n, ok
}

// Text reads a string.
func (r *Reader) Text() (string, bool) {
	quoted := r.quoted()
	if quoted == "" {
		return "", false
	}
	if !r.escapes || !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1], true
	}
	text, err := jsontext.AppendUnquote(nil, quoted)
	return string(text), err == nil
}

// quoted returns the next string with its quotes, or "".
func (r *Reader) quoted() (quoted string) {
	if r.rest == "" || r.rest[0] != '"' {
		return ""
	}
	end := 1
	if r.escapes {
		for ; end < len(r.rest) && r.rest[end] != '"'; end++ {
			if r.rest[end] == '\\' {
				end++
			}
		}
	} else {
		end += strings.IndexByte(r.rest[1:], '"')
	}
	if end < 1 || end >= len(r.rest) {
		return ""
	}
	quoted, r.rest = r.rest[:end+1], r.rest[end+1:]
	return quoted
}

// Object returns the next object as a part of the data. It finds its end, and checks nothing inside it.
func (r *Reader) Object() ([]byte, bool) {
	start := len(r.data) - len(r.rest)
	if !r.skipByte('{') {
		return nil, false
	}
	for depth := 1; depth > 0; {
		switch {
		case r.rest == "":
			return nil, false
		case r.rest[0] == '"':
			if r.quoted() == "" {
				return nil, false
			}
			continue
		case r.rest[0] == '{':
			depth++
		case r.rest[0] == '}':
			depth--
		}
		r.rest = r.rest[1:]
	}
	end := len(r.data) - len(r.rest)
	return r.data[start:end:end], true
}

// Value reads into the zero value that into points to.
func (r *Reader) Value(into any) bool {
	v := reflect.ValueOf(into)
	s := shapeOf(v.Type())
	return s != nil && r.value(s.elem, v.Elem())
}

func (r *Reader) value(s *shape, v reflect.Value) bool {
	switch s.kind {
	case reflect.String:
		text, ok := r.Text()
		v.SetString(text)
		return ok
	case foreign:
		spelled, isObject := r.Object()
		if !isObject {
			spelled = []byte(r.quoted())
		}
		return decodeAny(spelled, v.Addr().Interface()) == nil
	case reflect.Bool:
		v.SetBool(r.Skip("true"))
		return v.Bool() || r.Skip("false")
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return r.value(s.elem, v.Elem())
	case reflect.Slice:
		return r.skipByte('[') && r.items(s.elem, v)
	case reflect.Struct:
		return r.skipByte('{') && r.fields(s.fields, v)
	default:
		n, ok := r.Int()
		v.SetInt(n)
		return ok && v.Int() == n
	}
}

func (r *Reader) items(s *shape, v reflect.Value) bool {
	if r.skipByte(']') {
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		return true
	}
	for n := 0; n == 0 || r.skipByte(','); n++ {
		if n == v.Cap() {
			v.Grow(2) // most lists are a die or two
		}
		if v.SetLen(n + 1); !r.value(s, v.Index(n)) {
			return false
		}
	}
	return r.skipByte(']')
}

func (r *Reader) fields(fields []field, v reflect.Value) bool {
	if r.skipByte('}') {
		return true
	}
	for i := range fields {
		f := &fields[i]
		if !r.Skip(f.key) {
			continue
		}
		if !r.value(f.shape, f.in(v)) {
			return false
		}
		if !r.skipByte(',') {
			return r.skipByte('}')
		}
	}
	return false
}
