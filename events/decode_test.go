package events

import (
	"errors"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/quick"
	"time"

	"github.com/go-json-experiment/json"
)

// pinned is the format. If this test has to change, old campaigns no longer verify.
const pinned = `{"seq":41,"id":"01JNRZ5V000000000000000001","move":41,"end":42,"time":"2026-03-07T20:14:09.120Z","by":"host",` +
	`"type":"hope.spent","v":1,"data":{"who":{"id":"01JNRZ5V000000000000000002","name":"Zoë & <D’Arc>"},"from":1,"to":0},` +
	`"prev":39,"command":{"name":"hope.spend","rules":1,"args":{"who":"01JNRZ5V000000000000000002"},"ids":["A"]},` +
	`"key":"k","request":"r","cut":{"seed":"s","nonce":"n","next":"x"}}`

func pinnedEvent() Event {
	return Event{
		Seq: 41, ID: "01JNRZ5V000000000000000001", Move: 41, End: 42, Time: time.Date(2026, 3, 7, 20, 14, 9, 120e6, time.UTC), By: Host,
		Data: &HopeSpent{Subject: Subject{Ref{"01JNRZ5V000000000000000002", "Zoë & <D’Arc>"}}, From: 1}, Body: []byte(pinned),
		Header: Header{
			Prev: 39, Command: &Command{"hope.spend", 1, []byte(`{"who":"01JNRZ5V000000000000000002"}`), []ID{"A"}},
			Key: "k", Request: "r", Cut: &Cut{"s", "n", "x"},
		},
	}
}

func TestTheBytesOfABody(t *testing.T) {
	want := pinnedEvent()
	if body, err := Append(nil, &want); err != nil || string(body) != pinned {
		t.Errorf("it is written as\n%s (%v)", body, err)
	}
	if got, err := Decode([]byte(pinned)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("it is read as %+v (%v)", got, err)
	}
}

// randomData fills every exported field of a type.
func randomData(t *testing.T, name string, random *rand.Rand) Data {
	data := makers[name]()
	for _, field := range reflect.ValueOf(data).Elem().Fields() {
		if !field.CanSet() || random.Intn(4) == 0 {
			continue
		}
		value, ok := quick.Value(field.Type(), random)
		if !ok {
			t.Fatalf("cannot make a %v", field.Type())
		}
		field.Set(value)
	}
	return data
}

func TestEveryTypeIsWrittenAndReadAsTheLibraryWould(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for _, name := range Types() {
		for range 10 {
			e := pinnedEvent()
			e.Data = randomData(t, name, random)
			body, err := Append(nil, &e)
			data, wantErr := json.Marshal(e.Data)
			if err != nil || wantErr != nil || !strings.Contains(string(body), `"data":`+string(data)+`,"prev"`) {
				t.Fatalf("%s is written as\n%s (%v)\nand by the library as\n%s (%v)", name, body, err, data, wantErr)
			}
			agreeOn(t, body)
		}
		empty := pinnedEvent()
		empty.Data = makers[name]()
		if body, _ := Append(nil, &empty); !(&Event{Body: body}).readUsual() {
			t.Errorf("%s is never read the quick way", name)
		}
	}
}

// agreeOn requires that a body which is read the quick way is read as the library reads it.
// The arguments of a command are the exception: they are checked when they are decoded.
func agreeOn(t *testing.T, body []byte) {
	t.Helper()
	quickly := Event{Body: body}
	if !quickly.readUsual() {
		return
	}
	want, err := decodeAny(body)
	if err != nil && quickly.Command != nil && json.Unmarshal(quickly.Command.Args, &struct{}{}) != nil {
		return
	}
	if err != nil || !reflect.DeepEqual(quickly, want) {
		t.Errorf("%s is read as\n%+v\nand by the library as\n%+v (%v)", body, quickly, want, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, change := range [][2]string{{"", ""}, {`,"end":42`, ""}, {".120Z", ",120Z"}, {"T20", "T2"}, {`"rules":1,`, ""}, {`{"seq":41`, ""}} {
		f.Add([]byte(strings.Replace(pinned, change[0], change[1], 1)))
	}
	f.Fuzz(agreeOn)
}

func TestWhatOnlyANewerRetellCanReadIsNamed(t *testing.T) {
	for _, change := range [][2]string{{"hope.spent", "hope.sold"}, {`"v":1`, `"v":2`}} {
		_, err := Decode([]byte(strings.Replace(pinned, change[0], change[1], 1)))
		if _, unknown := errors.AsType[*UnknownTypeError](err); !unknown {
			t.Errorf("with %s, the error is %v", change[1], err)
		}
	}
}
