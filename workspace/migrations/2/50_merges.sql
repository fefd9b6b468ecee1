-- The item into which a decision's item, chosen or created, has since been merged.
CREATE TABLE merges (
    decision INTEGER PRIMARY KEY,
    survivor TEXT NOT NULL
);

INSERT OR REPLACE INTO merges
SELECT decision, merged_into FROM edits WHERE merged_into != '' AND wiki NOT LIKE '%test.wikidata.org%';
