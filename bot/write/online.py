"""What work on the live wiki needs, opened together."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from bot.journal.edits import Edit, Journal
from bot.plan.checks import LiveChecks, is_rehearsal
from bot.wiki.reader import Reader
from entities.live.source import LiveSource
from linker.linking import Linker
from review.approvals import term_decisions
from review.decisions import note_created
from workspace.database import transaction
from workspace.folder import Workspace


@dataclass(frozen=True)
class Online:
    workspace: Workspace
    journal: Journal
    reader: Reader
    checks: LiveChecks

    def save(self, edit: Edit) -> None:
        """Also tells review of a new item, so that a later link which finds it does not open the row again."""
        with transaction(self.workspace.db):
            self.journal.save(edit)
            if edit.is_create and edit.qid and not is_rehearsal(self.workspace.settings):
                note_created(self.workspace, edit.approval, edit.qid_now)


@contextmanager
def go_online(workspace: Workspace) -> Iterator[Online]:
    """Takes the workspace's lock. Without a contact it refuses, before any request."""
    settings = workspace.settings
    # No cache: a stored "nobody of that name" is how a duplicate is made.
    with (
        closing(Reader(settings)) as reader,
        closing(LiveSource(settings, None, thorough=True)) as source,
        workspace.lock(),
    ):
        checks = LiveChecks(settings, reader, Linker(source, term_decisions(workspace)))
        yield Online(workspace, Journal(workspace.db, settings.api_url), reader, checks)
