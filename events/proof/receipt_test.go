package proof_test

import (
	"bytes"
	"encoding/base64"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
)

func (l *memoryLog) receipt(event events.Seq, size int64) (proof.Receipt, string) {
	checkpoint, key := l.signed(size)
	return must(proof.ProveEvent(checkpoint, event, l.bodies[event-1], l)), key
}

func checkText(text, key string) (events.Event, error) {
	receipt, err := proof.ParseReceipt(text)
	if err != nil {
		return events.Event{}, err
	}
	return receipt.Check(key)
}

func TestAReceiptIsATlogProof(t *testing.T) {
	log := notesLog(3)
	receipt, _ := log.receipt(3, 3)
	want := "c2sp.org/tlog-proof@v1\nextra " + base64.StdEncoding.EncodeToString(log.bodies[2]) + "\nindex 2\n" +
		rootByTheBook(log.bodies[:2]).String() + "\n\n" + receipt.Checkpoint.Note
	if receipt.String() != want {
		t.Errorf("the receipt is\n%s\nwant\n%s", receipt, want)
	}
}

func TestEveryHashOfAReceiptCounts(t *testing.T) {
	const most = 17
	log := notesLog(most)
	for size := int64(1); size <= most; size++ {
		for seq := events.Seq(1); seq <= events.Seq(size); seq++ {
			receipt, key := log.receipt(seq, size)
			if event, err := checkText(receipt.String(), key); err != nil || !bytes.Equal(event.Body, log.bodies[seq-1]) {
				t.Fatalf("%v of %d reads back as %s, %v", seq, size, event.Body, err)
			}
			for _, receipt.Path = range spoiled(receipt.Path) {
				_, err := receipt.Check(key)
				requireUnsound(t, err, "altered")
			}
		}
	}
}

func TestEveryBitOfAReceiptCounts(t *testing.T) {
	receipt, key := notesLog(3).receipt(2, 3)
	for _, text := range damaged(receipt.String()) {
		_, err := checkText(text, key)
		requireUnsound(t, err, "")
	}
}

func TestABadReceiptNamesItsLine(t *testing.T) {
	receipt, key := notesLog(8).receipt(3, 8)
	for _, test := range []struct {
		line       int
		text, want string
	}{
		{1, "c2sp.org/tlog-proof@v2", "line 1"},
		{2, "extra", "line 2"},
		{2, "extra " + strings.Repeat("A", 349528), "256 KiB"},
		{3, "index 02", "line 3"},
		{3, "index 1099511627776", "2^40"},
		{3, "index 8", "lines 2 to 6"},
		{5, "AAAA", "line 5"},
		{9, "8 events", "line 2 of the checkpoint"},
	} {
		lines := strings.Split(receipt.String(), "\n")
		lines[test.line-1] = test.text
		_, err := checkText(strings.Join(lines, "\n"), key)
		requireUnsound(t, err, test.want)
	}
}

func TestAReceiptHoldsAnEventInItsOwnPlace(t *testing.T) {
	bodies := notesLog(2).bodies
	receipt, key := logOf([][]byte{bodies[1], bodies[0]}).receipt(1, 2)
	_, err := receipt.Check(key)
	requireUnsound(t, err, "numbered 2")
}

func FuzzReceipt(f *testing.F) {
	log := notesLog(5)
	genuine, key := log.receipt(3, 5)
	f.Add(genuine.String())
	f.Fuzz(func(t *testing.T, text string) {
		receipt, err := proof.ParseReceipt(text)
		if err != nil {
			requireUnsound(t, err, "")
			return
		}
		if receipt.String() != text {
			t.Fatalf("it is written back as %q", receipt)
		}
		if event, err := receipt.Check(key); err == nil && !bytes.Equal(event.Body, log.bodies[event.Seq-1]) {
			t.Fatalf("%s passed, and is not in the log", event.Body)
		}
	})
}
