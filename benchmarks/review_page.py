"""Times the review page's requests on queues of several sizes.

    python -m benchmarks.review_page [--rows 100 10000 100000]

The rows and their five candidates are made up. The page is the real command, asked over HTTP; the sizes take turns,
so that a busy machine slows them alike. POSIX only.
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.facts import invented_name
from tests.review.builders import link, row, store
from tests.review.page.driver import serving
from workspace.folder import Workspace

DECISIONS = 80


def make_queue(root: Path, size: int) -> None:
    rows = (
        row(invented_name(n), 1800 + n % 150, occupation=f"job {n % 7}", gender=("female", "male")[n % 2])
        for n in range(size)
    )
    with Workspace(root) as workspace:
        store(workspace, *rows, linker=lambda record: link(record, [f"Q{record.row}{n}" for n in range(5)]))


class Client:
    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc)
        self.seconds: dict[str, list[float]] = defaultdict(list)

    def ask(self, name: str, path: str, **body: object) -> dict:
        start = time.perf_counter()
        self._connection.request(
            "POST", f"/api/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"}
        )
        reply = self._connection.getresponse()
        answer = json.load(reply)
        self.seconds[name].append(time.perf_counter() - start)
        if reply.status != 200:
            sys.exit(f"{path} failed: {answer}")
        return answer

    def review_one(self) -> None:
        card = self.ask("next row", "next", filter={"kind": "person"})["card"]
        self.ask("decide", "decide", id=card["id"], stamp=card["stamp"], choice=card["candidates"][0]["qid"])
        self.ask("progress", "progress")
        self.ask("find a name", "next", filter={"text": "nobody"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 10_000, 100_000])
    sizes = parser.parse_args().rows
    with TemporaryDirectory() as scratch:
        roots = {size: Path(scratch, str(size)) for size in sizes}
        for size, root in roots.items():
            make_queue(root, size)
        with ExitStack() as servers:
            clients = {size: Client(servers.enter_context(serving(root))) for size, root in roots.items()}
            for _ in range(min(DECISIONS, *sizes)):
                for client in clients.values():
                    client.review_one()
        for size in sizes:
            medians = (f"{name} {median(times) * 1000:.1f} ms" for name, times in clients[size].seconds.items())
            print(f"{size:>7,} rows  page:  ", ", ".join(medians))


if __name__ == "__main__":
    main()
