"""The benchmark's catalogues, their right answers, and its scorer."""

import csv
import re
import runpy
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import LINKING
from catalogues.load import load_catalogue
from catalogues.record import Catalogue
from linker.candidates_file import COLUMNS, candidate_rows
from linker.results import Link
from workspace.output.files import write_csv

WIDE = LINKING / "wide"

# Figures by kind, catalogue and name.
Scores = dict[str, dict[str, dict[str, float | None]]]


def catalogues(folder: Path = LINKING) -> dict[str, Catalogue]:
    return {path.stem: load_catalogue(path) for path in sorted((folder / "catalogues").glob("*.yaml"))}


def right_items(name: str, folder: Path = LINKING) -> dict[int, frozenset[str]]:
    """By row. Empty for a person who has no item."""
    with (folder / "gold" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return {
            int(line["row"]): frozenset({line["qid"], *line["also_ok"].split("|")} - {"NIL", ""})
            for line in csv.DictReader(file)
            if line["kind"] == "person"
        }


def all_right_items() -> set[str]:
    files = [path for folder in (LINKING, WIDE) for path in (folder / "gold").glob("*.csv")]
    return {qid for path in files for qids in right_items(path.stem, path.parents[1]).values() for qid in qids}


def withheld_items() -> set[str]:
    """The people whom an index for the catalogues of `WIDE` must lack."""
    return set(re.findall(r"Q\d+", (WIDE / "withheld.txt").read_text(encoding="utf-8")))


def scored(links: Mapping[str, Iterable[Link]], folder: Path = LINKING) -> Scores:
    """By the benchmark's own scorer."""
    with TemporaryDirectory() as out:
        for name, linked in links.items():
            write_csv(Path(out, f"{name}.csv"), COLUMNS, candidate_rows(linked))
        scores: Scores = runpy.run_path(str(LINKING / "score.py"))["score"](Path(out), folder / "gold")
    return scores


def print_scores(scores: Scores) -> None:
    for kind, table in scores.items():
        columns = list(table["total"])
        print(f"\n| {kind} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
        for name, figures in table.items():
            print(f"| {name} | {' | '.join('-' if figures[one] is None else str(figures[one]) for one in columns)} |")
