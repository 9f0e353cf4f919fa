package canon

import (
	"reflect"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

type inner struct {
	Name string `json:"name"`
	On   bool   `json:"on,omitzero"`
}

// sample has every shape that the short cut takes.
type sample struct {
	inner
	N      int               `json:"n"`
	Seq    int64             `json:"seq,omitzero"`
	List   []inner           `json:"list"`
	Words  []string          `json:"words,omitempty"`
	Maybe  *string           `json:"maybe,omitzero"`
	Always *inner            `json:"always"`
	Part   inner             `json:"part,omitzero"`
	Table  map[string]string `json:"table,omitempty"`
	When   *time.Time        `json:"when,omitzero"`
}

var usual = []string{
	`{"name":"Zoë D’Arc 🎲 & <b>","n":0,"list":[],"always":{"name":""}}`,
	`{"name":"a \"b\"\\\n\u001b","on":true,"n":-12,"seq":7,"list":[{"name":"x"},{"name":"y","on":true},{"name":"z"}],"words":["a"],"maybe":"","always":{"name":"{"},"part":{"name":"p"},"table":{"a":"1","b":"2"},"when":"2026-03-07T20:14:09.12Z"}`,
}

func TestTheUsualSpellingTakesTheShortCut(t *testing.T) {
	for _, text := range usual {
		var value sample
		if r := NewReader([]byte(text)); !r.Value(&value) || !r.Done() {
			t.Errorf("%s is left to the library", text)
		}
		if written, ok := shapeOf(reflect.TypeOf(value)).write(nil, reflect.ValueOf(value)); !ok || string(written) != text {
			t.Errorf("%s is written as %s", text, written)
		}
	}
}

// FuzzAgreesWithTheLibrary requires the same verdict, the same value and the same bytes.
func FuzzAgreesWithTheLibrary(f *testing.F) {
	for _, text := range append([]string{
		``, `{}`, `null`, ` {"n":1}`, `{"n":1,"name":"a"}`, `{"n":1,"n":2}`, `{"n":01}`, `{"n":-0}`, `{"n":-}`, `{"n":1.5}`, `{"n":1e2}`,
		`{"n":99999999999999999999}`, `{"n":1,}`, `{"n":1}}`, `{"other":1}`, `{"name":"a`, `{"name":"a\`, `{"name":"\ud800"}`, `{"name":"\x"}`,
		"{\"name\":\"a\nb\"}", "{\"name\":\"\x1f\"}", "{\"name\":\"\xff\"}", `{"list":[,]}`, `{"list":[{},]}`, `{"list":null,"always":null}`, `{"on":tru}`, `{"table":{"a":"1""2"}`, `{"when":{"\"}`,
	}, usual...) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var got, want sample
		err, wantErr := Decode(data, &got), json.Unmarshal(data, &want, json.RejectUnknownMembers(true))
		if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("read %+v (%v), and the library %+v (%v)", got, err, want, wantErr)
		}
		want.Words = append(want.Words, string(data))
		written, err := Append([]byte("before"), want)
		encoded, wantErr := json.Marshal(want, json.Deterministic(true))
		if (err == nil) != (wantErr == nil) || err == nil && string(written) != "before"+string(encoded) {
			t.Fatalf("wrote %s (%v), and the library %s (%v)", written, err, encoded, wantErr)
		}
	})
}

func TestObjectFindsItsEnd(t *testing.T) {
	const object = `{"a":{"b":"}\"{"},"c":[{}]}`
	r := NewReader([]byte(object + `,"next"`))
	if got, ok := r.Object(); !ok || string(got) != object || !r.Skip(`,"next"`) {
		t.Errorf("it found %s", got)
	}
	for cut := range len(object) {
		r := NewReader([]byte(object[:cut]))
		if got, ok := r.Object(); ok {
			t.Errorf("it found %s in %s", got, object[:cut])
		}
	}
}
