"""The state of a workspace, from its database alone."""

import re
from collections import Counter

from bot.journal.edits import Journal
from bot.journal.outcomes import RowState, load_leftovers
from bot.plan.edit import BUILT_ON, TO_REMOVE
from bot.write.trial import TRIAL_EDITS, last_account
from review.store.counts import WAITING, State, count_not_searched, counts
from workspace.folder import Workspace
from workspace.output.table import Table

_BATCHES = """
    SELECT id, started, account, sum(state = 'saved' AND is_create), sum(state = 'saved' AND NOT is_create),
        sum(state IN ('sent', 'raced', 'withdrawing', 'handed over')),
        sum(fate = 'reverted'), sum(fate = 'undone'), sum(fate = 'merged'), sum(fate = 'deleted')
    FROM batches CROSS JOIN edits ON batch = id WHERE batches.wiki = ? GROUP BY id ORDER BY started, batches.rowid
"""
_HELD = """
    SELECT count(*), json_extract(value, '$[0]'), json_extract(value, '$[2]'), min(name), json_extract(value, '$[1]')
    FROM outcomes, json_each(held) WHERE wiki = ? AND held != '[]' GROUP BY 2, 3 ORDER BY 1 DESC, 2
"""


def status_tables(workspace: Workspace) -> list[Table]:
    journal = Journal(workspace.db, workspace.settings.api_url)
    tables = [_queue(workspace), _rows(workspace, journal), batches_table(workspace), _held(journal)]
    leftovers = leftovers_table(workspace)
    return [*tables, leftovers] if leftovers.rows else tables


def leftovers_table(workspace: Workspace) -> Table:
    """What should no longer stand, with a request for whatever the bot may not remove itself."""
    found = load_leftovers(workspace.db, workspace.settings.api_url)
    rows = [[name, one.qid, one.what or "the whole item", one.reason] for name, one in found]
    notes = []
    # A request never says why: that someone is on a list, or has asked to be off it, may be sensitive.
    if unwanted := [one.qid for _, one in found if not one.what]:
        notes.append("Only an administrator can delete an item. At Wikidata:Requests for deletions, paste:")
        notes += [
            f"  === [[{qid}]] ===\n  {{{{rfd links|{qid}}}}}: I created this item with MinorityBot, and a later review "
            "found that it should not exist. ~~~~"
            for qid in unwanted
        ]
    for _, one in found:
        if one.reason == BUILT_ON:
            prop = re.findall(r"P\d+", one.what)[0]
            notes.append(
                f"At Talk:{one.qid}, paste:\n  I added a value of {{{{P|{prop}}}}} with MinorityBot, and a later "
                "review has withdrawn it. It has been edited since, so I have left it. Please check it, and remove it "
                "unless another source supports it. ~~~~"
            )
    return Table("To be taken back", ["person", "item", "what", "why it is still there"], rows, notes=notes)


def next_command(workspace: Workspace) -> str:
    states = _row_states(workspace)
    waits_for_the_bot = states[RowState.WAITING] and not states[RowState.HANDED_OVER]
    takes_back = any(one.reason == TO_REMOVE for _, one in load_leftovers(workspace.db, workspace.settings.api_url))
    if takes_back or states[RowState.READY] or states[RowState.FAILED] or waits_for_the_bot:
        return "minoritybot write"
    if _not_yet_planned(workspace, states):
        return "minoritybot plan"
    if states[RowState.HANDED_OVER]:
        return "run the exported commands in QuickStatements, if you have not, and then minoritybot plan"
    is_waiting = any(state in WAITING for _, state in counts(workspace))
    return "minoritybot review serve" if is_waiting else "minoritybot report"


def _row_states(workspace: Workspace) -> Counter[str]:
    wiki = Journal(workspace.db, workspace.settings.api_url).wiki
    return Counter(
        dict(workspace.db.execute("SELECT state, count(*) FROM outcomes WHERE wiki = ? GROUP BY 1", (wiki,)))
    )


def _not_yet_planned(workspace: Workspace, states: Counter[str]) -> int:
    queue = counts(workspace)
    approved = sum(queue["person", state] for state in (State.LINKED, State.NEW, State.CHANGED, State.ASKED))
    return max(0, approved - states.total() + states[RowState.SENT_BACK])


def _queue(workspace: Workspace) -> Table:
    queue = counts(workspace)
    states = [state for state in State if any(state == found for _, found in queue)]
    kinds = sorted({kind for kind, _ in queue}, key=lambda kind: (kind != "person", kind))
    rows = [[kind.replace("_", " "), *(f"{queue[kind, state]:,}" for state in states)] for kind in kinds]
    missed = count_not_searched(workspace)
    notes = [f"{missed:,} not searched yet; 'minoritybot link' or 'run' does that."] if missed else []
    return Table("Review", ["", *states], rows, notes=notes)


def _rows(workspace: Workspace, journal: Journal) -> Table:
    states = _row_states(workspace)
    rows = [[state.value, f"{states[state]:,}"] for state in RowState if states[state]]
    if unplanned := _not_yet_planned(workspace, states):
        rows.append(["not yet planned", f"{unplanned:,}"])
    intro = ["As of the last plan, write or run." if rows else "None yet."]
    return Table(f"Approved rows on {journal.wiki}", ["state", "rows"], rows, intro)


def batches_table(workspace: Workspace) -> Table:
    journal = Journal(workspace.db, workspace.settings.api_url)
    columns = ["batch", "started", "by", "created", "edited", "open", "reverted", "undone", "merged", "deleted"]
    rows = [
        [batch, started[:16].replace("T", " "), account or "QuickStatements", *(f"{figure:,}" for figure in figures)]
        for batch, started, account, *figures in journal.db.execute(_BATCHES, (journal.wiki,))
    ]
    account, has_flag = last_account(workspace)
    notes = []
    if account and not has_flag:
        flag = "has not logged in yet" if has_flag is None else "has no bot flag"
        notes.append(
            f"{account} {flag}: {journal.count_sent_by(account)} of {TRIAL_EDITS} trial edits made. "
            "'minoritybot status --request' drafts the approval request."
        )
    return Table("Batches", columns, rows, [] if rows else ["None yet."], notes)


def _held(journal: Journal) -> Table:
    """Rows that the same remedy would release go on one line."""
    rows = [
        [f"{count:,}", fact.replace("_", " "), f"{name}: {reason}", remedy]
        for count, fact, remedy, name, reason in journal.db.execute(_HELD, (journal.wiki,))
    ]
    notes = ["'minoritybot status --held' lists every one."] if rows else []
    return Table(
        "Held back", ["count", "what", "for example", "what releases it"], rows, [] if rows else ["Nothing."], notes
    )
