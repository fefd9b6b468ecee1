"""Links a catalogue into a workspace, for `link`, `run` and `demo`."""

from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from catalogues.load import load_catalogue
from catalogues.record import Catalogue
from entities.source import Source
from entities.wiki_property import WikiProperty
from linker.linking import Linker
from linker.results import Link
from minoritybot.sources import open_source
from minoritybot.terminal import progress, tell
from review.approvals import term_decisions
from review.store.catalogues import as_first_read
from review.store.counts import count_decided_and_gone
from review.store.intake import sync_catalogue
from review.store.links import save_links
from review.store.lookalikes import describe_repeats
from review.store.properties import storing_properties
from workspace.folder import Workspace

_REPEATS_SHOWN = 20


def read_catalogue(workspace: Workspace, path: Path, sheet: str | None, index: Path | None) -> Catalogue:
    """Reads a catalogue for linking. The source is opened only if it has to define a property."""

    def fetch(ids: Collection[str]) -> Mapping[str, WikiProperty]:
        with closing(open_source(workspace, index)) as source:
            return source.fetch_properties(ids)

    return load_catalogue(path, sheet, fetch=storing_properties(workspace, fetch))


def link_into_workspace(
    workspace: Workspace,
    catalogue: Catalogue,
    source: Source,
    only_pending: bool = False,
    stop: Callable[[], bool] = lambda: False,
    beside: Collection[str] = (),
) -> list[Link]:
    """Saves batch by batch, so that an interruption loses nothing. `only_pending` leaves out unchanged rows."""
    guessed, catalogue = catalogue.used_columns, as_first_read(workspace, catalogue)
    if not only_pending and (kept := [one for one in guessed if guessed[one] != catalogue.used_columns.get(one)]):
        tell(
            f"These columns are read as before the upgrade, so that no decision lapses: {', '.join(kept)}. "
            "To give them their new roles, run 'minoritybot init' on the table."
        )
    synced = sync_catalogue(workspace, catalogue, relink=not only_pending, beside=beside)
    repeats = [] if only_pending else describe_repeats(workspace.db, synced.info.name)
    for line in (*synced.notices, *repeats[:_REPEATS_SHOWN]):
        tell(line)
    if len(repeats) > _REPEATS_SHOWN:
        tell(f"... and {len(repeats) - _REPEATS_SHOWN:,} more rows that may repeat a person.")
    if not only_pending and (gone := count_decided_and_gone(workspace, synced.info.name)):
        tell(
            f"Decided rows that have left {synced.info.name}, or have another name or date now: {gone:,}. "
            "A changed row is decided again; one that is put back as it was regains its decision."
        )
    linker = Linker(source, term_decisions(workspace))
    links: list[Link] = []
    with progress(f"Linking {synced.info.name}") as report:
        report(0, len(synced.to_link))
        for batch in linker.link(replace(catalogue, records=synced.to_link)):
            save_links(workspace, synced.info.name, batch)
            links += batch
            report(len(links), len(synced.to_link))
            if stop():
                break
    return links
