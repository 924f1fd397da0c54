-- A migration that has been released is never edited. Each one sets user_version to its own number.
PRAGMA user_version = 1;

-- Every version of every card. Rows are only ever added.
CREATE TABLE card (
    id       INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,  -- the import that brought it
    previous INTEGER,           -- the version that it replaced
    body     TEXT NOT NULL      -- its fields, in JSON
) STRICT;

-- Art and symbols, each kept once.
CREATE TABLE picture (
    digest TEXT PRIMARY KEY,    -- SHA-256
    bytes  BLOB NOT NULL
) STRICT;

-- The long columns come last, so that reading the others does not pass through them.
CREATE TABLE revision (
    number   INTEGER PRIMARY KEY,
    hash     TEXT NOT NULL,     -- of the cards and factions, whatever their order
    stamp    TEXT NOT NULL,     -- random: ties a search index to this very row
    imported TEXT NOT NULL,
    sources  TEXT NOT NULL,     -- what was imported, as it was typed
    cards    INTEGER NOT NULL,
    added    INTEGER NOT NULL,
    changed  INTEGER NOT NULL,
    retired  INTEGER NOT NULL,
    factions TEXT NOT NULL,     -- JSON
    members  TEXT NOT NULL      -- JSON: the ids of its cards, in the designer's order
) STRICT;

-- The files as they were when last imported, to warn when one has changed.
CREATE TABLE source (
    is_picture  INTEGER NOT NULL,
    path        TEXT NOT NULL,
    fingerprint TEXT NOT NULL,  -- JSON
    PRIMARY KEY (is_picture, path)
) STRICT, WITHOUT ROWID;
