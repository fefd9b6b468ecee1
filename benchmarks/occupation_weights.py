"""Fits the weights for a text with a definition to the dictionary words, and scores them on words left out of the fit.

    python -m benchmarks.occupation_weights INDEX [--write | --unlisted]

The fit starts from the weights for a text alone, which are set by judgement, and is held near them.
`--write` puts the fit to all words into the second column of linker/terms/data/weights.txt.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.occupations import gold_lines, records_of, strike_mentions_from_titles
from entities.index.source import IndexSource
from entities.properties import OCCUPATION
from linker.terms import vocabulary
from linker.terms.lookup import Lookup
from linker.terms.measures import Comparer, Measures
from linker.terms.term import Term
from linker.terms.vocabulary import weights

PULL = 0.3  # towards the weights for a text alone
STEPS = 12
FOLDS = 10
_NONE = {"none of these": 1.0}

Vector = NDArray[np.float64]
Options = list[tuple[Measures, bool]]  # a mention's candidates and last "none of these", with whether each is right


def examples(index: Path) -> list[Options]:
    definitions = {str(record.row): record.notes for record in records_of("wordnet_occupations")}
    lines = gold_lines("wordnet_occupations")
    terms = [Term(OCCUPATION.kind, line["mention"], definitions[line["row"]]) for line in lines]
    Lookup(IndexSource(index)).thoroughly(terms)
    found = []
    for line, term in zip(lines, terms, strict=True):
        right = {line["qid"], *line["also_ok"].split("|")}
        options = [(like.measures, profile.item.qid in right) for profile, like in Comparer(term).compare_all().items()]
        found.append([*options, (_NONE, not any(is_right for _, is_right in options))])
    return found


def _matrix(options: Options) -> Vector:
    return np.array([[measures.get(name, 0) for name in weights()] for measures, _ in options], float)


def fit(mentions: list[tuple[Vector, list[bool]]]) -> Vector:
    """Newton's method, in half steps."""
    start = np.array(list(weights().values()))
    rows = np.concatenate([own for own, _ in mentions])
    right = np.concatenate([own for _, own in mentions])
    sizes = [len(own) for own, _ in mentions]
    group, firsts = np.repeat(np.arange(len(mentions)), sizes), np.cumsum([0, *sizes[:-1]])
    fitted = start.copy()
    for _ in range(STEPS):
        odds = np.exp(rows @ fitted)
        chance = odds / np.bincount(group, odds)[group]
        slope = (odds * right / np.bincount(group, odds * right)[group] - chance) @ rows - PULL * (fitted - start)
        means = np.add.reduceat(rows * chance[:, None], firsts)
        curve = (rows.T * chance) @ rows - means.T @ means + PULL * np.eye(len(start))
        fitted += np.linalg.solve(curve, slope) / 2
    return fitted


def correct(mentions: list[tuple[Vector, list[bool]]], using: Vector) -> int:
    return sum(len(right) > 1 and right[int(np.argmax(rows[:-1] @ using))] for rows, right in mentions)


def _write(fitted: dict[str, float]) -> None:
    file = Path(vocabulary.__file__).parent / "data" / "weights.txt"
    lines = [line.split(" | ") for line in file.read_text(encoding="utf-8").splitlines()]
    lines = [[*cells[:2], f"{fitted[cells[0]]:.2f}"] if cells[0] in fitted else cells for cells in lines]
    file.write_text("".join(" | ".join(cells) + "\n" for cells in lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("index", type=Path, help="an index of the benchmark's snapshot")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--write", action="store_true")
    either.add_argument("--unlisted", action="store_true", help="as in benchmarks.occupations")
    arguments = parser.parse_args()
    if arguments.unlisted:
        strike_mentions_from_titles()
    mentions = [(_matrix(own), [is_right for _, is_right in own]) for own in examples(arguments.index)]
    fitted = fit(mentions)
    left_out = sum(
        correct(mentions[fold::FOLDS], fit([one for place, one in enumerate(mentions) if place % FOLDS != fold]))
        for fold in range(FOLDS)
    )
    for name, count in (
        ("with no fit", correct(mentions, np.array(list(weights().values())))),
        (f"each of {FOLDS} parts by a fit to the others", left_out),
        ("by the fit to all", correct(mentions, fitted)),
    ):
        print(f"{name:40} {count} of {len(mentions)} first, {100 * count / len(mentions):.2f}%")
    if arguments.write:
        _write(dict(zip(weights(), fitted, strict=True)))


if __name__ == "__main__":
    main()
