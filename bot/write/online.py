"""What work on the live wiki needs, opened together."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from bot.journal.edits import Edit, EditState, Journal
from bot.plan.background import Background
from bot.plan.checks import LiveChecks, is_rehearsal
from bot.plan.others import row_doubt
from bot.plan.view import View
from bot.wiki.reader import Reader
from entities.live.source import LiveSource
from linker.linking import Linker
from linker.results import Candidate
from review.approvals import term_decisions
from review.decisions import note_created, send_back
from review.store.counts import State
from review.store.entries import entries_by_id
from workspace.database import transaction
from workspace.folder import Workspace


@dataclass(frozen=True)
class Online:
    workspace: Workspace
    journal: Journal
    reader: Reader
    checks: LiveChecks
    background: Background

    @property
    def view(self) -> View:
        return View(self.reader.items, self.background, self.checks)

    def save(self, edit: Edit) -> None:
        """Also tells review of a new item, so that a later link which finds it does not open the row again."""
        with transaction(self.workspace.db):
            self.journal.save(edit)
            if edit.is_create and edit.qid and not is_rehearsal(self.workspace.settings):
                note_created(self.workspace, edit.approval, edit.qid_now)
                self._offer_to_lookalikes(edit)
            if edit.plan.removal and edit.state == EditState.SAVED:
                self.journal.conclude_removal(edit)

    def _offer_to_lookalikes(self, edit: Edit) -> None:
        """A row that was asked about this one and is still open may have waited for its item."""
        label, description = next(iter(edit.plan.labels.values()), edit.name), edit.plan.descriptions.get("en", "")
        for entry in entries_by_id(self.workspace.db, self.journal.asked_about(row_doubt(edit.approval))).values():
            if entry.state in (State.OPEN, State.SKIPPED) and edit.qid_now not in entry.found_by_bot:
                reason = f"{edit.qid_now} has been created for '{edit.name}', who may be this person."
                send_back(self.workspace, entry.id, reason, [Candidate(edit.qid_now, label, 0.0, description)])


@contextmanager
def go_online(workspace: Workspace) -> Iterator[Online]:
    """Takes the workspace's lock. Without a contact it refuses, before any request."""
    settings = workspace.settings
    # No cache: a stored "nobody of that name" is how a duplicate is made.
    with (
        closing(Reader(settings)) as reader,
        closing(LiveSource(settings, None, thorough=True)) as source,
        closing(LiveSource(settings, workspace.working_path("cache.sqlite"))) as cached,
        workspace.lock(),
    ):
        checks = LiveChecks(settings, reader, Linker(source, term_decisions(workspace)))
        yield Online(workspace, Journal(workspace.db, settings.api_url), reader, checks, Background(cached, source))
