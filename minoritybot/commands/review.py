"""`minoritybot review export`, `import`, `accept` and `vouch`."""

from collections.abc import Collection, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from minoritybot.commands.options import HERE, BalanceOption, SharesOption, WorkspaceOption
from minoritybot.terminal import next_step, show, tell
lazy from entities.entity import Entity
lazy from minoritybot.sources import linked_index, open_source
lazy from review.accept import accept_confident
lazy from review.accept_new import AcceptedNew, accept_new
lazy from review.queue.options import balance_queue, read_share, require_catalogue
lazy from review.queue.pages import progress
lazy from review.sheet.exporting import Selection, export_file, export_shares, read_reviewers
lazy from review.sheet.importing import import_files
lazy from review.store.counts import WAITING, State
lazy from review.vouch import vouch as vouch_for
lazy from review.vouch import withdraw_vouch
lazy from workspace.errors import MinorityBotError
lazy from workspace.folder import Workspace
lazy from workspace.output.plurals import counted

CatalogueOption = Annotated[
    str, typer.Option(metavar="NAME", show_default=False, help="Only this catalogue's people, and all terms.")
]


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, help="A .csv or .xlsx file to write.")],
    reviewers: Annotated[
        list[str] | None,
        typer.Option(metavar="NAMES", help="Split what waits among these people, a file each: Ana,Bo,Chidi."),
    ] = None,
    overlap: Annotated[str, typer.Option(metavar="SHARE", help="How much of it goes to two reviewers.")] = "10%",
    only_open: Annotated[bool, typer.Option("--open", help="Leave out what is decided or skipped.")] = False,
    needs_source: Annotated[bool, typer.Option("--needs-source", help="Only people who need a source.")] = False,
    sample: Annotated[bool, typer.Option("--sample", help="Only the rows that 'accept' drew for checking.")] = False,
    catalogue: CatalogueOption = "",
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N of the queue.")] = None,
    balance: BalanceOption = "",
    shares: SharesOption = "",
    workspace: WorkspaceOption = HERE,
) -> None:
    """Write the queue to a spreadsheet, to be decided there.

    Example: minoritybot review export review.xlsx --reviewers Ana,Bo
    """
    names, doubled = read_reviewers(reviewers or ()), read_share(overlap, "--overlap")
    selection = Selection(only_open or (bool(names) and not needs_source), needs_source, catalogue, limit, sample)
    with Workspace(workspace) as folder:
        folder.require_started()
        require_catalogue(folder, catalogue)
        if balance or shares:
            balance_queue(folder, balance, shares)
        files = (
            export_shares(folder, file, selection, names, doubled) if names else [export_file(folder, file, selection)]
        )
    for one in files:
        show(f"{one.path}: {one.lines:,} lines, {one.waiting:,} to decide, {one.unsourced:,} in need of a source.")
    next_step(
        "fill in the 'decision' column (1 to 5, a Q-id, new or skip), then: minoritybot review import "
        + " ".join(f'"{one.path}"' if " " in str(one.path) else str(one.path) for one in files)
    )


def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Review files: CSV, XLSX or ODS.")],
    skip_faults: Annotated[
        bool, typer.Option("--skip-faults", help="Import the good lines, even if others have faults.")
    ] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Store the decisions in review files. One fault, and nothing is stored.

    Example: minoritybot review import review-ana.xlsx review-bo.xlsx
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        imported = import_files(folder, files, partial(fetch_linked, folder), "faults" if skip_faults else "nothing")
        states = ", ".join(f"{count:,} {state}" for state, count in imported.states.most_common())
        show(f"Lines imported: {imported.stored:,}{states and f' (their rows are now: {states})'}.")
        if imported.repeated:
            show(f"Lines imported before, and unchanged: {imported.repeated:,}.")
        for fault in imported.skipped:
            tell(fault)
        _say_what_waits(folder)
    if imported.skipped:
        raise MinorityBotError(f"Lines left out: {len(imported.skipped):,}. Mend them, and import the file again.")


def accept(
    sample: Annotated[
        str | None,
        typer.Option(metavar="SHARE", show_default="10%, at most 400", help="How much to keep back for checking."),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Also the sure 'new' rows, once their sample has been checked.")
    ] = False,
    catalogue: CatalogueOption = "",
    workspace: WorkspaceOption = HERE,
) -> None:
    """Approve the confident matches, less a random sample. Never a sensitive fact.

    Example: minoritybot review accept --sample 20%
    """
    share = None if sample is None else read_share(sample, "--sample")
    with Workspace(workspace) as folder:
        folder.require_started()
        require_catalogue(folder, catalogue)
        outcome = accept_confident(folder, share, catalogue)
        for kind, count in outcome.accepted.items():
            name, kept = kind.replace("_", " "), outcome.kept_back[kind]
            show(f"{name}: {count:,} accepted, {kept:,} kept back for a person to check.")
        if not outcome.accepted:
            show("No confident match is waiting to be accepted.")
        if outcome.shared:
            show(f"Left open, as another row of the catalogue matches the same item: {outcome.shared:,}.")
        if new:
            _say_of_new(accept_new(folder, share, catalogue))
        _say_what_waits(folder)


def vouch(
    catalogue: Annotated[str, typer.Argument(metavar="CATALOGUE", help="Its name, or its file.")],
    facts: Annotated[list[str], typer.Argument(metavar="FACT...", help="gender, citizenship, death or deathplace.")],
    reviewer: Annotated[str, typer.Option(metavar="NAME", help="Whose word it is.")],
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take the vouch for these facts back.")] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Give your word that a catalogue's source states these facts for every row. Rows added later are not covered.

    Example: minoritybot review vouch scientists gender citizenship --reviewer Amara
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        if withdraw:
            show(f"Rows whose vouch was taken back: {withdraw_vouch(folder, catalogue, facts, reviewer):,}.")
        else:
            for fact, covers in vouch_for(folder, catalogue, facts, reviewer).rows.items():
                parts = "; ".join(f"{counted(count, 'row')} {cover}" for cover, count in covers.most_common())
                show(f"{fact}: {parts or 'no row has a value that needs approval'}.")
        _say_what_waits(folder)


def fetch_linked(workspace: Workspace, qids: Collection[str]) -> Mapping[str, Entity]:
    """Looks items up in the source that `link` used."""
    with closing(open_source(workspace, linked_index(workspace))) as source:
        return source.fetch(qids)


def _say_of_new(outcome: AcceptedNew) -> None:
    show(f"New people: {outcome.accepted:,} accepted.")
    if outcome.to_check:
        rest = f" Then run this again for the other {outcome.waiting:,}." if outcome.waiting else ""
        show(
            f"A random sample is to be checked first ({counted(outcome.to_check, 'row')}), on the page under "
            f"'Show: Sample to check'. Or use 'minoritybot review export sample.csv --sample'.{rest}"
        )
    if outcome.barred:
        cause = f"{', '.join(outcome.errors[:3])} had an item" if outcome.errors else "most rows have left the table"
        show(f"To be decided one by one, since in their sample {cause}: {outcome.barred:,}.")
    if outcome.too_bare:
        show(f"Left open, as the row has neither a date nor an identifier: {outcome.too_bare:,}.")


def _say_what_waits(workspace: Workspace) -> None:
    states = progress(workspace)
    waiting = sum(states[state] for state in WAITING)
    show(f"Still to decide: {waiting:,} of {states.total():,}.")
    if states[State.SKIPPED]:
        show(f"Skipped, and so not written: {states[State.SKIPPED]:,}.")
    if states[State.DISPUTED]:
        show(f"Held, as reviewers disagree: {states[State.DISPUTED]:,}. Decide them in a new export or on the page.")
    next_step("minoritybot review export review.csv, or minoritybot plan" if waiting else "minoritybot plan")
