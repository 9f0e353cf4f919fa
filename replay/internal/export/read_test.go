package export

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
)

// contents is all that an export holds.
type contents struct {
	bodies  []string
	secrets []Secret
	closing Closing
}

func (c contents) String() string {
	var text strings.Builder
	w := NewWriter(&text)
	for _, body := range c.bodies {
		_ = w.Body([]byte(body)) // Close reports it
	}
	for _, secret := range c.secrets {
		_ = w.Secret(secret)
	}
	if err := w.Close(c.closing); err != nil {
		panic(err)
	}
	return text.String()
}

func read(text string) (c contents, err error) {
	r, err := NewReader(strings.NewReader(text))
	if err != nil {
		return c, err
	}
	c.closing, _, err = r.Read(func(body []byte) error {
		c.bodies = append(c.bodies, string(body))
		return nil
	}, func(secret Secret) error {
		c.secrets = append(c.secrets, secret)
		return nil
	})
	return c, err
}

const sample = `{"seq":1,"data":"D&D"}
{"seq":2,"data":{}}
{"event":2,"secret":"{\"text\":\"<Zoë>\"}"}
{"checkpoint":"retell/X\n2\n47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=\n\n— retell/X AAAAAAAA\n","secrets":1}
`

func TestSpaceAroundLinesIsNoPartOfAnExport(t *testing.T) {
	for _, text := range []string{
		sample, strings.TrimSpace(sample), "```json\n" + sample + "```\n", "\n\n" + sample + "\n \n", strings.ReplaceAll(sample, "}\n", "} \t\r\n\r\n  "),
	} {
		if c, err := read(text); err != nil || c.String() != sample {
			t.Errorf("%q reads as %q, %v", text, c, err)
		}
	}
}

func TestNoStartOfAnExportPassesForOne(t *testing.T) {
	for size := 1; size < len(sample)-1; size++ {
		_, err := read(sample[:size])
		line := bytes.Count(bytes.TrimSpace([]byte(sample[:size])), []byte("\n")) + 1
		if _, unsound := errors.AsType[*proof.UnsoundError](err); !unsound || !strings.HasPrefix(err.Error(), fmt.Sprintf("line %d: ", line)) {
			t.Errorf("%q gives %v, want line %d", sample[:size], err, line)
		}
	}
}

func TestAChangedEncodingIsNamed(t *testing.T) {
	for want, text := range map[string]string{
		"line 3: it was saved in an encoding": strings.NewReplacer("ë", "\xeb", "—", "\x97").Replace(sample),
		"line 4: it was saved in an encoding": strings.ReplaceAll(sample, "—", "ΓÇö"),
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheLocatorNamesOneAlteredEventAndNoMore(t *testing.T) {
	locator := func(altered ...events.Seq) (l Locator) {
		for seq := events.Seq(1); seq <= 300; seq++ {
			l.Add(tlog.RecordHash(fmt.Append(nil, seq, slices.Contains(altered, seq))))
		}
		return l
	}
	written := locator().String()
	for seq := events.Seq(1); seq <= 300; seq++ {
		if one, two := locator(seq).Altered(written), locator(seq, seq%300+1).Altered(written); one != seq || two != 0 {
			t.Errorf("with %v altered it names %v, and with the next too, %v", seq, one, two)
		}
	}
	if same, unwritten := locator().Altered(written), locator(7).Altered(""); same != 0 || unwritten != 0 {
		t.Errorf("it names %v with nothing altered, and %v with nothing written", same, unwritten)
	}
}

func FuzzExport(f *testing.F) {
	f.Add(sample)
	f.Add(strings.ReplaceAll(sample, "\n{", "\r\n\r\n{"))
	f.Fuzz(func(t *testing.T, text string) {
		first, err := read(text)
		if err != nil {
			if _, unsound := errors.AsType[*proof.UnsoundError](err); !errors.Is(err, ErrNotExport) && (!unsound || !strings.HasPrefix(err.Error(), "line ")) {
				t.Fatalf("the refusal names no line: %v", err)
			}
			return
		}
		if second, err := read(first.String()); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("written again, it reads as %q, %v", second, err)
		}
	})
}
