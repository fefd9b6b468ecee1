"""What the approved edits will do to the people, for measuring."""

from typing import Any

from msgspec.structs import replace

from bot.journal.edits import EditState, Fate, Journal
from bot.journal.history import History
from bot.journal.outcomes import RowState
from bot.plan.dry_run import dry_run
from bot.plan.edit import Plan
from bot.plan.view import view_of
from entities.entity import Entity
from entities.properties import BIRTH, DEATH, INSTANCE_OF, KEPT
from entities.source import Source
from review.approvals import approvals
from workspace.folder import Workspace


def planned_people(
    workspace: Workspace, source: Source, catalogue: str | None = None, index: Source | None = None
) -> list[tuple[Entity | None, Entity]]:
    """Each person before and after, for the approved edits that are not yet on the wiki, or not yet in the index."""
    journal = Journal(workspace.db, workspace.settings.api_url)
    every = list(approvals(workspace))
    history = History(journal.edits(), every)
    chosen = [approval for approval in every if catalogue in (None, approval.catalogue.name)]
    plans = [row.plan for row in dry_run(workspace, chosen, history, view_of(source)) if row.state == RowState.READY]
    plans += [edit.plan for edit in journal.edits(EditState.HANDED_OVER) if catalogue in (None, edit.catalogue)]
    if index:
        plans += _unseen(journal, index, catalogue)
    before = (index or source).fetch({plan.qid for plan in plans if plan.qid})
    edited: dict[str, Entity] = {}
    for plan in plans:
        if plan.qid in before:
            edited[plan.qid] = after(edited.get(plan.qid, before[plan.qid]), plan)
    created = [(None, after(Entity(""), plan)) for plan in plans if not plan.qid]
    return [*((before[qid], entity) for qid, entity in edited.items()), *created]


def _unseen(journal: Journal, index: Source, catalogue: str | None) -> list[Plan]:
    """The bot's edits that stand, and that the index does not show."""
    saved = journal.edits(EditState.SAVED)
    edits = [one for one in saved if catalogue in (None, one.catalogue) and one.fate == Fate.STANDING]
    known = index.fetch({edit.qid for edit in edits})
    return [
        edit.plan
        for edit in edits
        if (edit.is_create and edit.qid not in known)
        or (not edit.is_create and edit.qid in known and after(known[edit.qid], edit.plan) != known[edit.qid])
    ]


def after(entity: Entity, plan: Plan) -> Entity:
    def added(prop: str) -> list[Any]:
        return [statement.value.plain for statement in plan.statements if statement.prop == prop]

    def both(known: tuple[Any, ...], more: list[Any]) -> tuple[Any, ...]:
        return tuple(dict.fromkeys((*known, *more)))

    articles = [(plan.article.site, plan.article.title)] if plan.article else []
    return replace(
        entity,
        label=entity.label or next(iter(plan.labels.values()), ""),
        instance_of=both(entity.instance_of, added(INSTANCE_OF.id)),
        births=both(entity.births, added(BIRTH.id)),
        deaths=both(entity.deaths, added(DEATH.id)),
        is_dead=entity.is_dead or bool(added(DEATH.id)),
        values=entity.values
        | {one.prop: both(entity.of(one.prop), added(one.prop)) for one in plan.statements if one.prop in KEPT},
        articles=both(entity.articles, articles),
    )
