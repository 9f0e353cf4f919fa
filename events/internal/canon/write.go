package canon

import (
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// write reports false for text that is not UTF-8, which the library then refuses in its own words.
func (s *shape) write(buf []byte, v reflect.Value) (_ []byte, ok bool) {
	switch s.kind {
	case reflect.String:
		buf, err := AppendText(buf, v.String())
		return buf, err == nil
	case foreign:
		buf, err := appendAny(buf, v.Interface())
		return buf, err == nil
	case reflect.Bool:
		return strconv.AppendBool(buf, v.Bool()), true
	case reflect.Pointer:
		if v.IsNil() {
			return append(buf, "null"...), true
		}
		return s.elem.write(buf, v.Elem())
	case reflect.Slice:
		buf, ok = append(buf, '['), true
		for i := 0; i < v.Len() && ok; i++ {
			if i > 0 {
				buf = append(buf, ',')
			}
			buf, ok = s.elem.write(buf, v.Index(i))
		}
		return append(buf, ']'), ok
	case reflect.Struct:
		return s.writeFields(buf, v)
	default:
		return strconv.AppendInt(buf, v.Int(), 10), true
	}
}

func (s *shape) writeFields(buf []byte, v reflect.Value) (_ []byte, ok bool) {
	buf = append(buf, '{')
	start := len(buf)
	for i := range s.fields {
		f := &s.fields[i]
		value := f.in(v)
		if f.omitZero && f.isZero(value) || f.omitEmpty && value.Len() == 0 {
			continue
		}
		if len(buf) > start {
			buf = append(buf, ',')
		}
		if buf, ok = f.write(append(buf, f.key...), value); !ok {
			return buf, false
		}
	}
	return append(buf, '}'), true
}

// AppendText writes a string. Most are ids and words that need no escape.
func AppendText(buf []byte, text string) ([]byte, error) {
	for i := range len(text) {
		if !isPlain[text[i]] {
			return jsontext.AppendQuote(buf, text)
		}
	}
	return append(append(append(buf, '"'), text...), '"'), nil
}

var isPlain = func() (plain [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()
