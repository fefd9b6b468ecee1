"""The Python API: tables in, data frames out, and no workspace needed."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from os import PathLike
from pathlib import Path
lazy import atexit
lazy import shutil
lazy import tempfile

import pandas as pd
from msgspec.structs import asdict

from catalogues.load import catalogue_from_frame, load_catalogue
from catalogues.mapping.definitions import FetchProperties
from catalogues.record import Catalogue
from entities.source import Source
from entities.wiki_property import WikiProperty
from linker.candidates_file import COLUMNS, candidate_rows
from linker.linking import Linker
from linker.summary import failure_reasons, row_notes
from minoritybot.frames import plain_frame
from minoritybot.garbage import collecting_rarely
from workspace.errors import InputError
from workspace.folder import Workspace
from workspace.settings import Settings
from workspace.yaml_file import check_form
lazy from bias.focus import read_focus
lazy from bias.own_baseline import read_baseline
lazy from bias.question import Question, read_cohort, read_dimensions
lazy from bias.representation import people_of, representation_rows
lazy from bias.results import Row
lazy from bias.wikipedias import read_language
lazy from bias.worklist import COLUMNS as WORKLIST_COLUMNS
lazy from bias.worklist import cells_of
lazy from catalogues.example import copy_catalogue, write_dump
lazy from entities.index.build import build_index as build
lazy from entities.index.source import IndexSource
lazy from entities.live.source import LiveSource
lazy from minoritybot.answers import judgements
lazy from review.report import rows as report_rows
lazy from review.report.accuracy import accuracy as tables
lazy from review.report.build import build_report

File = str | PathLike[str]
Table = pd.DataFrame | pd.Series | File
_MOST_WARNINGS = 20


class TableWarning(UserWarning):
    """A value was set aside, or a row was skipped or not searched."""


def link(
    table: Table,
    index: File | None = None,
    *,
    columns: Mapping[str, object] | None = None,
    hints: Mapping[str, object] | None = None,
    date_order: str | None = None,
    settings: Mapping[str, object] | None = None,
    cache: File | None = None,
) -> pd.DataFrame:
    """Up to five candidates for each person and occupation, one a line, under the index label of the table's row.

    `table` is a data frame, a series, a table's file or a catalogue's YAML. `columns`, `hints` and `date_order` are as
    in that YAML, and `settings` as in minoritybot.yaml. Without an index the live wiki is asked, which needs
    `settings={"contact": ...}`; `cache` names a file that keeps its answers between calls.
    """

    def fetch_properties(ids: Collection[str]) -> Mapping[str, WikiProperty]:
        with closing(_source(index, _settings(settings), cache)) as source:
            return source.fetch_properties(ids)

    catalogue = _catalogue(table, columns, hints, date_order, fetch_properties)
    _warn([*catalogue.notices, *map(str, catalogue.faults)])
    with closing(_source(index, _settings(settings), cache)) as source, collecting_rarely():
        links = [one for batch in Linker(source).link(catalogue) for one in batch]
    failed = sum(not one.was_searched for one in links)
    _warn([f"{failed:,} rows were not searched. {failure_reasons(links)[0]}"] if failed else row_notes(links))
    frame = pd.DataFrame(candidate_rows(links), columns=list(COLUMNS))
    frame = frame.astype({"row": "int64", "rank": "Int64", "probability": "float64"})
    places = pd.Index(frame["row"].to_numpy() - 1)
    frame.index = table.index[places] if isinstance(table, pd.DataFrame | pd.Series) else places
    return frame


def accuracy(candidates: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """How often the right item came first, came later, was not offered, or does not exist.

    `candidates` is what `link` gave. `answers` has the columns `row` and `qid` (a Q-id, or `new` where there is no
    item), and for occupations `kind` and `mention`. A line with an empty `qid`, or `skip`, is left out.
    """
    found = tables(judgements(candidates, answers))
    rows = [
        {"kind": one.kind, "outcome": name, **asdict(getattr(one, name))}
        for one in found
        for name in report_rows.OUTCOMES
    ]
    return pd.DataFrame(rows, columns=[column for column in report_rows.COLUMNS if column != "labelled_by"])


def review_accuracy(workspace: File = ".") -> pd.DataFrame:
    """The same table from the decisions in a workspace, as `minoritybot report` shows it."""
    with Workspace(Path(workspace)) as folder:
        folder.require_started()
        return pd.DataFrame(report_rows.accuracy_rows(build_report(folder)), columns=list(report_rows.COLUMNS))


def representation(
    index: File | None = None,
    *,
    occupations: str | Sequence[str] = (),
    country: str | Sequence[str] = (),
    gender: str = "",
    by: str | Sequence[str] = (),
    born: str = "",
    living: bool = False,
    all_eras: bool = False,
    with_article: bool = False,
    baseline: File | None = None,
    whole: bool = False,
    settings: Mapping[str, object] | None = None,
    cache: File | None = None,
) -> pd.DataFrame:
    """Each group's share of Wikidata's people beside its baseline. The options are those of `minoritybot bias`.

    `cache` names a file that keeps a SPARQL endpoint's answers for a day.
    """
    question = Question(
        occupations=_several(occupations),
        cohort=read_cohort(str(born), living, all_eras, with_article),
        dimensions=read_dimensions(_several(by)),
        baseline=read_baseline(own) if (own := _path(baseline)) else None,
        whole=whole,
        focus=read_focus(_several(country), gender),
    )
    known = _settings(settings)
    rows = representation_rows(question, _path(index) or _path(known.index), known, _path(cache))
    return pd.DataFrame(map(asdict, rows), columns=list(Row.__struct_fields__))


def worklist(
    index: File | None = None,
    *,
    occupations: str | Sequence[str] = (),
    country: str | Sequence[str] = (),
    gender: str = "",
    born: str = "",
    living: bool = False,
    all_eras: bool = False,
    with_article: bool = False,
    without_article: str = "",
    limit: int | None = None,
    settings: Mapping[str, object] | None = None,
    cache: File | None = None,
) -> pd.DataFrame:
    """The people of a slice, most-covered first, as `bias --worklist` lists them."""
    question = Question(
        occupations=_several(occupations) or ["all"],
        cohort=read_cohort(str(born), living, all_eras, with_article),
        focus=read_focus(_several(country), gender),
    )
    known, language = _settings(settings), read_language(without_article) if without_article else ""
    found = people_of(question, _path(index) or _path(known.index), known, _path(cache), language, limit)
    if len(found.people) < found.total and not limit:
        _warn([f"These are the {len(found.people):,} most covered of {found.total:,}. Give a limit for more."])
    return pd.DataFrame(map(cells_of, found.people), columns=list(WORKLIST_COLUMNS))


def build_index(dump: File, out: File) -> Path:
    """Builds a local index from a Wikidata dump's file, and returns its path."""
    # Further processes would run the caller's script again on Windows and macOS.
    build([str(Path(dump).expanduser())], Path(out).expanduser(), jobs=1)
    return Path(out).expanduser()


def example() -> tuple[pd.DataFrame, Path]:
    """The bundled example's table, and a temporary index of the few items that go with it."""
    folder = Path(tempfile.mkdtemp(prefix="minoritybot-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    write_dump(folder / "items.jsonl")
    table = pd.read_csv(copy_catalogue(folder).with_suffix(".csv"), dtype=str, encoding="utf-8")
    return table, build_index(folder / "items.jsonl", folder / "example.index")


def _catalogue(
    table: Table,
    columns: Mapping[str, object] | None,
    hints: Mapping[str, object] | None,
    date_order: str | None,
    fetch: FetchProperties,
) -> Catalogue:
    if isinstance(table, pd.DataFrame | pd.Series):
        return catalogue_from_frame(plain_frame(table), columns, hints, date_order=date_order)
    if not isinstance(table, str | PathLike):
        raise InputError(f"The table is a {type(table).__name__}. Give a pandas DataFrame or Series, or a file's path.")
    if columns or hints or date_order:
        raise InputError("columns, hints and date_order go with a DataFrame. For a file, put them in its YAML.")
    return load_catalogue(Path(table).expanduser(), fetch=fetch)


def _several(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) and given else given


def _settings(given: Mapping[str, object] | None) -> Settings:
    return check_form(dict(given or {}), Settings, "settings")


def _source(index: File | None, settings: Settings, cache: File | None) -> Source:
    if path := _path(index) or _path(settings.index):
        return IndexSource(path)
    if not settings.contact:
        raise InputError(
            "Wikimedia asks every tool for its operator's contact. Pass settings={'contact': 'you@example.org'} "
            "with your own email address or user page, or pass an index."
        )
    return LiveSource(settings, _path(cache))


def _path(file: File | None) -> Path | None:
    if not isinstance(file, str | PathLike | None):
        raise InputError(f"A {type(file).__name__} was given in place of a file's path. Check the arguments' order.")
    return Path(file).expanduser() if file else None


def _warn(messages: Sequence[str]) -> None:
    if messages:
        more = [f"... and {len(messages) - _MOST_WARNINGS:,} more."] if len(messages) > _MOST_WARNINGS else []
        warnings.warn("\n".join([*messages[:_MOST_WARNINGS], *more]), TableWarning, stacklevel=3)
