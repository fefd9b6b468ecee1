"""What the approved edits will do to the people, for measuring."""

from typing import Any

from msgspec.structs import replace

from bot.journal.edits import EditState, Journal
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
    workspace: Workspace, source: Source, catalogue: str | None = None
) -> list[tuple[Entity | None, Entity]]:
    """Each person before and after, for the edits that are approved and not yet on the wiki."""
    journal = Journal(workspace.db, workspace.settings.api_url)
    every = list(approvals(workspace))
    history = History(journal.edits(), every)
    chosen = [approval for approval in every if catalogue in (None, approval.catalogue.name)]
    plans = [row.plan for row in dry_run(workspace, chosen, history, view_of(source)) if row.state == RowState.READY]
    plans += [edit.plan for edit in journal.edits(EditState.HANDED_OVER) if catalogue in (None, edit.catalogue)]
    before = source.fetch({plan.qid for plan in plans if plan.qid})
    edited: dict[str, Entity] = {}
    for plan in plans:
        if plan.qid in before:
            edited[plan.qid] = after(edited.get(plan.qid, before[plan.qid]), plan)
    created = [(None, after(Entity(""), plan)) for plan in plans if not plan.qid]
    return [*((before[qid], entity) for qid, entity in edited.items()), *created]


def after(entity: Entity, plan: Plan) -> Entity:
    def added(prop: str) -> list[Any]:
        return [statement.value.plain for statement in plan.statements if statement.prop == prop]

    articles = [(plan.article.site, plan.article.title)] if plan.article else []
    return replace(
        entity,
        label=entity.label or next(iter(plan.labels.values()), ""),
        instance_of=(*entity.instance_of, *added(INSTANCE_OF.id)),
        births=(*entity.births, *added(BIRTH.id)),
        deaths=(*entity.deaths, *added(DEATH.id)),
        is_dead=entity.is_dead or bool(added(DEATH.id)),
        values=entity.values
        | {one.prop: (*entity.of(one.prop), *added(one.prop)) for one in plan.statements if one.prop in KEPT},
        articles=(*entity.articles, *articles),
    )
