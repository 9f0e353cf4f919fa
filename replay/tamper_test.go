package replay_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
)

// eventful is a short campaign with one of each thing that is proven in a way of its own.
type eventful struct {
	*evening
	token                                 string
	success, spend, cut, undo, kept, told events.Move
	amendment                             []events.Move
}

func startEventful(t testing.TB) *eventful {
	t.Helper()
	e := &eventful{evening: startEvening(t, character("Mara"), hopes.AddTrack{Name: "Gate", Kind: events.Challenge, Boxes: 5})}
	e.success = e.do(hopes.Check{Who: "Mara", Action: "slip past D&D <guards>", Tracks: []string{"Gate"}, Dice: []int{5}, GMDice: []int{3}})
	e.spend = e.do(hopes.Check{Who: "Mara", Hope: true, Dice: []int{2, 1}, GMDice: []int{2}})
	e.kept = e.do(rules.WriteNote{Text: "the clerk is a spy", Secret: true})
	e.told = e.do(replay.Reveal{Event: e.do(rules.AskOracle{Question: "Is it Zoë?", Dice: []int{3, 4}, Secret: true}).Seq()})
	added := e.submit(replay.Request{Command: replay.AddSeat{Name: "Left", Characters: []string{"Mara"}}})
	seat := added.Moves[0][0].Data.(*events.SeatAdded).Seat.ID
	e.token = added.Token
	e.cut = e.submit(replay.Request{
		Command: rules.RollDice{Notation: "1d1000"}, Seat: seat, Commitment: e.commitment(seat), Nonce: proof.NewValue().String(),
	}).Moves[0]
	e.do(note("a slip"))
	e.undo = e.do(replay.Undo{})
	wrong := e.do(note("wrong"))
	e.do(rules.RollDice{Notation: "1d6", Dice: []int{4}})
	e.amendment = e.submit(replay.Request{Command: correction(wrong, note("right"))}).Moves
	e.do(replay.Bookmark{Name: "dawn"})
	return e
}

// saved returns the bytes of the file.
func (e *evening) saved() []byte {
	e.t.Helper()
	e.reopen()
	file, err := os.ReadFile(e.path)
	e.check(err)
	return file
}

// tampered returns the path of a copy of a file, changed as any other program could change it.
func tampered(t testing.TB, file []byte, statements string, args ...any) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tampered.retell")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite3", path+"?_synchronous=OFF")
	if err == nil {
		_, err = db.Exec("DROP TRIGGER events_no_update; DROP TRIGGER events_no_delete; DROP TRIGGER events_append_only;"+statements, args...)
	}
	if err = errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	return path
}

// verdicts returns what verifying a file and auditing one of its events come to.
func verdicts(t testing.TB, path string, event events.Seq) (verified, audited error) {
	campaign, err := replay.Open(path)
	if err != nil {
		return err, err
	}
	defer campaign.Close()
	_, verified = campaign.Verify(t.Context(), nil)
	_, audited = campaign.Auditor().Audit(t.Context(), replay.AuditQuery{Event: event})
	return verified, audited
}

func blames(err error, event events.Seq, words string) bool {
	fault, unsound := errors.AsType[*proof.UnsoundError](err)
	return unsound && fault.Event == event && strings.Contains(err.Error(), words)
}

func TestEveryAlteredEventIsNamedAndNoAuditStands(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	file := e.saved()
	if verified, audited := verdicts(t, tampered(t, file, ""), e.success.Main().Seq); verified != nil || audited != nil {
		t.Fatalf("the file as it is gives %v, and its audit %v", verified, audited)
	}
	head := e.view().Head()
	for seq := events.Seq(1); seq <= head; seq++ {
		for _, statement := range []string{
			// No rule depends on an event's own id, so only the hashes can show this one.
			`UPDATE events SET body = replace(body, '"seq":%d,"id":"0', '"seq":%[1]d,"id":"1') WHERE seq = %[1]d`,
			"DELETE FROM events WHERE seq = %d",
			"UPDATE events SET seq = -seq WHERE seq - %d IN (0, 1); UPDATE events SET seq = 2 * %[1]d + 1 + seq WHERE seq < 0", // a swap with the next
		} {
			statement = fmt.Sprintf(statement, seq)
			verified, audited := verdicts(t, tampered(t, file, statement), e.success.Main().Seq)
			if !blames(verified, seq, "") || !blames(audited, seq, "") {
				t.Errorf("%s\nverify: %v\naudit: %v", statement, verified, audited)
			}
		}
	}
}

func isFault(err error) bool {
	_, unsound := errors.AsType[*proof.UnsoundError](err)
	return unsound
}

func TestNoAlteredCachePassesOrSwaysAnAudit(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	e.check(e.Batch(t.Context(), func(b *replay.Batch) (err error) {
		for i := 0; i < 600 && err == nil; i++ { // enough for stored nodes and two snapshots
			_, err = b.Do(hopes.Check{Who: "Mara", Dice: []int{1}, GMDice: []int{2}})
		}
		return err
	}))
	file, roll := e.saved(), e.spend.Main().Seq
	want, err := e.Auditor().Audit(t.Context(), replay.AuditQuery{Event: roll})
	e.check(err)
	statements := []string{
		"UPDATE snapshots SET state = (SELECT state FROM snapshots ORDER BY move DESC)", "UPDATE snapshots SET state = x'00'",
		fmt.Sprintf("UPDATE snapshots SET move = %d WHERE move = (SELECT min(move) FROM snapshots)", e.success.Seq()),
		"INSERT INTO snapshots SELECT 9999, version, state FROM snapshots LIMIT 1",
		"INSERT INTO marks VALUES ('bookmark', 'dusk', 2)", "INSERT INTO branches VALUES (5, 2, 2, 1, 1, 1)",
		"DELETE FROM branches WHERE seq > 1", "DELETE FROM tree", "UPDATE tree SET hash = zeroblob(32)", "UPDATE tree SET prints = NULL",
		"UPDATE checkpoint SET peaks = zeroblob(length(peaks))", "UPDATE checkpoint SET prints = x'00'",
	}
	for _, column := range []string{"seq", "fork", "until", "parent", "depth", "jump"} {
		statements = append(statements, fmt.Sprintf("UPDATE branches SET %s = %[1]s + 1 WHERE seq = %d", column, e.undo.Seq()))
	}
	for _, kind := range []string{"identity", "seat", "commit", "bookmark", "edit", "session"} {
		statements = append(statements, "DELETE FROM marks WHERE kind = '"+kind+"'", "UPDATE marks SET seq = seq + 100 WHERE kind = '"+kind+"'")
	}
	for _, statement := range statements {
		campaign, err := replay.Open(tampered(t, file, statement))
		e.check(err)
		if _, err := campaign.Verify(t.Context(), nil); !blames(err, 0, "retell rebuild") {
			t.Errorf("%s: verify gives %v", statement, err)
		}
		if got, err := campaign.Auditor().Audit(t.Context(), replay.AuditQuery{Event: roll}); err != nil ||
			spell(t, got.Before) != spell(t, want.Before) || spell(t, got.After) != spell(t, want.After) {
			t.Errorf("%s: the audit has changed: %v", statement, err)
		}
		e.check(campaign.Rebuild(t.Context(), nil))
		_, err = campaign.Verify(t.Context(), nil)
		e.check(errors.Join(err, campaign.Close()))
	}
}

// signedAgain returns the path of a copy in which the holder of the key has put other bodies, with
// a checkpoint and stored hashes to match. Its other caches are as they were.
func signedAgain(t testing.TB, file []byte, bodies [][]byte) string {
	t.Helper()
	path := tampered(t, file, "DELETE FROM events; DELETE FROM checkpoint; DELETE FROM tree")
	log, err := store.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	err = log.Write(t.Context(), func(tx *store.Tx) error {
		var key string
		err := tx.QueryRow("SELECT value FROM private WHERE kind = 'key'").Scan(&key)
		for _, body := range bodies {
			err = errors.Join(err, tx.Append(body))
		}
		signer, keyErr := proof.NewSigner(key)
		if err = errors.Join(err, keyErr); err == nil {
			_, err = tx.Sign(signer)
		}
		return err
	})
	if err = errors.Join(err, log.Close()); err != nil {
		t.Fatal(err)
	}
	return path
}

func (e *evening) bodies() (all [][]byte) {
	e.t.Helper()
	for body, err := range e.Log().Bodies(1, e.view().Head()) {
		e.check(err)
		all = append(all, bytes.Clone(body))
	}
	return all
}

// rewritten returns the bodies with a pattern replaced in one move, where it must occur.
func (e *evening) rewritten(move events.Move, pattern, with string) [][]byte {
	e.t.Helper()
	bodies, changed := e.bodies(), false
	for _, event := range move {
		bodies[event.Seq-1] = regexp.MustCompile(pattern).ReplaceAll(event.Body, []byte(with))
		changed = changed || !bytes.Equal(bodies[event.Seq-1], event.Body)
	}
	if !changed {
		e.t.Fatalf("%s changes nothing in %v", pattern, move.Seq())
	}
	return bodies
}

func TestASignedLogThatBreaksTheRulesFails(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	file, copied := e.saved(), e.amendment[2]
	otherFace := fmt.Sprint("${1}", e.cut.Pools()[0][0].Face%1000+1)
	for name, test := range map[string]struct {
		move          events.Move
		pattern, with string
	}{
		"another outcome":            {e.spend, `"outcome":"tie"`, `"outcome":"success"`},
		"a face that no d6 has":      {e.success, `("face":|"dice":\[)5`, "${1}7"},
		"a face other than typed":    {e.success, `"face":5`, `"face":6`},
		"entered dice called drawn":  {e.success, `"entered"`, `"host"`},
		"a die too many":             {e.spend, `"hope":true,`, ``},
		"more hope than is due":      {e.success, `("hope.gained".*"to":)1`, "${1}2"},
		"a mark too many":            {e.success, `("track.marked".*"to":)1`, "${1}2"},
		"a link past a move":         {e.spend, `"prev":\d+`, `"prev":2`},
		"a seat that never was":      {e.success, `"by":"host"`, `"by":"01ARZ3NDEKTSV4RRFFQ69G5FAV"`},
		"a player's undo":            {e.undo, `"by":"host"`, `"by":"` + string(e.cut[0].By) + `"`},
		"an undo to elsewhere":       {e.undo, `("to":|"tip":)\d+`, "${1}2"},
		"a cut die that was chosen":  {e.cut, `("face":|"total":)\d+`, otherFace},
		"a seed never committed to":  {e.cut, `"seed":"\w+"`, `"seed":"` + strings.Repeat("0", 64) + `"`},
		"a player's die from a host": {e.cut, `"source":"cut"(.*),"cut":\{.*\}\}`, `"source":"host"$1}`},
		"a copy with other dice":     {copied, `("face":|"total":|"dice":\[)4`, "${1}6"},
		"a key twice":                {e.success, `"outcome":"success"`, `"outcome":"failure","outcome":"success"`},
		"space in a body":            {e.success, `"v":1,`, `"v": 1,`},
	} {
		path := signedAgain(t, file, e.rewritten(test.move, test.pattern, test.with))
		verified, audited := verdicts(t, path, 1)
		for _, err := range []error{verified, audited, importOf(t, path)} {
			if fault, unsound := errors.AsType[*proof.UnsoundError](err); !unsound || fault.Event < test.move.Seq() || fault.Event > test.move.End() {
				t.Errorf("%s, in %v: got %v", name, test.move.Seq(), err)
			}
		}
	}
	if verified, _ := verdicts(t, signedAgain(t, file, e.rewritten(e.told, "Is it", "Was it")), 1); !blames(verified,
		e.told.Seq()-1, "not the one that was sealed") {
		t.Errorf("revealing another secret gives %v", verified)
	}
	for _, last := range []events.Seq{e.success.End() - 1, e.amendment[0].End(), copied.End()} {
		if verified, audited := verdicts(t, signedAgain(t, file, e.bodies()[:last]), 1); !isFault(verified) ||
			!isFault(audited) || strings.Contains(verified.Error(), "rebuild") {
			t.Errorf("a log that ends at %v, in the middle of a move, gives %v, and its audit %v", last, verified, audited)
		}
	}
}

// FuzzSignedBody shows that whatever the holder of the key signs, it is judged without a crash.
func FuzzSignedBody(f *testing.F) {
	e := startEventful(f)
	file, bodies := e.saved(), e.bodies()
	for _, move := range append(e.amendment, e.spend, e.cut, e.undo, e.told) {
		f.Add(uint8(move.Seq()-1), []byte(`"by":"host"`), []byte(`"by":""`))
	}
	f.Fuzz(func(t *testing.T, index uint8, old, with []byte) {
		altered := slices.Clone(bodies)
		i := int(index) % len(bodies)
		if altered[i] = bytes.Replace(bodies[i], old, with, 1); bytes.Equal(altered[i], bodies[i]) || len(with) > 1000 {
			return
		}
		if verified, audited := verdicts(t, signedAgain(t, file, altered), 1); verified == nil && audited != nil {
			t.Fatalf("it verifies, and its audit gives %v", audited)
		}
	})
}

func TestOpeningMakesMissingCachesAnewAndSaysHowFarItIs(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	var reached events.Seq
	campaign, err := replay.Open(tampered(t, e.saved(), "DROP TABLE marks"), replay.WithProgress(func(done, _ events.Seq) { reached = done }))
	e.check(err)
	_, err = campaign.Verify(t.Context(), nil)
	if e.check(errors.Join(err, campaign.Close())); reached != e.view().Head() {
		t.Errorf("its progress reached %v of %v", reached, e.view().Head())
	}
}
