"""Turns a table whose columns have roles into records. It works by column, since most values repeat."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from catalogues.dates.table import read_dates
from catalogues.mapping.forms import ColumnForm
from catalogues.mapping.rules import LIFE_DATES, Rule
from catalogues.mapping.statements import read_statements
from catalogues.record import Record
from catalogues.roles import NAME_PARTS, Roles, asks_consent
from catalogues.spec import Spec
from catalogues.table import Table
from catalogues.values import addresses, facts
from catalogues.values.cells import BadValueError, plain
from entities.entity import Article

Fields = dict[str, list[Any]]  # a field of the record -> its value in each row

_TEXTS: dict[str, tuple[Callable[[str], str], str]] = {  # role -> its reader, and what joins several columns
    "name": (facts.read_name, " "),
    "given_name": (facts.read_name, " "),
    "middle_name": (facts.read_name, " "),
    "family_name": (facts.read_family_name, " "),
    "suffix": (facts.read_name, " "),
    "nickname": (facts.read_name, " "),
    "notes": (plain, "; "),
    "qid": (addresses.read_qid, ""),
    "source_url": (addresses.read_source_url, ""),
}


def read_records(table: Table, roles: Roles, spec: Spec, rules: Sequence[Rule] = ()) -> list[Record]:
    """Without keys. Faults and notices are added to the table."""
    dates = read_dates(table, roles, spec)
    fields: Fields = {"row": list(range(1, len(table.lines) + 1))}
    fields |= {name: values for name, values in dates.items() if name in Record.__struct_fields__}
    for role, headers in roles.items():
        is_shared = sum(headers[0] in others for others in roles.values()) > 1 if headers else False
        if role in _LINKS and (is_shared or any(rule.main.header == headers[0] for rule in rules)):
            fields[role] = table.read(headers[0], _LINKS[role], None if role == "wikipedia" else "")
        else:
            fields |= _read_role(table, role, headers, spec.language)
    fields["statements"] = read_statements(table, rules, spec, dates)
    fields["set_aside"] = _set_aside(table, roles, rules)
    fields["descriptions"] = _by_row(table, _descriptions(table, spec))
    # Those that only `statements` read are among them: a row's key may rest on any column without a role.
    fields["cells"] = _by_row(table, {header: table.column(header) for header in ignored_columns(table, roles)})
    subject = next(role for role in ("name", "family_name", "given_name", "occupation") if role in roles)
    if subject != "occupation":
        _complete_names(fields)
        _add_links(table, roles[subject][0], fields)
    records = [Record(**dict(zip(fields, values, strict=True))) for values in zip(*fields.values(), strict=True)]
    return [record for record in records if _is_usable(table, record, subject, roles[subject][0])]


def ignored_columns(table: Table, roles: Roles) -> list[str]:
    used = set(chain.from_iterable(roles.values()))
    return [header for header in table.header if header not in used]


def _read_role(table: Table, role: str, headers: list[str], language: str) -> Fields:
    def by_row(read: Callable[[str], Any], empty: object) -> zip[tuple[Any, ...]]:
        return zip(*(table.read(header, read, empty) for header in headers), strict=True)

    if not headers:
        return {}
    if role == "source_url":
        _report_further_addresses(table, headers[0])
    if role in _TEXTS:
        read_text, joint = _TEXTS[role]
        return {role: [joint.join(filter(None, texts)) for texts in by_row(read_text, "")]}
    if role == "aliases":
        return {role: [tuple(dict.fromkeys(chain(*lists))) for lists in by_row(facts.read_aliases, ())]}
    if role == "wikipedia":
        return {role: table.read(headers[0], partial(addresses.read_article, language=language), None)}
    if role == "do_not_publish":
        flags = (table.read(one, facts.read_refusal if asks_consent(one) else facts.read_flag, True) for one in headers)
        return {role: list(map(any, zip(*flags, strict=True)))}
    return {}


def _article_among(cell: str) -> Article | None:
    articles = {
        addresses.read_article(one) for one in addresses.addresses_in(cell) if addresses.is_article_address(one)
    }
    if len(articles) > 1:
        raise BadValueError("holds several Wikipedia articles", "Keep the one that is about this person.")
    return articles.pop() if articles else None


def _item_among(cell: str) -> str:
    return next((addresses.read_qid(one) for one in addresses.addresses_in(cell) if addresses.is_qid(one)), "")


# A column of links may have several roles. Each then takes the links of its own kind.
_LINKS: dict[str, Callable[[str], Any]] = {"wikipedia": _article_among, "qid": _item_among}


def _descriptions(table: Table, spec: Spec) -> dict[str, list[str]]:
    columns = {language: one.column for language, one in spec.description.items() if isinstance(one, ColumnForm)}
    return {language: table.read(table.find(one), facts.read_description, "") for language, one in columns.items()}


def _set_aside(table: Table, roles: Roles, rules: Sequence[Rule]) -> list[tuple[str, ...]]:
    """Gives, for each row, the properties with a faulty cell."""
    props = {rule.main.header: rule.main.definition.id for rule in rules}
    props |= {header: one.id for one in LIFE_DATES for header in roles.get(one.role, ())}
    found: list[tuple[str, ...]] = [()] * len(table.lines)
    for row, prop in sorted({(fault.row, props[fault.column]) for fault in table.faults if fault.column in props}):
        found[row - 1] += (prop,)
    return found


def _report_further_addresses(table: Table, header: str) -> None:
    for index, text in enumerate(table.column(header)):
        if addresses.has_several_addresses(text):
            problem = "holds several addresses, and only the first is cited"
            table.fault(
                index, header, problem, "Keep the one that states the facts, and move the rest to 'described_at'."
            )


def _by_row(table: Table, columns: dict[str, list[str]]) -> list[dict[str, str]]:
    rows: list[dict[str, str]] = [{} for _ in table.lines]
    for name, values in columns.items():
        for row, value in zip(rows, values, strict=True):
            if value:
                row[name] = value
    return rows


def _complete_names(fields: Fields) -> None:
    blank = [""] * len(fields["row"])
    names = fields.setdefault("name", blank.copy())
    given, middle, family, suffix = (fields.get(part, blank) for part in (*NAME_PARTS, "suffix"))
    aliases = fields.get("aliases")
    for index, name in enumerate(names):
        if family[index] in ("NA", "NULL") and not (family[index] in name.upper().split() if name else given[index]):
            family[index] = ""
        if not name and (given[index] or family[index]):
            names[index] = " ".join(filter(None, (given[index], middle[index], family[index], suffix[index])))
        if aliases and aliases[index]:
            names[index] = names[index] or aliases[index][0]
            aliases[index] = tuple(alias for alias in aliases[index] if alias != names[index])


def _add_links(table: Table, header: str, fields: Fields) -> None:
    """In a web page or a workbook, a name's link is its article."""
    place = table.header.index(header)
    articles = fields.setdefault("wikipedia", [None] * len(table.lines))
    for index, line in enumerate(table.lines):
        if line.links and not articles[index]:
            articles[index] = _linked_article(line.links.get(place, ""))


def _linked_article(link: str) -> Article | None:
    try:
        return addresses.read_article(link) if addresses.is_article_address(link) else None
    except BadValueError:
        return None


def _is_usable(table: Table, record: Record, subject: str, header: str) -> bool:
    index = record.row - 1
    if any(table.lines[index].cells[len(table.header) :]):
        problem = "is in a row with more cells than the header, which is skipped since its values may have slid"
        table.fault(index, header, problem, "Put quotation marks round a value that holds a comma or a semicolon.")
        return False
    if not (record.occupation if subject == "occupation" else record.name):
        noun = "occupation" if subject == "occupation" else "name"
        table.fault(index, header, f"is no {noun}, so the row is skipped", f"Fill in the {noun}, or delete the row.")
        return False
    return True
