-- The wiki's word on the properties that catalogues use and the product does not define, as of the last link.
CREATE TABLE properties (
    id TEXT PRIMARY KEY,
    definition TEXT NOT NULL  -- JSON: entities.wiki_property.WikiProperty
);
