"""Trains the person model on the benchmark's catalogues, and rewrites linker/people/weights.toml.

python -m benchmarks.train FOLDER

Each row is also seen with fewer columns and with its item withheld, so that the model holds for thinner tables and
learns what a near miss looks like.
"""

import argparse
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from benchmarks import gold
from benchmarks.common import LINKING
from benchmarks.fitting import Example, Table, save
from benchmarks.suites import Suites
from catalogues.record import Catalogue, Hints, Record
from entities.dates import Date
from entities.index.source import IndexSource
from entities.properties import BIRTH, DEATH
from entities.values import TimeValue
from linker.linking import Linker
from linker.model import read_weights
from linker.people import WEIGHTS_FILE
from linker.people.decision import namesake_doubt
from linker.people.linker import Search

# How far the data may pull a weight from its start: the deviation of a normal prior.
LEEWAY = 1.0
WITHHELD_SHARE = 0.05
START = read_weights(WEIGHTS_FILE, "start")


def examples_by_source(suites: Suites) -> dict[str, list[Example]]:
    examples = {}
    for folder in (LINKING, gold.WIDE):
        with closing(IndexSource(suites.index_for(folder))) as source:
            linker = Linker(source, weights=START)
            for name, catalogue in gold.catalogues(folder).items():
                if not any(row.wikipedia for row in catalogue.records):  # the table with links repeats another
                    right = gold.right_items(name, folder)
                    examples[name] = [
                        example
                        for records, hints, weight in _thinner(catalogue)
                        for example in _examples(linker, source.rounds, records, hints, right, weight)
                    ]
    return examples


def _with_dates(record: Record, coarsen: Callable[[Date], Date | None]) -> Record:
    statements = []
    for one in record.statements:
        if one.prop not in (BIRTH.id, DEATH.id) or not isinstance(one.value, TimeValue):
            statements.append(one)
        elif date := coarsen(one.value.date):
            statements.append(replace(one, value=TimeValue(date)))
    return replace(record, statements=tuple(statements), likely_birth=None, likely_death=None)


def _thinner(catalogue: Catalogue) -> Iterator[tuple[Sequence[Record], Hints, float]]:
    """The table as published, then as someone with fewer columns would have kept it, each with its weight."""
    thinnings: list[tuple[Callable[[Record], Record], Hints, float]] = [
        (lambda row: row, catalogue.info.hints, 0.7),
        (lambda row: _with_dates(row, lambda date: Date(date.year) if date.month else date), Hints(), 0.15),
        (lambda row: _with_dates(row, lambda date: None), catalogue.info.hints, 0.15),
    ]
    for thin, hints, weight in thinnings:
        yield [thin(record) for record in catalogue.records if record.name], hints, weight


def _examples(
    linker: Linker,
    rounds: int,
    records: Sequence[Record],
    hints: Hints,
    right: Mapping[int, frozenset[str]],
    weight: float,
) -> Iterator[Example]:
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
    parser.add_argument("folder", type=Path, help="keeps the indexes")
    by_source = examples_by_source(Suites(parser.parse_args().folder))
    save(WEIGHTS_FILE, Table([one for examples in by_source.values() for one in examples], START).fit(LEEWAY))


if __name__ == "__main__":
    main()
