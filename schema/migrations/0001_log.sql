-- The record. Each body is one line of JSON, exactly as it is hashed, exported and broadcast.
CREATE TABLE events (
    seq  INTEGER PRIMARY KEY,
    body TEXT NOT NULL
);

CREATE TRIGGER events_no_update BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are immutable'); END;

CREATE TRIGGER events_no_delete BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'events are immutable'); END;

-- INSERT OR REPLACE fires neither trigger above. This one stops it, and stops gaps.
CREATE TRIGGER events_append_only BEFORE INSERT ON events
WHEN NEW.seq <> coalesce((SELECT max(seq) FROM events), 0) + 1
BEGIN SELECT RAISE(ABORT, 'events are immutable, and can only be appended'); END;

-- One row, renewed by each transaction: the signed note, and what is needed to extend the tree.
CREATE TABLE checkpoint (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    note   TEXT NOT NULL,
    peaks  BLOB NOT NULL, -- roots of the complete subtrees, largest first
    prints BLOB NOT NULL  -- 4 bytes of each leaf hash since the last full block of 64
);

-- Merkle nodes that cover 64 events or more, by their sumdb/tlog stored hash index.
CREATE TABLE tree (
    node   INTEGER PRIMARY KEY,
    hash   BLOB NOT NULL,
    prints BLOB -- for a block of 64: 4 bytes of each leaf hash, to name an altered event
);

-- All that is not public: the signing key, sealed secrets, hashes of seats' tokens, addresses.
CREATE TABLE private (
    kind  TEXT NOT NULL,
    key   TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
