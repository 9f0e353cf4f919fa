package events

import (
	"time"

	"github.com/retell/retell/events/internal/canon"
)

// bodyReader mirrors [bodyWriter]. Each method reads a key and its value, if that key comes next.
type bodyReader struct {
	canon.Reader
	failed bool
}

// readUsual fills e from a body that is spelled as [Append] writes it, and else reports false.
func (e *Event) readUsual() bool {
	r := bodyReader{Reader: canon.NewReader(e.Body)}
	e.Seq, e.ID = r.number(`{"seq":`), ID(r.text(`,"id":`))
	e.Move, e.End = r.number(`,"move":`), r.number(`,"end":`)
	stamp := r.text(`,"time":`)
	e.By = ID(r.text(`,"by":`))
	newValue := makers[r.text(`,"type":`)]
	var err error
	e.Time, err = time.Parse(time.RFC3339, stamp)
	usualTime := err == nil && len(stamp) == len(timeLayout) && stamp[len("2006-01-02T15:04:05")] == '.'
	if !usualTime || e.Seq == 0 || newValue == nil || r.number(`,"v":`) != version {
		return false
	}
	if e.Data = newValue(); !r.Skip(`,"data":`) || !r.Value(e.Data) {
		return false
	}
	if e.Seq == e.Move {
		r.header(&e.Header)
	}
	return !r.failed && r.Skip("}") && r.Done()
}

func (r *bodyReader) header(h *Header) {
	h.Prev, h.Tip = r.number(`,"prev":`), r.number(`,"tip":`)
	r.need(r.Skip(`,"command":{"name":`))
	h.Command = &Command{Name: r.text(""), Rules: int(r.number(`,"rules":`))}
	r.need(r.Skip(`,"args":`))
	var whole bool
	h.Command.Args, whole = r.Object()
	r.need(whole && (!r.Skip(`,"ids":`) || r.Value(&h.Command.IDs)) && r.Skip("}"))
	h.Key, h.Request = r.text(`,"key":`), r.text(`,"request":`)
	if r.Skip(`,"origin":`) {
		h.Origin = &Origin{}
		r.need(r.Value(h.Origin))
	}
	if r.Skip(`,"cut":`) {
		h.Cut = &Cut{}
		r.need(r.Value(h.Cut))
	}
}

func (r *bodyReader) need(found bool) { r.failed = r.failed || !found }

func (r *bodyReader) number(key string) Seq {
	if !r.Skip(key) {
		return 0
	}
	n, ok := r.Int()
	r.need(ok)
	return Seq(n)
}

func (r *bodyReader) text(key string) string {
	if !r.Skip(key) {
		return ""
	}
	text, ok := r.Text()
	r.need(ok)
	return text
}
