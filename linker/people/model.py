"""A linear score per candidate: the log-odds of this item against "none of these"."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")

Features = dict[str, float]
Weights = Mapping[str, float]


@cache
def read_weights(column: str = "weight") -> Weights:
    """The trained weights, or with 'start' the values that training begins from."""
    return {name: entry[column] for name, entry in tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8")).items()}


def score(features: Features, weights: Weights) -> float:
    total = 0.0
    for name, value in features.items():
        total += weights[name] * value
    return total
