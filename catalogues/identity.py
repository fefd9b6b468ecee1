"""Notices the same person in two rows, of one catalogue or of two, in linear time."""

from itertools import combinations

from msgspec import Struct

from catalogues.record import Record
from entities.dates import Date
from entities.identifiers import KNOWN
from entities.names.folding import spelled_words, words
from entities.properties import BUILT_IN, CITIZENSHIP, GENDER, OCCUPATION

_MOST_COMPARED = 12  # of the rows filed under one key, so that a very common name stays cheap
_GENERATIONS = frozenset(("jr", "sr", "ii", "iii", "iv", "filho", "neto"))
_TITLES = frozenset(("dr", "dra", "prof", "professor", "mr", "mrs", "ms", "miss", "sir", "dame", "rev", "hon", "phd"))

_Name = tuple[str, ...]  # its words, sorted


class Likeness[T](Struct, frozen=True):
    label: T
    sure: bool  # false: perhaps namesakes, which only a reviewer can tell
    reason: str


class People[T]:
    """Rows seen so far, each under a label of the caller's choice."""

    def __init__(self) -> None:
        self._rows: list[tuple[T, Record, list[_Name]]] = []
        self._filed: dict[str, tuple[int, ...]] = {}

    def add(self, label: T, record: Record) -> None:
        names = _names(record)
        self._add(label, record, names, _keys(record, names))

    def like(self, record: Record) -> list[Likeness[T]]:
        """The rows that are, or may be, this person: the sure ones first."""
        names = _names(record)
        return self._like(record, names, _keys(record, names))

    def meet(self, label: T, record: Record) -> list[Likeness[T]]:
        """`like` and then `add`, for less than the cost of both."""
        names = _names(record)
        keys = _keys(record, names)
        found = self._like(record, names, keys)
        self._add(label, record, names, keys)
        return found

    def _add(self, label: T, record: Record, names: list[_Name], keys: list[str]) -> None:
        filed, alone = self._filed, (len(self._rows),)
        for key in keys:
            filed[key] = filed[key][1 - _MOST_COMPARED :] + alone if key in filed else alone
        self._rows.append((label, record, names))

    def _like(self, record: Record, names: list[_Name], keys: list[str]) -> list[Likeness[T]]:
        found = []
        for place in sorted({place for key in keys for place in self._filed.get(key, ())}):
            label, other, other_names = self._rows[place]
            if verdict := _compare(record, names, other, other_names):
                found.append(Likeness(label, *verdict))
        return sorted(found, key=lambda likeness: not likeness.sure)


def _names(record: Record) -> list[_Name]:
    """The main name first. An alias of one word is too common to tell anything."""
    if not record.name:
        return []
    main = _name(record.name if record.suffix in record.name else f"{record.name} {record.suffix}")
    return list(dict.fromkeys([main, *(name for name in map(_name, record.other_names) if len(name) > 1)]))


def _name(text: str) -> _Name:
    # Romanising Chinese characters would make one name of many that sound alike.
    spelled = spelled_words(text) if max(text, default="") >= "\u2e80" else words(text)
    return tuple(sorted([word for word in spelled if word not in _TITLES] or spelled))


def _keys(record: Record, names: list[_Name]) -> list[str]:
    keys = [f"{prop}={value}" for prop, value in record.identifiers.items()]
    if record.qid:
        keys.append(f"={record.qid}")
    if record.wikipedia:
        keys.append(f"{record.wikipedia.language}={record.wikipedia.title}")
    if names:
        main, *others = map(" ".join, names)
        # With the dates in it, this key finds a repeat however many namesakes lie between.
        keys += (main, *others, f"{main}|{record.birth}")
        full = [word for word in names[0] if len(word) > 1][:5]
        pairs = list(map(" ".join, combinations(full, 2))) or full
        for event, date in (("b", record.birth), ("d", record.death)):
            if date:
                ending = f"|{event}{date.year}"
                keys += [pair + ending for pair in pairs]
    return keys


def _compare(one: Record, names: list[_Name], other: Record, other_names: list[_Name]) -> tuple[bool, str] | None:
    if one.qid and other.qid:
        return (True, "the same Q-id") if one.qid == other.qid else None
    dates = [(a, b) for a, b in ((one.birth, other.birth), (one.death, other.death)) if a and b]
    dates_agree = all(a.agrees_with(b) for a, b in dates)
    shares_word = bool(names and other_names and not set(names[0]).isdisjoint(other_names[0]))
    shared = one.identifiers.keys() & other.identifiers.keys()
    for prop in sorted(shared):
        if one.identifiers[prop] == other.identifiers[prop]:
            return shares_word and dates_agree, f"the same {KNOWN[prop].name if prop in KNOWN else prop} identifier"
    if one.wikipedia and one.wikipedia == other.wikipedia and shares_word:
        # Couples and siblings share articles, so the names must fit too.
        return dates_agree and _fits(names[0], other_names[0]), "the same Wikipedia article"
    if any(_is_far(a, b) for a, b in dates) or not (names and other_names):
        return None
    if not set(names).isdisjoint(other_names):
        if not dates or not dates_agree:
            return False, "the same name" + (" and nearly the same dates" if dates else "")
        # Many people share a common name and a year.
        is_exact = len(dates) > 1 or any(a.day and b.day for a, b in dates) or not _differ_in_facts(one, other)
        is_dated = any(a.years[0] == a.years[1] and b.years[0] == b.years[1] for a, b in dates)
        return is_exact and is_dated and not shared, "the same name and dates"
    return (
        (False, "a like name and the same dates") if dates and dates_agree and _fits(names[0], other_names[0]) else None
    )


def _is_far(one: Date, other: Date) -> bool:
    """Sources often differ by a year. Two different birthdays are two people."""
    if one.day and other.day:
        return (one.year, {one.month, one.day}) != (other.year, {other.month, other.day})
    return one.years_from(other) > 1


def _differ_in_facts(one: Record, other: Record) -> bool:
    telling = (OCCUPATION, CITIZENSHIP, GENDER, *(like for like in BUILT_IN.values() if like.evidence == "institution"))
    pairs = ((" ".join(one.texts(fact.id)), " ".join(other.texts(fact.id))) for fact in telling)
    return any(a and b and set(words(a)).isdisjoint(words(b)) for a, b in pairs)


def _fits(one: _Name, other: _Name) -> bool:
    """Whether one name is the other with words left out or cut to initials."""
    generations = [_GENERATIONS.intersection(name) for name in (one, other)]
    if all(generations) and generations[0] != generations[1]:
        return False
    shorter, longer = sorted((one, other), key=lambda name: (len(name), len("".join(name))))
    rest = [word for word in longer if word not in shorter]
    return all(
        word in longer or any(word[0] == more[0] and min(len(word), len(more)) == 1 for more in rest)
        for word in shorter
    )
