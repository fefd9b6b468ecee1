"""Times the linker beside Splink on the benchmark's people, in CPU seconds and in one run.

    python -m benchmarks.link_speed [--rivals PYTHON] [--world INDEX]

PYTHON is an interpreter that can run the benchmark's rivals.py. INDEX comes from `benchmarks.world`. Each timing is of
a new process, so no cache is warm; it includes the rows' occupations and countries, which Splink does not link.
"""

import argparse
import json
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import gold
from benchmarks.common import LINKING, SNAPSHOT
from benchmarks.measure import cost_of
from catalogues.record import Catalogue, Hints, Record
from entities.index.source import IndexSource
from entities.properties import OCCUPATION
from entities.statement import Statement
from entities.values import ItemValue
from linker.linking import Linker
from minoritybot.garbage import collect_garbage_rarely

_RUNS = 3
_SPLINK_MODEL = "custom"
_COMMONEST = ("John Smith", "Wang Wei", "Kim Young", "José García", "Muhammad Ali", "Nguyen Van Anh", "Maria Silva")


def _linked(index: Path) -> tuple[float, float, float]:
    """Seconds of start-up, rows a second, and the seconds of the slowest among the commonest names."""
    collect_garbage_rarely()
    catalogues: list[Catalogue] = [one for one in gold.catalogues().values() if one.records[0].name]
    start = time.process_time()
    linker = Linker(IndexSource(index))
    linker.link_records(
        [Record(1, name="Dr. Peggy Quenneville", statements=(Statement(OCCUPATION.id, ItemValue("sailmaker")),))],
        Hints(citizenship=("Fiji",)),
    )
    ready = time.process_time()
    rows = sum(len(batch) for catalogue in catalogues for batch in linker.link(catalogue))
    times = [time.process_time()]
    for name in _COMMONEST:
        linker.link_records([Record(1, name=name)], Hints())
        times.append(time.process_time())
    return ready - start, rows / (times[0] - ready), max(map(float.__sub__, times[1:], times, strict=False))


def _time_linking(index: Path) -> float:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        start_up, rate, slowest = map(median, zip(*pool.map(_linked, [index] * _RUNS), strict=True))
    print(f"{index.name}: {rate:,.0f} rows a second after {start_up:.2f} s; a very common name {slowest * 1000:.0f} ms")
    return rate


def _time_splink(python: str, folder: Path) -> float:
    stages = ["prepare", "splink", "--splink-variants", _SPLINK_MODEL]
    rivals = [python, LINKING / "rivals.py", *stages, "--out", folder, "--cache", folder]
    subprocess.run(rivals, check=True, capture_output=True)
    steps = {step["step"]: step for step in map(json.loads, (folder / "timings.jsonl").read_text().splitlines())}
    reading = steps["read snapshot"]["cpu_s"] + steps["splink tables"]["cpu_s"]
    training = steps[f"train splink.{_SPLINK_MODEL}"]["cpu_s"]
    rate: float = steps[f"block and score splink.{_SPLINK_MODEL}"]["rows_per_cpu_s"]
    print(f"Splink: {rate:,.0f} rows a second after {reading:.0f} s of reading and {training:.0f} s of training")
    return rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rivals", metavar="PYTHON")
    parser.add_argument("--world", type=Path, metavar="INDEX")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        index = Path(folder, "snapshot.index")
        print("index:", cost_of([sys.executable, "-m", "minoritybot", "index", str(SNAPSHOT), "--out", str(index)]))
        rate = _time_linking(index)
        if options.world:
            print(f"A row takes {rate / _time_linking(options.world):.1f} times as long there.")
        if options.rivals:
            print(f"MinorityBot links {rate / _time_splink(options.rivals, Path(folder)):.2f} times as fast.")


if __name__ == "__main__":
    main()
