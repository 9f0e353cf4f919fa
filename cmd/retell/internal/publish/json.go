package publish

import (
	"bytes"
	"io"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/projections/recap"
)

// JSON writes one object: {"campaign", "title", "sessions": [...]}.
func JSON(w io.Writer, r recap.Recap) error {
	head, err := json.Marshal(struct {
		Campaign string `json:"campaign"`
		Title    string `json:"title,omitzero"`
	}{r.Campaign, r.Title})
	if err != nil {
		return err
	}
	err = eachChapter(w, r, func(out *bytes.Buffer, c *recap.Chapter, first bool) error {
		if first {
			out.Write(head[:len(head)-1])
			out.WriteString(`,"sessions":[`)
		} else {
			out.WriteString(",")
		}
		return json.MarshalWrite(out, c)
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "]}\n")
	return err
}
