"""Fits the weights of a `linker.model` to examples, for people and terms alike."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linker.model import Weights

_STEPS = 25

type Vector = NDArray[np.float64]


class Example(NamedTuple):
    """One mention's candidates. "None of these" stands beside them with a score of 0."""

    candidates: Sequence[Mapping[str, float]]
    right: Sequence[bool]  # all false: none of these
    weight: float = 1.0


class Table:
    """The features of all candidates as one matrix. Each example ends in a row of zeros: none of these."""

    def __init__(self, examples: Sequence[Example], start: Weights) -> None:
        self._start = start
        column = {name: place for place, name in enumerate(start)}
        sizes = [len(one.candidates) + 1 for one in examples]
        self._features = np.zeros((sum(sizes), len(start)))
        for row, features in enumerate(features for one in examples for features in (*one.candidates, {})):
            for name, value in features.items():
                self._features[row, column[name]] = value
        self._right = np.array([right for one in examples for right in (*one.right, not any(one.right))])
        self._firsts = np.cumsum([0, *sizes[:-1]])
        self._example = np.repeat(np.arange(len(examples)), sizes)
        self._counts = np.array([one.weight for one in examples])

    def fit(self, leeway: float, kept: Sequence[bool] | None = None, near: Weights | None = None) -> Weights:
        """Finds the likeliest weights near the starting values and of their signs, by projected Newton steps.

        `leeway` is how far the data may pull a weight: the deviation of a normal prior. `kept` says which examples
        count. `near` is a guess at the result, which saves steps and does not change it.
        """
        counts = self._counts if kept is None else self._counts * np.array(kept)
        start = np.array(list(self._start.values()))
        weights = np.array([(near or self._start)[name] for name in self._start], float)
        for _ in range(_STEPS):
            gradient, curvature = self._slopes(weights, counts)
            gradient += (weights - start) / leeway**2
            curvature += np.eye(len(start)) / leeway**2
            free = (weights != 0) | (gradient * start <= 0)
            step = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
            weights[free] -= step / max(1.0, np.abs(step).max() * 2)
            weights[weights * start < 0] = 0
            if np.abs(step).max() < 0.005:
                break
        return {name: round(float(weight), 2) for name, weight in zip(self._start, weights, strict=True)}

    def _slopes(self, weights: Vector, counts: Vector) -> tuple[Vector, Vector]:
        odds = np.exp(self._features @ weights)
        chance, blame = self._shares(odds), self._shares(odds * self._right)
        weighted = counts[self._example]
        expected = np.add.reduceat(self._features * chance[:, None], self._firsts)
        curvature = (self._features.T * (chance * weighted)) @ self._features - (expected.T * counts) @ expected
        return self._features.T @ ((chance - blame) * weighted), curvature

    def _shares(self, odds: Vector) -> Vector:
        return odds / np.add.reduceat(odds, self._firsts)[self._example]


def save(file: Path, weights: Weights) -> None:
    """Rewrites each `weight` of the file, and keeps its order and comments."""

    def rewritten(line: re.Match[str]) -> str:
        return f"{line['head']}{weights[line['name'].strip('"')]}"

    pattern = r'(?m)^(?P<head>(?P<name>\w+|"[^"]+") = .*weight = )[-\d.]+'
    file.write_text(re.sub(pattern, rewritten, file.read_text(encoding="utf-8")), encoding="utf-8")
