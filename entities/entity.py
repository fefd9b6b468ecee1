"""An item, reduced to what linking and measuring need."""

from typing import Literal

from msgspec import Struct

from entities.dates import Date

HUMAN = "Q5"
DESCRIBED_IN = ("en", "es", "pt", "fr", "de")  # the languages in which the bot writes descriptions


class Article(Struct, frozen=True):
    """A Wikipedia article. The title has spaces, not underscores."""

    language: str
    title: str

    @property
    def site(self) -> str:
        return f"{self.language.replace('-', '_')}wiki"


class Entity(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Values are Q-ids from best-rank statements: the preferred ones if there are any, and never the deprecated."""

    qid: str
    label: str = ""  # for display: English, else `mul`, else any
    description: str = ""
    labels: tuple[str, ...] = ()  # the other distinct labels, in every language
    aliases: tuple[str, ...] = ()  # aliases, birth names, pseudonyms and article titles that are no label
    instance_of: tuple[str, ...] = ()
    births: tuple[Date, ...] = ()
    deaths: tuple[Date, ...] = ()
    is_dead: bool = False  # also when the date of death is "unknown value"
    values: dict[str, tuple[str, ...]] = {}  # by property, for those of `properties.KEPT` that it has
    articles: tuple[tuple[str, str], ...] = ()  # (site, title), Wikipedias only
    identifiers: tuple[tuple[str, str], ...] = ()  # (property, value)
    # Only of items that are not people.
    sitelinks: int = 0
    population: int = 0
    forms: dict[str, str] = {}  # of a class, for `label_in`: under "es", "es female" and "es male"
    began: int | None = None  # the year
    ended: int | None = None

    def of(self, *props: str) -> tuple[str, ...]:
        """The values of these properties."""
        found: tuple[str, ...] = ()
        for prop in props:
            found += self.values.get(prop, ())
        return found

    @property
    def occupations(self) -> tuple[str, ...]:
        return self.values.get("P106", ())

    @property
    def citizenships(self) -> tuple[str, ...]:
        return self.values.get("P27", ())

    @property
    def genders(self) -> tuple[str, ...]:
        return self.values.get("P21", ())

    @property
    def subclass_of(self) -> tuple[str, ...]:
        return self.values.get("P279", ())

    @property
    def within(self) -> tuple[str, ...]:
        """The places in which it lies directly; for an organisation, also those of its seat."""
        return self.of("P131", "P159")

    @property
    def countries(self) -> tuple[str, ...]:
        return self.values.get("P17", ())

    def label_in(self, language: str, form: Literal["female", "male", ""] = "") -> str:
        """An occupation's label in one of `DESCRIBED_IN`, or its female or male form. Empty if it has none such."""
        return self.forms.get(f"{language} {form}".rstrip(), "")

    @property
    def is_person(self) -> bool:
        return HUMAN in self.instance_of

    @property
    def names(self) -> tuple[str, ...]:
        return (self.label, *self.labels, *self.aliases) if self.label else self.aliases
