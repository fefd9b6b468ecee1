"""Chooses the descriptions that an edit writes. They say only what the item will say in its statements."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from bot.plan.description.grammar import Form, in_words, nationality, occupation_word, years_in_words
from bot.plan.edit import Plan
from catalogues.names.label import LONGEST_TERM, plain_text
from entities.dates import Date, Precision
from entities.entity import DESCRIBED_IN, Entity
from entities.item import Item
from entities.properties import BIRTH, CITIZENSHIP, DEATH, FIELD, FLORUIT, GENDER, OCCUPATION, POSITION
from entities.statement import Statement
from entities.values import ItemValue
from review.model.approval import Approval

type Things = Callable[[Iterable[str]], Mapping[str, Entity]]

MOST_NAMED = 3
# Trans women and trans men are described as women and men.
_FORMS: dict[str, Form] = {"Q6581072": "female", "Q1052281": "female", "Q6581097": "male", "Q2449503": "male"}


def with_descriptions(
    plan: Plan, approval: Approval, item: Item | None, own: Mapping[str, str], things: Things
) -> Plan:
    """`own` has the descriptions that the bot last gave this item, by language. It replaces no others."""
    catalogue, record = approval.catalogue, approval.record
    base = catalogue.language.partition("-")[0]
    languages = {"en": None, **({catalogue.language: None} if base in DESCRIBED_IN else {})}
    languages |= dict.fromkeys((*catalogue.descriptions, *record.descriptions))
    if item and not item.is_whole and item.description:
        return plan  # an index does not tell in which languages
    theirs = item.descriptions if item else {}
    # One that somebody has removed or rewritten is left as they have it.
    open_languages = [code for code in languages if theirs.get(code) == own.get(code)]
    if not open_languages:
        return plan
    standing = [one for prop in item.statements for one in item.standing(prop)] if item else []
    facts = _Facts([*plan.statements, *standing], approval, things)
    names = {*plan.labels.values(), *(item.labels.values() if item else ())}
    descriptions = {}
    for code in open_languages:
        # Years alone keep a new item apart from its namesakes, but are not worth adding to someone else's.
        years_suffice = code == "en" and (item is None or code in own)
        text = record.descriptions.get(code) or facts.described(code, catalogue.descriptions.get(code), years_suffice)
        text = plain_text(text)
        if text and text != theirs.get(code) and text not in names and len(text) <= LONGEST_TERM:
            descriptions[code] = text
        elif not text and code not in theirs and facts.waits_for_gender(code):
            reason = f"its words in '{code}' depend on the person's gender, which is not written"
            plan = plan.holding("description", reason, "Approve the gender, or give a 'description' in the YAML.")
    if former := {code: own[code] for code in descriptions if code in own}:
        plan = replace(plan, replaced=replace(plan.replaced or Plan(), descriptions=former))
    return replace(plan, descriptions=descriptions)


class _Facts:
    def __init__(self, statements: Sequence[Statement], approval: Approval, things: Things) -> None:
        self._statements, self._fetch = statements, things
        self._has_unwritten_death = bool(approval.record.death)
        self._own_words = {
            one.value.qid: one.value.text for one in approval.statements if isinstance(one.value, ItemValue)
        }
        genders = self._qids(GENDER.id)
        self._form = _FORMS.get(genders[0], "") if len(genders) == 1 else ""

    def described(self, code: str, template: str | None, years_suffice: bool) -> str:
        language = code.partition("-")[0]
        work = self._work(language, self._form)
        origin = nationality(self._qids(CITIZENSHIP.id), language, self._form)
        years = years_in_words(*self._life(), language, self._form)
        if template is None:
            return in_words(work, origin, years, language) if work or years_suffice else ""
        if "{occupation}" in template and not work:
            return ""
        fields = [thing.label_in(language) for thing in self._things(FIELD.id)]
        given = {"nationality": origin, "occupation": in_words(work, "", "", language), "years": years}
        given["field"] = in_words(list(filter(None, fields))[:MOST_NAMED], "", "", language)
        text = re.sub(r"\{(\w+)\}", lambda name: given[name[1]], template)
        return " ".join(re.sub(r"\(\s*\)", "", text).split()).strip(" ,")

    def waits_for_gender(self, code: str) -> bool:
        return not self._form and bool(self._work(code.partition("-")[0], "male"))

    def _work(self, language: str, form: Form) -> list[str]:
        things = self._things(OCCUPATION.id) or self._things(POSITION.id)[:1]
        said = (occupation_word(thing, self._own_words.get(thing.qid, ""), language, form) for thing in things)
        return list(dict.fromkeys(filter(None, said)))[:MOST_NAMED]

    def _things(self, prop: str) -> list[Entity]:
        """An item that an index lacks is known by the label that the reviewer saw."""
        values = [one.value for one in self._statements if one.prop == prop and isinstance(one.value, ItemValue)]
        found = self._fetch(value.qid for value in values)
        return [found.get(value.qid) or Entity(value.qid, value.label) for value in values]

    def _qids(self, prop: str) -> list[str]:
        values = (one.value for one in self._statements if one.prop == prop)
        return list(dict.fromkeys(value.qid for value in values if isinstance(value, ItemValue)))

    def _life(self) -> tuple[Date | None, Date | None, Date | None]:
        birth, death, floruit = (self._date(one.id) for one in (BIRTH, DEATH, FLORUIT))
        # "born 1950" would say of someone whose death is held back that they are alive.
        is_dead = self._has_unwritten_death or any(one.prop == DEATH.id for one in self._statements)
        return None if is_dead and not death else birth, death, floruit

    def _date(self, prop: str) -> Date | None:
        """None where the item's dates differ in the year."""
        dates = [one.date for one in self._statements if one.prop == prop and one.date]
        years = [one for one in dates if one.precision >= Precision.YEAR]
        return years[0] if len({one.year for one in years}) == 1 else None
