"""An item made ready for comparison, once, however many texts find it."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from itertools import takewhile

from entities.entity import Entity
from entities.names.folding import words
from entities.properties import ETHNIC_GROUP, FIELD, OCCUPATION, Property
from entities.roles import describes_role, has_role_class, head_word, is_agent, stems, surely_describes_role
from linker.terms.vocabulary import telling_words, word_set

LABEL, FOREIGN_LABEL, ALIAS = "label", "label in another language", "alias"
PRACTISED_BY, FIELD_OF_OCCUPATION = "P3095", "P425"
_HELD_IN_ERROR = 5
_SPEECH = frozenset(("language", "languages", "dialect", "dialects"))
_MOST_NAMES_COMPARED = 8  # word by word; a well-known item has hundreds, and every one still counts as a whole


class Fit(StrEnum):
    """Whether an item is of the kind that the column holds."""

    SURE = "sure"
    LIKELY = "likely"
    POSSIBLE = "possible"
    DOUBTFUL = "doubtful"
    UNKNOWN = "unknown"
    OTHER = "other"


_LIKELY_FITTING = frozenset({Fit.SURE, Fit.LIKELY, Fit.POSSIBLE})
FITTING = _LIKELY_FITTING | {Fit.DOUBTFUL}


def name_key(text: str) -> str:
    return "".join(words(text))


class Profile:
    def __init__(self, item: Entity, definition: Property, holders: int | None) -> None:
        self.item = item
        self.holders = holders or 0
        self.fit = _occupation_fit(item, self.holders) if definition is OCCUPATION else _fit(item, definition)
        self.names: dict[str, tuple[str, str]] = {}  # key -> the name, and what sort of name it is
        for sort, names in ((LABEL, (item.label,)), (FOREIGN_LABEL, item.labels), (ALIAS, item.aliases)):
            for name in names:
                self.names.setdefault(name_key(name), (name, sort))
        self.names.pop("", None)

    def is_labelled(self, key: str) -> bool:
        """Whether it is of the right kind, and has this as a label."""
        return key in self.names and self.names[key][1] != ALIAS and self.fit in _LIKELY_FITTING

    @cached_property
    def compared_names(self) -> list[tuple[str, str, tuple[str, ...]]]:
        """Each with its key and its stems."""
        english = [(name, key) for key, (name, sort) in self.names.items() if sort != FOREIGN_LABEL]
        return [(name, key, stems(name)) for name, key in english[:_MOST_NAMES_COMPARED]]

    @cached_property
    def proper_words(self) -> frozenset[str]:
        """They show a narrower item: "monarch of Norway", "academic rank in France"."""
        inner = (*self.item.label.split()[1:], *self.item.description.split()[1:])
        return frozenset(words(" ".join([word for word in inner if word[0].isupper()])))

    @cached_property
    def described(self) -> frozenset[str]:
        return frozenset(stems(self.item.description))


def _occupation_fit(item: Entity, holders: int) -> Fit:
    named_so = is_agent(head_word(item.label))
    described_so = describes_role(item.description)
    if head_word(item.description) in word_set("distinction"):
        return Fit.DOUBTFUL
    if (holders or has_role_class(item)) and (named_so or described_so):
        return Fit.SURE
    if has_role_class(item):  # "public health" is classed as a profession too
        return Fit.POSSIBLE
    if _is_proper_name(item):
        return Fit.OTHER
    if named_so and described_so:
        return Fit.LIKELY
    if "(" in item.label and not described_so and not is_agent(head_word(item.label.partition("(")[2])):
        return Fit.OTHER
    if described_so and not (holders or item.label.islower() or surely_describes_role(item.description)):
        return Fit.UNKNOWN  # a firm is a "manufacturer", and a program an "editor"
    if described_so or (named_so and not item.description) or holders > _HELD_IN_ERROR:
        return Fit.POSSIBLE
    if named_so and item.label.islower():
        return Fit.DOUBTFUL
    return Fit.UNKNOWN


def _is_proper_name(item: Entity) -> bool:
    if item.description.startswith("Wikimedia ") or item.description[:4].isdecimal():
        return True
    return bool(item.instance_of) and not item.subclass_of and not item.label.islower()


def _fit(item: Entity, definition: Property) -> Fit:
    kind, telling = definition.kind, telling_words(definition.kind)
    if not set(definition.classes).isdisjoint(item.instance_of) or (kind == FIELD.kind and item.of(PRACTISED_BY)):
        return Fit.SURE
    if item.description.startswith("Wikimedia ") or item.description[:4].isdecimal():
        return Fit.OTHER
    if kind == FIELD.kind and _is_proper_name(item):
        return Fit.OTHER
    opening = words(item.description)[:6]
    if kind == ETHNIC_GROUP.kind and _is_language(opening, telling):
        return Fit.OTHER
    if not telling.isdisjoint(opening):
        return Fit.LIKELY
    if kind == FIELD.kind:
        return Fit.UNKNOWN if describes_role(item.description) else Fit.POSSIBLE
    return Fit.UNKNOWN if telling.isdisjoint(words(item.label)) else Fit.POSSIBLE


def _is_language(description: Sequence[str], telling: frozenset[str]) -> bool:
    """A people and its language often share a name: "language of the Igbo people"."""
    return not _SPEECH.isdisjoint(takewhile(lambda word: word not in telling, description))
