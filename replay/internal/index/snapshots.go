package index

import (
	"bytes"
	"compress/flate"
	"database/sql"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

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
	SnapshotCost Cost = 160
)

func encodeState(state *projections.State) ([]byte, error) {
	return json.Marshal(state, json.Deterministic(true))
}

var packers = sync.Pool{New: func() any {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for an unknown level
	return packer
}}

// Save stores the game as it stands after a move.
func Save(tx *store.Tx, move events.Seq, state *projections.State) error {
	encoded, err := encodeState(state)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer, _ := packers.Get().(*flate.Writer)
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
	if encoded, err = io.ReadAll(flate.NewReader(bytes.NewReader(packed))); err != nil {
		return move, nil, staleSnapshot(move)
	}
	return move, encoded, nil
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
			if json.Unmarshal(encoded, state) != nil {
				return nil, 0, staleSnapshot(snapshot)
			}
			break
		}
	}
	for _, run := range slices.Backward(runs) {
		for move, err := range x.Moves(run.From, run.To) {
			if err != nil {
				return nil, 0, err
			}
			if !move.IsTable() && move.Seq() != snapshot {
				state.ApplyMove(move)
			}
		}
	}
	return state, cost, nil
}
