"""A catalogue and its rows, once read. The workspace stores these by field name: add fields, never rename one."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from catalogues.names.style import Style
from entities.dates import Date
from entities.entity import Article
from entities.properties import BIRTH, BUILT_IN, DEATH, FLORUIT, OCCUPATION
from entities.statement import Statement
from entities.values import ExternalId, TimeValue
lazy from catalogues.names.label import other_names_in
lazy from catalogues.names.naming import NameCells

_NAMES = frozenset(prop for prop, one in BUILT_IN.items() if one.evidence == "name")


class Provenance(Struct, frozen=True, omit_defaults=True):
    """Where a catalogue's facts come from."""

    url: str = ""
    stated_in: str = ""
    retrieved: Date | None = None
    licence: str = ""


class Hints(Struct, frozen=True, omit_defaults=True):
    """True of most rows. They rank candidates and are never written."""

    citizenship: tuple[str, ...] = ()
    occupation: tuple[str, ...] = ()
    gender: str = ""


class DateDoubt(Struct, frozen=True, array_like=True):
    """A date that was set aside, as the reviewer is told of it."""

    field: str
    text: str
    problem: str  # reads on from the text
    remedy: str


class Record(Struct, frozen=True, omit_defaults=True, dict=True):
    """One row. Texts are as the user wrote them, less stray spaces and footnote marks."""

    row: int  # 1 is the first row below the header
    key: str = ""  # from the facts that identify the person; unique in its catalogue
    name: str = ""  # the name cell, else the parts joined; empty in a table of occupations alone
    given_name: str = ""
    middle_name: str = ""
    family_name: str = ""
    suffix: str = ""
    nickname: str = ""
    aliases: tuple[str, ...] = ()
    statements: tuple[Statement, ...] = ()  # in the order of properties.toml; an item is still a text
    active: Date | None = None  # evidence only
    likely_birth: Date | None = None  # evidence only: from another calendar, or from the opening of the notes
    likely_death: Date | None = None
    date_doubts: tuple[DateDoubt, ...] = ()
    key_dates: tuple[Date | None, ...] = ()  # birth, death and floruit as written, where they are not the facts
    set_aside: tuple[str, ...] = ()  # the properties whose cells could not be read, wholly or in part
    descriptions: dict[str, str] = {}  # by language, where a column gives them
    notes: str = ""
    wikipedia: Article | None = None
    qid: str = ""
    source_url: str = ""
    do_not_publish: bool = False
    cells: dict[str, str] = {}  # the columns without a role, for grouping the queue
    name_style: Style = Style()  # of the whole column

    def texts(self, prop: str) -> tuple[str, ...]:
        """The values of one property, as the table has them."""
        return tuple([str(one.value) for one in self.statements if one.prop == prop])

    @cached_property
    def birth(self) -> Date | None:
        return self._date(BIRTH.id)

    @cached_property
    def death(self) -> Date | None:
        return self._date(DEATH.id)

    @cached_property
    def flourished(self) -> Date | None:
        return self._date(FLORUIT.id)

    @property
    def occupation(self) -> str:
        """The whole cell: where it splits depends on what Wikidata calls an occupation."""
        return "; ".join(self.texts(OCCUPATION.id))

    @cached_property
    def identifiers(self) -> dict[str, str]:
        return {one.prop: one.value.text for one in self.statements if isinstance(one.value, ExternalId)}

    @property
    def other_names(self) -> tuple[str, ...]:
        """The aliases, and the facts that are names, such as a birth name."""
        return (*self.aliases, *[str(one.value) for one in self.statements if one.prop in _NAMES])

    @cached_property
    def names_in_asides(self) -> tuple[str, ...]:
        """Such as the birth name in 'Orla Voss (née Quill)'."""
        return tuple([other.text for other in other_names_in(self.name)])

    @property
    def also_called(self) -> tuple[str, ...]:
        """Every text that an alias may come from."""
        return tuple(filter(None, (*self.aliases, self.nickname, *self.names_in_asides)))

    @property
    def name_cells(self) -> NameCells:
        aliases = tuple(filter(None, (*self.aliases, self.nickname)))
        parts = (self.given_name, self.middle_name, self.family_name, self.suffix)
        return NameCells(self.name, *parts, aliases, self.name_style)

    def with_likely_dates(self) -> Record:
        """For comparing with others, and never for writing."""
        if not (self.likely_birth or self.likely_death):
            return self
        likely = ((BIRTH.id, self.likely_birth), (DEATH.id, self.likely_death))
        added = [Statement(prop, TimeValue(date)) for prop, date in likely if date]
        return replace(self, statements=(*self.statements, *added), likely_birth=None, likely_death=None)

    def _date(self, prop: str) -> Date | None:
        for statement in self.statements:
            if statement.prop == prop:
                return statement.date
        return None


class CatalogueInfo(Struct, frozen=True, omit_defaults=True):
    name: str  # the key in the workspace: the file's name without its ending
    title: str = ""
    path: str = ""  # the YAML or bare table that was read, absolute
    source: Provenance | None = None
    hints: Hints = Hints()
    focus_list: str = ""  # the project's Q-id, if its people are to be tagged with P5008
    language: str = "en"  # of the names and occupations
    descriptions: dict[str, str] = {}  # templates, by language
    constants: tuple[str, ...] = ()  # the properties that the YAML gives, and no column
    sheet: str = ""  # to read it again: load_catalogue(path, sheet)
    # Set for a table that was linked in format 1: its columns without a role then. See `roles.guess_roles`.
    unread_in_format_1: tuple[str, ...] | None = None


class Fault(Struct, frozen=True):
    """A value that was set aside, or a row that was skipped."""

    row: int
    column: str
    value: str
    problem: str
    remedy: str
    line: int = 0  # where an editor or a spreadsheet shows the row; 0 for a table that is no file

    def __str__(self) -> str:
        place = f"row {self.row} (line {self.line})" if self.line else f"row {self.row}"
        value = self.value if len(self.value) <= 80 else f"{self.value[:77]}..."
        return f"{place}, column '{self.column}': '{value}' {self.problem}. {self.remedy}"


class Catalogue(Struct, frozen=True):
    info: CatalogueInfo
    records: tuple[Record, ...]
    used_columns: dict[str, str] = {}  # column -> role
    ignored_columns: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()
    notices: tuple[str, ...] = ()  # what the user should know about the table as a whole
