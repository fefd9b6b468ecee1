"""The ways into a catalogue: a YAML, a bare table, or rows in memory."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

lazy import pandas as pd

from catalogues.files.lines import Line, refuse_long
from catalogues.keys import with_keys
from catalogues.mapping.definitions import FetchProperties
from catalogues.mapping.rules import claimed_columns, life_date_roles, make_rules
from catalogues.name_columns import with_names_settled
from catalogues.opening import Opened, open_catalogue
from catalogues.record import Catalogue, CatalogueInfo
from catalogues.roles import Roles, date_columns, given_roles, guess_roles, has_subject, year_range_columns
from catalogues.rows import ignored_columns, read_records
from catalogues.spec import Spec
from catalogues.table import Table, make_table
from workspace.errors import InputError
from workspace.yaml_file import check_form
lazy from catalogues.files.workbook import cell_text

Options = Mapping[str, object] | None  # as under the same key of a catalogue's YAML


def load_catalogue(
    path: Path,
    sheet: str | None = None,
    unread_in_format_1: tuple[str, ...] | None = None,
    fetch: FetchProperties | None = None,
) -> Catalogue:
    """From a YAML or a bare table. A table is read through the YAML beside it that names it, if there is one.

    `fetch` is asked about the properties that are not built in.
    """
    return build_catalogue(open_catalogue(path, sheet), unread_in_format_1, fetch)


def catalogue_from_rows(
    header: Sequence[object],
    rows: Iterable[Sequence[object]],
    columns: Options = None,
    hints: Options = None,
    name: str = "table",
    **settings: object,
) -> Catalogue:
    """`Record.row` is the place in `rows`, from 1. `settings` are other keys of the YAML, such as `date_order`."""
    given = {"file": name, "columns": columns or None, "hints": hints or {}, **settings}
    spec = check_form(given, Spec, name)
    lines = [Line(0, list(map(cell_text, row))) for row in rows]
    refuse_long(name, len(lines))
    return build_catalogue(Opened(name, None, spec, make_table(list(map(cell_text, header)), lines)))


def catalogue_from_frame(
    frame: pd.DataFrame, columns: Options = None, hints: Options = None, name: str = "table", **settings: object
) -> Catalogue:
    refuse_long(name, len(frame))
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    return catalogue_from_rows(list(frame.columns), rows, columns, hints, name, **settings)


def build_catalogue(
    opened: Opened, unread_in_format_1: tuple[str, ...] | None = None, fetch: FetchProperties | None = None
) -> Catalogue:
    spec, table, origin = opened.spec, opened.table, str(opened.path or opened.name)
    claimed = claimed_columns(table, spec)
    roles = (
        given_roles(table, spec.columns, origin) if spec.columns else guess_roles(table, unread_in_format_1, claimed)
    )
    roles |= life_date_roles(table, spec)
    if not has_subject(roles):
        raise InputError(
            f"{origin}: no column of names was found among: {', '.join(table.header[:30])}. Head that column 'name', "
            "or give it under 'columns' in the YAML that 'minoritybot init' writes."
        )
    rules = make_rules(table, roles, spec, fetch, origin)
    records = with_names_settled(with_keys(read_records(table, roles, spec, rules)), table, roles, spec)
    ignored = [header for header in ignored_columns(table, roles) if header not in claimed]
    if not table.lines:
        table.notices.append("The table has a header, but no rows below it.")
    from_columns = {rule.main.definition.id for rule in rules if rule.main.header}
    info = CatalogueInfo(
        name=opened.name,
        title=spec.title or opened.name,
        path=str(opened.path.resolve()) if opened.path else "",
        source=spec.source.provenance(),
        hints=spec.hints.hints(),
        focus_list=spec.focus_list,
        language=spec.language,
        descriptions={language: one for language, one in spec.description.items() if isinstance(one, str)},
        constants=tuple(sorted({rule.main.definition.id for rule in rules} - from_columns)),
        sheet=opened.sheet,
        unread_in_format_1=unread_in_format_1,
    )
    role_of = claimed | {header: role for role, headers in reversed(roles.items()) for header in headers}
    return Catalogue(
        info,
        records,
        used_columns={header: role_of[header] for header in table.header if header in role_of},
        ignored_columns=tuple(header for header in ignored if any(table.column(header))),
        faults=tuple(sorted(table.faults, key=lambda fault: fault.row)),
        notices=(
            *table.notices,
            *([] if spec.columns else _doubts(table, roles, ignored)),
            *_unused_dates(table, roles, ignored),
        ),
    )


def _doubts(table: Table, roles: Roles, ignored: list[str]) -> list[str]:
    doubts = []
    if not roles.keys() & {"name", "given_name", "family_name"} and ignored:
        doubts.append("No column of names was recognised, so only occupations are read. Head that column 'name'.")
    if not roles.keys() & {"birth", "lifespan"}:
        doubts += [
            f"Column '{header}' holds spans of years, which may be lives or careers, so it is not used. Head it "
            f"'lifespan' or 'active', or put 'lifespan: {header}' or 'active: {header}' under 'columns' in the YAML."
            for header in year_range_columns(table, ignored)
        ]
    return doubts


def _unused_dates(table: Table, roles: Roles, ignored: list[str]) -> list[str]:
    """Without a birth, namesakes are taken for each other. So this is said even where a YAML leaves the column out."""
    if roles.keys() & {"birth", "lifespan"} or not roles.keys() & {"name", "given_name", "family_name"}:
        return []
    return [
        f"No date of birth is read, and column '{header}' holds dates. Before you review, put 'birth: {header}' (or "
        "'death:', or 'active:' for years at work) under 'columns' in the YAML, or head the column so."
        for header in date_columns(table, ignored)
    ]
