"""One decision as evidence about the linker."""

from enum import StrEnum

from msgspec import Struct

from entities.properties import Kind
from linker.results import Ranking


class Outcome(StrEnum):
    CORRECT = "correct"
    RANKING_ERROR = "ranking error"
    GENERATION_ERROR = "generation error"
    ABSENT = "absent"


class Judgement(Struct, frozen=True, gc=False):
    catalogue: str
    row: int
    ranking: Ranking  # as the reviewer saw it
    qid: str  # empty: there is no item
    reviewer: str
    weight: float = 1.0  # how many rows it stands for, if it was drawn in a sample
    groups: tuple[tuple[str, str], ...] = ()  # (dimension, group)

    @property
    def kind(self) -> Kind:
        return self.ranking.kind

    @property
    def rank(self) -> int | None:
        """Where the chosen item stood among the candidates."""
        return next((n for n, candidate in enumerate(self.ranking.candidates, 1) if candidate.qid == self.qid), None)

    @property
    def outcome(self) -> Outcome:
        if not self.qid:
            return Outcome.ABSENT
        if (rank := self.rank) is None:
            return Outcome.GENERATION_ERROR
        return Outcome.CORRECT if rank == 1 else Outcome.RANKING_ERROR

    @property
    def is_hit(self) -> bool:
        """Whether the first candidate is the right one."""
        return bool(self.ranking.candidates) and self.ranking.candidates[0].qid == self.qid

    @property
    def score(self) -> float:
        return self.ranking.candidates[0].probability if self.ranking.candidates else 0.0
