"""Finds the stored row that an arriving one is, so that its decisions follow it. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from catalogues.keys import name_key
from catalogues.record import CatalogueInfo, Record
from entities.dates import Date
from review.model.facts import facts_of


def with_finer_dates(left: Mapping[str, Record], arrived: Iterable[Record]) -> dict[str, str]:
    """Pairs the key of an arriving row with the id of the one that it is with a date added or made finer."""
    by_name = defaultdict(list)
    for id_, record in left.items():
        by_name[name_key(record)].append(id_)
    options = {}
    takers = defaultdict(list)
    for record in arrived if left else ():
        options[record.key] = [id_ for id_ in by_name.get(name_key(record), ()) if _is_refined(left[id_], record)]
        for id_ in options[record.key]:
            takers[id_].append(record.key)
    # Among namesakes it must be plain who is who.
    return {key: ids[0] for key, ids in options.items() if len(ids) == 1 and takers[ids[0]] == [key]}


def moved_rows(
    stored: Mapping[str, Record], origin: CatalogueInfo, arrived: Mapping[str, Record], target: CatalogueInfo
) -> dict[str, str]:
    """Pairs the keys of arriving rows with the ids that they have in another catalogue, if they come from there.

    Two lists that only share some people stay apart, each with its own source and decisions.
    """
    if origin.source and target.source and _cited(origin) != _cited(target):
        return {}
    by_key = {record.key: id_ for id_, record in stored.items()}
    pairs = {key: by_key[key] for key in arrived if key in by_key}
    rest = {id_: record for id_, record in stored.items() if record.key not in arrived}
    pairs |= with_finer_dates(rest, (record for key, record in arrived.items() if key not in pairs))
    copies = sum(_is_copy(stored[id_], arrived[key]) for key, id_ in pairs.items())
    is_named_after = origin.name.casefold() in target.name.casefold()
    return pairs if 2 * (len(pairs) if is_named_after else copies) >= min(len(stored), len(arrived)) else {}


def _cited(info: CatalogueInfo) -> tuple[str, str] | None:
    return (info.source.url, info.source.stated_in) if info.source else None


def _is_copy(one: Record, other: Record) -> bool:
    """The same in all that both say. A bare name is too little to tell."""
    ours, theirs = facts_of(one), facts_of(other)
    shared = ours.keys() & theirs.keys()
    is_contained = shared in (ours.keys(), theirs.keys()) and (len(shared) > 1 or ours == theirs)
    return is_contained and one.source_url == other.source_url and all(ours[name] == theirs[name] for name in shared)


def _is_refined(old: Record, new: Record) -> bool:
    if old.qid != new.qid and old.qid and new.qid:
        return False
    if any(new.identifiers.get(prop, value) != value for prop, value in old.identifiers.items()):
        return False
    dates = ((old.birth, new.birth), (old.death, new.death), (old.flourished, new.flourished))
    if any(before for before, _ in dates):
        return all(_says_as_much(now, before) for before, now in dates)
    # An undated name may have given way to a namesake, so nothing else may differ.
    return any(now for _, now in dates) and _is_copy_but_for_dates(old, new)


def _is_copy_but_for_dates(old: Record, new: Record) -> bool:
    now = facts_of(new)
    return all(now.get(name) == values for name, values in facts_of(old).items())


def _says_as_much(now: Date | None, before: Date | None) -> bool:
    return before is None or (now is not None and now.agrees_with(before) and now.precision >= before.precision)
