"""Trains the person model on the benchmark's catalogues, and rewrites linker/people/weights.toml.

python -m benchmarks.train INDEX

Each row is also seen with fewer columns and with its item withheld, so that the model holds for thinner tables and
learns what a near miss looks like.
"""

import argparse
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from benchmarks import gold
from benchmarks.fitting import Example, Table, save
from catalogues.record import Catalogue, Hints, Record
from entities.dates import Date
from entities.index.source import IndexSource
from linker.linking import Linker
from linker.model import read_weights
from linker.people import WEIGHTS_FILE
from linker.people.decision import namesake_doubt
from linker.people.linker import Search

# How far the data may pull a weight from its start: the deviation of a normal prior.
LEEWAY = 0.5
WITHHELD_SHARE = 0.05
START = read_weights(WEIGHTS_FILE, "start")


def examples_by_catalogue(index: Path) -> dict[str, list[Example]]:
    with closing(IndexSource(index)) as source:
        linker = Linker(source, weights=START)
        return {
            name: list(_examples(linker, source.rounds, catalogue, gold.right_items(name)))
            for name, catalogue in gold.catalogues().items()
            if not any(row.wikipedia for row in catalogue.records)  # the table with links repeats another's people
        }


def _year_of(date: Date | None) -> Date | None:
    return Date(date.year) if date and date.month else date


def _thinner(catalogue: Catalogue) -> Iterator[tuple[Sequence[Record], Hints, float]]:
    """The table as published, then as someone with fewer columns would have kept it, each with its weight."""
    thinnings: list[tuple[Callable[[Record], Record], Hints, float]] = [
        (lambda row: row, catalogue.info.hints, 0.7),
        (lambda row: replace(row, birth=_year_of(row.birth), death=_year_of(row.death)), Hints(), 0.15),
        (lambda row: replace(row, birth=None, death=None), catalogue.info.hints, 0.15),
    ]
    for thin, hints, weight in thinnings:
        yield [thin(record) for record in catalogue.records if record.name], hints, weight


def _examples(
    linker: Linker, rounds: int, catalogue: Catalogue, right: Mapping[int, frozenset[str]]
) -> Iterator[Example]:
    for records, hints, weight in _thinner(catalogue):
        subjects = linker.subjects(records, linker.terms.rank_records(records), hints)
        searches = [Search(subject) for subject in subjects if subject.names and subject.record.row in right]
        for round_number in range(rounds):
            linker.people.ask(searches, round_number)
        for search in searches:
            qids = right[search.subject.record.row]
            yield _example(search, qids, frozenset(), weight)
            if qids:
                yield _example(search, qids, qids, weight * WITHHELD_SHARE)


def _example(search: Search, right: frozenset[str], withheld: frozenset[str], weight: float) -> Example:
    shown = [one for one in search.comparisons if one.person.qid not in withheld]
    doubt = {"namesakes": namesake_doubt(shown, search.found.namesakes - len(withheld))}
    return Example([one.features | doubt for one in shown], [one.person.qid in right for one in shown], weight)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path, help="an index of the snapshot")
    by_catalogue = examples_by_catalogue(parser.parse_args().index)
    save(WEIGHTS_FILE, Table([one for examples in by_catalogue.values() for one in examples], START).fit(LEEWAY))


if __name__ == "__main__":
    main()
