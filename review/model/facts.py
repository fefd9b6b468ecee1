"""The values of a record that can reach the wiki, and which of them changed after a decision."""

from collections.abc import Mapping

from catalogues.record import Record
from entities.properties import BIRTH, DEATH, FLORUIT, property_of
from entities.values import ExternalId

# The log stores these. A statement's value stands under its kind, and an identifier's under "identifiers".
Facts = Mapping[str, list[str]]


def facts_of(record: Record) -> dict[str, list[str]]:
    facts = {
        "name": [record.name],
        "aliases": [*record.aliases, *record.names_in_asides],
        "nickname": [record.nickname],
    }
    identifiers = []
    for statement in record.statements:
        definition = statement.definition  # in format 1 any property could be held as an identifier
        is_sensitive_id = definition.datatype == "external-id" and definition.sensitive != "never"
        if isinstance(statement.value, ExternalId) and not is_sensitive_id:
            identifiers.append(f"{statement.prop} {statement}")
        else:
            facts.setdefault(statement.kind, []).append(str(statement))
    article = record.wikipedia
    facts["wikipedia"] = [f"{article.language}:{article.title}"] if article else []
    facts["description"] = list(record.descriptions.values())
    facts["qid"] = [record.qid]
    facts["identifiers"] = identifiers
    return {name: texts for name, texts in facts.items() if texts and texts[0]}


def changed_fields(before: Facts, now: Facts) -> frozenset[str]:
    """The facts with a value that the reviewer did not see. Taking a value away needs no approval."""
    before = _with_identifiers_by_kind(before)
    return frozenset(
        field for field, values in now.items() if not _seen(field, values) <= _seen(field, before.get(field, []))
    )


def _with_identifiers_by_kind(facts: Facts) -> Facts:
    """Whether an identifier is sensitive, and so where it stands, may have changed since the decision."""
    by_kind = dict(facts)
    for identifier in facts.get("identifiers", []):
        prop, _, value = identifier.partition(" ")
        kind = property_of(prop).kind
        by_kind[kind] = [*by_kind.get(kind, []), value]
    return by_kind


def refined_dates(before: Facts, now: Facts) -> set[str]:
    """The dates that were only added or made finer, which leaves the person who they were."""
    dates = (one.kind for one in (BIRTH, DEATH, FLORUIT) if one.kind in now)
    return {kind for kind in dates if kind not in before or _is_finer(now[kind][0], before[kind][0])}


def _is_finer(now: str, before: str) -> bool:
    """Of dates as `Date` prints them."""
    year, _, _ = before.removeprefix("c. ").partition("-")
    if year.endswith("0s"):
        return now.removeprefix("c. ").startswith(year.removesuffix("0s"))
    return now.removeprefix("c. ").startswith(before.removeprefix("c. "))


def describe_change(field: str, before: Facts, now: Facts) -> str:
    was = f"'{'; '.join(before[field])}'" if field in before else "empty"
    return f"{field} was {was}, is now '{'; '.join(now[field])}'"


def _seen(field: str, values: list[str]) -> set[str]:
    """To correct a name's capitals is no change."""
    return {value.casefold() for value in values} if field == "name" else set(values)
