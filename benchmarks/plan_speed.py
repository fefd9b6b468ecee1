"""Times `plan --index`, its export, the review file and `status` on approved rows with 15 statements each.

    python -m benchmarks.plan_speed [--rows 10000 100000]

The people are made up and share given names and surnames. Half have an item, and half are new. POSIX only.
"""

import argparse
import json
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from benchmarks.measure import cost_of
from catalogues.load import load_catalogue
from catalogues.record import Record
from entities.index.build import build_index
from entities.values import ItemValue
from linker.results import Link, Ranking, Suggestion
from review.decisions import decide
from review.model.answers import Answer
from review.queue.pages import Filter, entries
from review.store.intake import sync_catalogue
from review.store.links import save_links
from tests.review.builders import candidates, fetch, link
from tests.standin import person
from workspace.database import transaction
from workspace.folder import Workspace
from workspace.output.files import write_csv

COLUMNS = ("name", "birth", "death", "occupation", "education", "award", "member_of", "described_at")


def invent_rows(size: int) -> list[tuple[str, ...]]:
    dice = random.Random(1)

    def word() -> str:
        return "".join(dice.choice("bdfgklmnprstvz") + dice.choice("aeiou") for _ in range(4)).title()

    given, family = [word() for _ in range(300)], [word() for _ in range(3000)]
    names = [f"{given[n % 300]} {family[n // 300]}" for n in dice.sample(range(300 * 3000), size)]

    def facts(number: int) -> list[str]:
        things = ("; ".join(f"{kind} {one}" for one in dice.sample(given, 3)) for kind in ("School", "Prize", "Club"))
        pages = " ".join(f"https://example.org/{site}/{number}" for site in "abc")
        return [str(1750 + number % 100), str(1810 + number % 100), "chemist", *things, pages]

    return [(name, *facts(number)) for number, name in enumerate(names)]


def linked(record: Record) -> Link:
    texts = [(one.kind, one.value.text) for one in record.statements if isinstance(one.value, ItemValue)]
    terms = [
        Ranking(kind, text, Suggestion.MATCH, candidates(f"Q{10**6 + crc32(text.encode()) % 10**8}", label=text))
        for kind, text in texts
    ]
    person = link(record, [f"Q{1000 + record.row}"] * (record.row % 2), Suggestion.UNSURE).person
    return Link(record, person, tuple(terms))


def make_workspace(root: Path, size: int) -> Path:
    """Returns the index."""
    rows = invent_rows(size)
    write_csv(root / "people.csv", COLUMNS, rows)
    form = {"file": "people.csv", "columns": {one: one for one in COLUMNS}, "source": {"url": "https://example.org/a"}}
    (root / "people.yaml").write_text(json.dumps(form), encoding="utf-8")
    people = (person(f"Q{1000 + n}", row[0], born=row[1]) for n, row in enumerate(rows, 1) if n % 2)
    (root / "dump.jsonl").write_text("".join(f"{json.dumps(one)}\n" for one in people), encoding="utf-8")
    build_index([str(root / "dump.jsonl")], root / "people.index")
    with Workspace(root) as workspace:
        synced = sync_catalogue(workspace, load_catalogue(root / "people.yaml"))
        save_links(workspace, synced.info.name, map(linked, synced.to_link))
        with transaction(workspace.db):
            for entry in list(entries(workspace, Filter())):
                decide(workspace, Answer(entry.id, "1" if entry.ranking.candidates else "new"), fetch)
    return root / "people.index"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 100_000])
    for size in parser.parse_args().rows:
        with TemporaryDirectory() as scratch:
            plan = ["plan", "--index", str(make_workspace(Path(scratch), size))]
            export = [*plan, "--quickstatements", str(Path(scratch, "edits.txt"))]
            review = ["review", "export", str(Path(scratch, "review.csv"))]
            for name, arguments in {
                "plan": plan,
                "export": export,
                "review file": review,
                "status": ["status"],
            }.items():
                cost = cost_of([sys.executable, "-m", "minoritybot", *arguments, "--workspace", scratch])
                print(f"{size:>7,} rows  {name:13}{cost}", flush=True)


if __name__ == "__main__":
    main()
