"""Scores the linker on the benchmark, each catalogue by a model trained without it.

python -m benchmarks.accuracy [--world INDEX]

The models are trained on the snapshot. INDEX comes from `benchmarks.world`: they are then scored on it too.
"""

import argparse
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import gold
from benchmarks.common import SNAPSHOT
from benchmarks.fitting import Table
from benchmarks.train import LEEWAY, START, examples_by_catalogue
from entities.index.build import build_index
from entities.index.source import IndexSource
from linker.linking import Linker
from linker.model import Weights
from linker.results import Link


def held_out_weights(index: Path) -> dict[str, Weights]:
    examples = examples_by_catalogue(index)
    table = Table([one for own in examples.values() for one in own], START)
    sources = [name for name, own in examples.items() for _ in own]
    return {name: table.fit(LEEWAY, [source != name for source in sources]) for name in examples}


def link_all(index: Path, weights: Mapping[str, Weights]) -> dict[str, list[Link]]:
    links = {}
    with closing(IndexSource(index)) as source:
        for name, catalogue in gold.catalogues().items():
            linker = Linker(source, weights=weights[name.removesuffix("_with_links")])
            links[name] = [link for batch in linker.link(catalogue) for link in batch]
    return links


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--world", type=Path, metavar="INDEX")
    world = parser.parse_args().world
    with TemporaryDirectory() as folder:
        snapshot = Path(folder, "snapshot.index")
        build_index([str(SNAPSHOT)], snapshot)
        weights = held_out_weights(snapshot)
        for index in filter(None, (snapshot, world)):
            print(f"\n## {index.name}")
            gold.print_scores(gold.scored(link_all(index, weights)))


if __name__ == "__main__":
    main()
