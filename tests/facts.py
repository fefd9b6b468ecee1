"""Records and entities from keywords, so that a test need not spell out statements."""

import random

from msgspec.structs import replace

from catalogues.record import Record
from entities.dates import Date
from entities.entity import Entity
from entities.properties import BUILT_IN, BY_KIND
from entities.statement import Statement
from entities.values import STRING_TYPES, ExternalId, ItemValue, TimeValue

_PLURALS = {
    **{"occupations": "occupation", "fields": "field", "institutions": "institution", "genders": "gender"},
    **{"citizenships": "citizenship", "ethnic_groups": "ethnic_group", "subclass_of": "P279"},
}


def invented_name(number):
    """A name that is like no other number's."""
    dice = random.Random(number)
    syllables = [dice.choice("bdfglmnprst") + dice.choice("aeiou") for _ in range(8)]
    return f"{''.join(syllables[:4])} {''.join(syllables[4:])}".title()


def record_of(row=1, **given):
    """Beside a record's fields it takes `identifiers`, and kinds of fact with a date, a text or several texts."""
    return edited(Record(row), **given)


def entity_of(*first, **given):
    """Beside an entity's fields it takes kinds of fact, or properties, with their values."""
    return edited(Entity(*first), **given)


def edited(old, **given):
    identifiers = given.pop("identifiers", {}) if isinstance(old, Record) else {}
    facts = {
        BY_KIND[_PLURALS.get(name, name)].id: given.pop(name)
        for name in list(given)
        if name not in old.__struct_fields__
    }
    if isinstance(old, Entity):
        return replace(old, values={prop: qids for prop, qids in (old.values | facts).items() if qids}, **given)
    statements = [one for one in old.statements if one.prop not in facts | identifiers]
    statements += [Statement(prop, _value(prop, one)) for prop, some in facts.items() for one in _listed(some)]
    order = list(BUILT_IN)
    statements.sort(key=lambda one: order.index(one.prop) if one.prop in order else len(order))
    statements += [Statement(prop, ExternalId(text)) for prop, text in identifiers.items()]
    return replace(old, **{"statements": tuple(statements)} | given)


def _listed(some):
    return some if isinstance(some, tuple | list) else [some] if some else []


def _value(prop, one):
    return TimeValue(one) if isinstance(one, Date) else STRING_TYPES.get(BUILT_IN[prop].datatype, ItemValue)(one)


def linked_terms(approval):
    return [one.value for one in approval.statements if isinstance(one.value, ItemValue)]
