"""Counts people through a SPARQL endpoint. A reply that is not whole is an error, never a smaller count."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import batched

from msgspec import Struct, ValidationError, convert

from bias.census import BASIC_FACTS, Counts, Facet, Selection, Sizes, Values
from bias.sources import queries
from bias.sources.queries import Query
from entities.entity import Entity
from entities.live.http import HttpClient, Patience, RequestError
from entities.source import SourceUnavailableError
from workspace.database import now

# A query that ran out of time once would only do so again, at the endpoint's cost.
PATIENCE = Patience(attempts=2, timeout=300.0, time_outs=1, first_wait=1.0)
ITEMS_A_QUERY = 4000
_QID = re.compile(re.escape(queries.ENTITY) + r"(Q\d+)")

_Row = dict[str, str]


class _Term(Struct):
    value: str


class _Results(Struct):
    bindings: list[dict[str, _Term]]


class SparqlCensus:
    def __init__(self, http: HttpClient, endpoint: str) -> None:
        self._http = http
        self._endpoint = endpoint
        self.description = f"the SPARQL endpoint {endpoint}"
        self.as_of = now()[:10]
        self.queries: list[str] = []

    def count(self, selection: Selection, facets: Sequence[Facet]) -> Counts:
        query = queries.count(selection, facets)
        self.queries.append(query.text)
        counts: Counts = Counter()
        for row in self._ask(query):
            counts[tuple(_qids(row.get(f"set{n}", "")) for n in range(len(facets)))] += int(row["people"])
        return +counts

    def sizes(self, selection: Selection) -> Sizes:
        (row,) = self._ask(queries.sizes(selection))
        if selection.occupations is None and not int(row["everyone"]):
            raise self._failure("it knows of no people, so it does not hold Wikidata")
        return Sizes(int(row["everyone"]), int(row["undated"]))

    def count_occupations(self, selection: Selection) -> Mapping[str, int]:
        rows = self._ask(queries.count_occupations(selection))
        return {qid: int(row["people"]) for row in rows for qid in _qids(row.get("item", ""))}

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

    def lacking(self, selection: Selection, limit: int) -> tuple[int, Mapping[str, Sequence[str]]]:
        rows, total = self._ask_up_to(queries.lacking(selection, limit), limit)
        return total, {_qids(row["person"])[0]: [fact for fact in BASIC_FACTS if fact not in row] for row in rows}

    def _about(self, qids: Collection[str], query: Callable[[list[str]], Query]) -> dict[str, dict[str, list[str]]]:
        """Per ?item, the values of each other variable."""
        found: dict[str, dict[str, list[str]]] = {}
        ordered = sorted(qids)
        for batch in batched(ordered, ITEMS_A_QUERY):
            for row in self._ask(query(list(batch))):
                for qid in _qids(row.pop("item", "")):
                    for name, value in row.items():
                        found.setdefault(qid, {}).setdefault(name, []).append(value)
        return found

    def _ask(self, query: Query) -> list[_Row]:
        return self._ask_up_to(query, None)[0]

    def _ask_up_to(self, query: Query, limit: int | None) -> tuple[list[_Row], int]:
        try:
            reply = self._http.get_json(
                self._endpoint, {"query": query.text}, patience=PATIENCE, accept="application/sparql-results+json"
            )
            bindings = convert(reply.get("results"), _Results).bindings
        except RequestError as error:
            raise self._failure(str(error)) from error
        except ValidationError:
            raise self._failure("its reply is not a SPARQL result") from None
        rows = [{name: term.value for name, term in row.items()} for row in bindings if "total" not in row]
        totals = [int(row["total"].value) for row in bindings if "total" in row]
        if len(totals) != 1 or sum(int(row.get("people", 1)) for row in rows) != min(totals[0], limit or totals[0]):
            raise self._failure("its reply was cut short")
        return rows, totals[0]

    def _failure(self, cause: str) -> SourceUnavailableError:
        return SourceUnavailableError(
            f"Nothing was measured, since {self.description} failed: {cause}. Try again later, name another "
            "endpoint under 'sparql:' in minoritybot.yaml, or use --index."
        )


def _qids(*texts: str) -> Values:
    return tuple(sorted(set(_QID.findall(" ".join(texts)))))
