package export

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/schema"
)

// longestLine has room for a secret, which holds its text twice and is then quoted.
const longestLine = 8 * schema.MaxEvent

const otherEncoding = "it was saved in an encoding that changed its accents or dashes, as Windows PowerShell's > does: " +
	"write it again with `retell export -o FILE`"

// ErrNotExport is for text that does not even start as an export does.
var ErrNotExport = errors.New("it is not an export, whose lines are the events in JSON, as `retell export` writes them")

// Reader reads an export once, and checks its shape: its caller checks what the events say.
// Empty lines, code fences and space around a line are no part of an export.
type Reader struct {
	scanner *bufio.Scanner
	text    []byte // the line that is next, or nil at the end
	line    int    // its number
	events  events.Seq
	shifts  []shift
}

// shift is an event whose line does not directly follow that of the one before it.
type shift struct {
	event events.Seq
	line  int
}

// NewReader reads the first line.
func NewReader(r io.Reader) (*Reader, error) {
	reader := &Reader{scanner: bufio.NewScanner(r), shifts: []shift{{0, 0}}}
	reader.scanner.Buffer(make([]byte, 64<<10), longestLine)
	if err := reader.advance(); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(reader.text, []byte("{")) && !bytes.Contains(reader.text, []byte(`"campaign.started"`)) {
		return nil, ErrNotExport
	}
	return reader, nil
}

// Title returns that of the campaign, if the first line holds it. It is not yet verified.
func (r *Reader) Title() string {
	first, _ := events.Decode(r.text) // Read reports it
	if started, ok := first.Data.(*events.CampaignStarted); ok {
		return started.Title
	}
	return ""
}

func (r *Reader) advance() error {
	for r.text = nil; r.text == nil && r.scanner.Scan() && r.scanner.Err() == nil; r.line++ {
		if r.text = bytes.TrimSpace(r.scanner.Bytes()); bytes.HasPrefix(r.text, []byte("```")) {
			r.text = nil
		}
	}
	if !utf8.Valid(r.text) && (r.events > 0 || r.text[0] == '{') {
		return r.unsound(otherEncoding)
	}
	err := r.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		r.line++
		return r.unsound("it is far past the limit of 256 KiB for an event: the line breaks may have been lost")
	}
	return err
}

func (r *Reader) unsound(format string, args ...any) error {
	return onLine(r.line, proof.Unsound(0, format, args...))
}

func onLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// Read hands over each body and then each secret, and returns the last line and its checkpoint.
// A body holds only until the next call.
func (r *Reader) Read(body func([]byte) error, secret func(Secret) error) (Closing, proof.Checkpoint, error) {
	for bytes.HasPrefix(r.text, []byte(`{"seq":`)) {
		if err := r.readBody(body); err != nil {
			return Closing{}, proof.Checkpoint{}, err
		}
	}
	secrets := 0
	for last := events.Seq(0); bytes.HasPrefix(r.text, []byte(`{"event":`)); secrets++ {
		var line Secret
		if json.Unmarshal(r.text, &line, strict) != nil || line.Event <= last || line.Event > r.events {
			return Closing{}, proof.Checkpoint{}, r.unsound("it is not a whole secret, of an event above and in their order")
		}
		if err := secret(line); err != nil {
			return Closing{}, proof.Checkpoint{}, onLine(r.line, err)
		}
		if err := r.advance(); err != nil {
			return Closing{}, proof.Checkpoint{}, err
		}
		last = line.Event
	}
	return r.readClosing(secrets)
}

var strict = json.RejectUnknownMembers(true)

func (r *Reader) readBody(body func([]byte) error) error {
	r.events++
	digits, _, _ := bytes.Cut(r.text[len(`{"seq":`):], []byte(","))
	switch seq, err := strconv.ParseInt(string(digits), 10, 64); {
	case r.text[len(r.text)-1] != '}':
		return r.unsound("%v is cut short: copy the whole export again", r.events)
	case err != nil:
		return r.unsound("it should be %v, and is not written as an event is: use the export just as retell wrote it", r.events)
	case events.Seq(seq) != r.events:
		return r.unsound("it should be %v, and is %v: lines are missing, repeated or out of order", r.events, events.Seq(seq))
	}
	if last := r.shifts[len(r.shifts)-1]; r.line-last.line != int(r.events-last.event) {
		r.shifts = append(r.shifts, shift{r.events, r.line})
	}
	if err := body(r.text); err != nil {
		return onLine(r.line, err)
	}
	return r.advance()
}

func (r *Reader) readClosing(secrets int) (closing Closing, checkpoint proof.Checkpoint, err error) {
	switch {
	case r.text == nil:
		return closing, checkpoint, r.unsound("the export ends here, without the checkpoint that is its last line: " +
			"it was cut short, or it was made with `retell log` and not `retell export`")
	case !bytes.HasPrefix(r.text, []byte(`{"checkpoint":`)):
		return closing, checkpoint, r.unsound("it should be %v or the checkpoint, and is not written as either is: "+
			"use the export just as retell wrote it", r.events+1)
	case json.Unmarshal(r.text, &closing, strict) != nil:
		return closing, checkpoint, r.unsound("the checkpoint is cut short or altered: copy the whole export again")
	case closing.Checkpoint == "" && closing.Damage != "":
		return closing, checkpoint, r.unsound("these events were saved from a damaged file that could not sign them, " +
			"so they can only be read as text")
	case strings.Contains(closing.Checkpoint, " retell/") && !strings.Contains(closing.Checkpoint, "—"):
		return closing, checkpoint, r.unsound(otherEncoding)
	}
	if checkpoint, err = proof.ParseCheckpoint(closing.Checkpoint); err != nil {
		return closing, checkpoint, onLine(r.line, err)
	}
	switch line := r.line; {
	case checkpoint.Size != int64(r.events):
		err = r.unsound("the checkpoint signs %d events, and the lines above it hold %d: lines are missing, added or out of order",
			checkpoint.Size, r.events)
	case closing.Secrets != secrets:
		err = r.unsound("the export had %d secrets, and the lines above hold %d: lines are missing or added", closing.Secrets, secrets)
	default:
		if err = r.advance(); err == nil && r.text != nil {
			err = r.unsound("there is more after the checkpoint, which is an export's last line")
		}
		r.line = line
	}
	return closing, checkpoint, err
}

// Blame gives a fault that was found after reading the line of its event, or else of the checkpoint.
func (r *Reader) Blame(fault *proof.UnsoundError) error {
	if fault.Event < 1 || fault.Event > r.events {
		return onLine(r.line, fault)
	}
	from := r.shifts[sort.Search(len(r.shifts), func(i int) bool { return r.shifts[i].event > fault.Event })-1]
	return onLine(from.line+int(fault.Event-from.event), fault)
}
