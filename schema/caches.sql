DROP TABLE IF EXISTS caches;
DROP TABLE IF EXISTS branches;
DROP TABLE IF EXISTS marks;
DROP TABLE IF EXISTS snapshots;

-- One row. A file whose row is missing or of another version has its caches made again.
CREATE TABLE caches (version INTEGER NOT NULL);

-- A branch is the run of events from one rewind (or from event 1) up to the next.
CREATE TABLE branches (
    seq    INTEGER PRIMARY KEY, -- the rewind
    fork   INTEGER NOT NULL,    -- the game move that it went back to
    until  INTEGER NOT NULL,    -- that move's last event
    parent INTEGER NOT NULL,    -- the branch that holds that move
    depth  INTEGER NOT NULL,
    jump   INTEGER NOT NULL     -- a farther ancestor, for searches in logarithmic time
);

-- Where to find the few events that are looked up by something other than their number.
CREATE TABLE marks (
    kind TEXT NOT NULL,
    key  TEXT NOT NULL,
    seq  INTEGER NOT NULL,
    PRIMARY KEY (kind, key, seq)
) WITHOUT ROWID;

-- The game as it stood after a move.
CREATE TABLE snapshots (
    move    INTEGER PRIMARY KEY,
    version INTEGER NOT NULL, -- of the fold that made it
    state   BLOB NOT NULL
);
