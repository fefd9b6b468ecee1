"""What the service says, in the forms of the specification."""

from html import escape
from importlib.metadata import version

from entities.entity import Entity
from linker.people.date_evidence import lifespan_text
from linker.results import Candidate, Ranking, Suggestion, Verdict
from minoritybot.reconcile.queries import TYPES
from workspace.settings import Settings

Json = dict[str, object]

_FEATURE_VALUES = {Verdict.AGREES: 1, Verdict.CLOSE: 0.5, Verdict.UNKNOWN: 0, Verdict.CONFLICTS: -1}


def manifest(base: str, settings: Settings, batch_size: int) -> Json:
    """`base` is the service's own address, without a closing slash."""
    # OpenRefine's Wikibase extension accepts only cells whose identifier space is that of its wiki.
    concepts = settings.api_url.removesuffix("api.php").removesuffix("w/")
    concepts = concepts.replace("https:", "http:") if concepts.endswith(".wikidata.org/") else concepts
    suggest = {
        what: {"service_url": base, "service_path": f"/suggest/{what}"} for what in ("entity", "property", "type")
    }
    suggest["entity"]["flyout_service_path"] = "/flyout?id=${id}"
    return {
        "versions": ["0.2"],
        "name": "MinorityBot",
        "serviceVersion": version("minoritybot"),
        "identifierSpace": f"{concepts}entity/",
        "schemaSpace": f"{concepts}prop/direct/",
        "defaultTypes": list(TYPES.values()),
        "view": {"url": settings.item_url("{{id}}")},
        "preview": {"url": base + "/preview?id={{id}}", "width": 400, "height": 130},
        "suggest": suggest,
        "batchSize": batch_size,
    }


def results(ranking: Ranking | None, limit: float) -> list[Json]:
    if not ranking:
        return []
    return [
        {
            **_entity(one),
            "score": round(100 * one.probability, 2),
            "match": place == 0 and ranking.suggestion is Suggestion.MATCH,
            "type": [TYPES[ranking.kind]],
            "features": _features(one),
        }
        for place, one in enumerate(ranking.candidates)
        if place < limit
    ]


def suggestions(ranking: Ranking | None) -> list[Json]:
    if not ranking:
        return []
    return [{**_entity(one), "notable": [TYPES[ranking.kind]]} for one in ranking.candidates]


def preview(item: Entity, facts: list[str], address: str) -> str:
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{item.qid}</title>'
    return f'{head}<body style="margin:0">{card(item, facts, address)}'


def card(item: Entity, facts: list[str], address: str) -> str:
    lines = (item.description, lifespan_text(item), ", ".join(facts))
    return (
        '<div style="padding:.5em;font:14px/1.4 sans-serif">'
        f'<a href="{escape(address)}" target="_blank" rel="noreferrer"><b>{escape(item.label)}</b> ({item.qid})</a>'
        + "".join(f"<div>{escape(line)}</div>" for line in lines if line)
        + "</div>"
    )


def _entity(candidate: Candidate) -> Json:
    twin = f"possible duplicate of {candidate.duplicate_of}" if candidate.duplicate_of else ""
    facts = (candidate.description or ", ".join(candidate.occupations), candidate.dates, twin)
    return {
        "id": candidate.qid,
        "name": candidate.label or candidate.qid,
        "description": "; ".join(filter(None, facts)),
    }


def _features(candidate: Candidate) -> list[Json]:
    """Of several verdicts on one field, a conflict counts, else the best."""
    values: dict[str, list[float]] = {}
    for evidence in candidate.evidence:
        values.setdefault(evidence.field, []).append(_FEATURE_VALUES[evidence.verdict])
    return [{"id": field, "value": -1 if -1 in own else max(own)} for field, own in values.items()]
