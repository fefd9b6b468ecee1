"""Step 6: the report, the gap before and after, and the table with its Q-ids."""

from flask import Blueprint, Response

from bias.job import Job
from bias.question import Question
from bias.report.change import shown_trends, trend_table
from bias.report.page import write_report as write_gap
from bias.report.terminal import summary_parts
from bias.report.wording import failure_lines
from bot.linked_table import export_table
from minoritybot.app.place import EXPORTS, index_to_link, require_table, root, tasks
from minoritybot.app.tasks import Task, at_once
from minoritybot.commands.report import print_opening, write_report
from minoritybot.measuring import measure
from review.page.messages import reply
from review.store.catalogues import catalogue_called
from workspace.errors import MinorityBotError
from workspace.folder import Workspace

_UNWRAPPED = 10_000

routes = Blueprint("results", __name__, url_prefix="/results")


@routes.post("/report")
def report() -> Response:
    def work(workspace: Workspace, _: Task) -> str:
        _catalogue(workspace)
        print_opening(workspace)
        write_report(workspace, workspace.root / EXPORTS / "report.html")
        return "report.html"

    return reply(at_once(root(), work))


@routes.post("/table")
def table() -> Response:
    with Workspace(root()) as workspace:
        name = _catalogue(workspace)
        path = workspace.root / EXPORTS / f"{name}-linked.xlsx"
        rows, linked = export_table(workspace, name, path)
    return reply({"file": path.name, "rows": rows, "linked": linked})


@routes.post("/gap")
def gap() -> Response:
    def work(workspace: Workspace, task: Task) -> str:
        job = Job(Question(), catalogue=_catalogue(workspace))
        findings = measure(workspace, job, index_to_link(workspace), task.advance)
        trends = map(trend_table, shown_trends(findings.trends))
        for part in (*summary_parts(findings, _UNWRAPPED, lambda _: ""), *trends, *findings.remarks):
            task.hear(part)
        write_gap(workspace.root / EXPORTS / "gap.html", findings)
        if findings.failures:
            raise MinorityBotError("\n".join([*failure_lines(findings.failures), "Measure again for what is missing."]))
        return "gap.html"

    tasks().start("gap", root(), work)
    return reply({})


def _catalogue(workspace: Workspace) -> str:
    return catalogue_called(workspace, str(require_table(workspace))).name
