"""Scores the linker on hidden names, by kind of name, and rewrites entities/names/learned/findable.tsv.

    python -m benchmarks.names.findable FOLDER

FOLDER keeps the indexes. Neither the tables of names nor the weights were learned from the people who are scored.
Each is asked for with a country and an occupation, first without a date and then with their birth.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from itertools import batched
from pathlib import Path

from benchmarks.names.hidden import Hidden
from benchmarks.names.learn import write_table
from benchmarks.suites import Suites
from catalogues.record import Hints
from entities.index.source import IndexSource
from entities.names.findable import OTHER
from linker.linking import Linker

_FEWEST_OF_A_KIND = 20


def places(linker: Linker, hidden: Sequence[Hidden], has_birth: bool) -> list[int]:
    """The rank of each person among their five candidates, or 0."""
    found = []
    for some in batched(hidden, 500):
        records = [one.record(row, has_birth) for row, one in enumerate(some)]
        for one, ranking in zip(some, linker.rank_people(records, Hints()), strict=True):
            qids = [candidate.qid for candidate in ranking.candidates]
            found.append(qids.index(one.person.qid) + 1 if one.person.qid in qids else 0)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    suites = Suites(parser.parse_args().folder)
    hidden = suites.hidden
    sizes = Counter(one.kind for one in hidden)
    by_kind = defaultdict(list)
    for one in hidden:
        by_kind[one.kind if sizes[one.kind] >= _FEWEST_OF_A_KIND else OTHER].append(one)
    lines = []
    print("| Name | People | First, % | Offered, % | Offered with a birth, % |\n|---|--:|--:|--:|--:|")
    with closing(IndexSource(suites.hidden_index)) as source:
        linker = Linker(source)
        for kind, some in sorted(by_kind.items(), key=lambda pair: -len(pair[1])):
            undated = places(linker, some, has_birth=False)
            dated = places(linker, [one for one in some if one.person.births], has_birth=True)
            offered = [round(sum(map(bool, ranks)) / len(ranks), 2) for ranks in (undated, dated)]
            print(
                f"| {kind} | {len(some)} | {undated.count(1) / len(some):.0%} | {offered[0]:.0%} | {offered[1]:.0%} |"
            )
            lines.append((kind, len(some), *offered))
    write_table("findable", "kind of name | people asked for | share found | share found with a date of birth", lines)


if __name__ == "__main__":
    main()
