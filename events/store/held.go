package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
	"sync"
)

// One statement for many rows is much faster than one for each.
const (
	rowsAtOnce  = 32
	bytesAtOnce = 1 << 20
)

var insertMany = sync.OnceValue(func() string {
	values := make([]string, rowsAtOnce)
	for i := range values {
		values[i] = "(?1 + " + strconv.Itoa(i) + ", ?" + strconv.Itoa(i+2) + ")"
	}
	return "INSERT INTO events (seq, body) VALUES " + strings.Join(values, ", ")
})

// heldRows holds back a transaction's events until there are enough, or until anything is read.
type heldRows struct {
	conn   *sql.Conn
	first  int64
	bodies []any
	size   int
	err    error // the first, after which nothing is inserted or committed
}

func (h *heldRows) add(seq int64, body []byte) error {
	if len(h.bodies) == 0 {
		h.first = seq
	}
	h.bodies, h.size = append(h.bodies, string(body)), h.size+len(body)
	if len(h.bodies) == rowsAtOnce || h.size > bytesAtOnce {
		return h.flush()
	}
	return h.err
}

func (h *heldRows) flush() error {
	bodies := h.bodies
	h.bodies, h.size = h.bodies[:0], 0
	if len(bodies) == rowsAtOnce && h.err == nil {
		_, h.err = h.conn.ExecContext(context.Background(), insertMany(), append([]any{h.first}, bodies...)...)
		return h.err
	}
	for i := 0; i < len(bodies) && h.err == nil; i++ {
		_, h.err = h.conn.ExecContext(context.Background(), "INSERT INTO events (seq, body) VALUES (?, ?)", h.first+int64(i), bodies[i])
	}
	return h.err
}

func (h *heldRows) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if err := h.flush(); err != nil {
		return nil, err
	}
	return h.conn.QueryContext(ctx, query, args...)
}

func (h *heldRows) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	_ = h.flush() // a Row cannot carry the error, so [Log.Write] reports it
	return h.conn.QueryRowContext(ctx, query, args...)
}
