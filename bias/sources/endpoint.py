"""Puts queries to a SPARQL endpoint, each once. A reply that is not whole is an error, never a smaller count."""

from hashlib import sha256

from msgspec import Struct, ValidationError, convert
from msgspec.json import Decoder

from bias.sources.queries import Query
from entities.live.cache import Cache
from entities.live.http import HttpClient, Patience, RequestError
from entities.source import SourceUnavailableError

# A query that ran out of time once would only do so again, at the endpoint's cost.
PATIENCE = Patience(attempts=2, timeout=300.0, time_outs=1, first_wait=1.0)

Row = dict[str, str]
_ROWS = Decoder(list[Row])


class _Term(Struct):
    value: str


class _Results(Struct):
    bindings: list[dict[str, _Term]]


class Endpoint:
    def __init__(self, http: HttpClient, address: str, cache: Cache) -> None:
        self.address = address
        self.remembered = 0  # how many answers came from the cache
        self._http = http
        self._cache = cache
        self._answers: dict[str, list[Row] | SourceUnavailableError] = {}

    def ask(self, query: Query, limit: int | None = None) -> list[Row]:
        """The rows, which must add up to the query's total, or to `limit` if that is less."""
        key = sha256(query.text.encode()).hexdigest()
        if key not in self._answers:
            try:
                self._answers[key] = self._recall_or_send(key, query, limit)
            except SourceUnavailableError as error:
                self._answers[key] = error
        answer = self._answers[key]
        if isinstance(answer, SourceUnavailableError):
            raise answer
        return answer

    def _recall_or_send(self, key: str, query: Query, limit: int | None) -> list[Row]:
        try:
            rows = self._cache.get(key, _ROWS)
            self.remembered += 1
        except KeyError:
            rows = self._send(query, limit)
            self._cache.put({key: rows})
        return rows

    def _send(self, query: Query, limit: int | None) -> list[Row]:
        try:
            reply = self._http.get_json(
                self.address, {"query": query.text}, patience=PATIENCE, accept="application/sparql-results+json"
            )
            bindings = convert(reply.get("results"), _Results).bindings
        except ValidationError:
            raise RequestError("the reply is not a SPARQL result") from None
        rows = [{name: term.value for name, term in row.items()} for row in bindings if "total" not in row]
        totals = [int(row["total"].value) for row in bindings if "total" in row]
        if len(totals) != 1 or sum(int(row.get("people", 1)) for row in rows) != min(totals[0], limit or totals[0]):
            raise RequestError("the reply was cut short")
        return rows
