package replay

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay/internal/private"
)

// Rescue is [Campaign.Export] for a file that may be too damaged to open or to export. It writes the
// events up to the last whole move that is sound, and the result's Damage says why it stops there.
//
// It signs those events with the file's own key, so that they can be imported: they are the start of
// the history that the key has signed, not another one. If the key is lost, or the file does not
// show which event was altered, the export has no checkpoint and can only be read as text.
// The process must not have the file open as a campaign.
func Rescue(ctx context.Context, path string, w io.Writer, options ExportOptions) (copied Copied, err error) {
	carved, _ := private.CarveSigningKeys(path) // opening it reports a file that cannot be read
	err = store.ReadDamaged(path, func(log store.Reader) error {
		plan, err := planExport(ctx, log, options)
		if proof.IsUnsound(err) || errors.Is(err, store.ErrDisk) {
			plan, err = planRescue(ctx, log, options, carved, err)
		}
		if err == nil {
			copied, err = plan.write(ctx, w)
		}
		return err
	})
	return copied, err
}

func planRescue(ctx context.Context, log store.Reader, options ExportOptions, carved []string, fault error) (*exportPlan, error) {
	intact, damage := log.Intact(ctx)
	sound, broken := lastSoundMove(ctx, log, intact, options.Progress)
	if broken != nil && !proof.IsUnsound(broken) {
		return nil, broken
	}
	if fault = cmp.Or(broken, damage, fault); sound == 0 {
		return nil, proof.Unsound(0, "not even the first move of %s is sound (%s): `retell import` a backup or an export", log.Path(), cause(fault))
	}
	plan, err := survey(ctx, log, sound, options.Progress)
	if err != nil {
		return nil, err
	}
	if plan.Damage = cause(fault); options.Secrets {
		if plan.seals, err = heldSecrets(log, sound); err != nil {
			plan.Damage += ", and secrets were lost"
		}
	}
	plan.Checkpoint, err = plan.sign(carved)
	return plan, err
}

// cause returns what is wrong, without the file's name and without advice that has now been taken.
func cause(fault error) string {
	if _, detail, damaged := strings.Cut(fault.Error(), " is damaged ("); damaged {
		detail, _, _ = strings.Cut(detail, "):")
		return "the file is damaged (" + detail + ")"
	}
	text, _, _ := strings.Cut(fault.Error(), " `retell ")
	return strings.TrimRight(text, ":;")
}

// lastSoundMove decides the moves up to the event last again. It returns the end of the last one
// that stands and is not in the middle of an amendment, and the fault in the next, if there is one.
func lastSoundMove(ctx context.Context, log store.Reader, last events.Seq, progress Progress) (sound events.Seq, fault error) {
	if event, err := log.Event(last); err == nil && event.End > last {
		last = event.Move - 1
	}
	amending := false
	v := newVerifier(log, newPosition(), progress)
	v.each = func(move events.Move, _ time.Time, _ *projections.State) error {
		if move.IsTable() {
			rewind, ok := move[0].Data.(*events.TimelineRewound)
			amending = ok && rewind.Kind == events.ByAmend
		}
		if !amending {
			sound = move.End()
		}
		return nil
	}
	if fault = v.decideUpTo(ctx, last); amending && proof.IsUnsound(fault) && v.stored == nil {
		return sound, nil // the amendment was only cut short
	}
	return sound, fault
}

// sign returns a checkpoint of the rescued events, or an empty one.
func (p *exportPlan) sign(carved []string) (proof.Checkpoint, error) {
	stored, _ := p.log.Checkpoint() // it may be lost
	if stored.Size == p.tree.Size() && stored.Check(p.Key) == nil {
		if stored.Root != p.tree.Root() {
			return proof.Checkpoint{}, nil // the key has signed other events than these
		}
		return stored, nil
	}
	if signer, _ := signerOf(p.log, p.Key); signer != nil { // it may be lost too
		return signer.Sign(&p.tree)
	}
	for _, key := range carved {
		if signer, err := proof.NewSigner(key); err == nil {
			if checkpoint, err := signer.Sign(&p.tree); err != nil || checkpoint.Check(p.Key) == nil {
				return checkpoint, err
			}
		}
	}
	return proof.Checkpoint{}, nil
}
