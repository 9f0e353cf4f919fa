// Package wire is the JSON that a host and its devices exchange, and the links that lead to a host.
// Package web serves it, package remote speaks it, and schema/openapi.json describes it.
package wire

import (
	"cmp"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/retell/retell/cmd/retell/internal/report/changes"
	"github.com/retell/retell/cmd/retell/internal/report/explain"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/step"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// Campaigns is the path under which every campaign's routes lie.
const Campaigns = "/api/v1/campaigns"

// Heartbeat is the longest that a live stream stays silent.
const Heartbeat = 15 * time.Second

// The codes of errors that are no refusal of the rules.
const (
	Unauthorized rules.Code = "unauthorized" // there is no token, or it is of no seat here
	Unsound      rules.Code = "unsound"      // the host's own log does not verify
	Failed       rules.Code = "failed"       // the host could not do it, through no fault of the request
)

// Failure is the body of every reply whose status is 400 or more.
type Failure struct {
	Error Fault `json:"error"`
}

// Fault says why a request failed.
type Fault struct {
	Code    rules.Code  `json:"code"`
	Message string      `json:"message"`         // the cause and every remedy, for a terminal
	Cause   string      `json:"cause,omitzero"`  // of a refusal; like the advice, it needs no terminal
	Advice  string      `json:"advice,omitzero"` // a remedy that can be followed anywhere
	Field   string      `json:"field,omitzero"`  // the key of the argument at fault, such as opponent.dice
	Steps   []step.Step `json:"steps,omitempty"` // commands that may help, the likeliest first
}

// FaultOf returns a refusal as it is sent. It may quote the request, so its text is made valid UTF-8.
func FaultOf(r *rules.Refusal) Fault {
	valid := func(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
	return Fault{Code: r.Code, Message: valid(r.Message), Cause: valid(r.Cause), Advice: valid(r.Advice), Field: r.Field, Steps: r.Steps()}
}

// Refusal returns the refusal that was sent. A host of release one sends only the code and the message.
func (f Fault) Refusal() *rules.Refusal {
	r := &rules.Refusal{Code: f.Code, Message: f.Message, Cause: cmp.Or(f.Cause, f.Message), Advice: f.Advice, Field: f.Field}
	return r.Offer(f.Steps...)
}

// Start asks for a host's first campaign.
type Start struct {
	Title      string               `json:"title" schema:"name"`
	Rules      string               `json:"rules,omitzero" schema:"games"` // the games that it plays: both, by default
	HouseRules []rules.SetHouseRule `json:"house_rules,omitempty"`
}

// Invitation is a seat with its new token, which is shown this once.
type Invitation struct {
	Seat  events.ID `json:"seat"`
	Name  string    `json:"name"`
	Token string    `json:"token"`
	Link  string    `json:"link"`
	QR    []string  `json:"qr,omitempty"` // the link's code, row by row, with 1 for a dark module
}

// Command is a verb with its arguments.
type Command struct {
	Command string         `json:"command"` // the verb, such as check or hope.spend
	Args    jsontext.Value `json:"args,omitzero"`
}

// OddsRequest asks what a move would roll.
type OddsRequest struct{ Command }

// Move asks for a move.
type Move struct {
	Command
	Key        string `json:"key,omitzero" schema:"name"`        // makes it safe to send twice: the same seat, key and command return the first result
	Commitment string `json:"commitment,omitzero" schema:"hash"` // a player's open commitment, from the status
	Nonce      string `json:"nonce,omitzero" schema:"hash"`      // the player's 32 fresh random bytes
	DryRun     bool   `json:"dry_run,omitzero"`                  // decide the move, draw no die and record nothing
	Cautious   bool   `json:"cautious,omitzero"`                 // from a GM: refuse a public line of an entry that is secret so far
}

// Moved is what a [Move] came to.
type Moved struct {
	// Events are the stored bodies. Those of a dry run are in no log.
	Events     []string         `json:"events"`
	Cards      []Entry          `json:"cards"`
	Changes    []changes.Change `json:"changes"`
	Dropped    []Dropped        `json:"dropped"`
	Repeated   bool             `json:"repeated,omitzero"` // the key had been used, and this is what it made then
	Undrawn    bool             `json:"undrawn,omitzero"`  // a dry run stopped at a die that it would have to draw
	Secret     *Secret          `json:"secret,omitzero"`
	Dispute    *explain.Dispute `json:"dispute,omitzero"` // that a dry run would raise, with what upholding it would change
	Invitation *Invitation      `json:"invitation,omitzero"`
	Checkpoint string           `json:"checkpoint"` // the latest, which covers these events
}

// Dropped is a later move that an amendment left out.
type Dropped struct {
	Event   events.Seq `json:"event"`
	Summary string     `json:"summary"`
	Reason  string     `json:"reason"`
}

// Secret is the event that a seal stands for.
type Secret struct {
	Type string         `json:"type"`
	Data jsontext.Value `json:"data"`
}

// Events is a page of the log.
type Events struct {
	Events []string   `json:"events"` // the stored bodies
	Head   events.Seq `json:"head"`
	// Checkpoint is there when the page reaches the head, and signs exactly that many events.
	Checkpoint string `json:"checkpoint,omitzero"`
}

// Signed is the log's latest checkpoint.
type Signed struct {
	Head       events.Seq `json:"head"`
	Checkpoint string     `json:"checkpoint"`
}

// Consistency shows that the latest checkpoint extends an older one.
type Consistency struct {
	Signed
	Proof []string `json:"proof"` // RFC 6962's, each hash in base64
}

// Receipt is the proof that one event is in the log.
type Receipt struct {
	replay.Identity
	Event   events.Seq `json:"event"`
	Receipt string     `json:"receipt"` // a C2SP tlog-proof
}

// Secrets is all that the GM has sealed.
type Secrets struct {
	Secrets []string `json:"secrets"` // the sealed bytes of each, whose SHA-256 is in the log
}
