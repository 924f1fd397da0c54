PRAGMA user_version = 3;

-- What the designer says of a revision. It is no part of the revision's hash.
CREATE TABLE revision_note (
    revision INTEGER PRIMARY KEY,
    text     TEXT NOT NULL
) STRICT;

-- The cards that each file held when it was last imported. A later import has a higher rowid.
CREATE TABLE source_cards (
    path  TEXT NOT NULL UNIQUE,
    names TEXT NOT NULL         -- JSON
) STRICT;
