"""The people of a slice as a list to work through: a catalogue for `link`, or a table for a project page."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bias.census import BASIC_FACTS, LISTED_FACTS, Facet, Listed, Selection
from bias.measure import Survey
from bias.populations import Population
from workspace.errors import InputError
from workspace.output.files import replacing, write_csv
lazy from workspace.output.workbook import write_sheet

USUALLY_LISTED, MOST_LISTED = 5_000, 100_000
# No header here may be one that `link` reads as a fact, or the row's source would be cited for what Wikidata said.
COLUMNS = ("qid", "name", "description", "dates_in_wikidata", "lacks", "articles")
_WIKITEXT = (".wiki", ".wikitext", ".txt")
_PLAIN_WIKITEXT = re.compile(r"(?:[^\W_]|[ ,.;()?–-])*")


class Worklist(Struct, frozen=True):
    without_article: str  # a language, if only those without an article in it are listed
    total: int  # how many there are, listed or not
    people: list[Listed]  # those with the most articles first


def list_people(
    survey: Survey, populations: Sequence[Population], without_article: str = "", limit: int | None = None
) -> Worklist:
    return _listed(
        survey, replace(_together(survey, populations), without_article=without_article), limit or USUALLY_LISTED
    )


def list_lacking(
    survey: Survey, populations: Sequence[Population], without_article: str = "", limit: int | None = None
) -> Worklist:
    """Those who lack a basic fact. The undated are among them, since they may belong to the cohort."""
    lacking = replace(_together(survey, populations), lacking=BASIC_FACTS, or_undated=True)
    return _listed(survey, replace(lacking, without_article=without_article), limit or MOST_LISTED)


def require_new(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path} exists, and may hold facts that you filled in. Name another file, or delete it.")


def require_format(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx", *_WIKITEXT):
        raise InputError(f"The name of a worklist ends in .csv, .xlsx or .wiki (a wikitable). {path.name} does not.")


def is_wikitable(path: Path) -> bool:
    return path.suffix.lower() in _WIKITEXT


def write_worklist(path: Path, worklist: Worklist, item_url: Callable[[str], str]) -> None:
    if is_wikitable(path):
        with replacing(path) as draft:
            draft.write_text("\n".join(_wikitable(worklist, item_url)) + "\n", encoding="utf-8")
    else:
        _write_catalogue(path, COLUMNS, list(map(cells_of, worklist.people)), LISTED_FACTS)


def write_lacking(path: Path, worklist: Worklist) -> None:
    rows = [
        (one.qid, one.name or one.qid, one.description, "; ".join(fact for fact in one.lacks if fact in BASIC_FACTS))
        for one in sorted(worklist.people, key=_number)
    ]
    _write_catalogue(path, ("qid", "name", "notes", "lacks"), rows, BASIC_FACTS)


def cells_of(person: Listed) -> tuple[str, str, str, str, str, int]:
    """Under `COLUMNS`."""
    name = person.name or person.qid
    return person.qid, name, person.description, _dates(person), "; ".join(person.lacks), person.articles


def _together(survey: Survey, populations: Sequence[Population]) -> Selection:
    sets = [population.occupations for population in populations]
    return survey.selection(Population("", None if None in sets else frozenset().union(*filter(None, sets))))


def _listed(survey: Survey, selection: Selection, limit: int) -> Worklist:
    if not 0 < limit <= MOST_LISTED:
        raise InputError(f"A list holds from 1 to {MOST_LISTED:,} people, not {limit:,}.")
    people = sorted(survey.census.most_covered(selection, limit), key=lambda one: (-one.articles, _number(one)))
    total = len(people) if len(people) < limit else survey.census.size(selection)
    return Worklist(selection.without_article, total, people)


def _number(person: Listed) -> int:
    return int(person.qid[1:])


def _dates(person: Listed) -> str:
    if person.born is None:
        return "" if person.died is None else f"died {_year(person.died)}"
    return f"{_year(person.born)}–{_year(person.died)}" if person.is_dead else f"born {_year(person.born)}"


def _year(year: int | None) -> str:
    if year is None:
        return "?"
    return str(year) if year > 0 else f"{-year} BCE"


def _write_catalogue(
    path: Path, header: Sequence[str], rows: Sequence[Sequence[str | int]], facts: Sequence[Facet]
) -> None:
    """The columns of facts are left empty, also where the item has them."""
    to_fill_in = [*map(str, facts), "source_url"]
    if path.suffix.lower() == ".xlsx":
        write_sheet(path, [*header, *to_fill_in], rows)
    else:
        write_csv(path, [*header, *to_fill_in], ([*row, *[""] * len(to_fill_in)] for row in rows))


def _wikitable(worklist: Worklist, item_url: Callable[[str], str]) -> Iterator[str]:
    yield '{| class="wikitable sortable"'
    yield "! Name !! Description !! Dates !! Lacks !! Articles !! Item"
    for person in worklist.people:
        qid, name, *texts, articles = cells_of(person)
        # A red link is where the missing article is begun.
        is_title = worklist.without_article and person.name and _PLAIN_WIKITEXT.fullmatch(name) and name[0].isalnum()
        first = f"[[{name}]]" if is_title else _as_text(name)
        yield "|-"
        yield "| " + " || ".join([first, *map(_as_text, texts), str(articles), _item_link(qid, item_url(qid))])
    yield "|}"


def _item_link(qid: str, address: str) -> str:
    return f"[[:d:{qid}|{qid}]]" if address.startswith("https://www.wikidata.org/") else f"[{address} {qid}]"


def _as_text(cell: str) -> str:
    """Whatever could be markup becomes a character reference, which is shown and never obeyed."""
    return re.sub(r"[\x00-\x1f!&'*#:<=>\[\]_{|}~]", lambda found: f"&#{ord(found[0])};", cell)
