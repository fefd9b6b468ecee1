"""Links the benchmark's catalogues through the live source and through an index, and prints their figures.

    python -m benchmarks.live FOLDER [--wide]

The wiki is the stand-in of the tests, loaded with the snapshot. FOLDER keeps the indexes.
Each catalogue starts with an empty cache. "Crowded" shrinks a search's reply by as much as the snapshot is smaller than
Wikidata, so that searches are cut short about as often as they would be there.
"""

import argparse
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

from benchmarks import gold
from benchmarks.common import LINKING, SNAPSHOT
from benchmarks.suites import Suites
from entities.entity import Article
from entities.index.source import IndexSource
from entities.live import search_plan
from entities.live.source import PEOPLE_IF_UNCOUNTED, LiveSource
from entities.properties import OCCUPATION
from linker.linking import Linker
from tests.standin import StandinWiki
from workspace.settings import Settings

FIGURES = ("correct", "generation_error", "decided_right", "settled", "wrong_links", "duplicates", "calibration_error")
LEFT_OUT = ("black_scientists_with_links", "wordnet_occupations")  # the same people again, and no people
FIRST_RUN = "Requests a row, occupations included"
WITH_LINKS = "Requests a row, for people with a right Wikipedia link"
SECOND_RUN = "Requests on a second run, in all"


def link(source, catalogue):
    with closing(source):
        return [one for batch in Linker(source).link(catalogue) for one in batch]


def rightly_linked(index, folder, name, catalogue):
    """The people who have an article, each given its link. Their occupations are left out: those are searched apart."""
    right = {row: min(qids) for row, qids in gold.right_items(name, folder).items() if qids}
    with closing(IndexSource(index)) as source:
        items = source.fetch(set(right.values()))
    records = []
    for record in catalogue.records:
        if (item := items.get(right.get(record.row))) and item.articles:
            site, title = max(item.articles, key=lambda article: article[0] == "enwiki")
            article = Article(site.removesuffix("wiki").replace("_", "-"), title)
            records.append(
                replace(
                    record,
                    wikipedia=article,
                    statements=tuple(one for one in record.statements if one.prop != OCCUPATION.id),
                )
            )
    return replace(catalogue, records=records)


def accuracy(links, folder):
    scores = gold.scored(links | dict.fromkeys(LEFT_OUT, ()), folder)["person"]["total"]
    return {f"`{figure}`, %": scores[figure] for figure in FIGURES}


def through_wiki(wiki, index, folder, catalogues):
    settings = Settings(
        contact="benchmark@example.org", wiki=wiki.api_url, wikipedia=wiki.wikipedia_url, requests_per_minute=1e7
    )
    requests, rows, links = Counter(), Counter(), {}

    def counted(figure, catalogue, cache):
        wiki.requests.clear()
        linked = link(LiveSource(settings, cache), catalogue)
        requests[figure] += len(wiki.requests)
        rows[figure] += len(linked)
        return linked

    for name, catalogue in catalogues.items():
        with TemporaryDirectory() as caches:
            links[name] = counted(FIRST_RUN, catalogue, Path(caches, "cache"))
            counted(SECOND_RUN, catalogue, Path(caches, "cache"))
            counted(WITH_LINKS, rightly_linked(index, folder, name, catalogue), Path(caches, "other"))
    a_row = {one: requests[one] / rows[one] for one in (FIRST_RUN, WITH_LINKS)}
    return a_row | {SECOND_RUN: requests[SECOND_RUN]} | accuracy(links, folder)


def measure(suites, folder):
    index = suites.index_for(folder)
    catalogues = {name: one for name, one in gold.catalogues(folder).items() if name not in LEFT_OUT}
    with closing(IndexSource(index)) as source:
        crowded_reply = search_plan.REPLY_SIZE * source.count_people() // PEOPLE_IF_UNCOUNTED
    columns = {"Index": accuracy({name: link(IndexSource(index), one) for name, one in catalogues.items()}, folder)}
    with StandinWiki.from_file(SNAPSHOT if folder == LINKING else suites.wide_dump) as wiki:
        columns["Live"] = through_wiki(wiki, index, folder, catalogues)
        with patch.object(search_plan, "REPLY_SIZE", crowded_reply):
            columns["Live, crowded"] = through_wiki(wiki, index, folder, catalogues)
    return columns


def print_table(columns):
    print(f"| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for figure in columns["Live"]:
        values = [column.get(figure, "-") for column in columns.values()]
        print(f"| {figure} | {' | '.join(f'{one:.2f}' if isinstance(one, float) else str(one) for one in values)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--wide", action="store_true", help="the 17 further parliaments")
    options = parser.parse_args()
    print_table(measure(Suites(options.folder), gold.WIDE if options.wide else LINKING))


if __name__ == "__main__":
    main()
