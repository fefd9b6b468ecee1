"""Times how soon the first row can be reviewed in the app, after a file is chosen.

    python -m benchmarks.first_row INDEX [--rows 2000]

The rows are those of `benchmarks.review_speed`. The app is the real command, asked as its page asks it, with the
guessed columns. Live, the wiki is the stand-in with the snapshot, at 200 requests a minute.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from benchmarks.common import SNAPSHOT
from benchmarks.review_speed import write_table
from tests.standin import StandinWiki


def seconds_to_first_row(table: Path, settings: dict[str, str]) -> float:
    with TemporaryDirectory() as folder:
        Path(folder, "minoritybot.yaml").write_text(json.dumps(settings), encoding="utf-8")
        command = [sys.executable, "-m", "minoritybot", "open", "--port", "0", "--workspace", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                return _time(server.stdout.readline().strip().removesuffix("table") + "api", table)
            finally:
                server.kill()


def _time(api: str, table: Path) -> float:
    def ask(path: str, **body: object) -> dict[str, object]:
        reply = requests.post(f"{api}/{path}", json=body, timeout=60)
        reply.raise_for_status()
        return reply.json()

    start = time.perf_counter()
    as_bytes = {"Content-Type": "application/octet-stream"}
    requests.post(f"{api}/table/upload?name=people.csv", table.read_bytes(), headers=as_bytes, timeout=60)
    ask("columns/state")
    ask("link/start")
    while not ask("link/state")["linked"]:
        if error := ask("task", name="link")["task"]["error"]:
            sys.exit(error)
        time.sleep(0.1)
    if not ask("next", filter={"state": "open"}, tab={"id": "a", "reviewer": ""})["card"]:
        sys.exit("No row was offered.")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("--rows", type=int, default=2000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        write_table(options.index, options.rows, table := Path(folder, "people.csv"))
        print(f"index: {seconds_to_first_row(table, {'index': str(options.index.resolve())}):.1f} s")
        with StandinWiki.from_file(SNAPSHOT) as wiki:
            live = {"contact": "benchmark@example.org", "wiki": wiki.api_url, "wikipedia": wiki.wikipedia_url}
            print(f"live: {seconds_to_first_row(table, live):.1f} s")


if __name__ == "__main__":
    main()
