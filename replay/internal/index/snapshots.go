package index

import (
	"bytes"
	"compress/zlib"
	"database/sql"
	"errors"
	"sync"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/projections"
)

// Cost is the work of folding from the nearest snapshot, in events.
type Cost int

const (
	// RunCost is that of finding one more run of a timeline.
	RunCost Cost = 16
	// SnapshotCost is the most that is left to a fold before a snapshot is due.
	SnapshotCost Cost = 256
	// HeadCost is the same for the end of a transaction, since nearly every command folds to the head.
	HeadCost Cost = 64
)

// Snapshots are packed with zlib, whose checksum also shows one that was damaged.
var packers = sync.Pool{New: func() any {
	packer, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // fails only for an unknown level
	return packer
}}

// Save stores the game as it stands after a move.
func Save(tx *store.Tx, move events.Seq, state *projections.State) error {
	encoded, err := events.Marshal(state)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := packers.Get().(*zlib.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	if _, err := packer.Write(encoded); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	return tx.Exec("INSERT OR REPLACE INTO snapshots (move, version, state) VALUES (?, ?, ?)",
		int64(move), projections.FoldVersion, packed.Bytes())
}

// snapshotIn returns the latest snapshot of a run, unpacked, and its move. That is 0 if there is none.
func (x Index) snapshotIn(run Run) (move events.Seq, encoded []byte, err error) {
	var packed []byte
	err = x.QueryRow("SELECT move, state FROM snapshots WHERE move BETWEEN ? AND ? AND version = ? ORDER BY move DESC LIMIT 1",
		int64(run.From), int64(run.To), projections.FoldVersion).Scan(&move, &packed)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil, nil
	}
	if err != nil {
		return 0, nil, x.Explain(err)
	}
	unpacked := bytes.NewBuffer(make([]byte, 0, 8*len(packed)))
	unpacker, err := zlib.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = unpacked.ReadFrom(unpacker)
	}
	if err != nil {
		return move, nil, staleSnapshot(move)
	}
	return move, unpacked.Bytes(), nil
}

func staleSnapshot(move events.Seq) error { return stale("the snapshot at " + move.String()) }

// Fold returns the game after the move that ends with the event end, from the nearest snapshot on
// its timeline, and what that cost.
func (x Index) Fold(end events.Seq) (*projections.State, Cost, error) {
	var (
		state    = &projections.State{}
		runs     []Run
		snapshot events.Seq
		cost     Cost
	)
	for run, err := range x.RunsBack(end, end) {
		var encoded []byte
		if err == nil {
			snapshot, encoded, err = x.snapshotIn(run)
		}
		if err != nil {
			return nil, 0, err
		}
		run.From = max(run.From, snapshot)
		runs, cost = append(runs, run), cost+RunCost+Cost(run.To-run.From)
		if snapshot != 0 {
			if events.Unmarshal(encoded, state) != nil {
				return nil, 0, staleSnapshot(snapshot)
			}
			break
		}
	}
	for move, err := range x.Along(runs) {
		if err != nil {
			return nil, 0, err
		}
		if move.Seq() != snapshot {
			state.ApplyMove(move)
		}
	}
	return state, cost, nil
}
