package proof

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/retell/retell/events"
	"github.com/retell/retell/schema"
)

// ReceiptHeader is the first line of every receipt.
const ReceiptHeader = "c2sp.org/tlog-proof@v1"

// Receipt shows that one event is in a signed log. It says nothing of what came after the event,
// such as a rewind.
type Receipt struct {
	Event      events.Seq
	Body       []byte
	Path       []Hash // from the leaf's sibling up to the root's child
	Checkpoint Checkpoint
}

// ProveEvent returns the receipt of an event, from the hashes of the checkpoint's tree.
// It fails if they do not lead from the body to the checkpoint's root.
func ProveEvent(checkpoint Checkpoint, event events.Seq, body []byte, hashes tlog.HashReader) (Receipt, error) {
	path, err := tlog.ProveRecord(checkpoint.Size, int64(event-1), hashes)
	if err != nil {
		return Receipt{}, err
	}
	receipt := Receipt{Event: event, Body: body, Path: path, Checkpoint: checkpoint}
	if !receipt.leadsToRoot() {
		return Receipt{}, errHashes
	}
	return receipt, nil
}

var errHashes = Unsound(0, "the file's events and hashes do not lead to its signed checkpoint: `retell verify` shows what was altered")

func (r Receipt) leadsToRoot() bool {
	return r.Checkpoint.Size <= schema.MaxTreeSize &&
		tlog.CheckRecord(r.Path, r.Checkpoint.Size, r.Checkpoint.Root, int64(r.Event-1), tlog.RecordHash(r.Body)) == nil
}

// Check returns the receipt's event, if it is in a log that the given public key signed.
func (r Receipt) Check(key string) (events.Event, error) {
	if err := r.Checkpoint.Check(key); err != nil {
		return events.Event{}, err
	}
	if !r.leadsToRoot() {
		return events.Event{}, Unsound(r.Event, "the event, its index and its hashes (lines 2 to %d of the receipt) do not lead "+
			"to the signed checkpoint: one of them was altered", 3+len(r.Path))
	}
	event, err := events.Decode(r.Body)
	if err == nil && event.Seq != r.Event {
		return events.Event{}, Unsound(r.Event, "the log holds the event numbered %d in its place", event.Seq)
	}
	return event, err
}

// String spells the receipt as a C2SP tlog-proof, with the event's body as its extra data.
func (r Receipt) String() string {
	lines := []string{ReceiptHeader, "extra " + base64.StdEncoding.EncodeToString(r.Body), "index " + strconv.FormatInt(int64(r.Event-1), 10)}
	for _, hash := range r.Path {
		lines = append(lines, hash.String())
	}
	return strings.Join(append(lines, "", r.Checkpoint.Note), "\n")
}

// ParseReceipt reads what [Receipt.String] wrote, strictly. It checks no hash and no signature.
func ParseReceipt(text string) (Receipt, error) {
	head, note, whole := strings.Cut(text, "\n\n")
	lines := slices.Concat(strings.Split(head, "\n"), []string{"", ""})
	if lines[0] != ReceiptHeader {
		return Receipt{}, Unsound(0, "line 1 of the receipt must be %s", ReceiptHeader)
	}
	body, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(lines[1], "extra "))
	if err != nil || lines[1] != "extra "+base64.StdEncoding.EncodeToString(body) || len(body) == 0 || len(body) > schema.MaxEvent {
		return Receipt{}, Unsound(0, "line 2 of the receipt must be \"extra\" and an event in base64, within the limit of 256 KiB")
	}
	index, err := strconv.ParseUint(strings.TrimPrefix(lines[2], "index "), 10, 64)
	if err != nil || lines[2] != "index "+strconv.FormatUint(index, 10) || index >= schema.MaxTreeSize {
		return Receipt{}, Unsound(0, "line 3 of the receipt must be \"index\" and a number, below the limit of 2^40")
	}
	receipt := Receipt{Event: events.Seq(index + 1), Body: body}
	for i, line := range lines[3 : len(lines)-2] {
		hash, ok := parseHash(line)
		if !ok {
			return Receipt{}, Unsound(0, "line %d of the receipt must be a SHA-256 hash in base64", i+4)
		}
		receipt.Path = append(receipt.Path, hash)
	}
	if !whole {
		return Receipt{}, Unsound(0, "the receipt is cut short after line %d: it needs an empty line, then a checkpoint", len(lines)-2)
	}
	receipt.Checkpoint, err = ParseCheckpoint(note)
	return receipt, err
}
