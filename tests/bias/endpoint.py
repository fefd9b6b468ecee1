"""A SPARQL endpoint on the loopback interface: pyoxigraph over entities in Wikidata's RDF shape."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, urlsplit

from pyoxigraph import QueryResultsFormat, RdfFormat, Store

PREFIXES = """@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> . @prefix ps: <http://www.wikidata.org/prop/statement/> .
@prefix psv: <http://www.wikidata.org/prop/statement/value/> . @prefix wikibase: <http://wikiba.se/ontology#> .
@prefix s: <http://www.wikidata.org/entity/statement/> . @prefix v: <http://www.wikidata.org/value/> .
@prefix genid: <http://www.wikidata.org/.well-known/genid/> . @prefix wdno: <http://www.wikidata.org/prop/novalue/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix schema: <http://schema.org/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def turtle(entity):
    item = f"wd:{entity['id']}"
    for predicate, key in (("rdfs:label", "labels"), ("schema:description", "descriptions")):
        for language, term in entity[key].items():
            yield f"{item} {predicate} {json.dumps(term['value'], ensure_ascii=False)}@{language} ."
    for site, link in entity["sitelinks"].items():
        group = "commons" if site == "commonswiki" else "wikipedia" if site.endswith("wiki") else "wikisource"
        wiki = f"https://{site.removesuffix('wiki').replace('_', '-')}.{group}.org/"
        yield f"<{wiki}wiki/{quote(link['title'])}> schema:about {item} ; schema:isPartOf <{wiki}> ."
        yield f'<{wiki}> wikibase:wikiGroup "{group}" .'
    for prop, statements in entity["claims"].items():
        best = "preferred" if any(one["rank"] == "preferred" for one in statements) else "normal"
        for number, one in enumerate(statements):
            yield from _statement(item, prop, f"{entity['id']}-{prop}-{number}", one["mainsnak"], one["rank"] == best)


def _statement(item, prop, name, snak, is_best):
    yield f"{item} p:{prop} s:{name} ." + (f" s:{name} a wikibase:BestRank ." if is_best else "")
    if snak["snaktype"] == "novalue":
        yield f"s:{name} a wdno:{prop} ." + (f" {item} a wdno:{prop} ." if is_best else "")
        return
    value = snak.get("datavalue", {}).get("value")
    if value is None:
        # The query service names an unknown value; the dumps leave it a blank node.
        term = f"genid:{name}" if int(item[4:]) % 2 else f"_:{name}"
    elif isinstance(value, str):
        term = json.dumps(value)
    elif "time" in value:
        term = f'"{value["time"].lstrip("+").replace("-00-", "-01-").replace("-00T", "-01T")}"^^xsd:dateTime'
        yield f"s:{name} psv:{prop} v:{name} ."
        yield f"v:{name} wikibase:timeValue {term} ; wikibase:timePrecision {value['precision']} ."
    else:
        term = f"wd:Q{value['numeric-id']}"
    yield f"s:{name} ps:{prop} {term} ." + (f" {item} wdt:{prop} {term} ." if is_best else "")


def store_of(entities):
    store = Store()
    store.load(PREFIXES + "\n".join(line for entity in entities for line in turtle(entity)), RdfFormat.TURTLE)
    return store


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(urlsplit(self.path).query)

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _answer(self, form):
        (query,) = parse_qs(form)["query"]
        self.server.requests.append((query, self.headers["User-Agent"]))
        status, body = self.server.tamper(
            query, self.server.store.query(query).serialize(format=QueryResultsFormat.JSON)
        )
        self.send_response(status)
        self.send_header("Content-Type", "application/sparql-results+json")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(store):
    """Yields the server: `url`, `requests`, and `tamper(query, body) -> (status, body)` to spoil replies with."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.store, server.requests, server.tamper = store, [], lambda query, body: (200, body)
        server.url = f"http://127.0.0.1:{server.server_port}/sparql"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
