"""Reads the tables in `learned/`, which `benchmarks.names.learn` writes."""

from pathlib import Path

LEARNED = Path(__file__).with_name("learned")


def read_table(name: str) -> list[list[str]]:
    """The cells of each line that is no comment."""
    lines = (LEARNED / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
