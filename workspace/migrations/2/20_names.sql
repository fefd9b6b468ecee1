ALTER TABLE decisions ADD COLUMN new_label TEXT;  -- for a new item
ALTER TABLE decisions ADD COLUMN aliases TEXT;  -- in place of the table's

-- The rest of a column's style is settled when the table is next read, which is before anything is planned.
UPDATE records SET record = json_set(record, '$.name_style', json_object('language', coalesce(
    (SELECT info ->> '$.language' FROM catalogues WHERE name = records.catalogue), 'en'
)));
