"""Checks what became of earlier edits."""

from itertools import batched

from bot.journal.edits import Edit, Fate
from bot.plan.checks import is_rehearsal
from bot.plan.traces import fate_of
from bot.wiki.pace import Pace
from bot.write.online import Online
from entities.live.api import BATCH_SIZE
from review.store.merges import note_merge
from workspace.database import now, transaction

EDITS_PER_RUN = 2500


def check_earlier_edits(online: Online, pace: Pace) -> list[Edit]:
    """Those checked longest ago come first. Returns the edits whose fate has changed."""
    changed = []
    for edits in batched(online.journal.least_recently_checked(EDITS_PER_RUN), BATCH_SIZE):
        items = online.reader.items(edit.qid for edit in edits)
        with transaction(online.journal.db):
            for edit in edits:
                item = items.get(edit.qid)
                if item and item.qid == edit.qid and item.revision < edit.revision:
                    continue  # a server that lags
                fate = fate_of(edit.plan, edit.qid, item)
                changed += [edit] if fate != edit.fate else []
                survivor = item.qid if item and fate == Fate.MERGED else ""
                if survivor != edit.merged_into and not is_rehearsal(online.workspace.settings):
                    note_merge(online.journal.db, edit.decision, survivor)
                edit.merged_into = survivor
                edit.fate, edit.checked = fate, now()
                online.save(edit)
        if pace.is_out_of_time:
            break
    return changed
