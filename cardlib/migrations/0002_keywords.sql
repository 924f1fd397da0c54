PRAGMA user_version = 2;

-- The keywords of each revision that has any.
CREATE TABLE keyword_list (
    revision INTEGER PRIMARY KEY,
    body     TEXT NOT NULL      -- JSON, in the designer's order
) STRICT;
