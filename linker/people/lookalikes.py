"""Finds the rows that may be one person, in near-linear time.

The keys only choose which pairs `linker.people.rows` compares. They decide nothing.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from itertools import combinations

from catalogues.record import Record
from entities.names.folding import words
from entities.names.sound import skeleton
from linker.people.rows import Resemblance, Row, Tie, may_be_corrected, resemblance
from linker.people.subject import names_of

_FEW = 8  # rows. A loose key that more of them share tells nothing, and they are found by a closer one.
_WORDS_PAIRED = 4
_YEARS_APART = 3

type Pair[T] = tuple[T, T, Resemblance]


def lookalikes[T](records: Mapping[T, Record], fresh: Collection[T]) -> Iterator[Pair[T]]:
    """Gives each resembling pair that has a fresh row in it, once."""
    labels, rows = list(records), [Row(record) for record in records.values()]
    is_fresh = [label in fresh for label in labels]
    exact: dict[int, list[int]] = defaultdict(list)
    loose: dict[int, list[int]] = defaultdict(list)
    for place, row in enumerate(rows):
        exact_keys, loose_keys = _keys(row.record)
        for key in exact_keys:
            exact[hash(key)].append(place)
        for key in loose_keys:
            loose[hash(key)].append(place)
    # However many share an exact key, each meets the first and its neighbours, and so none goes unasked.
    pairs = {
        (earlier, place)
        for group in exact.values()
        for at, place in enumerate(group[1:], 1)
        for earlier in (group[0], *group[max(0, at - _FEW) : at])
        if len(group) <= _FEW or _is_coeval(rows[earlier].record, rows[place].record)
    }
    pairs.update(
        (earlier, place)
        for group in loose.values()
        if 1 < len(group) <= _FEW
        for earlier, place in combinations(group, 2)
        if _is_coeval(rows[earlier].record, rows[place].record)
    )
    for earlier, place in sorted(pairs):
        if (is_fresh[earlier] or is_fresh[place]) and (found := resemblance(rows[place], rows[earlier])):
            yield labels[earlier], labels[place], found


def corrections[T](gone: Mapping[T, Record], present: Mapping[T, Record], arrived: Collection[T]) -> Iterator[Pair[T]]:
    """Pairs the rows that have left one table with those that have arrived in it and may be them, corrected."""
    left_by: dict[Hashable, list[T]] = defaultdict(list)
    for label, record in gone.items():
        for trace in _traces(record):
            left_by[trace].append(label)
    borne_by: dict[Hashable, list[T]] = defaultdict(list)
    for label, record in present.items() if left_by else ():
        for trace in _traces(record) & left_by.keys():
            borne_by[trace].append(label)
    found: dict[tuple[T, T], None] = {}
    for trace, bearers in borne_by.items():
        if len(bearers) <= _FEW and len(left_by[trace]) <= _FEW:
            # A cell that several rows bear, such as one source for all, tells nothing.
            is_own_cell = isinstance(trace, tuple) and trace[0] == "cell" and len(bearers) == len(left_by[trace]) == 1
            pairs = ((old, new) for old in left_by[trace] for new in bearers if new in arrived)
            found.update(
                {pair: None for pair in pairs if may_be_corrected(gone[pair[0]], present[pair[1]], is_own_cell)}
            )
    return ((old, new, Resemblance(Tie.CORRECTED, "it may be that row, corrected")) for old, new in found)


def _is_coeval(one: Record, other: Record) -> bool:
    if one.birth and other.birth:
        return one.birth.years_from(other.birth) <= _YEARS_APART
    return not (one.death and other.death) or one.death.years_from(other.death) <= _YEARS_APART


def _keys(record: Record) -> tuple[set[Hashable], set[Hashable]]:
    """The exact keys and the loose ones."""
    exact: set[Hashable] = {*record.identifiers.items(), *filter(None, (record.qid, record.wikipedia))}
    loose: set[Hashable] = set()
    birth, death = record.birth, record.death
    for name in names_of(record):
        said = name.search_words[:_WORDS_PAIRED]
        whole, sounds = " ".join(sorted(said)), sorted(map(skeleton, said))
        exact.add(whole)
        # Words left out, respelled or run together; then one word cut to its initial, or mistyped.
        initials = "".join(sorted((name.words[0][0], name.words[-1][0])))
        parts = [*combinations(sounds, 2), skeleton("".join(said)), *[(word, initials) for word in said]]
        loose.update(parts)
        if birth:
            exact.update(((whole, birth.year), (whole, birth.year + 1)))
            loose.update([(part, birth.year) for part in parts])
        # Another name altogether, as after a marriage.
        if birth and (birth.day or death):
            life = birth if birth.day else (birth.year, death and death.year)
            loose.update([(sound, life) for sound in sounds])
    return exact, loose


def _traces(record: Record) -> set[Hashable]:
    """What an edit of the name or the dates is likely to leave."""
    said = words(record.name)
    traces: set[Hashable] = {("row", record.row), ("name", *sorted(said)), ("ends", *said[:1], *said[-1:])}
    traces.update(("year", date.year, word) for date in (record.birth, record.death) if date for word in said)
    if record.birth and record.death:
        traces.add(("life", record.birth, record.death))
    cells = {"notes": record.notes, "source": record.source_url, **record.cells}
    traces.update(("cell", column, text) for column, text in cells.items() if text)
    return traces
