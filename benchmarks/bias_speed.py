"""Times `bias`, its slices and its worklists beside one plain DuckDB group-by over the same people.

    python -m benchmarks.bias_speed INDEX

DuckDB gets the people ready in memory, and all cores. `bias` is the whole command, from start-up to saving its result.
It needs `duckdb`. POSIX only.
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import cost_of
from entities.index import layout
from entities.index.reader import Index

GROUP_BY = "SELECT citizenships, genders, count(*) FROM people GROUP BY ALL"
RUNS = 3
QUESTIONS = {
    "default": [],
    "a slice": ["--country", "Nigeria", "--gender", "women", "--all-eras"],
    "a ranking": ["--gender", "women", "--by", "occupation,decade", "--all-eras"],
    "a worklist": ["--gender", "women", "--all-eras", "--without-article", "es", "--worklist", "{folder}/{run}.csv"],
    "with a page": ["--all-eras", "--html", "{folder}/gap.html"],
    "one table": ["--all-eras", "--occupation", "all", "--by", "region_gender"],
}


def time_group_by(path: Path) -> tuple[int, float]:
    """How many people it counted, and its best wall time."""
    import duckdb
    import numpy as np
    import pandas as pd

    columns = {}
    with closing(Index(path)) as index:
        everyone = np.array(index.everyone().to_array())
        for name, prefix in (("citizenships", layout.CITIZENSHIPS), ("genders", layout.GENDERS)):
            postings = index.postings_with_prefix(prefix)
            codes = np.full(everyone[-1] + 1, -1, np.int32)
            for code, rows in enumerate(postings.values()):
                codes[np.array(rows.to_array())] = code
            values = pd.Index([key.removeprefix(prefix) for key in postings])
            columns[name] = pd.Categorical.from_codes(codes[everyone], values)
    with duckdb.connect() as db:
        db.register("frame", pd.DataFrame(columns))
        db.execute(
            "CREATE TABLE people AS SELECT citizenships::TEXT AS citizenships, genders::TEXT AS genders FROM frame"
        )
        seconds = []
        for _ in range(RUNS):
            start = time.perf_counter()
            groups = db.execute(GROUP_BY).fetchall()
            seconds.append(time.perf_counter() - start)
    return sum(count for *_, count in groups), min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    index = parser.parse_args().index
    # In a process of its own, or its memory would count towards the peak of every command started from here.
    with ProcessPoolExecutor(1) as pool:
        people, group_by = pool.submit(time_group_by, index).result()
    print(f"{people:,} people. DuckDB takes {group_by:.3f} s for: {GROUP_BY}")
    for name, options in QUESTIONS.items():
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "minoritybot", "bias", "--index", str(index)]
            runs = [[option.format(folder=folder, run=run) for option in options] for run in range(RUNS)]
            cost = min(cost_of([*command, *run, "--workspace", f"{folder}/{place}"]) for place, run in enumerate(runs))
        print(f"{name:12}{cost}; {cost.wall / group_by:.1f}x the group-by")


if __name__ == "__main__":
    main()
