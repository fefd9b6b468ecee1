import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import SECONDS_BETWEEN_LINES, next_step, progress, show, tell
lazy from entities.index.build import Step, build_index
lazy from minoritybot.sources import require_contact
lazy from workspace.folder import Workspace


def index(
    dumps: Annotated[
        list[str],
        typer.Argument(
            metavar="DUMP...", help="Wikidata's JSON (plain, gz or bz2): a file, an address, or - for a pipe."
        ),
    ],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The index to write or replace.")],
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", min=1, max=64, metavar="N", show_default="the cores, up to 6", help="Processes to use."),
    ] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Build a local index from Wikidata's dump, for linking and measuring offline.

    The dump is read as a stream, so it need not fit on your disk. Where an item comes twice, the later copy counts.

    Example: minoritybot index latest-all.json.gz --out people.index
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a draft of many gigabytes is removed
    with _reporting() as report:
        built = build_index(dumps, out, lambda: _user_agent(workspace), report, jobs)
    show(
        f"Read {built.items_read:,} items. {out} holds {built.people:,} people and {built.things:,} other items, "
        f"as of {built.date} ({out.stat().st_size / 1e6:,.1f} MB)."
    )
    next_step(f'minoritybot link CATALOGUE --index "{out}"')


def _user_agent(folder: Path) -> str:
    workspace = Workspace(folder)
    require_contact(workspace)
    return workspace.settings.user_agent()


@contextmanager
def _reporting() -> Iterator[Callable[[Step], None]]:
    """A pipe has no known length, so it gets a line a minute with what has been read."""
    told = started = time.monotonic()
    with progress("Reading the dump") as advance:

        def report(step: Step) -> None:
            nonlocal told
            advance(step.bytes_done, step.size)
            if step.is_finishing:
                if time.monotonic() - started > SECONDS_BETWEEN_LINES:
                    tell(f"All is read. Sorting the keys of {step.people:,} people.")
            elif not step.size and time.monotonic() - told > SECONDS_BETWEEN_LINES:
                told = time.monotonic()
                size = f"{step.bytes_done / 1e9:,.1f} GB"
                tell(f"{step.dump}: {size} read, {step.items_read:,} items, {step.people:,} people")

        yield report
