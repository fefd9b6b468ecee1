from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from minoritybot.commands.options import HERE, WorkspaceOption
from minoritybot.terminal import next_step, show, tell
from workspace.errors import InputError, MinorityBotError
lazy from bot.schedule import run_pass
lazy from bot.wiki.credentials import is_set_up
lazy from bot.wiki.pace import Pace
lazy from bot.write.aftermath import check_earlier_edits
lazy from bot.write.handover import find_handed_over
lazy from bot.write.online import Online, go_online
lazy from catalogues.record import CatalogueInfo
lazy from linker.summary import failure_reasons
lazy from minoritybot.commands.report import write_report
lazy from minoritybot.commands.review import fetch_linked
lazy from minoritybot.linking import link_into_workspace, read_catalogue
lazy from minoritybot.sources import chosen_index, linked_index, open_source
lazy from minoritybot.writing import open_session, write_approved
lazy from review.sheet.importing import import_waiting
lazy from review.store.catalogues import known_catalogues
lazy from workspace.folder import Workspace

REPORT_FILE = "report.html"


def run(workspace: WorkspaceOption = HERE) -> None:
    """One unattended pass: link new rows, import reviews, write, check earlier edits, refresh the report.

    Example: minoritybot run --workspace ~/scientists
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        settings = folder.settings
        with go_online(folder) as online:
            pace = Pace(settings.edits_per_minute, tell, settings.max_minutes)
            # A long new catalogue must leave time to write what is approved.
            linking = Pace(settings.edits_per_minute, tell, settings.max_minutes / 2)
            tables = [info for info in known_catalogues(folder) if info.path]
            problems, status = run_pass(
                [
                    *((f"link {info.name}", partial(_link, folder, info, linking)) for info in tables),
                    ("import", partial(_import, folder)),
                    ("write", partial(_write, online, pace)),
                    ("check", partial(_check, online, pace)),
                    ("report", partial(_report, folder)),
                ]
            )
    if problems:
        raise (InputError if status == InputError.exit_code else MinorityBotError)("\n".join(problems))
    next_step("minoritybot status")


def _link(folder: Workspace, info: CatalogueInfo, pace: Pace) -> Iterator[str]:
    index = chosen_index(folder, None) or linked_index(folder)
    catalogue = read_catalogue(folder, Path(info.path), info.sheet or None, index)
    with closing(open_source(folder, index)) as source:
        links = link_into_workspace(folder, catalogue, source, only_pending=True, stop=lambda: pace.is_out_of_time)
    show(f"{info.name}: new or changed rows linked: {len(links):,}.")
    if failed := sum(not link.was_searched for link in links):
        yield f"rows not searched: {failed:,}. {failure_reasons(links)[0]}"


def _import(folder: Workspace) -> list[str]:
    imported = import_waiting(folder, partial(fetch_linked, folder))
    if imported.files:
        show(f"Review lines imported: {imported.stored:,}.")
    return imported.skipped


def _write(online: Online, pace: Pace) -> list[str]:
    folder = online.workspace
    if is_set_up(folder):
        session = open_session(folder, may_ask=False)
        return write_approved(online, session, pace, folder.settings.max_edits, is_attended=False)
    show(f"No account is set, so nothing is written. Exported edits found on the wiki: {find_handed_over(online):,}.")
    return []


def _check(online: Online, pace: Pace) -> list[str]:
    for edit in check_earlier_edits(online, pace):
        show(f"{edit.name} ({edit.qid}): now {edit.fate}{edit.merged_into and f' into {edit.merged_into}'}")
    return []


def _report(folder: Workspace) -> list[str]:
    write_report(folder, folder.root / REPORT_FILE)
    return []
