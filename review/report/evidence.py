"""Picks from the log the decisions that say something about the linker."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from entities.properties import PERSON, Kind, in_order
from linker.results import Suggestion
from review.model.log import NEW, SKIP, How
from review.report.groups import groups_of
from review.report.judgement import Judgement
from review.store.counts import State, counts
from review.store.history import Logged, history
from review.store.merges import survivors
from workspace.folder import Workspace

UNNAMED = "unnamed"


class Coverage(Struct, frozen=True):
    """How the people, or the distinct texts of one kind, stand."""

    kind: Kind
    total: int
    by_reviewers: int
    model_labelled: int
    accepted: int  # in bulk
    unchecked: int  # of those accepted, how many no reviewed sample stands for
    disputed: int
    undecided: int


class Evidence(Struct, frozen=True):
    by_reviewers: list[Judgement]
    by_model: list[Judgement]
    shared: list[list[Judgement]]  # per row that several reviewers decided on their own, their answers
    coverage: list[Coverage]


def read_evidence(workspace: Workspace) -> Evidence:
    judged: dict[How, list[Judgement]] = defaultdict(list)
    decided: Counter[tuple[Kind, How]] = Counter()
    shared = []
    merged = survivors(workspace.db)
    # A row that was edited into another is decided again there, and would count twice.
    present = (one for one in history(workspace) if not one.retired)
    for _, of_one_row in groupby(present, key=lambda one: one.id):
        log = list(of_one_row)
        for one in log:
            if one.stands:
                decided[one.ranking.kind, one.how] += 1
                if one.how != How.BULK and one.ranking.suggestion != Suggestion.NOT_SEARCHED:
                    judged[one.how].append(_judgement(one, one.ranking.kind == PERSON, merged.get(one.number, "")))
        if len(own := _independent(log)) > 1:
            shared.append([_judgement(one, with_groups=False) for one in own])
    coverage = _coverage(counts(workspace), decided, judged[How.PERSON])
    return Evidence(judged[How.PERSON], judged[How.EXAMPLE], shared, coverage)


def _independent(log: Sequence[Logged]) -> list[Logged]:
    """Each reviewer's last answer, but for those given with the others' answers in view."""
    latest = {one.reviewer: one for one in log if one.how == How.PERSON and not one.settles}
    return [one for one in latest.values() if one.choice != SKIP]


def _judgement(one: Logged, with_groups: bool, survivor: str = "") -> Judgement:
    return Judgement(
        catalogue=one.catalogue,
        row=one.record.row,
        ranking=one.ranking,
        qid=_right_item(one, survivor),
        reviewer=one.reviewer or UNNAMED,
        weight=one.weight if one.how == How.PERSON else 1.0,
        groups=groups_of(one.record) if with_groups else (),
    )


def _right_item(one: Logged, survivor: str) -> str:
    """After a merge both ids are the person's, and the linker is credited with the one that it ranked higher."""
    chosen = "" if one.choice == NEW else one.choice
    offered = (candidate.qid for candidate in one.ranking.candidates if candidate.qid in (chosen, survivor))
    return next(offered, survivor or chosen)


def _coverage(
    states: Counter[tuple[str, State]], decided: Counter[tuple[Kind, How]], reviewed: Sequence[Judgement]
) -> list[Coverage]:
    coverage = []
    for kind in in_order({kind for kind, _ in states}):
        if total := sum(states[kind, state] for state in State):
            people, model, bulk = (decided[kind, how] for how in (How.PERSON, How.EXAMPLE, How.BULK))
            stood_for = round(sum(judgement.weight - 1 for judgement in reviewed if judgement.kind == kind))
            disputed = states[kind, State.DISPUTED]
            undecided = total - people - model - bulk - disputed
            coverage.append(Coverage(kind, total, people, model, bulk, max(0, bulk - stood_for), disputed, undecided))
    return coverage
