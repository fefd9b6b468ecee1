"""Trains the person model on the benchmark's catalogues, and rewrites linker/people/weights.toml.

python -m benchmarks.train INDEX

Each row is also seen with fewer columns and with its item withheld, so that the model holds for thinner tables and
learns what a near miss looks like.
"""

import argparse
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from benchmarks import gold
from catalogues.record import Catalogue, Hints, Record
from entities.dates import Date
from entities.index.source import IndexSource
from linker.linking import Linker
from linker.people.decision import namesake_doubt
from linker.people.linker import Search
from linker.people.model import WEIGHTS_FILE, Features, Weights, read_weights

# How far the data may pull a weight from its start: the deviation of a normal prior.
LEEWAY = 0.5
WITHHELD_SHARE = 0.05
_STEPS = 25

Vector = NDArray[np.float64]


class Example(NamedTuple):
    candidates: list[Features]
    right: list[bool]  # all false: none of these
    weight: float


def examples_by_catalogue(index: Path) -> dict[str, list[Example]]:
    with closing(IndexSource(index)) as source:
        linker = Linker(source, weights=read_weights("start"))
        return {
            name: list(_examples(linker, source.rounds, catalogue, gold.right_items(name)))
            for name, catalogue in gold.catalogues().items()
            if not any(row.wikipedia for row in catalogue.records)  # the table with links repeats another's people
        }


def fit(examples: Sequence[Example]) -> Weights:
    """The likeliest weights near the starting values and of their signs, by projected Newton steps."""
    names = list(starts := read_weights("start"))
    start = np.array([starts[name] for name in names])
    table = _Table(examples, names)
    weights = start.copy()
    for _ in range(_STEPS):
        gradient, curvature = table.slopes(weights)
        gradient += (weights - start) / LEEWAY**2
        curvature += np.eye(len(names)) / LEEWAY**2
        free = (weights != 0) | (gradient * start < 0)
        step = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        weights[free] -= step / max(1.0, np.abs(step).max() * 2)
        weights[weights * start < 0] = 0
        if np.abs(step).max() < 0.005:
            break
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def save(weights: Weights) -> None:
    text = WEIGHTS_FILE.read_text(encoding="utf-8")
    text = re.sub(r"(?m)^(\w+)( = .*weight = )[-\d.]+", lambda line: f"{line[1]}{line[2]}{weights[line[1]]}", text)
    WEIGHTS_FILE.write_text(text, encoding="utf-8")


class _Table:
    """Every candidate's features as one matrix. Each example ends in a row of zeros: none of these."""

    def __init__(self, examples: Sequence[Example], names: list[str]) -> None:
        column = {name: place for place, name in enumerate(names)}
        sizes = [len(one.candidates) + 1 for one in examples]
        self.features = np.zeros((sum(sizes), len(names)))
        for row, features in enumerate(features for one in examples for features in (*one.candidates, {})):
            for name, value in features.items():
                self.features[row, column[name]] = value
        self.right = np.array([right for one in examples for right in (*one.right, not any(one.right))])
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.example = np.repeat(np.arange(len(examples)), sizes)
        self.weights = np.array([one.weight for one in examples])

    def slopes(self, weights: Vector) -> tuple[Vector, Vector]:
        odds = np.exp(self.features @ weights)
        chance, blame = self._shares(odds), self._shares(odds * self.right)
        weighted = self.weights[self.example]
        expected = np.add.reduceat(self.features * chance[:, None], self.starts)
        curvature = (self.features.T * (chance * weighted)) @ self.features - (expected.T * self.weights) @ expected
        return self.features.T @ ((chance - blame) * weighted), curvature

    def _shares(self, odds: Vector) -> Vector:
        return odds / np.add.reduceat(odds, self.starts)[self.example]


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
    save(fit([example for examples in by_catalogue.values() for example in examples]))


if __name__ == "__main__":
    main()
