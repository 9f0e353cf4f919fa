package index

import (
	"database/sql"
	"slices"
	"sort"

	"github.com/retell/retell/events"
)

// AllOnTimeline returns the moves on the timeline of tip whose keys start with a prefix, by key.
// It walks the timeline once, which for many moves is quicker than asking [Index.Leads] of each.
func (x Index) AllOnTimeline(kind Kind, prefix string, tip events.Seq) ([]Found, error) {
	marked, err := x.Between(kind, prefix, prefix+LastKey, tip)
	if err != nil || len(marked) == 0 {
		return nil, err
	}
	runs, err := x.runsTo(tip)
	return slices.DeleteFunc(marked, func(found Found) bool {
		i := sort.Search(len(runs), func(i int) bool { return runs[i].From <= found.Move })
		return i == len(runs) || found.Move > runs[i].To
	}), err
}

// runsTo returns all that [Index.RunsBack] would yield, from one query.
func (x Index) runsTo(tip events.Seq) ([]Run, error) {
	var runs []Run
	err := x.Query(`WITH RECURSIVE line (seq, last, until, parent) AS (
			SELECT seq, ?1, until, parent FROM branches WHERE seq = (SELECT max(seq) FROM branches WHERE seq <= ?1)
			UNION ALL
			SELECT b.seq, line.until, b.until, b.parent FROM line JOIN branches b ON b.seq = line.parent AND b.seq < line.seq
		) SELECT seq, last FROM line`, []any{int64(tip)}, func(rows *sql.Rows) error {
		var from, to int64
		err := rows.Scan(&from, &to)
		runs = append(runs, Run{events.Seq(from), events.Seq(to)})
		return err
	})
	if err == nil && (len(runs) == 0 || runs[len(runs)-1].From != 1) {
		err = ErrStaleBranches
	}
	return runs, err
}
