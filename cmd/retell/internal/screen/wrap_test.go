package screen

import (
	"strings"
	"testing"
)

func TestLinesFitTheWidth(t *testing.T) {
	step := []Span{Plain.Of("A hindrance may follow: "), Typed.Of("retell hindrance add Mara")}
	for _, test := range []struct {
		width int
		spans []Span
		want  string
	}{
		{0, step, "e7  A hindrance may follow: retell hindrance add Mara\n"},
		{53, step, "e7  A hindrance may follow: retell hindrance add Mara\n"},
		{52, step, "e7  A hindrance may follow:\n      retell hindrance add Mara\n"},
		{20, step, "e7  A hindrance may\n    follow:\n      retell hindrance add Mara\n"},
		{20, []Span{Plain.Of("港の鐘が鳴る 港の鐘")}, "e7  港の鐘が鳴る\n    港の鐘\n"},
	} {
		var out strings.Builder
		s := New(&out)
		s.Width = test.width
		s.Line(Plain.Of("e7  "), test.spans...)
		if err := s.Flush(); err != nil || out.String() != test.want {
			t.Errorf("at %d cells: got %q, %v; want %q", test.width, &out, err, test.want)
		}
	}
}
