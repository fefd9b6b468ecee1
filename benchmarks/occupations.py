"""How often the right occupation comes first, how honest its probability is, and what ranking costs.

    python -m benchmarks.occupations [INDEX] [--errors] [--unlisted]

Without an index it asks the stand-in wiki of the tests, loaded with the snapshot.
`--unlisted` first strikes every text of the benchmark from the list of other titles.
"""

import argparse
import csv
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.common import LINKING, SNAPSHOT
from catalogues.load import load_catalogue
from catalogues.record import Record
from entities.index.source import IndexSource
from entities.live.source import LiveSource
from entities.properties import OCCUPATION
from entities.source import Source
from linker.results import Ranking, Suggestion
from linker.terms.linker import TermLinker
from linker.terms.profiles import name_key
from linker.terms.vocabulary import usual_titles
from tests.standin import StandinWiki
from workspace.settings import Settings

Outcome = tuple[Ranking | None, set[str]]  # with the right items
CATALOGUES = ("black_scientists", "wordnet_occupations")


def records_of(name: str) -> tuple[Record, ...]:
    return load_catalogue(LINKING / "catalogues" / f"{name}.yaml").records


def gold_lines(name: str) -> list[dict[str, str]]:
    with (LINKING / "gold" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return [line for line in csv.DictReader(file) if line["kind"] == OCCUPATION.kind and line["qid"] != "NIL"]


def strike_mentions_from_titles() -> None:
    mentions = {name_key(line["mention"]) for name in CATALOGUES for line in gold_lines(name)}
    listed = [title for title in usual_titles() if name_key(title) in mentions]
    print(f"{len(listed)} of {len(usual_titles()):,} other titles struck out")
    for title in listed:
        del usual_titles()[title]


def outcomes(source: Source, name: str) -> tuple[list[Outcome], float]:
    """One for each gold mention that has an item, and the CPU milliseconds a distinct text took."""
    records = records_of(name)
    start = time.process_time()
    ranked = TermLinker(source).rank_records(records)
    cost = 1000 * (time.process_time() - start) / len({ranking.mention for row in ranked for ranking in row})
    by_row = {record.row: rankings for record, rankings in zip(records, ranked, strict=True)}
    found = []
    for line in gold_lines(name):
        right, key = {line["qid"], *line["also_ok"].split("|")}, name_key(line["mention"])
        own = [one for one in by_row[int(line["row"])] if key in name_key(one.mention) or name_key(one.mention) in key]
        found.append((min(own, key=lambda one: place(one, right), default=None), right))
    return found, cost


def place(ranking: Ranking | None, right: set[str]) -> int:
    candidates = ranking.candidates if ranking else ()
    return next((rank for rank, one in enumerate(candidates, 1) if one.qid in right), 99)


def figures(found: Sequence[Outcome]) -> dict[str, float]:
    places = [place(*outcome) for outcome in found]
    matched = [place(one, right) for one, right in found if one and one.suggestion == Suggestion.MATCH]
    gaps = [0.0] * 10
    for (ranking, _), rank in zip(found, places, strict=True):
        probability = ranking.candidates[0].probability if ranking and ranking.candidates else 0.0
        gaps[min(int(probability * 10), 9)] += probability - (rank == 1)
    return {
        "correct": 100 * places.count(1) / len(found),
        "in first five": 100 * sum(rank <= 5 for rank in places) / len(found),
        "match": 100 * len(matched) / len(found),
        "wrong matches": 100 * sum(rank > 1 for rank in matched) / (len(matched) or 1),
        "calibration error": 100 * sum(map(abs, gaps)) / len(found),
    }


def print_figures(sets: Mapping[str, Sequence[Outcome]]) -> None:
    for name, found in sets.items():
        print(f"{name:26} {len(found):5}", *(f"  {what} {value:6.2f}" for what, value in figures(found).items()))


def report(source: Source, errors: bool) -> None:
    (titles, title_cost), (dictionary, word_cost) = (outcomes(source, name) for name in CATALOGUES)
    sets = {"job titles": titles, "dictionary words": dictionary, "all": titles + dictionary}
    for ranking, right in sets["all"] if errors else ():
        if ranking and place(ranking, right) > 1:
            firsts = [f"{one.label} {one.probability:.2f}" for one in ranking.candidates[:3]]
            labels = [item.label for item in source.fetch(right - {""}).values()]
            print(f"{ranking.mention} ({ranking.suggestion}): {labels} at {place(ranking, right)}, after {firsts}")
    print_figures(sets)
    print(f"CPU ms a distinct text: job titles {title_cost:.2f}, dictionary {word_cost:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("index", nargs="?", type=Path, help="an index of the benchmark's snapshot")
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--unlisted", action="store_true")
    arguments = parser.parse_args()
    if arguments.unlisted:
        strike_mentions_from_titles()
    if arguments.index:
        report(IndexSource(arguments.index), arguments.errors)
        return
    with StandinWiki.from_file(SNAPSHOT) as wiki:
        settings = Settings(contact="benchmark@example.org", wiki=wiki.api_url, requests_per_minute=1e7)
        with closing(LiveSource(settings, None)) as source:
            report(source, arguments.errors)
        print(f"{len(wiki.requests):,} requests. The times include the stand-in's own.")


if __name__ == "__main__":
    main()
