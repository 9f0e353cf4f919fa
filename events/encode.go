package events

import (
	"strconv"

	"github.com/retell/retell/events/internal/canon"
)

// version is the "v" of every type so far.
const version = 1

const timeLayout = "2006-01-02T15:04:05.000Z"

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
	if w.buf, err = canon.AppendText(append(w.buf, key...), text); w.err == nil {
		w.err = err
	}
}

func (w *bodyWriter) value(key string, value any) {
	var err error
	if w.buf, err = canon.Append(append(w.buf, key...), value); w.err == nil {
		w.err = err
	}
}

// Marshal returns a struct as JSON in the one spelling that bodies have, such as the arguments that
// a [Command] records. Equal values give equal bytes.
func Marshal(value any) ([]byte, error) { return canon.Append(make([]byte, 0, 256), value) }
