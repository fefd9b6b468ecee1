"""What an index file holds. The writer and the reader agree through this module."""

from enum import StrEnum

# Raise this with any change to the tables, to `Entity`, or to the keys under which anything is filed.
FORMAT = 4
APPLICATION_ID = 0x4D426978  # "MBix"


class Shelf(StrEnum):
    """People and things are numbered apart, so that the bitmaps of people are dense."""

    PEOPLE = "people"
    THINGS = "things"


# Postings have a rowid because SQLite would read a whole bitmap to compare a key of a table without one.
SHELF_TABLES = """
CREATE TABLE {shelf} (row INTEGER PRIMARY KEY, number INTEGER NOT NULL, body BLOB NOT NULL);
CREATE TABLE {shelf}_postings (key TEXT NOT NULL, size INTEGER NOT NULL, rows BLOB NOT NULL);
CREATE TABLE {shelf}_lookups (bucket INTEGER PRIMARY KEY, pairs BLOB NOT NULL);
"""
PROPERTY_TABLES = """
CREATE TABLE properties (id TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE property_names (name TEXT, id TEXT, PRIMARY KEY (name, id)) WITHOUT ROWID;
"""
ABOUT_TABLE = "CREATE TABLE about (people INTEGER, things INTEGER, date TEXT, built TEXT)"

# Keys of people, beside those of `entities.names.keys`. A set is its Q-ids, sorted and joined by spaces; a person
# with no known value is under no key of that prefix.
EVERYONE = "=all"
OCCUPATION = "=occupation:"
CITIZENSHIPS = "=citizenships:"
GENDERS = "=genders:"
ETHNIC_GROUPS = "=ethnic_groups:"
BIRTHPLACES = "=birthplaces:"
BORN = "=born:"  # the earliest date of birth that names a year
BORN_VAGUELY = "=born_vaguely"  # has only a decade or a century
DEAD = "=dead"
HAS_ARTICLE = "=article"
ARTICLE_IN = "=article_in:"  # a Wikipedia, such as "swwiki"
ARTICLE_COUNT = "=articles:"  # in how many Wikipedias, from 1 up

# Keys of things, beside the words of their names.
SUBCLASS_OF = "=subclass_of:"
TYPE = "=type:"
UNTYPED = "=untyped"
KIND = "=kind:"  # has a type of that kind, or stands in that role in some person's statements
ROLE = "=role"  # a kind of person; it is also under `entities.roles.role_keys`
LABEL_LENGTH = "=length:"
LONGEST_LABEL = 6  # in words; longer ones are filed with these


def number_of(qid: str) -> int:
    """The number of a Q-id; 0 for any other text, and for a number too large for a bitmap."""
    digits = qid[1:]
    return (
        number if qid[:1] == "Q" and len(digits) <= 10 and digits.isdecimal() and (number := int(digits)) < 2**32 else 0
    )
