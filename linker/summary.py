"""What a run of the linker came to."""

from collections import Counter
from collections.abc import Sequence

from catalogues.record import Catalogue
from entities.properties import PERSON, Kind, in_order
from linker.people.lookalikes import lookalikes
from linker.people.rows import Resemblance, Tie
from linker.results import Link, Ranking, Suggestion
from linker.terms.keys import term_key
from workspace.output.table import Table


def suggestions_table(title: str, links: Sequence[Link]) -> Table:
    terms = {(term.kind, term_key(term.mention)): term for link in links for term in link.terms if not term.resolved}
    counts = Counter((one.kind, one.suggestion) for one in (*(link.person for link in links), *terms.values()) if one)
    rows = [
        [_heading(kind), *(f"{counts[kind, suggestion]:,}" for suggestion in Suggestion)]
        for kind in in_order({kind for kind, _ in counts})
    ]
    return Table(title, ["", *Suggestion], rows)


def failure_reasons(links: Sequence[Link]) -> list[str]:
    failed = (one for link in links for one in _rankings(link) if one.suggestion is Suggestion.NOT_SEARCHED)
    return list(dict.fromkeys(one.note for one in failed))


def row_notes(links: Sequence[Link]) -> list[str]:
    """What is wrong with the Q-ids and links that rows supplied."""
    return [
        f"row {link.record.row}: {link.person.note}"
        for link in links
        if link.person and link.person.note and link.person.suggestion is not Suggestion.NOT_SEARCHED
    ]


def describe_repeats(catalogue: Catalogue) -> list[str]:
    """A line for each row that is, or may be, the person of an earlier row."""
    records = {record.row: record for record in catalogue.records if record.name}
    first: dict[int, tuple[int, Resemblance]] = {}
    for earlier, later, found in lookalikes(records, records):
        if later not in first or (found.tie is Tie.JOINED and first[later][1].tie is not Tie.JOINED):
            first[later] = earlier, found
    return [
        repeat_in_words(catalogue.info.name, later, records[later].name, f"row {earlier}", found)
        for later, (earlier, found) in sorted(first.items())
    ]


def repeat_in_words(catalogue: str, row: int, name: str, other: str, found: Resemblance) -> str:
    verb = "is" if found.tie is Tie.JOINED else "may be"
    return f"Warning: {catalogue}, row {row}: {name} {verb} the person of {other} ({found.reason})."


def _heading(kind: Kind) -> str:
    return "people" if kind == PERSON else f"{kind.replace('_', ' ')} texts"


def _rankings(link: Link) -> tuple[Ranking, ...]:
    return (link.person, *link.terms) if link.person else link.terms
