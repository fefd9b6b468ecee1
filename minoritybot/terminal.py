"""What the user sees: results on standard output, everything else on standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import ceil
from typing import Protocol

lazy from rich.box import SIMPLE_HEAD
lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import Progress as Bar
lazy from rich.table import Table as Grid
lazy from rich.text import Text

from workspace.output.table import Table
lazy from entities.source import Progress

# Catalogues and Wikidata can hold escape sequences, which a terminal would obey.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PIPED_WIDTH = 1000
SECONDS_BETWEEN_LINES = 60
_COMMAND = re.compile(r"(?<![^ '])minoritybot (?:review )?[a-z]+(?![^ ,:'])")

named_workspace = ContextVar("named_workspace", default="")


class Audience(Protocol):
    """Takes the terminal's place, so that the app can run what a command runs."""

    def hear(self, said: str | Table) -> None: ...

    def advance(self, done: int, total: int | None) -> None: ...


audience = ContextVar[Audience | None]("audience", default=None)


def show(text: str = "") -> None:
    if listener := audience.get():
        listener.hear(text)
    else:
        print(_CONTROLS.sub(" ", text))


def tell(text: str) -> None:
    if listener := audience.get():
        listener.hear(text)
        return
    sys.stdout.flush()
    print(_CONTROLS.sub(" ", text), file=sys.stderr)


def next_step(text: str) -> None:
    """The last line of a command. If the user typed --workspace, the commands in it get that too."""
    if audience.get():
        return
    if (folder := named_workspace.get()) and "--workspace" not in text:
        text = _COMMAND.sub(lambda command: f"{command[0]} --workspace {quoted(folder)}", text)
    tell(f"Next: {text}")


def quoted(path: object) -> str:
    """As it is typed in a command. Double quotes are the kind that every system's shell knows."""
    return str(path) if re.fullmatch(r"[\w./:-]+", str(path)) else f'"{path}"'


def is_interactive() -> bool:
    return not audience.get() and sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def show_table(table: Table) -> None:
    if listener := audience.get():
        listener.hear(table)
        return
    at_terminal = sys.stdout.isatty()
    grid = Grid(box=SIMPLE_HEAD if at_terminal else None, pad_edge=False, show_edge=False)
    for column, figures in zip(table.columns, table.figure_columns, strict=True):
        grid.add_column(Text(column), justify="right" if figures else "left", overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(_CONTROLS.sub(" ", cell)) for cell in row))
    console = Console(width=None if at_terminal else _PIPED_WIDTH)
    console.print(Text(_CONTROLS.sub(" ", table.title), style="bold"))
    for line in table.intro:
        show(line)
    if table.rows:
        console.print(grid)
    for line in table.notes:
        show(line)
    show()


@contextmanager
def progress(activity: str) -> Iterator[Progress]:
    """A bar with the time left at a terminal, and a line a minute in a log."""
    if listener := audience.get():
        yield listener.advance
        return
    if not sys.stderr.isatty():
        yield _progress_lines(activity)
        return
    with Bar(console=Console(stderr=True), transient=True, speed_estimate_period=300) as bar:
        task = bar.add_task(escape(activity), total=None)

        def report(done: int, total: int | None) -> None:
            bar.update(task, completed=done, total=total)
            if not done:  # The time left needs two samples, and a step on the live wiki takes half a minute.
                bar.advance(task, 0)

        yield report


def _progress_lines(activity: str) -> Progress:
    started = told = time.monotonic()

    def report(done: int, total: int | None) -> None:
        nonlocal told
        if total and 0 < done < total and time.monotonic() - told > SECONDS_BETWEEN_LINES:
            told = time.monotonic()
            minutes = (told - started) * (total - done) / done / 60
            tell(f"{activity}: {done / total:.0%}, about {ceil(minutes):,} min left")

    return report
