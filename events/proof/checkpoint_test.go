package proof_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/note"

	"github.com/retell/retell/events/proof"
)

const campaign = "01ARZ3NDEKTSV4RRFFQ69G5FAV"

// fixedKey returns the same signer and public key for the same seed.
func fixedKey(seed byte) (*proof.Signer, string) {
	private, public, err := note.GenerateKey(bytes.NewReader(bytes.Repeat([]byte{seed}, ed25519.SeedSize)), proof.Origin(campaign))
	return must(proof.NewSigner(must(private, err))), public
}

func (l *memoryLog) signed(size int64) (proof.Checkpoint, string) {
	signer, key := fixedKey(1)
	return must(signer.SignRoot(size, l.roots[size])), key
}

func requireUnsound(t *testing.T, err error, words string) {
	t.Helper()
	if _, unsound := errors.AsType[*proof.UnsoundError](err); !unsound || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want it to be unsound and to say %q", err, words)
	}
}

// It builds the key and the note from Ed25519 alone, as C2SP signed-note and docs/format.md say.
func TestACheckpointIsASignedNote(t *testing.T) {
	const origin = "retell/" + campaign
	private := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))
	public := append([]byte{1}, private[ed25519.SeedSize:]...)
	id := sha256.Sum256(slices.Concat([]byte(origin+"\n"), public))
	text := origin + "\n8\nXcnaeacGWamtVZy3Ad7ZoqudgjqtL0lgz+Nw7/RgQyg=\n"
	signature := base64.StdEncoding.EncodeToString(slices.Concat(id[:4], ed25519.Sign(private, []byte(text))))

	checkpoint, key := publishedLog().signed(8)
	if want := text + "\n— " + origin + " " + signature + "\n"; checkpoint.Note != want {
		t.Errorf("the note is\n%s\nwant\n%s", checkpoint.Note, want)
	}
	if want := fmt.Sprintf("%s+%x+%s", origin, id[:4], base64.StdEncoding.EncodeToString(public)); key != want {
		t.Errorf("the key is %s, want %s", key, want)
	}
	if read, err := proof.ParseCheckpoint(checkpoint.Note); err != nil || read != checkpoint || read.Check(key) != nil || read.Campaign() != campaign {
		t.Errorf("it reads back as %+v, %v", read, err)
	}
}

// damaged returns text with each bit in turn flipped, and cut short at each byte.
func damaged(text string) (all []string) {
	for i := range len(text) {
		for bit := range 8 {
			altered := []byte(text)
			altered[i] ^= 1 << bit
			all = append(all, string(altered))
		}
		all = append(all, text[:i])
	}
	return all
}

func TestEveryBitOfACheckpointCounts(t *testing.T) {
	checkpoint, key := publishedLog().signed(8)
	for _, text := range damaged(checkpoint.Note) {
		read, err := proof.ParseCheckpoint(text)
		if err == nil {
			err = read.Check(key)
		}
		requireUnsound(t, err, "checkpoint")
	}
}

func TestOnlyItsOwnKeyChecksACheckpoint(t *testing.T) {
	checkpoint, key := publishedLog().signed(8)
	_, sameName := fixedKey(2)
	_, otherCampaign, err := proof.GenerateKey("01BX5ZZKBKACTAV9WEVGEMMVRZ")
	requireUnsound(t, checkpoint.Check(sameName), "another key")
	requireUnsound(t, checkpoint.Check(must(otherCampaign, err)), "different campaigns")
	requireUnsound(t, checkpoint.Check(key[:len(key)-1]), "not a campaign's public key")
	checkpoint.Size++ // the fields are no longer those of the note
	requireUnsound(t, checkpoint.Check(key), "altered")
}

func TestTheLimitOnATreeSize(t *testing.T) {
	checkpoint, _ := publishedLog().signed(8)
	sized := func(size string) error {
		_, err := proof.ParseCheckpoint(strings.Replace(checkpoint.Note, "\n8\n", "\n"+size+"\n", 1))
		return err
	}
	if err := sized("1099511627776"); err != nil {
		t.Errorf("2^40 is refused: %v", err)
	}
	for _, size := range []string{"1099511627777", "9223372036854775807", "99999999999999999999", "0", "-8", "+8", "08", "8.0"} {
		requireUnsound(t, sized(size), "line 2")
	}
}

func FuzzCheckpoint(f *testing.F) {
	genuine, key := publishedLog().signed(8)
	f.Add(genuine.Note)
	f.Add(genuine.Note + "— witness.example AAAAAAAA\n")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := proof.ParseCheckpoint(text)
		if err != nil {
			requireUnsound(t, err, "checkpoint")
		} else if read.Check(key) == nil && (read.Size != genuine.Size || read.Root != genuine.Root || read.Origin != genuine.Origin) {
			t.Fatalf("%+v passed, and was never signed", read)
		}
	})
}
