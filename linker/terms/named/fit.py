"""Tells whether an item is of the classes that a property's values belong to."""

from collections.abc import Sequence

from entities.entity import Entity
from entities.names.folding import words
from entities.things.lineage import Lineage
from entities.things.sorts import ORGANISATION, PLACE, sort_of_classes, sorts_of, types_of_sort
from linker.terms.profiles import Fit
from linker.terms.vocabulary import telling_words


class Wanted:
    """The classes of a property's values, and the broad sort to which they belong, if one is listed."""

    def __init__(self, classes: Sequence[str]) -> None:
        self.classes = tuple(classes)
        self.sort = sort_of_classes(classes)
        self._is_whole_sort = self.sort == PLACE or (bool(self.sort) and types_of_sort(self.sort)[0] in classes)

    def needs_classes(self, item: Entity) -> bool:
        """Whether `fit` needs the classes above the item's types."""
        if not self.classes or not set(self.classes).isdisjoint(item.instance_of):
            return False
        sorts = sorts_of(item)
        return not (sorts and self.sort) or (self.sort in sorts and not self._is_whole_sort)

    def fit(self, item: Entity, lineage: Lineage) -> Fit:
        """The sort goes before the classes: far enough up, Wikidata's universities are places and its towns bodies."""
        if not self.classes:
            return Fit.POSSIBLE
        classes = lineage.classes_of(item)
        sorts = sorts_of(item) or {sort_of_classes(classes)} - {""}
        is_of_class = not set(self.classes).isdisjoint(classes)
        if self.sort in sorts:
            return Fit.SURE if is_of_class or self._is_whole_sort else Fit.LIKELY
        if self.sort and sorts:
            return Fit.OTHER
        if is_of_class:
            return Fit.SURE
        return self._fit_by_words(item, is_typed=lineage.knows_types(item))

    def doubt(self, item: Entity, fit: Fit) -> str:
        """Why an item is no sure value, however well its name fits; empty if nothing speaks against it."""
        # An award or an office is often a class too, but nobody works at a kind of institute.
        if self.sort in (PLACE, ORGANISATION) and item.subclass_of and not item.countries:
            return "This item is a class of such things, not one of them."
        if fit not in (Fit.SURE, Fit.LIKELY):
            return "The item may be of another kind, so it needs confirming."
        return ""

    def _fit_by_words(self, item: Entity, is_typed: bool) -> Fit:
        if item.description.startswith("Wikimedia ") or item.description[:4].isdecimal():
            return Fit.OTHER
        telling = telling_words(self.sort)
        if not telling.isdisjoint(words(item.description)[:6]):
            return Fit.LIKELY
        if not telling.isdisjoint(words(item.label)) and not (is_typed and item.description):
            return Fit.POSSIBLE
        if is_typed or (telling and item.description and telling.isdisjoint(words(item.label))):
            return Fit.OTHER
        return Fit.POSSIBLE if self.sort == PLACE and item.within else Fit.UNKNOWN
