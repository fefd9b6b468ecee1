"""A catalogue's YAML."""

from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator, BeforeValidator, create_model

from catalogues.mapping.forms import Description, Language, Separator, StatementForm, Texts
from catalogues.names.style import NameOrder
from catalogues.record import Hints, Provenance
from catalogues.values.addresses import WEB_ADDRESS, read_qid
from catalogues.values.calendars import CalendarName
from catalogues.values.dates import DateOrder, read_date
from entities.dates import Date, Precision
from entities.identifiers import KNOWN, property_of_header
from entities.properties import COLUMN_ROLES
from workspace.yaml_file import Form


def _several(given: object) -> object:
    return [given] if isinstance(given, dict) else given


def _address(text: str) -> str:
    if not WEB_ADDRESS.fullmatch(text):
        raise ValueError("give a whole web address, starting with https://")
    return text


def _day(text: str) -> Date:
    try:
        reading = read_date(text)
    except ValueError:
        reading = None
    if not reading or reading.swapped or reading.date.precision < Precision.YEAR:
        raise ValueError("write the date like 2020-06-09")
    return reading.date


def _by_property(columns: dict[str, str]) -> dict[str, str]:
    found = {property_of_header(key.upper()) or "": column for key, column in columns.items()}
    if "" in found:
        raise ValueError(f"name each by its property, such as P214, or as {', '.join(k.name for k in KNOWN.values())}")
    return found


Qid = Annotated[str, AfterValidator(read_qid)]


class _OwnColumns(Form):
    """Role -> header, for the roles that are no property."""

    name: str = ""
    given_name: Texts = ()
    middle_name: Texts = ()
    family_name: Texts = ()
    suffix: str = ""
    nickname: str = ""
    aliases: Texts = ()
    lifespan: str = ""
    active: str = ""
    notes: Texts = ()
    wikipedia: str = ""
    qid: str = ""
    source_url: str = ""
    do_not_publish: Texts = ()
    identifiers: Annotated[dict[str, str], AfterValidator(_by_property)] = {}

    def pairs(self) -> list[tuple[str, str]]:
        """Each role with each of its headers. An identifier's role is its property."""
        given = {**self.model_dump(exclude={"identifiers"}), **self.identifiers}
        return [
            (role, one) for role, many in given.items() for one in ([many] if isinstance(many, str) else many) if one
        ]


if TYPE_CHECKING:
    Columns = _OwnColumns
else:
    _FIELDS = {role: (str, "") if one.single else (Texts, ()) for role, one in COLUMN_ROLES.items()}
    Columns = create_model("Columns", __base__=_OwnColumns, **_FIELDS)


class SourceForm(Form):
    url: Annotated[str, AfterValidator(_address)] = ""
    stated_in: Qid = ""
    retrieved: Annotated[str, AfterValidator(lambda text: _day(text) and text)] = ""
    licence: str = ""

    def provenance(self) -> Provenance | None:
        if not (self.url or self.stated_in):
            return None
        return Provenance(self.url, self.stated_in, _day(self.retrieved) if self.retrieved else None, self.licence)


class HintsForm(Form):
    citizenship: Texts = ()
    occupation: Texts = ()
    gender: str = ""

    def hints(self) -> Hints:
        return Hints(self.citizenship, self.occupation, self.gender)


class Spec(Form):
    title: str = ""
    file: str
    sheet: str = ""
    encoding: str = ""
    date_order: DateOrder | None = None
    name_order: NameOrder | None = None
    calendar: CalendarName | None = None
    language: Language = "en"
    separator: Separator = ""
    focus_list: Qid = ""
    source: SourceForm = SourceForm()
    columns: Columns | None = None  # without it, the headers tell
    statements: Annotated[tuple[StatementForm, ...], BeforeValidator(_several)] = ()
    description: dict[Language, Description] = {}
    hints: HintsForm = HintsForm()
