"""The key that ties a row to its decisions. Workspaces store it, so how it is made must never change.

It comes from the name and the dates. Rows alike in those are twins: their keys also take in the first facts that
tell them apart. No key depends on where a row stands.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import count

from msgspec.structs import replace

from catalogues.record import Record
from entities.dates import Date
from entities.entity import Article

_TWIN_MARK = "-"
_MOST_TWINS = 50  # comparing every pair of more would be slow
_UNSPACED = str.maketrans(",.’", "  '")
_TELLING_FIELDS = (
    *("qid", "P106", "P27", "P101", "P1416", "active", "P21", "P172"),
    *("given_name", "middle_name", "family_name", "nickname", "aliases", "wikipedia", "notes"),
)
_IN_BASE_KEY = ("P569", "P570", "P1317")
_LAST_RESORT = ("source_url", "do_not_publish")


def with_keys(records: Sequence[Record]) -> tuple[Record, ...]:
    keys = [_base_key(record) for record in records]
    for base, places in _groups(keys).items():
        if len(places) > 1:
            for place, mark in zip(places, _twin_marks([records[place] for place in places]), strict=True):
                keys[place] = f"{base}{_TWIN_MARK}{mark}"
    return tuple(replace(record, key=key) for record, key in zip(records, keys, strict=True))


def keep_keys(records: Sequence[Record], earlier: Iterable[Record]) -> tuple[Record, ...]:
    """Gives each twin the key that it had, though another was since added, removed or edited.

    `earlier` holds every record that the catalogue has had, the removed ones too. A twin that cannot be told from
    the others gets a fresh key: to decide again is better than to inherit another person's decision.
    """
    before: dict[str, list[Record]] = defaultdict(list)
    for record in earlier:
        before[record.key.partition(_TWIN_MARK)[0]].append(record)
    kept = list(records)
    for base, places in _groups([record.key.partition(_TWIN_MARK)[0] for record in records]).items():
        old = before.get(base, [])
        if old and (len(places) > 1 or len(old) > 1 or old[0].key != base):
            for place, key in zip(places, _inherit([records[place] for place in places], old), strict=True):
                kept[place] = replace(records[place], key=key)
    return tuple(kept)


def name_key(record: Record) -> str:
    """The part of a key that comes from the name."""
    name = (
        f"{record.name} {'' if record.suffix in record.name else record.suffix}" if record.name else record.occupation
    )
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_UNSPACED).split())


def _base_key(record: Record) -> str:
    spelling = name_key(record)
    dates = record.key_dates or (record.birth, record.death, record.flourished)
    return _digest("|".join([spelling, *(f"{d.year} {d.month} {d.day} {d.precision:d}" if d else "" for d in dates)]))


def _digest(text: str, size: int = 8) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=size).hexdigest()


def _groups(keys: Sequence[str]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = defaultdict(list)
    for place, key in enumerate(keys):
        groups[key].append(place)
    return groups


def _facts(record: Record) -> dict[str, str]:
    """Everything that may tell twins apart, under names that sort from the most telling to the least."""
    found = {f"0 {prop}": value for prop, value in record.identifiers.items()}
    for rank, names in (("1", _TELLING_FIELDS), ("3", _LAST_RESORT)):
        for place, name in enumerate(names):
            if value := record.texts(name) if name.startswith("P") else getattr(record, name):
                found[f"{rank} {place:02}"] = _text(value)
    others = {one.prop for one in record.statements} - {*_TELLING_FIELDS, *_IN_BASE_KEY, *record.identifiers}
    found |= {f"1 {prop}": _text(record.texts(prop)) for prop in others}
    return found | {f"2 {header}": value for header, value in record.cells.items()}


def _text(value: object) -> str:
    if isinstance(value, Article):
        return f"{value.language}:{value.title}"
    if isinstance(value, Date):
        return f"{value.year} {value.month} {value.day}"
    return "|".join(value) if isinstance(value, tuple) else str(value)


def _twin_marks(twins: list[Record]) -> list[str]:
    facts = [_facts(record) for record in twins]
    marks = [""] * len(twins)
    for name in sorted({name for one in facts for name in one}):
        for places in _groups(marks).values():
            if len({facts[place].get(name) for place in places}) > 1:
                for place in places:
                    marks[place] = _digest(f"{marks[place]}|{name}|{facts[place].get(name, '')}", 5)
    seen: Counter[str] = Counter()
    for place, mark in enumerate(marks):
        seen[mark] += 1
        marks[place] = f"{mark}{seen[mark]}"  # rows alike in every cell differ in nothing but this count
    return marks


def _inherit(twins: list[Record], old: list[Record]) -> list[str]:
    new_facts = [frozenset(_facts(record).items()) for record in twins]
    free = {record.key: frozenset(_facts(record).items()) for record in sorted(old, key=lambda record: record.key)}
    unchanged: dict[frozenset[tuple[str, str]], list[str]] = defaultdict(list)
    for key, facts in reversed(free.items()):
        unchanged[facts].append(key)
    keys = [unchanged[facts].pop() if unchanged[facts] else "" for facts in new_facts]
    for key in filter(None, keys):
        del free[key]
    if max(len(twins), len(free)) <= _MOST_TWINS:
        _match_edited(new_facts, free, keys)
    taken = {record.key for record in old}
    for place, record in enumerate(twins):
        if not keys[place]:
            fresh = (f"{record.key}{_TWIN_MARK}{number}" if number else record.key for number in count())
            keys[place] = next(key for key in fresh if key not in taken)
            taken.add(keys[place])
    return keys


def _match_edited(
    facts: list[frozenset[tuple[str, str]]], free: dict[str, frozenset[tuple[str, str]]], keys: list[str]
) -> None:
    """Pairs a row with an old one only where each is clearly the other's nearest, and more agrees than changed."""
    shared = frozenset.intersection(*facts, *free.values()) if len(facts) > 1 or len(free) > 1 else frozenset()
    scores = {}
    for place in (place for place, key in enumerate(keys) if not key):
        for key, old in free.items():
            scores[place, key] = _nearness(old - shared, facts[place] - shared)
    for (place, key), score in scores.items():
        rivals = [scores[place, other] for other in free if other != key]
        rivals += [scores[other, key] for other in range(len(keys)) if other != place and (other, key) in scores]
        if score >= 0 and all(score > rival for rival in rivals):
            keys[place] = key


def _nearness(old: frozenset[tuple[str, str]], new: frozenset[tuple[str, str]]) -> int:
    """Negative where more changed than stayed. A column without a role counts for less: it may be a running number."""
    now = dict(new)
    score = 0
    for name, value in old:
        if name in now:
            has_role = name < "2"
            stayed = value == now[name] or (has_role and value in re.split(r"[;,|] ?", now[name]))
            score += (3 if has_role else 1) * (1 if stayed else -1)
    return score if score or not old else -1
