"""What a line of a review file adds to what is already known. Pure."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import msgspec

from review.model.answers import Answer, StaleError, read_choice
from review.model.entry import Entry, digest
from review.model.log import NEW, REOPEN, Decision, How
from review.sheet.marks import BLANK, Check, Marks, marks_of, one_line, read_check
from review.sheet.names import UNEDITED, Names, names_of, real_edits
from review.sheet.reading import ReviewLine
from review.sheet.shown import corrected_cells, reads_as
from workspace.errors import InputError

_AGAIN = "Clear what was filled in on this line, and decide it in a new export."


def is_untouched(line: ReviewLine) -> bool:
    check = read_check(line.check)
    names = line.names.edits(check.names) if check and check.names else line.names
    if check and check.shown not in ("", line.shown.digest):
        return False
    return names == UNEDITED and line.marks.digest == (check.marks if check else BLANK.digest)


def edited_lines(lines: Sequence[ReviewLine], entry: Entry) -> list[ReviewLine]:
    """Of the lines about one entry, those that say something. Of their names, only the edits are left."""
    edited = []
    for line in lines:
        try:
            check = read_check(line.check)
        except InputError:  # it is reported later, with the other faults
            edited.append(line)
            continue
        cells = line.names.edits(check.names) if check and check.names else line.names
        if cells != UNEDITED:
            cells = real_edits(cells, names_of(_as_exported(entry, check)), _is_recoded(line, entry))
        is_marked = line.marks.digest != (check.marks if check else BLANK.digest)
        if cells != UNEDITED or is_marked or _corrections(line, entry, check):
            edited.append(msgspec.structs.replace(line, names=cells))
    return edited


def receipt_of(line: ReviewLine) -> str:
    """Which export of the entry the line comes from, and what was written on it."""
    names = () if line.names == UNEDITED else line.names
    return f"{digest(line.check.lower(), size=4)}{digest(*(cell or '' for cell in line.marks), *names, size=6)}"


def is_imported(line: ReviewLine, entry: Entry) -> bool:
    """Whether this is the last that some reviewer sent in on that line. Later decisions elsewhere do not matter."""
    latest = {one.reviewer: one.receipt for one in _from_same_export(line, entry)}
    return receipt_of(line) in latest.values()


def not_imported(lines: Sequence[ReviewLine], entry: Entry) -> list[ReviewLine]:
    """Of the lines about one entry. A copy of a line does not become news because another was imported after it."""
    if not entry.log:
        return list(lines)
    receipts = {one.receipt for one in entry.log}
    standing = {(line.file, line.check) for line in lines if is_imported(line, entry)}
    return [line for line in lines if (line.file, line.check) not in standing or receipt_of(line) not in receipts]


def answer_of(line: ReviewLine, entry: Entry, reviewer: str) -> Answer:
    """Only the cells that differ from the export count. Emptying a decision opens the row again."""
    check = read_check(line.check)
    _refuse_stale(line, entry, check)
    _refuse_other_row(line, entry, check)
    exported = marks_of(_as_exported(entry, check)) if check else BLANK
    said = Marks(*(None if cell == old else cell for cell, old in zip(line.marks, exported, strict=True)))
    if said.decision == "" and check and any(one.is_vote for one in entry.log[check.decisions :]):
        raise StaleError(f"Its decision was emptied, but it has been decided again since the export. {_AGAIN}")
    # What an earlier import of this line set, and the line no longer says, goes back to what was exported.
    earlier = [one for one in _from_same_export(line, entry) if one.reviewer.casefold() == reviewer.casefold()]
    if any(one.sensitive or one.withdrawn for one in earlier):
        said = said._replace(approve_sensitive=line.marks.approve_sensitive)
    if any(one.source_url is not None for one in earlier):
        said = said._replace(source_url=line.marks.source_url)
    label, aliases = _names_said(line, entry, check, earlier)
    if (
        said.approve_sensitive
        and not line.marks.source_url
        and check
        and check.sources not in ("", entry.sources_stamp)
    ):
        raise StaleError(f"It approves facts, but the row's source has changed since the export. {_AGAIN}")
    later = entry.log[check.decisions if check else 0 :]
    return Answer(
        id=entry.id,
        decision=REOPEN if said.decision == "" else said.decision or "",
        reviewer=reviewer,
        source_url=said.source_url,
        sensitive=said.approve_sensitive,
        note=said.note,
        unseen=frozenset(one.number for one in later if one not in earlier),
        label=label,
        aliases=aliases,
    )


def refuse_overtaken(line: ReviewLine, entry: Entry, decision: Decision) -> None:
    """A file cannot tell when it was filled in, so it never replaces what its reviewer decided elsewhere meanwhile."""
    check, own = read_check(line.check), entry.standing.votes.get(decision.reviewer)
    if not (check and own and decision.is_vote and own.choice != decision.choice and own.how == decision.how):
        return
    if own.choice != "skip" and own in entry.log[check.decisions :] and own not in _from_same_export(line, entry):
        raise StaleError(f"It says {decision.choice}, but was decided as {own.choice} after the export. {_AGAIN}")


def was_decided_without_a_name(line: ReviewLine, entry: Entry) -> bool:
    """Whether somebody unnamed has decided the row elsewhere, since the export."""
    with suppress(InputError):  # a damaged check is reported later, with the other faults
        check, own = read_check(line.check), _from_same_export(line, entry)
        later = entry.log[check.decisions :] if check else ()
        return any(one.is_vote and one.how == How.PERSON and not one.reviewer and one not in own for one in later)
    return False


def _corrections(line: ReviewLine, entry: Entry, check: Check | None) -> dict[str, str]:
    return corrected_cells(line.shown, entry) if check and check.stamp == entry.stamp else {}


def _refuse_other_row(line: ReviewLine, entry: Entry, check: Check | None) -> None:
    if line.mention and not reads_as(line.mention, entry.mention):
        raise InputError(
            f"Its id is that of '{entry.mention}'. If columns were sorted without 'id' and 'check', export again. "
            "A name is corrected in 'label', or in the table."
        )
    if corrected := _corrections(line, entry, check):
        cells = " and ".join(f"its {column} to '{cell[:60]}'" for column, cell in corrected.items())
        raise StaleError(
            f"Somebody has changed {cells}. That has no effect here: correct the table, and link it again."
        )


def _as_exported(entry: Entry, check: Check | None) -> Entry:
    return replace(entry, log=entry.log[: check.decisions]) if check else entry


def _is_recoded(line: ReviewLine, entry: Entry) -> bool:
    """Whether saving the file in a code page has changed letters of the name."""
    return not entry.mention.isascii() and line.mention not in ("", one_line(entry.mention))


def _names_said(line: ReviewLine, entry: Entry, check: Check | None, earlier: Sequence[Decision]) -> Names:
    """`earlier`: this reviewer's imports of the same line."""
    label, aliases = line.names
    if line.names != UNEDITED and _is_recoded(line, entry):
        raise InputError("Letters of its name were lost in saving. Export again, and save as 'CSV UTF-8' or XLSX.")
    later = [one for one in entry.log[check.decisions :] if one not in earlier] if check else []
    if label is not None and any(one.new_label for one in later) and label != entry.naming.label:
        raise StaleError(f"Its label was set to '{entry.naming.label}' after the export. {_AGAIN}")
    if label is None and any(one.new_label is not None for one in earlier):
        label = _as_exported(entry, check).corrections.label or ""
    if aliases is None and any(one.aliases is not None for one in earlier):
        aliases = names_of(_as_exported(entry, check)).aliases
    return Names(label, aliases)


def _from_same_export(line: ReviewLine, entry: Entry) -> list[Decision]:
    origin = digest(line.check.lower(), size=4)
    return [one for one in entry.log if one.receipt and one.receipt.startswith(origin)]


def _refuse_stale(line: ReviewLine, entry: Entry, check: Check | None) -> None:
    if entry.retired:
        raise StaleError(f"This row has left the catalogue, or its name or dates were edited. {_AGAIN}")
    if check and check.stamp != entry.stamp:
        raise StaleError(f"Its candidates or facts have changed since the export. {_AGAIN}")
    if not check and entry.revised:
        choice = read_choice(line.marks.decision or "")
        if isinstance(choice, int) or choice == NEW or line.marks.approve_sensitive or entry.changed:
            raise StaleError(
                "Its candidates or facts have changed at some time, and without the 'check' column there is no "
                "telling which were seen. Export again, and keep that column."
            )
