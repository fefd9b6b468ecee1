"""The decisions on one mention, and what stands when they are read in order. Pure."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from linker.results import Candidate
from review.model.facts import Facts

NEW, SKIP, UNDO, REOPEN, PUBLISH = "new", "skip", "undo", "reopen", "publish"


class How(StrEnum):
    PERSON = "person"
    BULK = "bulk"
    EXAMPLE = "example"  # labelled by a model
    BOT = "bot"


class Decision(Struct, frozen=True, gc=False):
    """A row of the table `decisions`, in the order of its columns. None says nothing on that point."""

    number: int
    mention: int
    time: str
    reviewer: str
    how: How
    choice: str | None = None
    label: str | None = None
    term: str | None = None
    settles: bool = False
    ranking: int | None = None
    added: tuple[Candidate, ...] | None = None
    facts: Facts | None = None
    source_url: str | None = None
    sensitive: str | None = None
    note: str | None = None
    receipt: str | None = None
    new_label: str | None = None  # for a new item; empty leaves it to the table again
    aliases: str | None = None  # in place of the table's, with "; " between

    @property
    def qid(self) -> str:
        return self.choice if self.choice and self.choice.startswith("Q") else ""

    @property
    def is_vote(self) -> bool:
        return not self.term and (self.choice in (NEW, SKIP) or bool(self.qid))


class Standing(Struct):
    votes: dict[str, Decision] = {}  # each reviewer's latest that still counts, the newest last
    reopened: Decision | None = None
    source_url: str = ""
    sensitive: Decision | None = None
    note: str = ""
    overrides: dict[str, Decision] = {}  # by the term's id

    @property
    def choices(self) -> list[Decision]:
        return [vote for vote in self.votes.values() if vote.choice != SKIP]

    @property
    def is_disputed(self) -> bool:
        return len({vote.choice for vote in self.choices}) > 1

    @property
    def decision(self) -> Decision | None:
        """The latest choice of an item or of `new`, if nobody disagrees."""
        choices = self.choices
        return choices[-1] if choices and not self.is_disputed else None


def undo_target(kept: Sequence[Decision], reviewer: str) -> int | None:
    """Where in `kept` the entry is that this reviewer's `undo` takes back: their own last, or a bulk acceptance."""
    for place in reversed(range(len(kept))):
        one = kept[place]
        if one.how == How.BOT or one.choice == PUBLISH:
            return None
        if one.reviewer == reviewer or one.how != How.PERSON:
            return place
    return None


def not_undone(log: Sequence[Decision]) -> list[Decision]:
    kept: list[Decision] = []
    for one in log:
        if one.choice != UNDO:
            kept.append(one)
        elif (place := undo_target(kept, one.reviewer)) is not None:
            del kept[place]
    return kept


def standing_of(log: Sequence[Decision]) -> Standing:
    standing = Standing()
    for one in not_undone(log):
        if one.term:
            standing.overrides[one.term] = one
            if one.choice == SKIP:
                del standing.overrides[one.term]
        elif one.choice == REOPEN:
            standing.votes, standing.reopened = {}, one
        elif one.is_vote:
            others = {} if one.settles else standing.votes
            standing.votes = {name: vote for name, vote in others.items() if _outlasts(vote, one)} | {one.reviewer: one}
        if one.source_url is not None:
            standing.source_url = one.source_url
        if one.sensitive is not None:
            standing.sensitive = one
        if one.note is not None and one.how != How.BOT:
            standing.note = one.note
    return standing


def added_candidates(log: Sequence[Decision]) -> tuple[Candidate, ...]:
    """Those that the bot sent back, the latest first."""
    return tuple(candidate for one in reversed(log) for candidate in one.added or ())


def _outlasts(earlier: Decision, later: Decision) -> bool:
    return earlier.how == How.PERSON and earlier.reviewer != later.reviewer
