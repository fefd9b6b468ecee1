"""Which facts of a row need a reviewer's word, and which have it. The page, the file and the plan ask here. Pure."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from catalogues.record import Provenance, Record
from entities.dates import is_lifetime
from entities.properties import BY_KIND, DEATH, GENDER
from review.model.facts import Facts, changed_fields
from review.model.log import Cited, How, Standing
from review.model.sensitive import covered_facts, is_outside_provenance, is_public, may_be_alive, sensitive_facts

VOUCHABLE = tuple(kind for kind, definition in BY_KIND.items() if definition.vouchable)


class Attestation(Struct, frozen=True):
    """One reviewer's word that a source states a sensitive fact, with the value that the row has now."""

    fact: str
    reviewer: str = ""
    url: str = ""  # the page about this person that they had before them
    shared: Provenance | None = None  # the catalogue's source, if it is still the one that they had
    day: str = ""  # in ISO form
    is_vouch: bool = False  # given for a whole catalogue
    is_example: bool = False


def needing_approval(record: Record, attestations: Sequence[Attestation]) -> dict[str, str]:
    """Returns the facts that are written only on a reviewer's word: name -> value in words.

    Neither the chosen item nor a tick takes a fact off this list, as it would then be written though it was shown
    unticked. Only a vouch for the death does: that is made before the list is shown.
    """
    facts = sensitive_facts(record)
    if not _shows_death(record, [one for one in attestations if one.is_vouch]):
        return facts
    always = sensitive_facts(record, known_dead=True)
    return {name: value for name, value in facts.items() if name in always or name == DEATH.kind}


def releases(
    record: Record, attestations: Sequence[Attestation], item_is_dead: bool = False
) -> Iterator[tuple[Attestation, Provenance]]:
    """Gives the attestations whose source is good enough for their fact, each with that source."""
    is_alive = may_be_alive(record, item_is_dead or _shows_death(record, attestations))
    return ((one, source) for one in attestations if (source := source_of(one, is_alive)))


def source_of(attestation: Attestation, is_alive: bool) -> Provenance | None:
    """Returns the source to cite, or None if neither of the reviewer's can support the fact."""
    sources = [Provenance(url=attestation.url)]
    if attestation.shared and not needs_own_source(attestation.fact, is_alive):
        sources.append(attestation.shared)
    is_enough = is_public_source if attestation.fact == GENDER.kind else is_outside_provenance
    return next(filter(is_enough, sources), None)


def needs_own_source(fact: str, is_alive: bool) -> bool:
    return is_alive and fact not in VOUCHABLE


def is_public_source(source: Provenance | None) -> bool:
    return source is not None and bool(source.stated_in or is_public(source.url))


def cite(url: str, shared: Provenance | None) -> Cited:
    """Names the two sources that a reviewer has before them. The day of retrieval does not make another source."""
    return Cited(url, f"{shared.stated_in} {shared.url}".strip() if shared else "")


def attestations_in(
    standing: Standing, record: Record, facts: Facts, shared: Provenance | None
) -> tuple[Attestation, ...]:
    """Returns those that hold. One lapses when its value or its source changes, and returns with them."""
    pages = {"", record.source_url, *(one.source_url for one in standing.sources.values())}
    table = cite(record.source_url, shared)
    holding, outdated = [], []
    for (reviewer, fact), given in standing.ticks.items():
        cited, values = given.cited or Cited(), {key: facts[key] for key in covered_facts(fact) if key in facts}
        if not values or cited.url not in pages or changed_fields(given.facts or {}, values):
            continue
        source = shared if cited.shared == table.shared else None
        holding.append(
            Attestation(fact, reviewer, cited.url, source, given.time[:10], given.how == How.VOUCH, given.is_example)
        )
        if cited.shared != table.shared or (table.url and not cited.url):
            outdated.append(holding[-1])
    if not outdated:
        return tuple(holding)
    # One that waits for a source does not take over a source that the table has gained since.
    sourced = [one for one, _ in releases(record, holding)]
    return tuple(one for one in holding if one in sourced or one not in outdated)


def _shows_death(record: Record, attestations: Sequence[Attestation]) -> bool:
    if not record.death or (record.birth and not is_lifetime(record.birth, record.death)):
        return False
    return any(one.fact == DEATH.kind and source_of(one, is_alive=True) for one in attestations)
