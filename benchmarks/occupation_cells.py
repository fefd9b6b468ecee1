"""How many invented occupation cells are cut and linked as expected, by kind of catalogue.

    python -m benchmarks.occupation_cells INDEX [FILE] [--errors]

A term whose item is not in the index is left out.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.occupations import Outcome, place, print_figures
from catalogues.record import Record
from entities.fact_tables import read_facts
from entities.index.source import IndexSource
from entities.properties import OCCUPATION
from entities.statement import Statement
from entities.values import ItemValue
from linker.results import Ranking
from linker.terms.linker import TermLinker
from linker.terms.profiles import name_key

CELLS = Path(__file__).parent / "data" / "occupation_cells.txt"
NO_TERM = "-"


def cell_outcomes(source: IndexSource, file: Path = CELLS) -> Iterator[tuple[str, str, Outcome]]:
    """For each expected term its heading, its cell and how it fared. A cell that is cut wrongly fails whole."""
    lines = list(read_facts(file.name, file.parent))
    ranked = TermLinker(source).rank_records(
        [Record(1, name="-", statements=(Statement(OCCUPATION.id, ItemValue(cell)),)) for cell, _, _ in lines]
    )
    for (cell, answer, heading), rankings in zip(lines, ranked, strict=True):
        expected = [] if answer == NO_TERM else [set(labels.strip().split("/")) for labels in answer.split(";")]
        offered = [ranking for ranking in rankings if ranking.candidates]
        if len(offered) > len(expected) or len(rankings) < len(expected):
            yield from [(heading, cell, (None, set[str]()))] * max(1, len(expected))
        else:
            for ranking, labels in zip(rankings, expected, strict=False):
                if right := _items_labelled(source, labels):
                    yield heading, cell, (ranking, right)


def _items_labelled(source: IndexSource, labels: set[str]) -> set[str]:
    keys = set(map(name_key, labels))
    found = source.find_things(sorted(labels), OCCUPATION.kind)
    return {item.qid for answer in found for item in answer if name_key(item.label) in keys}


def _shown(ranking: Ranking | None) -> str:
    if not ranking:
        return "cut wrongly"
    firsts = ", ".join(f"{one.label} {one.probability:.2f}" for one in ranking.candidates[:3])
    return f"{ranking.mention} ({ranking.suggestion}): {firsts}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("index", type=Path, help="an index of the benchmark's snapshot")
    parser.add_argument("file", type=Path, nargs="?", default=CELLS)
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    sets: dict[str, list[Outcome]] = defaultdict(list)
    for heading, cell, outcome in cell_outcomes(IndexSource(arguments.index), arguments.file):
        sets[heading].append(outcome)
        if arguments.errors and place(*outcome) > 1:
            print(f"{cell} -> {_shown(outcome[0])}")
    print_figures(sets | {"all": [outcome for found in sets.values() for outcome in found]})


if __name__ == "__main__":
    main()
