"""Small entities and dumps in Wikidata's JSON."""

import json

from entities.index.build import build_index
from entities.index.reader import Index


def snak(value):
    if value in ("somevalue", "novalue"):
        return {"snaktype": value}
    if isinstance(value, str) and value[0] == "Q":
        value = {"entity-type": "item", "numeric-id": int(value[1:]), "id": value}
    return {
        "snaktype": "value",
        "datatype": "external-id" if isinstance(value, str) else "x",
        "datavalue": {"value": value},
    }


def statement(value, rank="normal", **qualifiers):
    return {"mainsnak": snak(value), "rank": rank, "qualifiers": {p: [snak(v)] for p, v in qualifiers.items()}}


def time(text, precision=11, calendar="Q1985727"):
    return {
        "time": f"{text}T00:00:00Z",
        "precision": precision,
        "calendarmodel": f"http://www.wikidata.org/entity/{calendar}",
    }


def item(qid, label="", aliases=(), sitelinks=None, description="", **claims):
    labels = label if isinstance(label, dict) else {"en": label} if label else {}
    return {
        "type": "item",
        "id": qid,
        "labels": {language: {"language": language, "value": text} for language, text in labels.items()},
        "descriptions": {"en": {"language": "en", "value": description}} if description else {},
        "aliases": {"en": [{"language": "en", "value": text} for text in aliases]},
        "sitelinks": {site: {"site": site, "title": title} for site, title in (sitelinks or {}).items()},
        "claims": {
            property_id: [
                value if isinstance(value, dict) and "mainsnak" in value else statement(value)
                for value in (values if isinstance(values, list) else [values])
            ]
            for property_id, values in claims.items()
        },
    }


def person(qid, label, **rest):
    return item(qid, label, P31="Q5", **rest)


def crowd(count):
    return [person(f"Q{1000 + n}", f"Ada Family{n}", P214=str(n), P106=f"Q{10 + n % 3}") for n in range(count)]


def as_lines(items):
    return "".join(json.dumps(entity, ensure_ascii=False) + "\n" for entity in items).encode()


def as_array(items):
    return ("[\n" + ",\n".join(json.dumps(entity, separators=(",", ":")) for entity in items) + "\n]\n").encode()


def index_of(folder, *dumps, jobs=1):
    return Index(index_file(folder, *dumps, jobs=jobs))


def index_file(folder, *dumps, jobs=1):
    """Each dump is its bytes or a list of entities."""
    paths = [folder / f"dump{place}" for place in range(len(dumps))]
    for path, dump in zip(paths, dumps, strict=True):
        path.write_bytes(dump if isinstance(dump, bytes) else as_array(dump))
    out = folder / f"{len(list(folder.glob('*.index')))}.index"
    build_index(list(map(str, paths)), out, jobs=jobs)
    return out


def contents(index):
    people = index.people_at(index.everyone())
    keys = {key: sorted(people[row].qid for row in rows) for key, rows in index.postings_with_prefix("").items()}
    return {entity.qid: entity for entity in people.values()}, keys
