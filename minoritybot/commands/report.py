"""`minoritybot report`"""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Annotated

import typer
lazy import msgspec

from minoritybot.commands.options import HERE, HtmlOption, JsonOption, WorkspaceOption
from minoritybot.terminal import next_step, show, show_table, tell
from workspace.errors import InputError
lazy from bot.journal.outcomes import achievements, held_rows
lazy from review.report.achieved import achieved, write_achieved
lazy from review.report.build import Report, build_report
lazy from review.report.layout.opening import opening
lazy from review.report.layout.whole import brief_blocks, report_blocks, write_html
lazy from workspace.folder import Workspace
lazy from workspace.output.html import Block, Notice, Points
lazy from workspace.output.table import Table

LONGEST_LIST = 15


def report(
    workspace: WorkspaceOption = HERE,
    as_json: JsonOption = False,
    html: HtmlOption = None,
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Also write what was achieved as a table.")
    ] = None,
    since: Annotated[str, typer.Option(metavar="DATE", help="Count edits from this day on, such as 2026-03-01.")] = "",
    until: Annotated[str, typer.Option(metavar="DATE", help="Count edits up to and including this day.")] = "",
) -> None:
    """Show how accurate and fair the linker was, and what the edits achieved.

    Example: minoritybot report --html report.html
    """
    first, last = _day(since, "--since"), _day(until, "--until")
    with Workspace(workspace) as folder:
        folder.require_started()
        made = _build(folder, first, last)
        if csv:
            write_achieved(csv, made.achieved, folder.settings.item_url)
    if html:
        write_html(html, made)
    if as_json:
        show(msgspec.json.format(msgspec.json.encode(made)).decode())
    else:
        _print(report_blocks(made, LONGEST_LIST))
    for path in filter(None, (html, csv)):
        tell(f"Wrote {path}")
    waiting = any(counts.undecided or counts.disputed for counts in made.coverage)
    next_step("minoritybot review serve, to decide the rest" if waiting else "minoritybot plan, to see the edits")


def print_accuracy(workspace: Workspace) -> None:
    _print(brief_blocks(_build(workspace)))


def print_opening(workspace: Workspace) -> None:
    _print([opening(_build(workspace))])


def write_report(workspace: Workspace, path: Path) -> None:
    write_html(path, _build(workspace))


def _build(workspace: Workspace, since: date | None = None, until: date | None = None) -> Report:
    db, wiki = workspace.db, workspace.settings.api_url
    return build_report(workspace, achieved(achievements(db, wiki), held_rows(db, wiki), since, until))


def _print(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if isinstance(block, Table):
            show_table(block)
        elif isinstance(block, Points):
            for point in block.items:
                show(f"{' '.join(point).strip()}\n")
        elif isinstance(block, str | Notice):
            show(f"{block if isinstance(block, str) else block.text}\n")


def _day(text: str, option: str) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text else None
    except ValueError:
        raise InputError(f"{option}: '{text}' is not a day. Write it as year-month-day, such as 2026-03-01.") from None
