"""Builds an index from dumps in one pass, and puts it in place only when it is whole."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from entities.index.choice import UnreadableLineError
from entities.index.dumps import STANDARD_INPUT, BadDumpError, Dump, is_address, open_dump
from entities.index.reader import is_index
from entities.index.workers import read_in_parallel
from entities.index.writer import IndexWriter
from workspace.errors import InputError, MinorityBotError
from workspace.output.files import replacing

_MOST_USEFUL_JOBS = 6  # one process unpacks and stores, and cannot feed more
_FORMATS = "The dump must be Wikidata's JSON with one entity a line, such as latest-all.json.gz."


@dataclass(frozen=True)
class Step:
    """How far a build has come with one dump."""

    dump: str
    bytes_done: int
    size: int | None
    items_read: int
    people: int
    is_finishing: bool = False  # every dump is read, and the keys are being merged


@dataclass(frozen=True)
class Built:
    items_read: int
    people: int
    things: int
    date: date


def _no_contact() -> str:
    raise InputError("Reading a dump from an address needs the operator's contact.")


def build_index(
    dumps: Sequence[str],
    out: Path,
    user_agent: Callable[[], str] = _no_contact,
    report: Callable[[Step], None] = lambda step: None,
    jobs: int | None = None,
) -> Built:
    """Each dump is a path, an address or "-". Where an item comes twice, the later copy counts."""
    _check(dumps, out, user_agent)
    jobs = jobs or min(os.process_cpu_count() or 1, _MOST_USEFUL_JOBS)
    with _replacing_index(out) as draft:
        draft.touch()  # a folder that cannot be written is reported by its name
        with closing(IndexWriter(draft)) as writer:
            counts, dates = [], []
            for name in dumps:
                with open_dump(name, user_agent) as dump:
                    count, day = _read(dump, writer, jobs, report)
                counts.append(count)
                dates.append(day)
            # The oldest dump says how stale the index may be.
            built = Built(sum(counts), *writer.kept, min(dates))
            report(Step(dump.name, dump.done, dump.size, built.items_read, built.people, is_finishing=True))
            writer.finish(built.date)
    return built


def _check(dumps: Sequence[str], out: Path, user_agent: Callable[[], str]) -> None:
    """Finds now what would otherwise fail hours later."""
    if list(dumps).count(STANDARD_INPUT) > 1:
        raise InputError("Standard input can be read only once. Give '-' once.")
    if STANDARD_INPUT in dumps and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("'-' stands for a pipe, but nothing is piped in. Give a dump's path or address.")
    for name in dumps:
        if is_address(name):
            user_agent()
        elif name != STANDARD_INPUT and (Path(name).is_dir() or not Path(name).exists()):
            raise InputError(f"There is no file at {name}. Give a dump's path or address, or '-' for standard input.")
    if out.exists() and not (out.is_file() and (out.stat().st_size == 0 or is_index(out))):
        raise InputError(f"{out} exists and is not an index, so it is not replaced. Give --out another file name.")


def _read(dump: Dump, writer: IndexWriter, jobs: int, report: Callable[[Step], None]) -> tuple[int, date]:
    """Stores one dump. Returns how many items it had, and the day of its last edit or else of its file."""
    count, modified = 0, ""
    try:
        with closing(read_in_parallel(dump.chunks(), jobs)) as batches:
            for batch in batches:
                writer.add(batch)
                count += len(batch.people) + len(batch.things) + len(batch.properties) + len(batch.dropped)
                modified = max(modified, batch.modified)
                report(Step(dump.name, dump.done, dump.size, count, writer.kept[0]))
    except UnreadableLineError as error:
        start, cause = error.args
        problem = f"has an entity that cannot be read, at '{start}' ({cause})"
        raise BadDumpError(dump.name, problem, f"If it is cut or corrupt, download it again. {_FORMATS}") from error
    if not count:
        raise BadDumpError(dump.name, "holds no items", _FORMATS)
    with suppress(ValueError):
        return count, date.fromisoformat(modified[:10])
    return count, dump.saved


@contextmanager
def _replacing_index(out: Path) -> Iterator[Path]:
    """Windows will not replace a file that is open. Hours of work are then kept under another name."""
    spare = out.with_name(f"{out.name}.{os.getpid()}.new")
    with replacing(spare) as draft:
        yield draft
    try:
        spare.replace(out)
    except PermissionError as error:
        raise MinorityBotError(
            f"{out} is in use, so the new index is at {spare}. Stop the program that has it open, then rename it."
        ) from error
