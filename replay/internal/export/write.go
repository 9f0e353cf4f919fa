// Package export writes and reads a campaign as lines of JSON:
//
//	{"seq":1,…}                                          each event's body, in order
//	{"event":21,"secret":"…"}                            each secret, if they were asked for
//	{"checkpoint":"…","secrets":1,"locator":"…"}         always last, so that a cut is noticed
package export

import (
	"bufio"
	"io"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/events"
)

// Secret is the line of one secret.
type Secret struct {
	Event  events.Seq `json:"event"`  // that sealed it
	Sealed string     `json:"secret"` // the bytes that were hashed
}

// Closing is the last line.
type Closing struct {
	Checkpoint string `json:"checkpoint"` // the signed note; empty if a damaged file could not give one
	Secrets    int    `json:"secrets,omitzero"`
	Locator    string `json:"locator,omitzero"`
	Damage     string `json:"damage,omitzero"` // why the export stops before the log did
}

// Writer writes an export. The first error ends it, and every call from then on returns that.
type Writer struct {
	out     *bufio.Writer
	secrets int
}

// NewWriter returns a writer that is given the bodies, then the secrets, and is then closed.
func NewWriter(w io.Writer) *Writer { return &Writer{out: bufio.NewWriterSize(w, 64<<10)} }

// Body writes the next event.
func (w *Writer) Body(body []byte) error {
	_, _ = w.out.Write(body) // WriteByte reports it
	return w.out.WriteByte('\n')
}

// Secret writes the next secret.
func (w *Writer) Secret(secret Secret) error {
	w.secrets++
	return line(w, secret)
}

// Close writes the last line, with the number of secrets filled in.
func (w *Writer) Close(closing Closing) error {
	closing.Secrets = w.secrets
	if err := line(w, closing); err != nil {
		return err
	}
	return w.out.Flush()
}

func line[L Secret | Closing](w *Writer, value L) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return w.Body(encoded)
}
