package events

import (
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/retell/retell/events/internal/canon"
)

// UnknownTypeError reports an event that only a newer retell can read.
type UnknownTypeError struct {
	Type    string
	Version int
}

func (e *UnknownTypeError) Error() string {
	return fmt.Sprintf("this retell does not know the event type %q, version %d: install a newer retell",
		e.Type, e.Version)
}

// wireEvent is a body as it is read.
type wireEvent struct {
	Seq     Seq          `json:"seq"`
	ID      ID           `json:"id"`
	Move    Seq          `json:"move"`
	End     Seq          `json:"end"`
	Time    time.Time    `json:"time"`
	By      ID           `json:"by"`
	Type    string       `json:"type"`
	V       int          `json:"v"`
	Data    wireData     `json:"data"`
	Prev    Seq          `json:"prev"`
	Tip     Seq          `json:"tip"`
	Command *wireCommand `json:"command"`
	Key     string       `json:"key"`
	Request string       `json:"request"`
	Origin  *Origin      `json:"origin"`
	Cut     *Cut         `json:"cut"`
}

type wireCommand struct {
	Name  string         `json:"name"`
	Rules int            `json:"rules"`
	Args  jsontext.Value `json:"args"`
	IDs   []ID           `json:"ids"`
}

// wireData decodes "data" in the same pass as the rest, as the type that came before it.
type wireData struct {
	of   *wireEvent
	data Data
}

func (d *wireData) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	newValue, ok := makers[d.of.Type]
	if !ok || d.of.V != version {
		return &UnknownTypeError{Type: d.of.Type, Version: d.of.V}
	}
	d.data = newValue()
	return json.UnmarshalDecode(decoder, d.data)
}

var strict = json.RejectUnknownMembers(true)

// Decode reads a body. The event keeps body, so the caller must not change it afterwards.
func Decode(body []byte) (Event, error) {
	e := Event{Body: body}
	if !e.readUsual() {
		var err error
		if e, err = decodeAny(body); err != nil {
			return Event{}, err
		}
	}
	if e.Data == nil || e.Move < 1 || e.Seq < e.Move || e.End < e.Seq {
		return Event{}, errors.New(`not a well-formed event: it needs "data", and "move" ≤ "seq" ≤ "end"`)
	}
	return e, nil
}

// Unmarshal reads JSON, fastest as [Marshal] spells it, into the zero struct that into points to.
// It refuses a key that the struct lacks.
func Unmarshal(data []byte, into any) error { return canon.Decode(data, into) }

// decodeAny reads a body however it is spelled, or says what is wrong with it.
func decodeAny(body []byte) (Event, error) {
	var w wireEvent
	w.Data.of = &w
	if err := json.Unmarshal(body, &w, strict); err != nil {
		if unknown, ok := errors.AsType[*UnknownTypeError](err); ok {
			return Event{}, unknown
		}
		return Event{}, fmt.Errorf("not a well-formed event: %w", err)
	}
	e := Event{
		Seq: w.Seq, ID: w.ID, Move: w.Move, End: w.End, Time: w.Time, By: w.By, Data: w.Data.data, Body: body,
		Header: Header{Prev: w.Prev, Tip: w.Tip, Key: w.Key, Request: w.Request, Origin: w.Origin, Cut: w.Cut},
	}
	if c := w.Command; c != nil {
		e.Command = &Command{Name: c.Name, Rules: c.Rules, Args: c.Args, IDs: c.IDs}
	}
	return e, nil
}
