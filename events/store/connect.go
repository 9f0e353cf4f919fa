package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// writable goes by the mode bits first, so that a read-only file is respected even by root.
func writable(path string, info fs.FileInfo) bool {
	return info.Mode().Perm()&0o222 != 0 && mayWrite(path) && mayWrite(filepath.Dir(path))
}

func connect(path string, readOnly bool) (*Log, error) {
	source, err := dataSource(path, readOnly)
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector(source))
	log := &Log{Reader: Reader{path: path, sql: db}, db: db, readOnly: readOnly}
	// The driver ignores an option that it does not know, so durability is read back.
	var synchronous int
	if err = log.QueryRow("PRAGMA synchronous").Scan(&synchronous); err == nil && synchronous != 2 {
		err = fmt.Errorf("SQLite runs with synchronous=%d, not FULL, so moves could be lost", synchronous)
	}
	if err != nil {
		return nil, errors.Join(log.Explain(err), db.Close())
	}
	return log, nil
}

// dataSource builds a URL, because a bare path that holds ?, # or % would open another file.
// It sets no journal mode, which would rewrite a foreign database before it could be refused.
func dataSource(path string, readOnly bool) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	options := url.Values{
		"mode": {"rw"}, "_synchronous": {"FULL"}, "_busy_timeout": {"60000"},
		"_stmt_cache_size": {"48"}, "_mutex": {"no"},
	}
	if readOnly {
		options.Set("mode", "ro")
		if _, err := os.Stat(path + "-wal"); err != nil {
			options.Set("immutable", "1") // else SQLite leaves files of its own beside it
		}
	}
	slashed := "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")
	return (&url.URL{Scheme: "file", Path: slashed, RawQuery: options.Encode()}).String(), nil
}

// A host keeps hundreds of connections open, so each caches 256 KiB, and not SQLite's 2 MB: the
// system caches the file anyway. A large transaction may still hold 500 pages before it spills.
const pragmas = "PRAGMA fullfsync = ON; PRAGMA cache_size = -256; PRAGMA cache_spill = 500"

// connector opens connections with those pragmas.
type connector string

func (connector) Driver() driver.Driver { return &sqlite3.SQLiteDriver{} }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	conn, err := c.Driver().Open(string(c))
	if err != nil {
		return nil, err
	}
	if execer, ok := conn.(driver.ExecerContext); ok {
		if _, err := execer.ExecContext(context.Background(), pragmas, nil); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
	}
	return conn, nil
}
