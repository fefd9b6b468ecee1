"""Turns roles and the YAML's `statements` into rules, and refuses those that could never be written."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from catalogues.mapping.definitions import Definitions, FetchProperties, UnwritableError, is_own
from catalogues.mapping.forms import ColumnForm, StatementForm, ValuesForm
from catalogues.roles import Roles, is_property_role
from catalogues.spec import Spec
from catalogues.table import Table
from catalogues.values.cells import is_missing
from entities.properties import BIRTH, BUILT_IN, BY_KIND, DEATH, FLORUIT, INSTANCE_OF, Property, undefined
from entities.qids import qid_in
from workspace.errors import InputError

LIFE_DATES = (BIRTH, DEATH, FLORUIT)  # read together, by `catalogues.dates`


@dataclass(frozen=True)
class Slot:
    """The values of one property: those of a column, or else constants."""

    definition: Property
    header: str = ""
    constants: tuple[str, ...] = ()
    separator: str = ""
    language: str = ""
    unit: str = ""
    skips_articles: bool = False  # its column also gives the person's Wikipedia article or item


@dataclass(frozen=True)
class Rule:
    main: Slot
    qualifiers: tuple[Slot, ...] = ()
    where: dict[str, tuple[str, ...]] = field(default_factory=dict)


def make_rules(table: Table, roles: Roles, spec: Spec, fetch: FetchProperties | None, origin: str) -> list[Rule]:
    """In the order of properties.toml, and then as given. Raises `InputError` with every fault."""
    named = [prop for form in spec.statements for prop in (form.property, *form.qualifiers)]
    maker = _RuleMaker(table, roles, spec, Definitions([*filter(is_property_role, roles), *named], fetch))
    rules: list[Rule] = []
    faults = []
    for role, headers in roles.items():
        try:
            rules += maker.of_role(role, headers)
        except UnwritableError as error:
            faults.append(f"{origin}: column '{headers[0]}': {error}")
    for number, form in enumerate(spec.statements, 1):
        try:
            rules += maker.of_form(form)
        except (UnwritableError, InputError) as error:
            faults.append(f"{origin}: statement {number} ({form.property}): {error}")
    faults += [f"{origin}: {clash}" for clash in _clashes(rules)]
    if faults:
        raise InputError("\n".join(faults))
    places = {prop: place for place, prop in enumerate(BUILT_IN)}
    return sorted(rules, key=lambda rule: places.get(rule.main.definition.id, len(places)))


def claimed_columns(table: Table, spec: Spec) -> dict[str, str]:
    """Header -> what the YAML's `statements` use it for."""
    uses: dict[str, str] = {}
    for form in spec.statements:
        name = BUILT_IN[form.property].kind if form.property in BUILT_IN else form.property
        wanted = [
            *((header, f"condition of {name}") for header in form.where),
            *((header, name) for header in form.column),
            *((header, f"{prop} of {name}") for prop, one in form.qualifiers.items() for header in one.column),
        ]
        for header, use in wanted:
            if found := table.find(header):
                uses.setdefault(found, use)
    for language, one in spec.description.items():
        if isinstance(one, ColumnForm):
            uses.setdefault(table.require(one.column, "description"), f"description ({language})")
    return uses


def life_date_roles(table: Table, spec: Spec) -> Roles:
    """The roles of birth and death, where `statements` gives them."""
    return {
        BUILT_IN[form.property].role: [header]
        for form in spec.statements
        if _is_plain_life_date(form) and (header := table.find(form.column[0]))
    }


def _is_plain_life_date(form: StatementForm) -> bool:
    return form.property in (BIRTH.id, DEATH.id) and len(form.column) == 1 and not (form.where or form.qualifiers)


@dataclass
class _RuleMaker:
    table: Table
    roles: Roles
    spec: Spec
    definitions: Definitions

    def of_role(self, role: str, headers: list[str]) -> list[Rule]:
        if is_property_role(role):
            definition = self.definitions.find(role) or self._unheard_of(role, headers[0])
        elif role in BY_KIND:
            definition = BY_KIND[role]
        else:
            return []
        if definition in LIFE_DATES:
            return []
        _refuse_own_work(definition)
        return [Rule(self._slot(definition, header)) for header in headers]

    def of_form(self, form: StatementForm) -> list[Rule]:
        if _is_plain_life_date(form):
            self.table.require(form.column[0])
            return []
        if BUILT_IN.get(form.property) in (BIRTH, DEATH):
            raise UnwritableError("it takes one column, with no value, qualifiers or 'where'. Put it under 'columns'.")
        definition = self._define(form.property, form)
        parts = {prop: self._define(prop, one) for prop, one in form.qualifiers.items()}
        where = {self.table.require(header): texts for header, texts in form.where.items()}
        headers = [self.table.require(header) for header in form.column]
        if definition is None:
            return []
        _refuse_own_work(definition)
        if form.value:
            _refuse_constant(definition, form.value)
        qualifiers = tuple(self._qualifier(one, form, definition) for one in parts.values() if one)
        return [Rule(self._slot(definition, header, form), qualifiers, where) for header in headers or [""]]

    def _qualifier(self, definition: Property, form: StatementForm, main: Property) -> Slot:
        """A statement is released whole, so a qualifier may not be more sensitive than it is."""
        own = form.qualifiers[definition.id]
        if len(own.column) > 1:
            raise UnwritableError(f"the qualifier {definition.id} takes one column.")
        if definition.sensitive != "never":
            if definition.id in BUILT_IN or own.sensitive:
                raise UnwritableError(f"{definition.id} is sensitive. Make it a statement of its own, to be approved.")
            if form.sensitive is not False and (main.sensitive != "always" or main.vouchable):
                raise UnwritableError(
                    f"the qualifier {definition.id} is not built in, so it counts as sensitive. "
                    "If it is harmless, give it 'sensitive: false'."
                )
        header = self.table.require(own.column[0]) if own.column else ""
        return self._slot(definition, header, own, form.separator)

    def _slot(self, definition: Property, header: str, form: ValuesForm | None = None, separator: str = "") -> Slot:
        separator = separator or self.spec.separator
        skips_articles = any(header in self.roles.get(role, ()) for role in ("wikipedia", "qid"))
        if form is None:
            return Slot(definition, header, separator=separator, skips_articles=skips_articles)
        for key, datatype in (("unit", "quantity"), ("language", "monolingualtext")):
            if getattr(form, key) and definition.datatype != datatype:
                raise UnwritableError(f"{definition.id} has the datatype {definition.datatype}. Take '{key}' out.")
        separator = form.separator or separator
        return Slot(definition, header, form.value, separator, form.language, form.unit, skips_articles)

    def _define(self, prop: str, form: ValuesForm) -> Property | None:
        """None if it must wait until there is a source to ask."""
        definition = self.definitions.find(prop) or (undefined(prop, form.datatype) if form.datatype else None)
        if definition is None:
            if self.definitions.may_ask:
                raise UnwritableError(
                    f"it is not known what {prop} is. Link again, with the live wiki or an index that has the "
                    "properties, or give its 'datatype', such as wikibase-item, time, string or external-id."
                )
            self.table.notices.append(f"{prop} is not built in. 'link' looks it up, and only then reads its cells.")
            return None
        if form.datatype not in (None, definition.datatype):
            raise UnwritableError(f"{prop} has the datatype {definition.datatype}. Take 'datatype' out.")
        if form.sensitive is None or form.sensitive == (definition.sensitive != "never"):
            return definition
        if not is_own(prop):
            return replace(definition, sensitive="always" if form.sensitive else "never")
        if form.sensitive:
            raise UnwritableError(f"{prop} is built in, and cannot be made sensitive. Take 'sensitive' out.")
        self.table.notices.append(f"{prop} ({definition.label}) stays sensitive: 'sensitive: false' cannot loosen it.")
        return definition

    def _unheard_of(self, prop: str, header: str) -> Property:
        """Under a bare id there is most often an identifier. But it may be a phone number, so it is sensitive."""
        texts = [text for text in set(self.table.column(header)) if not is_missing(text)]
        if self.spec.columns and prop in self.spec.columns.identifiers and not any(map(qid_in, texts)):
            return undefined(prop, "external-id")
        assumed = undefined(prop, "wikibase-item" if texts and all(map(qid_in, texts)) else "external-id")
        if self.definitions.may_ask:
            self.table.notices.append(
                f"It is not known what {prop} is, so column '{header}' counts as sensitive. If it holds "
                f"identifiers, put it under 'statements' in the YAML: {{property: {prop}, column: {header}, "
                "datatype: external-id}."
            )
        return replace(assumed, sensitive="always")


def _refuse_own_work(definition: Property) -> None:
    if definition is INSTANCE_OF:
        raise UnwritableError("the bot writes 'instance of: human' itself, and nothing else as P31. Take it out.")


def _refuse_constant(definition: Property, texts: tuple[str, ...]) -> None:
    if definition.datatype == "external-id":
        raise UnwritableError("an identifier names one person, so it cannot be true of everyone. Give a column.")
    if definition.single and len(texts) > 1:
        raise UnwritableError("a person has one value of it. Give one.")
    if definition.sensitive == "never" or definition.vouchable:
        return
    if definition.id in BUILT_IN:
        raise UnwritableError(
            f"{definition.label} is sensitive, and is never written of a whole list. Give a column that states it "
            "for each person."
        )
    raise UnwritableError(
        "a property that is not built in counts as sensitive, and a sensitive fact is never written of a whole list. "
        "If it is harmless, add 'sensitive: false'."
    )


def _clashes(rules: list[Rule]) -> Iterator[str]:
    """What two rules cannot both say."""
    first: dict[str, Rule] = {}
    for rule in rules:
        definition = rule.main.definition
        other = first.setdefault(definition.id, rule)
        if other.main.definition != definition:
            yield f"{definition.id} is given twice, with another 'sensitive' or 'datatype'. Make them alike."
        elif other is not rule and definition.single:
            constants = [one for one in (other, rule) if one.main.constants and not one.where]
            if constants:
                yield (
                    f"a person has one {definition.label or definition.id}, but the value "
                    f"'{constants[0].main.constants[0]}' is given beside another. Take one out, or give the value a "
                    "'where', such as {Gender: ''} for the rows in which that column is empty."
                )
