"""The decisions on one mention, and what stands when they are read in order. Pure."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from linker.results import Candidate
from review.model.facts import Facts

NEW, SKIP, UNDO, REOPEN, PUBLISH = "new", "skip", "undo", "reopen", "publish"
SOURCE = "source_url"  # in `Decision.withdrawn`, beside the names of facts
MODEL_LABELLED = "model-labelled"  # as a reviewer's name, it marks example decisions


class How(StrEnum):
    PERSON = "person"
    BULK = "bulk"
    EXAMPLE = "example"  # labelled by a model
    BOT = "bot"
    VOUCH = "vouch"  # a person's word on every row of a catalogue


class Cited(Struct, frozen=True, array_like=True, gc=False):
    """The sources that a reviewer had before them."""

    url: str = ""  # the page about this person
    shared: str = ""  # the catalogue's


class Decision(Struct, frozen=True, gc=False):
    """A row of the table `decisions`, by the names of its columns. None says nothing on that point."""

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
    sensitive: str | None = None  # the facts that it attests, with spaces between
    note: str | None = None
    receipt: str | None = None
    new_label: str | None = None  # for a new item; empty leaves it to the table again
    aliases: str | None = None  # in place of the table's, with "; " between
    cited: Cited | None = None  # for `sensitive`
    withdrawn: tuple[tuple[str, str], ...] | None = None  # whose earlier word on which fact, or `SOURCE`, ends here

    @property
    def is_example(self) -> bool:
        return self.how == How.EXAMPLE or self.reviewer.lower().startswith(MODEL_LABELLED)

    @property
    def qid(self) -> str:
        return self.choice if self.choice and self.choice.startswith("Q") else ""

    @property
    def is_vote(self) -> bool:
        return not self.term and (self.choice in (NEW, SKIP) or bool(self.qid))


class Standing(Struct):
    votes: dict[str, Decision] = {}  # each reviewer's latest that still counts, the newest last
    reopened: Decision | None = None
    sources: dict[str, Decision] = {}  # by reviewer, the newest last
    notes: dict[str, Decision] = {}  # likewise
    ticks: dict[tuple[str, str], Decision] = {}  # by reviewer and sensitive fact; `Entry.attestations` says which hold
    overrides: dict[str, Decision] = {}  # by the term's id

    @property
    def source_url(self) -> str:
        """The newest."""
        return next((one.source_url or "" for one in reversed(self.sources.values())), "")

    @property
    def note(self) -> str:
        """The newest."""
        return next((one.note or "" for one in reversed(self.notes.values())), "")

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
        if one.how != How.VOUCH and (one.reviewer == reviewer or one.how != How.PERSON):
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
        _take_support(standing, one)
    return standing


def added_candidates(log: Sequence[Decision]) -> tuple[Candidate, ...]:
    """Those that the bot sent back, the latest first."""
    return tuple(candidate for one in reversed(log) for candidate in one.added or ())


def _take_support(standing: Standing, one: Decision) -> None:
    """A source, a note and a tick replace only their author's own."""
    for reviewer, what in one.withdrawn or ():
        if what == SOURCE:
            standing.sources.pop(reviewer, None)
        else:
            standing.ticks.pop((reviewer, what), None)
    for fact in (one.sensitive or "").split():
        standing.ticks[one.reviewer, fact] = one
    for by_reviewer, text in ((standing.sources, one.source_url), (standing.notes, one.note)):
        if text is not None and one.how != How.BOT:
            by_reviewer.pop(one.reviewer, None)
            if text:
                by_reviewer[one.reviewer] = one


def _outlasts(earlier: Decision, later: Decision) -> bool:
    return earlier.how == How.PERSON and earlier.reviewer != later.reviewer
