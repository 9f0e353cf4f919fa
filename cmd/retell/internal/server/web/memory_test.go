package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/retell/retell/cmd/retell/internal/report/recall"
	"github.com/retell/retell/cmd/retell/internal/wire"
	"github.com/retell/retell/rules"
)

func TestASearchIsReadInPages(t *testing.T) {
	p := gather(t)
	var script, want []string
	for i := range 700 { // more than the scan's first stretch, in moves of one event and of several
		if i%100 == 0 {
			script = append(script, fmt.Sprint("scene start Part", i/100+1))
		}
		if script = append(script, fmt.Sprintf("note \"%s %d\"", []string{"bell", "book"}[min(i%7, 1)], i)); i%7 == 0 {
			want = slices.Insert(want, 0, fmt.Sprintf("Part%d bell %d", i/100+1, i))
		}
	}
	p.Play(append(script, "note \"bell taken back\"", "undo")...)
	for _, limit := range []int{9, 100} {
		var got []string
		for before := ""; before != "e0"; {
			page := decoded[wire.Hits](p.spectator.get(fmt.Sprintf("/find?words=bells&limit=%d&before=%s", limit, before)))
			for _, hit := range page.Hits {
				got = append(got, hit.SceneTitle+" "+hit.Text)
			}
			before = page.Before.String()
		}
		if !slices.Equal(got, want) {
			t.Errorf("in pages of %d: got %q, want %q", limit, got, want)
		}
	}
}

func TestASecretEntryChangesNothingThatAPlayerReads(t *testing.T) {
	p := gather(t)
	p.Play("person Corvin ferryman", "note \"🔔 Corvin met Aldric\"")
	read := func() (all []string) {
		for _, path := range []string{"/entries", "/entries?name=corvin", "/entries?name=aldri", "/entries?words=king", "/find?who=Corvin", "/find?words=king"} {
			all = append(all, p.owner.get(path).body)
		}
		return append(all, p.owner.get("/menu").body)
	}
	before := read()
	p.Play("person Aldric king --secret", "person Corvin \"son of the king\" --aka king --secret", "thread open \"the king\" --secret")
	if after := read(); !slices.Equal(before, after) {
		t.Errorf("before the secrets:\n%s\nafter:\n%s", strings.Join(before, ""), strings.Join(after, ""))
	}
	note := decoded[wire.Feed](p.owner.get("/feed")).Moves[3]
	if want := []recall.Span{{Start: 9, End: 15, Name: "Corvin"}}; !slices.Equal(note.Spans, want) { // after "Note: ", two units and a space
		t.Errorf("the names in %q: got %v, want %v", note.Title, note.Spans, want)
	}
	if hits := decoded[wire.Hits](p.gm.get("/find?words=king&secrets=1")).Hits; len(hits) != 3 || !hits[0].Secret {
		t.Errorf("the GM finds %+v, want three secrets", hits)
	}
	p.owner.get("/entries?name=aldric").fails(http.StatusNotFound, rules.Unknown, "aldric")
	cautious := typed(t, "place Aldric")
	cautious.Cautious = true
	p.gm.post("/moves", cautious).fails(http.StatusConflict, rules.Conflict, "a secret so far")
	decoded[wire.Moved](p.owner.post("/moves", cautious)) // a refusal would give the secret away
}
