"""Drafts the request for the bot flag."""

from html import escape
from pathlib import Path
from string import Template

from bot.journal.edits import Edit, EditState, Journal
from bot.wiki.summaries import editgroups_url
from bot.write.trial import TRIAL_EDITS, last_account
from review.model.sensitive import is_public
from review.store.catalogues import known_catalogues
from workspace.folder import Workspace

EXAMPLES_SHOWN = 10


def approval_request(workspace: Workspace) -> str:
    settings = workspace.settings
    account = last_account(workspace)[0] or "YourBot"
    journal = Journal(workspace.db, settings.api_url)
    catalogues = []
    for info in known_catalogues(workspace):
        source = info.source
        origin = source and (source.stated_in or (is_public(source.url) and source.url))
        facts = f"{info.title or info.name}; source: {origin or 'given per row'}"
        facts += f"; licence: {(source and source.licence) or 'NOT RECORDED'}"
        catalogues.append(f"* <nowiki>{escape(' '.join(facts.split()), quote=False)}</nowiki>")
    edits = [edit for edit in journal.edits(EditState.SAVED) if edit.revision]
    draft = Template(Path(__file__).with_name("request.wiki").read_text(encoding="utf-8"))
    return draft.substitute(
        account=account,
        rate=f"{settings.edits_per_minute:g}",
        stop_page=settings.stop_page or f"User:{account}/stop",
        catalogues="\n".join(catalogues),
        trial=_trial(edits),
    )


def _trial(edits: list[Edit]) -> str:
    if not edits:
        return f"none yet; 50 to {TRIAL_EDITS} will follow once this request is open."
    batches = " ".join(f"[{editgroups_url(batch)} {batch}]" for batch in dict.fromkeys(edit.batch for edit in edits))
    examples = ", ".join(f"[[Special:Diff/{edit.revision}|{edit.qid}]]" for edit in edits[:EXAMPLES_SHOWN])
    created = sum(edit.is_create for edit in edits)
    return f"{len(edits)}, of which {created} created an item. Batches: {batches}. For example: {examples}."
