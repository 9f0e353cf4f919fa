package replay

import (
	"bytes"
	"context"
	"io"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/replay/internal/export"
)

// ExportOptions says what an export holds besides the public log.
type ExportOptions struct {
	Secrets  bool // the GM's secrets too
	Progress Progress
}

// Copied is what an export, a backup or an import holds of the log that it was made from.
type Copied struct {
	Identity                    // of that log
	Events     events.Seq       // how many
	Moves      int              // how many were decided again; an export decides none
	Secrets    int              // how many
	Checkpoint proof.Checkpoint // that signs the events
	Damage     string           // why it stops before that log did, if it was rescued: see [Rescue]
}

// Export writes each event's body on a line, then a line with the signed checkpoint. It writes no
// key, token or setting, and is safe while others write. It first hashes the whole log: if that is
// not what was signed, it writes nothing and returns no events and a [*proof.UnsoundError].
func (c *Campaign) Export(ctx context.Context, w io.Writer, options ExportOptions) (Copied, error) {
	plan, err := planExport(ctx, c.log.Reader, options)
	if err != nil {
		return Copied{}, err
	}
	return plan.write(ctx, w)
}

// exportPlan is a log that has been read through once, and can be written out.
type exportPlan struct {
	Copied
	log      store.Reader
	tree     proof.Tree
	locator  export.Locator
	seals    []events.Seq // whose secrets are to be written
	progress Progress
}

func planExport(ctx context.Context, log store.Reader, options ExportOptions) (*exportPlan, error) {
	checkpoint, err := log.Checkpoint()
	if err != nil {
		return nil, err
	}
	plan, err := survey(ctx, log, events.Seq(checkpoint.Size), options.Progress)
	if err != nil {
		return nil, err
	}
	if plan.Checkpoint = checkpoint; plan.tree.Root() != checkpoint.Root {
		return nil, proof.Unsound(0,
			"the events are not the ones that the checkpoint signs: `retell verify` names the one that was altered")
	}
	if err := checkpoint.Check(plan.Key); err != nil {
		return nil, err
	}
	if options.Secrets {
		plan.seals, err = heldSecrets(log, plan.Events)
	}
	return plan, err
}

// survey hashes the events up to last, and finds their key. It uses no cache.
func survey(ctx context.Context, log store.Reader, last events.Seq, progress Progress) (*exportPlan, error) {
	plan := &exportPlan{Copied: Copied{Events: last}, log: log, progress: progress}
	var nodes []proof.Hash
	err := plan.pass(ctx, 0, func(body []byte) error {
		nodes = plan.tree.Append(nodes[:0], body)
		plan.locator.Add(nodes[0])
		if bytes.Contains(body, []byte(`"type":"campaign.`)) {
			event, _ := events.Decode(body) // if it is altered, so is the root
			plan.Identity = identityIn(&event, plan.Identity)
		}
		return nil
	})
	return plan, err
}

// pass hands over every body. Each of an export's two passes is half of its progress.
func (p *exportPlan) pass(ctx context.Context, before int, each func(body []byte) error) error {
	done := events.Seq(before) * p.Events
	return eachBody(ctx, p.log, p.Events, func(body []byte) error {
		if done++; p.progress != nil && (done%progressEvery == 0 || done == 2*p.Events) {
			p.progress(done/2, p.Events)
		}
		return each(body)
	})
}

// progressEvery is how many events are copied between two reports.
const progressEvery = 4096

func eachBody(ctx context.Context, log store.Reader, last events.Seq, each func(body []byte) error) error {
	for body, err := range log.Bodies(1, last) {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = each(body)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *exportPlan) write(ctx context.Context, to io.Writer) (Copied, error) {
	w := export.NewWriter(to)
	if err := p.pass(ctx, 1, w.Body); err != nil {
		return p.Copied, err
	}
	if err := eachSecret(p.log, p.seals, w.Secret); err != nil {
		return p.Copied, err
	}
	p.Secrets = len(p.seals)
	return p.Copied, w.Close(export.Closing{Checkpoint: p.Checkpoint.Note, Locator: p.locator.String(), Damage: p.Damage})
}
