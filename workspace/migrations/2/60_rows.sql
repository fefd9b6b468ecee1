-- A row keeps its id when it moves to another catalogue or its key changes, so the id no longer follows from those.
ALTER TABLE records ADD COLUMN key TEXT NOT NULL DEFAULT '';
UPDATE records SET key = coalesce(record ->> '$.key', '');
CREATE INDEX records_by_key ON records (catalogue, key);

-- Whether the row, as it is now, has been compared with the others.
ALTER TABLE records ADD COLUMN compared INTEGER NOT NULL DEFAULT 0;
CREATE INDEX records_to_compare ON records (catalogue) WHERE compared = 0;

-- The rows that may be one person, each pair both ways. `tie` is a linker.people.rows.Tie.
CREATE TABLE lookalikes (
    one TEXT NOT NULL REFERENCES records,
    other TEXT NOT NULL REFERENCES records,
    tie TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (one, other, tie)
) WITHOUT ROWID;

-- Rows that a table still holds, though another catalogue has taken them over.
CREATE TABLE taken_over (
    catalogue TEXT NOT NULL REFERENCES catalogues,
    key TEXT NOT NULL,
    record TEXT NOT NULL REFERENCES records,
    PRIMARY KEY (catalogue, key)
) WITHOUT ROWID;

-- A catalogue that was forgotten, or that another one continues, is neither read nor written.
ALTER TABLE catalogues ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;

DROP TRIGGER tally_changed_mention;
CREATE TRIGGER tally_changed_mention AFTER UPDATE OF state, suggestion, catalogue ON mentions BEGIN
    UPDATE tallies SET count = count - 1
    WHERE (state, kind, suggestion, catalogue) = (old.state, old.kind, old.suggestion, old.catalogue);
    INSERT INTO tallies VALUES (new.state, new.kind, new.suggestion, new.catalogue, 1)
    ON CONFLICT (state, kind, suggestion, catalogue) DO UPDATE SET count = count + 1;
END;

-- What the bot wrote, should no longer stand, and cannot take back itself. Each check of the wiki renews a row's lines.
CREATE TABLE leftovers (
    wiki TEXT NOT NULL,
    approval TEXT NOT NULL,
    qid TEXT NOT NULL,
    what TEXT NOT NULL,  -- a statement in words; empty for the whole item
    reason TEXT NOT NULL,
    PRIMARY KEY (wiki, approval, qid, what)
) WITHOUT ROWID;

ALTER TABLE outcomes ADD COLUMN qid TEXT NOT NULL DEFAULT '';
ALTER TABLE outcomes ADD COLUMN cells REAL NOT NULL DEFAULT 0;  -- of the row's fact cells, those that arrive
