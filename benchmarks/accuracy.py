"""Scores the linker on the benchmark, each catalogue by a model trained without it.

python -m benchmarks.accuracy FOLDER [--world INDEX]

FOLDER keeps the indexes. INDEX comes from `benchmarks.world`: the first catalogues are then scored on it too.
"""

import argparse
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from benchmarks import gold
from benchmarks.common import LINKING
from benchmarks.fitting import Table
from benchmarks.suites import Suites
from benchmarks.train import LEEWAY, START, examples_by_source
from entities.index.source import IndexSource
from linker.linking import Linker
from linker.model import Weights
from linker.results import Link


def held_out_weights(suites: Suites) -> dict[str, Weights]:
    examples = examples_by_source(suites)
    table = Table([one for own in examples.values() for one in own], START)
    sources = [name for name, own in examples.items() for _ in own]
    near = table.fit(LEEWAY)
    return {name: table.fit(LEEWAY, [source != name for source in sources], near) for name in examples}


def link_all(index: Path, folder: Path, weights: Mapping[str, Weights]) -> dict[str, list[Link]]:
    links = {}
    with closing(IndexSource(index)) as source:
        for name, catalogue in gold.catalogues(folder).items():
            linker = Linker(source, weights=weights[name.removesuffix("_with_links")])
            links[name] = [link for batch in linker.link(catalogue) for link in batch]
    return links


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--world", type=Path, metavar="INDEX")
    options = parser.parse_args()
    suites = Suites(options.folder)
    weights = held_out_weights(suites)
    runs = [(suites.index_for(folder), folder) for folder in (LINKING, gold.WIDE)]
    if options.world:
        runs.append((options.world, LINKING))
    for index, folder in runs:
        print(f"\n## {index.name}")
        gold.print_scores(gold.scored(link_all(index, folder, weights), folder))


if __name__ == "__main__":
    main()
