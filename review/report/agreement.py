"""How often two reviewers who decided the same row gave the same answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec import Struct

from entities.properties import Kind
from review.report.judgement import Judgement
from review.report.rates import Rate, plain_rate

Pair = tuple[Judgement, Judgement]


class PairAgreement(Struct, frozen=True):
    reviewers: tuple[str, str]
    agreed: Rate
    kappa: float | None


class Disagreement(Struct, frozen=True):
    catalogue: str
    row: int
    kind: Kind
    mention: str
    answers: dict[str, str]  # reviewer -> Q-id or "new"


class Agreement(Struct, frozen=True):
    unanimous: Rate  # of the rows that several reviewers decided
    pairs: list[PairAgreement]
    disagreements: list[Disagreement]


def agreement(rows: Iterable[Sequence[Judgement]]) -> Agreement:
    """Each row is given as its judgements, one a reviewer."""
    shared = [sorted(row, key=lambda judgement: judgement.reviewer) for row in rows if len(row) > 1]
    pairs: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    for row in shared:
        for first, second in combinations(row, 2):
            pairs[first.reviewer, second.reviewer].append((first, second))
    split = [_disagreement(row) for row in shared if len({judgement.qid for judgement in row}) > 1]
    return Agreement(
        unanimous=plain_rate(len(shared) - len(split), len(shared)),
        pairs=[_pair_agreement(names, both) for names, both in sorted(pairs.items())],
        disagreements=sorted(split, key=lambda found: (found.catalogue, found.row)),
    )


def _pair_agreement(reviewers: tuple[str, str], both: list[Pair]) -> PairAgreement:
    agreed = sum(first.qid == second.qid for first, second in both)
    # Cohen's kappa. Q-ids differ from row to row, so chance is reckoned on the places: 1 to 5, another item, none.
    firsts, seconds = (Counter((j.rank, bool(j.qid)) for j in side) for side in zip(*both, strict=True))
    chance = sum(firsts[place] * seconds[place] for place in firsts) / len(both) ** 2
    kappa = (agreed / len(both) - chance) / (1 - chance) if chance < 1 else None
    return PairAgreement(reviewers, plain_rate(agreed, len(both)), kappa)


def _disagreement(row: Sequence[Judgement]) -> Disagreement:
    answers = {judgement.reviewer: judgement.qid or "new" for judgement in row}
    return Disagreement(row[0].catalogue, row[0].row, row[0].kind, row[0].ranking.mention, answers)
