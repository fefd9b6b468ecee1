"""A linear score per candidate: the log-odds of this item against "none of these".

A file of weights has a line for each feature: `name = { start = 1.0, weight = 1.2 }`. `start` is set by reasoning and
fixes the sign, and `benchmarks.fitting` rewrites `weight`.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

Features = dict[str, float]
Weights = Mapping[str, float]


@cache
def read_weights(file: Path, column: Literal["weight", "start"] = "weight") -> Weights:
    """The trained weights, or the values that training begins from."""
    return {name: entry[column] for name, entry in tomllib.loads(file.read_text(encoding="utf-8")).items()}


def score(features: Mapping[str, float], weights: Weights) -> float:
    total = 0.0
    for name, value in features.items():
        total += weights[name] * value
    return total
