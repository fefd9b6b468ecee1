"""Stores each fact as a statement: in records, in the journal's plans and in the log of decisions."""

import json
import sqlite3
from typing import Any

Json = dict[str, Any]

DATES = {"birth": "P569", "death": "P570", "flourished": "P1317"}
TEXTS = {
    "occupation": "P106",
    "fields": "P101",
    "institutions": "P1416",
    "gender": "P21",
    "citizenships": "P27",
    "ethnic_groups": "P172",
}
ITEM_PROPERTIES = {*TEXTS.values(), "P31", "P5008"}
REFERENCE_PARTS = {
    "stated_in": ("P248", "wikibase-item"),
    "url": ("P854", "url"),
    "imported_from": ("P143", "wikibase-item"),
    "import_url": ("P4656", "url"),
    "retrieved": ("P813", "time"),
}
FACT_NAMES = {
    "fields": "field",
    "institutions": "institution",
    "citizenships": "citizenship",
    "ethnic_groups": "ethnic_group",
}
CIRCA_PLACE = 4  # in a date's list


def migrate(db: sqlite3.Connection) -> None:
    for name, convert in (("new_record", _record), ("new_plan", _plan), ("new_facts", _facts)):
        db.create_function(name, 1, lambda text, convert=convert: _packed(convert(json.loads(text))))
    db.execute("UPDATE records SET record = new_record(record)")
    db.execute("UPDATE edits SET record = CAST(new_record(record) AS BLOB), plan = CAST(new_plan(plan) AS BLOB)")

    (guard,) = db.execute("SELECT sql FROM sqlite_schema WHERE name = 'decisions_never_change'").fetchone()
    db.execute("DROP TRIGGER decisions_never_change")
    db.execute("UPDATE decisions SET facts = new_facts(facts) WHERE facts IS NOT NULL")
    db.execute(guard)

    # Format 2 knows more headers. To read them in a table that was reviewed without would change every row.
    db.execute(
        """UPDATE catalogues SET info = json_set(info, '$.unread_in_format_1', json((
            SELECT json_group_array(DISTINCT cell.key) FROM records r, json_each(r.record, '$.cells') cell
            WHERE r.catalogue = catalogues.name AND NOT r.retired
        )))"""
    )


def _packed(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _record(record: Json) -> Json:
    statements = [[prop, ["time", date]] for field, prop in DATES.items() if (date := record.pop(field, None))]
    for field, prop in TEXTS.items():
        texts = record.pop(field, [])
        statements += [[prop, ["wikibase-item", text]] for text in ([texts] if isinstance(texts, str) else texts)]
    statements += [[prop, ["external-id", text]] for prop, text in record.pop("identifiers", {}).items()]
    return record | {"statements": statements}


def _plan(plan: Json) -> Json:
    if description := plan.pop("description", ""):
        plan["descriptions"] = {"en": description}
    return plan | {part: list(map(_statement, plan[part])) for part in ("statements", "sourced") if part in plan}


def _statement(fact: Json) -> list[Any]:
    prop, value, qualifiers = fact["prop"], fact["value"], []
    if isinstance(value, list):
        datatype = "time"
        if len(value) > CIRCA_PLACE and value[CIRCA_PLACE]:
            qualifiers.append(["P1480", _value("wikibase-item", "Q5727902")])
    else:
        datatype = "wikibase-item" if prop in ITEM_PROPERTIES else "external-id"
    references = list(map(_reference, fact.get("references", ())))
    return [prop, _value(datatype, value, fact.get("label", "")), qualifiers, references]


def _reference(parts: Json) -> list[Any]:
    snaks = [
        [prop, _value(datatype, parts[name])] for name, (prop, datatype) in REFERENCE_PARTS.items() if name in parts
    ]
    return [snaks]


def _value(datatype: str, value: object, label: str = "") -> list[Any]:
    return [datatype, "", value, label] if datatype == "wikibase-item" else [datatype, value]


def _facts(facts: Json) -> Json:
    return {FACT_NAMES.get(name, name): texts for name, texts in facts.items()}
