"""Step 5: plan, hand over, write and undo."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from bot.journal.edits import Journal
from bot.journal.outcomes import RowState
from bot.plan.planned import Planned
from bot.plan.view import view_of
from bot.plan.wording import action_in_words, changes, leftover_in_words, removals
from bot.planning import WHO_MAY_RUN_COMMANDS, WholePlan, catch_up, plan_all
from bot.status import batches_table, leftovers_table
from bot.wiki.credentials import find_credentials
from bot.wiki.pace import Pace
from bot.wiki.session import Session
from bot.write.handover import release
from bot.write.online import go_online
from bot.write.trial import TRIAL_EDITS, last_account
from bot.write.undo import check_batch
from minoritybot.app.place import EXPORTS, index_to_link, root, tasks
from minoritybot.app.tasks import Task, without_commands
from minoritybot.example_index import is_example
from minoritybot.sources import open_source
from minoritybot.terminal import tell
from minoritybot.writing import plan_in_short, show_briefly, undo_written, write_approved
from review.model.approval import Held
from review.model.attestation import VOUCHABLE
from review.page.messages import asked, reply
from workspace.errors import InputError, MinorityBotError
from workspace.folder import Workspace

_MOST_ROWS = 500  # of each sort; the totals count all

routes = Blueprint("edits", __name__, url_prefix="/edits")


class Login(Struct, frozen=True, forbid_unknown_fields=True):
    account: str
    password: str

    def __repr__(self) -> str:
        return f"Login({self.account!r})"


class Write(Struct, frozen=True, forbid_unknown_fields=True):
    login: Login
    edits: Annotated[int, Meta(ge=1)]  # as confirmed: no more are made, whatever has been approved since


class Batch(Struct, frozen=True, forbid_unknown_fields=True):
    batch: str
    login: Login | None = None


@routes.post("/state")
def state() -> Response:
    with Workspace(root()) as workspace:
        if not workspace.database_file.exists():
            raise InputError("Link a table first, in step 3.")
        settings = workspace.settings
        return reply(
            {
                "wiki": settings.api_url.split("/")[2],
                "account": settings.account,
                "has_flag": bool(last_account(workspace)[1]),
                "trial_edits": TRIAL_EDITS,
                "is_example": is_example(workspace),
                "needs_contact": not settings.contact,
                "batches": replace(batches_table(workspace), notes=()),
                "leftovers": leftovers_table(workspace),
                "files": sorted(path.name for path in (root() / EXPORTS).glob("edits*.txt")),
                "who_may_run": WHO_MAY_RUN_COMMANDS,
            }
        )


@routes.post("/plan")
def plan() -> Response:
    return _start(lambda workspace, task: _plan(workspace, task, None))


@routes.post("/export")
def export() -> Response:
    _refuse_example()
    # Never a name that has been used: a file of commands that is run twice creates its people twice.
    names = (root() / EXPORTS / f"edits-{number}.txt" for number in count(1))
    path = next(path for path in names if not path.exists())
    return _start(lambda workspace, task: _plan(workspace, task, path))


@routes.post("/release")
def release_batch() -> Response:
    with Workspace(root()) as workspace, workspace.lock():
        released = release(Journal(workspace.db, workspace.settings.api_url), asked(Batch).batch)
    return reply({"released": released})


@routes.post("/write")
def write() -> Response:
    _refuse_example()
    given = asked(Write)

    def work(workspace: Workspace, task: Task) -> None:
        made = count(1)

        def report(row: Planned) -> None:
            show_briefly(row)
            if row.state == RowState.WRITTEN:
                task.advance(next(made), given.edits)

        task.advance(0, given.edits)
        with go_online(workspace) as online:
            session = _session(workspace, given.login)
            tell(f"Writing to {online.journal.wiki} as {session.account}.")
            _fail_on(write_approved(online, session, _pace(workspace, task), given.edits, report=report))

    return _start(work)


@routes.post("/undo")
def undo() -> Response:
    given = asked(Batch)

    def work(workspace: Workspace, task: Task) -> None:
        with go_online(workspace) as online:
            check_batch(online.journal, given.batch)
            session = _session(workspace, given.login or Login("", ""))
            _fail_on(undo_written(online, session, _pace(workspace, task), given.batch).problems)

    return _start(work)


def _start(work: Callable[[Workspace, Task], object]) -> Response:
    tasks().start("edits", root(), work)
    return reply({})


def _refuse_example() -> None:
    with Workspace(root()) as workspace:
        if is_example(workspace):
            raise InputError("The example has invented people, so it is never written or exported.")


def _fail_on(problems: list[str]) -> None:
    if problems:
        raise MinorityBotError("\n".join(problems))


def _session(workspace: Workspace, login: Login) -> Session:
    found = find_credentials(workspace)
    account, password = login.account.strip() or found.account, login.password.strip() or found.password
    return Session(workspace.settings, replace(found, account=account, password=password))


def _pace(workspace: Workspace, task: Task) -> Pace:
    return Pace(workspace.settings.edits_per_minute, tell, is_stopped=task.stopping.is_set)


def _plan(workspace: Workspace, task: Task, path: Path | None) -> dict[str, object]:
    is_offline = is_example(workspace) or not workspace.settings.contact
    if is_offline and not path and (index := index_to_link(workspace)):
        with closing(open_source(workspace, index)) as source, workspace.lock():
            return _plan_json(plan_all(workspace, view_of(source), None, task.advance), is_checked=False)
    with go_online(workspace) as online:
        if found := catch_up(online):
            tell(f"Found on the wiki: {found:,} of the edits that were handed over to QuickStatements.")
        return _plan_json(plan_all(workspace, online.view, path, task.advance), is_checked=True)


def _plan_json(whole: WholePlan, is_checked: bool) -> dict[str, object]:
    ready = whole.ready
    others = [row for row in whole.rows if row.state not in (RowState.READY, RowState.COMPLETE) or row.plan.held]
    shown = {id(row): row for row in (*ready[:_MOST_ROWS], *others[:_MOST_ROWS])}
    return {
        "summary": plan_in_short(whole),
        "edits": len(ready),
        "creations": sum(not row.plan.qid for row in ready),
        "to_send_back": sum(row.state == RowState.SENT_BACK for row in whole.rows),
        "totals": [
            replace(table, rows=[list(map(without_commands, row)) for row in table.rows]) for table in whole.totals
        ],
        "rows": [_row_json(row, is_sent_back=bool(whole.file)) for row in shown.values()],
        "is_cut": max(len(ready), len(others)) > _MOST_ROWS,
        "is_checked": is_checked,
        "problems": whole.problems[:1],
        "file": whole.file.name if whole.file and ready else "",
    }


def _row_json(row: Planned, is_sent_back: bool) -> dict[str, object]:
    return {
        "name": row.approval.record.name,
        "qid": row.plan.qid,
        "action": action_in_words(row, is_sent_back),
        "is_ready": row.state == RowState.READY,
        "changes": [*changes(row.plan), *(f"remove {part}" for part in removals(row.plan))],
        "leftovers": list(map(leftover_in_words, row.leftovers)),
        "held": list(map(_held_json, row.plan.held)),
    }


def _held_json(held: Held) -> dict[str, object]:
    return {
        "fact": held.fact.replace("_", " "),
        "reason": held.reason.rstrip("."),
        "remedy": without_commands(held.remedy),
        "can_vouch": held.fact in VOUCHABLE and "review vouch" in held.remedy,
        "is_in_columns": "YAML" in held.remedy,
    }
