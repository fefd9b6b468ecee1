"""The whole report as data. `report --json` prints it by field name: add fields, never rename one."""

from collections.abc import Sequence

from msgspec import Struct

from entities.properties import PERSON
from review.report.accuracy import Accuracy, Mistake, Reliability, accuracy, mistakes, reliability
from review.report.achieved import Achieved, achieved
from review.report.agreement import Agreement, agreement
from review.report.evidence import Coverage, read_evidence
from review.report.fairness import GroupAudit, fairness
from review.report.judgement import Judgement
from workspace.database import now
from workspace.folder import Workspace

REVIEWERS, MODEL = "reviewers", "model"


class Audit(Struct, frozen=True):
    """What one kind of label says about the linker."""

    labelled_by: str
    weighted: bool
    accuracy: list[Accuracy]
    suggestions: Reliability
    fairness: list[GroupAudit]
    errors: list[Mistake]


class Report(Struct, frozen=True):
    made: str
    coverage: list[Coverage]
    audits: list[Audit]  # reviewers' decisions and a model's labels are never pooled
    agreement: Agreement
    achieved: Achieved


def build_report(workspace: Workspace, work: Achieved | None = None) -> Report:
    evidence = read_evidence(workspace)
    labelled = {REVIEWERS: evidence.by_reviewers, MODEL: evidence.by_model}
    return Report(
        made=now(),
        coverage=evidence.coverage,
        audits=[audit(name, judgements) for name, judgements in labelled.items() if judgements],
        agreement=agreement(evidence.shared),
        achieved=work or achieved((), ()),
    )


def audit(labelled_by: str, judgements: Sequence[Judgement]) -> Audit:
    people = [judgement for judgement in judgements if judgement.kind == PERSON]
    weighted = any(judgement.weight != 1 for judgement in judgements)
    return Audit(
        labelled_by, weighted, accuracy(judgements), reliability(people), fairness(people), mistakes(judgements)
    )
