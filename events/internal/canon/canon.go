// Package canon is a short cut through the JSON library, for the one spelling that retell writes:
// keys in the order of their struct, and no white space.
//
// The library alone defines what is valid and how it is written. This package gives the same results
// several times as fast, and hands over to the library whatever it does not expect. Its tests hold
// the two together. Without it, reading JSON is four fifths of the work of a fold.
package canon

import (
	"reflect"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
)

// Append writes a value as JSON to the end of buf.
func Append(buf []byte, value any) ([]byte, error) {
	v := reflect.ValueOf(value)
	if s := shapeOf(v.Type()); s != nil {
		if written, ok := s.write(buf, v); ok {
			return written, nil
		}
	}
	return appendAny(buf, value)
}

func appendAny(buf []byte, value any) ([]byte, error) {
	encoded, err := json.Marshal(value, json.Deterministic(true))
	return append(buf, encoded...), err
}

// Decode reads JSON into the zero value that into points to, and refuses a key that it lacks.
func Decode(data []byte, into any) error {
	if r := NewReader(data); r.Value(into) && r.Done() {
		return nil
	}
	reflect.ValueOf(into).Elem().SetZero()
	return decodeAny(data, into)
}

func decodeAny(data []byte, into any) error {
	return json.Unmarshal(data, into, json.RejectUnknownMembers(true))
}

// foreign is the kind of a value, such as a map or a time, for which the library is asked alone.
const foreign = reflect.Interface

// shape is what is needed of a type to read and write it.
type shape struct {
	kind   reflect.Kind
	elem   *shape  // of a slice or a pointer
	fields []field // of a struct, with those of the structs that it embeds
}

type field struct {
	*shape
	key                 string // with its quotes and its colon
	index               []int
	omitZero, omitEmpty bool
	isZero              func(reflect.Value) bool
}

func (f *field) in(v reflect.Value) reflect.Value {
	for _, i := range f.index {
		v = v.Field(i)
	}
	return v
}

var shapes sync.Map // by reflect.Type

// shapeOf returns nil for a type that is left to the library.
func shapeOf(t reflect.Type) *shape {
	known, ok := shapes.Load(t)
	if !ok {
		known, _ = shapes.LoadOrStore(t, newShape(t))
	}
	s, _ := known.(*shape)
	return s
}

func newShape(t reflect.Type) *shape {
	if t.Kind() == reflect.Map || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
		return &shape{kind: foreign}
	}
	s := &shape{kind: t.Kind()}
	switch s.kind {
	case reflect.String, reflect.Bool, reflect.Int, reflect.Int64:
		return s
	case reflect.Slice, reflect.Pointer:
		if s.elem = shapeOf(t.Elem()); s.elem != nil {
			return s
		}
	case reflect.Struct:
		if s.addFields(t) {
			return s
		}
	}
	return nil
}

func (s *shape) addFields(t reflect.Type) bool {
	for _, f := range reflect.VisibleFields(t) {
		name, option, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Anonymous && name == "" && f.Type.Kind() == reflect.Struct {
			continue // its own fields follow
		}
		next := field{key: `"` + name + `":`, index: f.Index, omitZero: option == "omitzero", isZero: zeroTest(f.Type)}
		next.omitEmpty = option == "omitempty" && (f.Type.Kind() == reflect.Slice || f.Type.Kind() == reflect.Map)
		if name == "" || name == "-" || f.Anonymous || option != "" && !next.omitZero && !next.omitEmpty {
			return false
		}
		if next.shape = shapeOf(f.Type); next.shape == nil {
			return false
		}
		s.fields = append(s.fields, next)
	}
	return true
}

// zeroTest asks a type that has its own idea of zero, as a time has.
func zeroTest(t reflect.Type) func(reflect.Value) bool {
	type zeroer interface{ IsZero() bool }
	if !t.Implements(reflect.TypeFor[zeroer]()) {
		return reflect.Value.IsZero
	}
	return func(v reflect.Value) bool {
		own, _ := reflect.TypeAssert[zeroer](v) // its type has been checked
		return v.IsZero() || own.IsZero()
	}
}
