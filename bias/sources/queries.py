"""The census as plain SPARQL 1.1. A question gives rows, and beside them the total that they must add up to."""

import json
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from bias.census import LISTED_FACTS, Facet, Selection

ENTITY = "http://www.wikidata.org/entity/"
_PREFIXES = f"""PREFIX wd: <{ENTITY}>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX psv: <http://www.wikidata.org/prop/statement/value/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX schema: <http://schema.org/>
PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
"""
_PATHS = {
    Facet.CITIZENSHIP: "wdt:P27",
    Facet.GENDER: "wdt:P21",
    Facet.ETHNIC_GROUP: "wdt:P172",
    Facet.BIRTH_COUNTRY: "wdt:P19/wdt:P17",
    Facet.BIRTHPLACE: "wdt:P19",
    Facet.OCCUPATION: "wdt:P106",
}
_ARTICLE = '?article schema:about ?person ; schema:isPartOf ?wiki . ?wiki wikibase:wikiGroup "wikipedia" .'
# Where the spans of birth start into which a count of the whole world is split. Later years hold more people.
_FIRST_YEARS = (-9999, 1850, 1900, 1925, 1950, 1965, 1980, 9999)


class Query(NamedTuple):
    rows: str  # a row stands for its ?people, or for 1
    counted: str = ""  # a pattern with as many solutions as the rows stand for; by default the rows themselves

    @property
    def text(self) -> str:
        """An endpoint may cut a reply without saying so. One query, since the data changes between two."""
        total = f"SELECT (COUNT(*) AS ?total) {{ {self.counted or self.rows} }}"
        return f"{_PREFIXES}SELECT * {{\n{{ {self.rows} }}\nUNION\n{{ {total} }}\n}}"


def parts_of(selection: Selection) -> list[Selection]:
    """Splits a selection that no country or occupation narrows into parts that share nobody."""
    if selection.occupations is not None or selection.citizenships is not None:
        return [selection]
    first, last = selection.born or (_FIRST_YEARS[0], _FIRST_YEARS[-1])
    spans = [(max(first, start), min(last, end - 1)) for start, end in pairwise(_FIRST_YEARS)]
    parts = [replace(selection, born=(start, end)) for start, end in spans if start <= end]
    return parts if selection.born else [*parts, replace(selection, lacking=(Facet.BIRTH,))]


def count(selection: Selection, facets: Sequence[Facet]) -> Query:
    """One row for each combination of sets: ?set0 for the first facet, and so on."""
    people = _people(selection)
    numbers = range(len(facets))
    values = " ".join(f"OPTIONAL {{ {_known(facets[n], f'?value{n}')} }}" for n in numbers)
    sets = " ".join(f"?set{n}" for n in numbers)
    single = " ".join(f"(SAMPLE(?value{n}) AS ?set{n})" for n in numbers)
    joined = " ".join(f'(GROUP_CONCAT(DISTINCT COALESCE(STR(?value{n}), "")) AS ?set{n})' for n in numbers)
    # Joining strings is slow, so it is kept for the few who have several values.
    rows = f"""SELECT {sets} (COUNT(*) AS ?people) {{
{{ SELECT ?person {single} {{ {people} {values} }} GROUP BY ?person HAVING (COUNT(*) = 1) }}
UNION
{{ SELECT ?person {joined} {{
  {{ SELECT ?person {{ {people} {values} }} GROUP BY ?person HAVING (COUNT(*) > 1) }} {values}
}} GROUP BY ?person }}
}} GROUP BY {sets}"""
    return Query(rows, people)


def size(selection: Selection) -> Query:
    return Query(f"SELECT (COUNT(*) AS ?size) {{ {_people(selection)} }}", "BIND(1 AS ?row)")


def holders(selection: Selection, facet: Facet) -> Query:
    """One row for each ?item: an occupation, or a year of birth."""
    people = _people(selection)
    if facet is Facet.BIRTH:
        held = f"{{ SELECT ?person (MIN(YEAR(?born)) AS ?item) {{ {people} {_dated('?born')} }} GROUP BY ?person }}"
    else:
        only = "" if selection.occupations is None else _among("?item", selection.occupations)
        held = f"{people} {only} ?person wdt:P106 ?item ."
    return Query(f"SELECT ?item (COUNT(*) AS ?people) {{ {held} }} GROUP BY ?item", held)


def values(facet: Facet) -> Query:
    return Query(_in_use(facet, "?item"))


def subclasses(roots: Collection[str]) -> Query:
    below = " UNION ".join(f"{{ ?item wdt:P279+ wd:{root} }}" for root in sorted(roots))
    return Query(f"{{ SELECT DISTINCT ?item {{ {below} }} }} ?item wdt:P279 ?parent .")


def items_named(text: str) -> Query:
    # A JSON string is a SPARQL string, but some engines undo \\u escapes before they parse.
    literal = json.dumps(text.replace("\\", ""), ensure_ascii=False)
    return Query(f"?item rdfs:label {literal}@en .")


def describe(qids: Collection[str]) -> Query:
    items = _among("?item", qids)
    return Query(f"""{{ {items} ?item rdfs:label ?label . FILTER(LANG(?label) = "en") }}
UNION {{ {items} ?item rdfs:label ?mul . FILTER(LANG(?mul) = "mul") }}
UNION {{ {items} ?item schema:description ?description . FILTER(LANG(?description) = "en") }}""")


def any_label(qids: Collection[str]) -> Query:
    return Query(
        f"SELECT ?item (MIN(?text) AS ?label) {{ {_among('?item', qids)} ?item rdfs:label ?text }} GROUP BY ?item"
    )


def locate(qids: Collection[str]) -> Query:
    links = {"P17": "countries", "P1366": "successors", "P30": "continents", "P297": "iso_codes", "P298": "iso_codes"}
    items = _among("?item", qids)
    return Query("\nUNION ".join(f"{{ {items} ?item wdt:{link} ?{field} }}" for link, field in links.items()))


def most_covered(selection: Selection, limit: int) -> Query:
    """Its total is of the whole selection, however many are listed."""
    people = _people(selection)
    rows = f"SELECT ?person (COUNT(?article) AS ?articles) {{ {people} OPTIONAL {{ {_ARTICLE} }} }} GROUP BY ?person"
    return Query(f"{rows} ORDER BY DESC(?articles) ?person LIMIT {limit}", people)


def facts(qids: Collection[str]) -> Query:
    """What a worklist tells of each ?item: its values of `LISTED_FACTS`, its year of ?death, and if it is ?dead."""
    patterns = [f"?person {_PATHS[fact]} ?{fact} ." for fact in LISTED_FACTS if fact is not Facet.BIRTH]
    patterns += [
        f"{_dated('?born')} BIND(YEAR(?born) AS ?birth)",
        f"{_dated('?died', 'P570')} BIND(YEAR(?died) AS ?death)",
        "?person wdt:P570 ?dead .",
    ]
    found = "\nUNION ".join(f"{{ {_among('?person', qids)} {pattern} }}" for pattern in patterns)
    return Query(
        f"SELECT (?person AS ?item) {' '.join(f'?{fact}' for fact in LISTED_FACTS)} ?death ?dead {{ {found} }}"
    )


def _people(selection: Selection) -> str:
    """Has each ?person of the selection once."""
    wanted = [f"{_among(f'?{one}', qids)} ?person {_PATHS[one]} ?{one} ." for one, qids in selection.wanted.items()]
    # An engine works out each MINUS on its own, so the dear ones repeat what narrows the people.
    humans = "\n".join([*wanted, "?person wdt:P31 wd:Q5 ."])
    parts = [humans, *(_has(facet) for facet in selection.having)]
    if selection.with_article:
        parts.append(f"{{ SELECT DISTINCT ?person {{ {_ARTICLE} }} }}")  # or each article multiplies the joins after it
    if selection.born:
        first, last = selection.born
        early = f"{_dated('?early')} FILTER(?early < {_new_year(first)})"
        in_time = f"{_dated('?year')} FILTER(?year >= {_new_year(first)} && ?year < {_new_year(last + 1)})"
        undated = f"UNION {{ {humans} MINUS {{ {humans} {_has(Facet.BIRTH)} }} }}" if selection.or_undated else ""
        parts += [f"{{ {in_time} }} {undated}", f"MINUS {{ {humans} {early} }}"]
    if selection.lacking:
        parts.append(f"MINUS {{ {humans} {' '.join(_has(facet, 'lacked') for facet in selection.lacking)} }}")
    if selection.living:
        parts.append("MINUS { ?person wdt:P570 ?death }")
    if language := selection.without_article:
        parts.append(f"MINUS {{ ?page schema:about ?person ; schema:isPartOf <https://{language}.wikipedia.org/> }}")
    return "{ SELECT DISTINCT ?person { " + "\n".join(parts) + " } }"


def _has(facet: Facet, name: str = "any") -> str:
    variable = f"?{name}_{facet}"
    return _dated(variable) if facet is Facet.BIRTH else _known(facet, variable)


def _dated(time: str, prop: str = "P569") -> str:
    """A best-rank date that names a year."""
    return (
        f"?person p:{prop} {time}_claim . {time}_claim a wikibase:BestRank ; psv:{prop} {time}_date . {time}_date "
        f"wikibase:timeValue {time} ; wikibase:timePrecision {time}_precision . FILTER({time}_precision >= 9)"
    )


def _new_year(year: int) -> str:
    return f'"{"-" if year < 0 else ""}{abs(year):04}-01-01T00:00:00Z"^^xsd:dateTime'


def _known(facet: Facet, value: str) -> str:
    return f"?person {_PATHS[facet]} {value} . {{ {_in_use(facet, value)} }}"


def _in_use(facet: Facet, value: str) -> str:
    """Leaves out "unknown value", a node of its own each time. Only distinct values are looked at as text."""
    used = f"SELECT DISTINCT {value} {{ ?anyone {_PATHS[facet].rpartition('/')[2]} {value} }}"
    return f'SELECT {value} {{ {{ {used} }} FILTER(STRSTARTS(STR({value}), "{ENTITY}Q")) }}'


def _among(variable: str, qids: Collection[str]) -> str:
    return f"VALUES {variable} {{ {' '.join(f'wd:{qid}' for qid in sorted(qids))} }}"
