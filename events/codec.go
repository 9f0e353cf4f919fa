package events

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// version is the "v" of every type so far.
const version = 1

const timeLayout = "2006-01-02T15:04:05.000Z"

// UnknownTypeError reports an event that only a newer retell can read.
type UnknownTypeError struct {
	Type    string
	Version int
}

func (e *UnknownTypeError) Error() string {
	return fmt.Sprintf("this retell does not know the event type %q, version %d: install a newer retell",
		e.Type, e.Version)
}

// Append writes the body of e to the end of buf. The keys' order is part of the format.
func Append(buf []byte, e *Event) ([]byte, error) {
	w := bodyWriter{buf: buf}
	w.number(`{"seq":`, e.Seq)
	w.text(`,"id":`, string(e.ID))
	w.number(`,"move":`, e.Move)
	w.number(`,"end":`, e.End)
	w.raw(`,"time":"`)
	w.buf = e.Time.UTC().AppendFormat(w.buf, timeLayout)
	w.text(`","by":`, string(e.By))
	w.text(`,"type":`, e.Type())
	w.number(`,"v":`, version)
	w.value(`,"data":`, e.Data)
	w.header(&e.Header)
	w.raw("}")
	return w.buf, w.err
}

// bodyWriter appends JSON, and keeps the first error.
type bodyWriter struct {
	buf []byte
	err error
}

func (w *bodyWriter) header(h *Header) {
	if h.Prev != 0 {
		w.number(`,"prev":`, h.Prev)
	}
	if h.Tip != 0 {
		w.number(`,"tip":`, h.Tip)
	}
	if c := h.Command; c != nil {
		w.text(`,"command":{"name":`, c.Name)
		w.number(`,"rules":`, Seq(c.Rules))
		w.raw(`,"args":`)
		w.buf = append(w.buf, c.Args...)
		if len(c.IDs) > 0 {
			w.value(`,"ids":`, c.IDs)
		}
		w.raw("}")
	}
	if h.Key != "" {
		w.text(`,"key":`, h.Key)
		w.text(`,"request":`, h.Request)
	}
	if h.Origin != nil {
		w.value(`,"origin":`, h.Origin)
	}
	if h.Cut != nil {
		w.value(`,"cut":`, h.Cut)
	}
}

func (w *bodyWriter) raw(text string) { w.buf = append(w.buf, text...) }

func (w *bodyWriter) number(key string, n Seq) {
	w.buf = strconv.AppendInt(append(w.buf, key...), int64(n), 10)
}

func (w *bodyWriter) text(key, text string) {
	var err error
	if w.buf, err = jsontext.AppendQuote(append(w.buf, key...), text); w.err == nil {
		w.err = err
	}
}

func (w *bodyWriter) value(key string, value any) {
	encoded, err := json.Marshal(value)
	if w.buf = append(append(w.buf, key...), encoded...); w.err == nil {
		w.err = err
	}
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
	var w wireEvent
	w.Data.of = &w
	if err := json.Unmarshal(body, &w, strict); err != nil {
		if unknown, ok := errors.AsType[*UnknownTypeError](err); ok {
			return Event{}, unknown
		}
		return Event{}, fmt.Errorf("not a well-formed event: %w", err)
	}
	if w.Data.data == nil || w.Move < 1 || w.Seq < w.Move || w.End < w.Seq {
		return Event{}, errors.New(`not a well-formed event: it needs "data", and "move" ≤ "seq" ≤ "end"`)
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
