"""Which references a row's statements get."""

import re
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote, urlsplit

from catalogues.record import Provenance
from entities.dates import Date, Precision
from entities.statement import IMPORT_URL, IMPORTED_FROM, REFERENCE_URL, RETRIEVED, STATED_IN, Reference, Snak
from entities.values import ItemValue, TimeValue, UrlValue
from review.model.approval import Approval
from review.model.sensitive import is_outside_provenance, is_public, is_wikimedia, may_be_alive

LONGEST_URL = 1500


def references_of(approval: Approval) -> tuple[Reference, ...]:
    """The row's own source first, then the catalogue's.

    Someone who may be alive is cited to their own source alone: to be on a list can itself tell a sensitive trait.
    """
    own = (source_at(approval, approval.source_url, approval.decided), Provenance(url=approval.record.source_url))
    is_enough = any(one and one.is_source for one in map(reference_to, own)) and may_be_alive(approval.record)
    references: list[Reference] = []
    for source in own if is_enough else (*own, approval.catalogue.source):
        reference = reference_to(source) if source else None
        if reference and not any(_same(reference, earlier) for earlier in references):
            references.append(reference)
    return tuple(references)


def source_at(approval: Approval, url: str, consulted: str) -> Provenance:
    """The day of retrieval is the day a person consulted the source, never the day of the run."""
    if url == approval.record.source_url:
        shared = approval.catalogue.source
        return Provenance(url=url, retrieved=shared.retrieved if shared else None)
    day = re.match(r"(\d{4})-(\d\d)-(\d\d)", consulted)
    retrieved = Date(int(day[1]), int(day[2]), int(day[3]), Precision.DAY) if day else None
    return Provenance(url=url, retrieved=retrieved)


@lru_cache(maxsize=256)
def reference_to(source: Provenance) -> Reference | None:
    """None for what nobody else can open. Wikimedia's own pages are where a fact came from, but never its source."""
    url = as_cited(source.url)
    is_outside = is_outside_provenance(Provenance(stated_in=source.stated_in))
    if url and is_wikimedia(url):
        project = _wikipedias().get((urlsplit(url).hostname or "").replace(".m.", "."), "")
        return _reference(source, (IMPORTED_FROM, project), (IMPORT_URL, url))
    if source.stated_in and (not is_outside or source.stated_in in _wikipedias().values()):
        return _reference(source, (IMPORTED_FROM, source.stated_in), (IMPORT_URL, ""))
    return _reference(source, (STATED_IN, source.stated_in), (REFERENCE_URL, url)) if url or source.stated_in else None


def _reference(source: Provenance, work: tuple[str, str], page: tuple[str, str]) -> Reference:
    """`work` is a property with a Q-id, and `page` one with an address. Either value may be empty."""
    (work_prop, qid), (page_prop, url) = work, page
    snaks = [Snak(work_prop, ItemValue(qid=qid)), Snak(page_prop, UrlValue(url))]
    if source.retrieved:
        snaks.append(Snak(RETRIEVED, TimeValue(source.retrieved)))
    return Reference(tuple(snak for snak in snaks if snak.value.plain))


def _same(one: Reference, other: Reference) -> bool:
    return bool(one.cited & other.cited)


def as_cited(url: str) -> str:
    """Empty for a private address, or one that carries a login."""
    if not url or not is_public(url) or "@" in urlsplit(url.strip()).netloc:
        return ""
    scheme, _, rest = url.strip().partition("://")
    escaped = re.sub(r'[\s\x00-\x1f\x7f"<>|\[\]{}\\^`]|(?<=/)\*|\*(?=/)', lambda found: quote(found[0], safe=""), rest)
    return f"{scheme.lower()}://{escaped}" if len(escaped) < LONGEST_URL - len("https://") else ""


@cache
def _wikipedias() -> dict[str, str]:
    lines = Path(__file__).with_name("wikipedias.txt").read_text(encoding="utf-8").splitlines()
    return {f"{language}.wikipedia.org": qid for language, qid in (line.split() for line in lines if line[0] != "#")}
