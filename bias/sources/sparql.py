"""Counts people through a SPARQL endpoint."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import batched

from bias.census import LISTED_FACTS, Counts, Facet, Listed, Selection, Values, decade_of
from bias.sources import queries
from bias.sources.endpoint import Endpoint, Row
from bias.sources.queries import Query
from entities.entity import Entity
from workspace.database import now

ITEMS_A_QUERY = 4000
_QID = re.compile(re.escape(queries.ENTITY) + r"(Q\d+)")


class SparqlCensus:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._ask = endpoint.ask
        self.description = f"the SPARQL endpoint {endpoint.address}"
        self.as_of = now()[:10]
        self.queries: list[str] = []

    @property
    def remembered(self) -> int:
        return self._endpoint.remembered

    def size(self, selection: Selection) -> int:
        (row,) = self._ask(queries.size(selection))
        return int(row["size"])

    def count(self, selection: Selection, facets: tuple[Facet, ...]) -> Counts:
        counts: Counts = Counter()
        for row in self._ask_all(queries.count(part, facets) for part in queries.parts_of(selection)):
            counts[tuple(_qids(row.get(f"set{n}", "")) for n in range(len(facets)))] += int(row["people"])
        return +counts

    def holders(self, selection: Selection, facet: Facet) -> Mapping[str, int]:
        counts = Counter[str]()
        for row in self._ask_all(queries.holders(part, facet) for part in queries.parts_of(selection)):
            if item := row.get("item"):
                for value in [decade_of(int(item))] if facet is Facet.BIRTH else _qids(item):
                    counts[value] += int(row["people"])
        return counts

    def values(self, facet: Facet) -> Collection[str]:
        return _qids(*(row["item"] for row in self._ask(queries.values(facet))))

    def subclasses(self, roots: Collection[str]) -> Mapping[str, Collection[str]]:
        children: dict[str, list[str]] = defaultdict(list)
        for row in self._ask(queries.subclasses(roots)):
            for parent in _qids(row["parent"]):
                children[parent] += _qids(row["item"])
        return children

    def items_named(self, text: str) -> Collection[str]:
        return [qid for row in self._ask(queries.items_named(text)) for qid in _qids(row["item"])]

    def describe(self, qids: Collection[str]) -> Mapping[str, Entity]:
        texts = self._about(qids, queries.describe)
        unnamed = [qid for qid in qids if texts.get(qid, {}).keys().isdisjoint(["label", "mul"])]
        for qid, more in self._about(unnamed, queries.any_label).items():
            texts[qid] = texts.get(qid, {}) | more
        return {
            qid: Entity(qid, "".join(found.get("label") or found.get("mul", [])), "".join(found.get("description", [])))
            for qid, found in texts.items()
        }

    def locate(self, qids: Collection[str]) -> Mapping[str, Entity]:
        return {
            qid: Entity(
                qid,
                values={
                    "P17": _qids(*links.get("countries", [])),
                    "P1366": _qids(*links.get("successors", [])),
                    "P30": _qids(*links.get("continents", [])),
                    "P297": tuple(links.get("iso_codes", [])),
                },
            )
            for qid, links in self._about(qids, queries.locate).items()
        }

    def most_covered(self, selection: Selection, limit: int) -> Collection[Listed]:
        rows = self._ask(queries.most_covered(selection, limit), limit)
        articles = {qid: int(row["articles"]) for row in rows for qid in _qids(row.get("person", ""))}
        items, facts = self.describe(articles.keys()), self._about(articles.keys(), queries.facts)
        return [_listed(items.get(qid) or Entity(qid), facts.get(qid, {}), count) for qid, count in articles.items()]

    def _ask_all(self, parts: Iterable[Query]) -> list[Row]:
        """The rows of several queries that count, which are noted for the record."""
        rows = []
        for query in parts:
            rows += self._ask(query)
            if query.text not in self.queries:
                self.queries.append(query.text)
        return rows

    def _about(self, qids: Collection[str], query: Callable[[list[str]], Query]) -> dict[str, dict[str, list[str]]]:
        """Per ?item, the values of each variable."""
        found: dict[str, dict[str, list[str]]] = {}
        for batch in batched(sorted(qids), ITEMS_A_QUERY):
            for row in self._ask(query(list(batch))):
                for qid in _qids(row.get("item", "")):
                    for name, value in row.items():
                        found.setdefault(qid, {}).setdefault(name, []).append(value)
        return found


def _listed(item: Entity, facts: Mapping[str, list[str]], articles: int) -> Listed:
    born, died = (min(map(int, facts.get(event, [])), default=None) for event in ("birth", "death"))
    known = {fact: bool(_qids(*facts.get(fact, []))) for fact in LISTED_FACTS} | {Facet.BIRTH: born is not None}
    lacks = tuple(fact for fact in LISTED_FACTS if not known[fact])
    return Listed(item.qid, item.label, item.description, born, died, "dead" in facts, lacks, articles)


def _qids(*texts: str) -> Values:
    return tuple(sorted(set(_QID.findall(" ".join(texts)))))
