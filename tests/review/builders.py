"""Small invented catalogues and links, stored as `link` would store them."""

from msgspec.structs import replace

from catalogues.record import Catalogue, CatalogueInfo, Provenance
from entities.dates import Date
from entities.entity import Entity
from entities.properties import OCCUPATION, PERSON
from linker.results import Candidate, Evidence, Link, Ranking, Suggestion, Verdict
from review.decisions import decide
from review.model.answers import Answer
from review.model.entry import record_id
from review.store.intake import sync_catalogue
from review.store.links import save_links
from tests.facts import record_of

SOURCE = Provenance(url="https://example.org/list")
ITEMS = {
    "Q900": Entity("Q900", "Typed Person", instance_of=("Q5",)),
    "Q901": Entity("Q900", "Typed Person", instance_of=("Q5",)),  # merged
    "Q902": Entity("Q902", "A river", instance_of=("Q4022",)),
}


def fetch(qids):
    return {qid: ITEMS[qid] for qid in qids if qid in ITEMS}


def row(name, born=1880, **fields):
    return record_of(row=0, key=f"{name}|{born}", name=name, birth=Date(born) if born else None, **fields)


def candidates(*qids, label="Someone"):
    evidence = (Evidence("name", Verdict.AGREES, label, label), Evidence("birth", Verdict.CONFLICTS, "1880", "1921"))
    return tuple(
        Candidate(qid, label, 0.9 / 10**place, "chemist", evidence, "1921–1990", ("chemist",))
        for place, qid in enumerate(qids)
    )


def link(record, qids=("Q1", "Q2", "Q3"), suggestion=Suggestion.UNSURE):
    person = Ranking(PERSON, record.name, suggestion, candidates(*qids, label=record.name))
    terms = tuple(
        Ranking(OCCUPATION.kind, text, Suggestion.MATCH, candidates("Q71", "Q72", label=text))
        for text in record.occupation.split(", ")
        if text
    )
    return Link(record, person if record.name else None, terms)


def store(workspace, *records, file="people.csv", linker=link, relink=False, source=SOURCE):
    """Returns the ids of the records."""
    path = workspace.root / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    records = tuple(replace(record, row=place) for place, record in enumerate(records, 1))
    synced = sync_catalogue(
        workspace, Catalogue(CatalogueInfo(path.stem, path=str(path), source=source), records), relink
    )
    save_links(workspace, synced.info.name, map(linker, synced.to_link))
    return [record_id(synced.info.name, record.key) for record in records]


def say(workspace, id_, decision="", reviewer="", **rest):
    return decide(workspace, Answer(id_, decision, reviewer, **rest), fetch)
