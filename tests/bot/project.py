"""A workspace with a catalogue, driven through the real commands in this process, on a clock that never sleeps."""

import csv
import json
import re
from contextlib import closing

from entities.live.source import LiveSource
from entities.properties import PERSON
from minoritybot.linking import link_into_workspace, read_catalogue
from review.decisions import decide
from review.model.answers import Answer
from review.queue.pages import Filter, entries
from review.store.counts import PRESENT
from tests.standin.builders import BASICS
from workspace.folder import Workspace

SOURCE = "https://archive.example.org/people"
OWN_SOURCE = "https://obituaries.example.org/1"
WIKIPEDIA = "https://en.wikipedia.org/wiki/List_of_scientists"
_BASICS = {item["labels"]["en"]["value"].lower(): item["id"] for item in BASICS}
_IDENTIFIERS = {"viaf": "P214", "orcid": "P496"}


class Project:
    def __init__(self, root, wiki, account):
        self.root, self.wiki, self.account = root, wiki, account
        root.mkdir(parents=True, exist_ok=True)
        self.settings = {}
        self.configure(
            contact="operator@example.org",
            wiki=wiki.api_url,
            wikipedia=wiki.wikipedia_url,
            account=account.login,
            requests_per_minute=1_000_000,
        )

    def configure(self, **settings):
        self.settings |= settings
        (self.root / "minoritybot.yaml").write_text(json.dumps(self.settings), encoding="utf-8")

    def table(self, *rows, name="people", source=SOURCE, **more):
        columns = list(dict.fromkeys(column for row in rows for column in row))
        with (self.root / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, columns)
            writer.writeheader()
            writer.writerows(rows)
        roles = {column: column for column in columns if column not in _IDENTIFIERS}
        if identifiers := {prop: column for column, prop in _IDENTIFIERS.items() if column in columns}:
            roles["identifiers"] = identifiers
        form = {"title": "Scientists", "file": f"{name}.csv", "columns": roles, **more}
        form |= {"source": {"url": source, "retrieved": "2020-06-09"}} if source else {}
        (self.root / f"{name}.yaml").write_text(json.dumps(form), encoding="utf-8")

    def link(self, name="people"):
        with Workspace(self.root) as folder, closing(LiveSource(folder.settings, None)) as source:
            catalogue = read_catalogue(folder, self.root / f"{name}.yaml", None, None)
            link_into_workspace(folder, catalogue, source, only_pending=True)
            for term in [one for one in entries(folder, Filter()) if not one.is_person]:
                if choice := _BASICS.get(term.mention.lower()) or (term.ranking.candidates and "1"):
                    decide(folder, Answer(term.id, choice, "ana"), source.fetch)

    def people(self, name="people"):
        with Workspace(self.root) as folder:
            found = entries(folder, Filter(PRESENT, frozenset({PERSON}), catalogue=name))
            return sorted(found, key=lambda entry: entry.row)

    def decide(self, *decisions, name="people", reviewer="ana", **more):
        """One decision a row; an empty one leaves the row as it is."""
        with Workspace(self.root) as folder, closing(LiveSource(folder.settings, None)) as source:
            for entry, decision in zip(self.people(name), decisions, strict=True):
                if decision:
                    decide(folder, Answer(entry.id, decision, reviewer, **more), source.fetch)

    def approve(self, *rows, name="people", source=SOURCE, answer=None, **more):
        """A row is approved as the item under its key `is`, or else as new."""
        facts = [{key: value for key, value in row.items() if key != "is"} for row in rows]
        self.table(*facts, name=name, source=source, **more)
        self.link(name)
        self.decide(*(row.get("is", "new") for row in rows), name=name, **(answer or {}))

    def edits(self):
        return self.wiki.edits(self.account.name)

    def created(self):
        return self.wiki.created(self.account.name)

    def writes(self):
        return [request for request in self.wiki.requests if request.is_write]

    def statements(self, qid, prop):
        return (self.wiki.entity(qid)["claims"] or {}).get(prop, [])

    def references(self, qid, prop):
        """For each statement, each reference as {property: value}."""
        return [
            [
                {name: _value(snaks[0]) for name, snaks in one["snaks"].items()}
                for one in statement.get("references", [])
            ]
            for statement in self.statements(qid, prop)
        ]


def batch_in(output):
    return re.search(r"[Bb]atch ([0-9a-f]{12})", output)[1]


def _value(snak):
    value = snak["datavalue"]["value"]
    return value if isinstance(value, str) else value.get("id") or value["time"][1:11]
