"""The cells that a reviewer fills in, and the `check` that says what a line held when it was exported. Pure."""

import re
from typing import NamedTuple

from review.model.entry import Entry, digest
from review.model.log import SKIP
from review.store.counts import State
from workspace.errors import InputError

_CHECK = re.compile(r"c(\w{10})-(\d{1,9})-(\w{8})(?:-(\w{12}))?(?:-(\w{4}))?(?:-(\w{4}))?".replace(r"\w", "[0-9a-f]"))


class Marks(NamedTuple):
    """In the order of the columns. None stands for a column that the file does not have."""

    decision: str | None = ""
    source_url: str | None = ""
    approve_sensitive: str | None = ""
    reviewer: str | None = ""
    note: str | None = ""

    @property
    def digest(self) -> str:
        """Without the reviewer: filling a name down the column decides nothing."""
        return digest(*(cell or "" for cell in self._replace(reviewer="")), size=4)


class Check(NamedTuple):
    stamp: str  # `Entry.stamp`
    decisions: int  # how long the entry's log was
    marks: str  # `Marks.digest`
    names: str = ""  # `Names.digest`; older files have none
    sources: str = ""  # `Entry.sources_stamp`; likewise
    shown: str = ""  # `Shown.digest`; likewise

    def __str__(self) -> str:
        return f"c{self.stamp}-{self.decisions}-{self.marks}-{self.names}-{self.sources}-{self.shown}"


BLANK = Marks()


def read_check(text: str) -> Check | None:
    if not text:
        return None
    if not (found := _CHECK.fullmatch(text.lower())):
        raise InputError(f"Its 'check' cell ('{text[:40]}') was edited. Copy that cell from the file as exported.")
    return Check(found[1], int(found[2]), found[3], found[4] or "", found[5] or "", found[6] or "")


def marks_of(entry: Entry) -> Marks:
    """A row that waits has an empty decision, even if it had one before."""
    if not entry.log:
        return BLANK
    standing = entry.standing
    decision = entry.decision if entry.state != State.CHANGED else None
    if entry.state == State.SKIPPED:
        decision = next(vote for vote in reversed(standing.votes.values()) if vote.choice == SKIP)
    return Marks(
        decision.choice if decision else "",
        standing.source_url,
        "; ".join(sorted(entry.sensitive)),
        decision.reviewer if decision else "",
        one_line(standing.note),
    )


def one_line(text: str) -> str:
    """A spreadsheet set to semicolons would start a cell after one, so no formula may follow it."""
    text = " ".join(text.split())
    return re.sub(r';(?=[ "]*[=+\-@＝＋－＠])', ",", text) if ";" in text else text
