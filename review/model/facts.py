"""The values of a record that can reach the wiki, and which of them changed after a decision."""

from collections.abc import Mapping

from catalogues.record import Record
from entities.entity import Article

# The log stores facts under these names, in these spellings.
Facts = Mapping[str, list[str]]

WRITTEN_FIELDS = (
    "name",
    "aliases",
    "nickname",
    "birth",
    "death",
    "flourished",
    "occupation",
    "fields",
    "institutions",
    "gender",
    "citizenships",
    "ethnic_groups",
    "wikipedia",
    "qid",
    "identifiers",
)
FIELD_NAMES = {
    "fields": "field",
    "institutions": "institution",
    "citizenships": "citizenship",
    "ethnic_groups": "ethnic_group",
}


def facts_of(record: Record) -> dict[str, list[str]]:
    return {field: _texts(value) for field in WRITTEN_FIELDS if (value := getattr(record, field))}


def changed_fields(before: Facts, now: Facts) -> frozenset[str]:
    """The fields with a value that the reviewer did not see. Taking a value away needs no approval."""
    return frozenset(
        field for field, values in now.items() if not _seen(field, values) <= _seen(field, before.get(field, []))
    )


def describe_change(field: str, before: Facts, now: Facts) -> str:
    was = f"'{'; '.join(before[field])}'" if field in before else "empty"
    return f"{FIELD_NAMES.get(field, field)} was {was}, is now '{'; '.join(now[field])}'"


def _seen(field: str, values: list[str]) -> set[str]:
    """To correct a name's capitals is no change."""
    return {value.casefold() for value in values} if field == "name" else set(values)


def _texts(value: object) -> list[str]:
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, dict):
        return [f"{name} {text}" for name, text in value.items()]
    if isinstance(value, Article):
        return [f"{value.language}:{value.title}"]
    return [str(value)]
