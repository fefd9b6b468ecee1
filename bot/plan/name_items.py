"""A person's given and family names as statements."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.plan.background import Background
from bot.plan.edit import Plan
from bot.plan.references import references_of
from catalogues.names.naming import Naming
from entities.item import Item
from entities.properties import FAMILY_NAME, GIVEN_NAME
from entities.statement import Statement
from entities.things.name_items import NameSort
from entities.values import ItemValue
from review.model.approval import Approval

_SORTS: dict[str, NameSort] = {GIVEN_NAME.id: "given_name", FAMILY_NAME.id: "family_name"}


def with_name_items(plan: Plan, approval: Approval, item: Item | None, background: Background) -> Plan:
    """Adds those that the table tells apart, and that exactly one item spells."""
    mapped = {one.prop for one in approval.statements}
    added = []
    for prop, spelling in name_parts(approval.naming):
        # An index does not show an item's names. A name that its label lacks may be a former one.
        is_known = item is not None and (not item.is_whole or prop in item.statements or spelling not in item.label)
        if prop not in mapped and not is_known and (found := background.name_item(spelling, _SORTS[prop])):
            added.append(Statement(prop, ItemValue(spelling, found.qid, spelling), (), references_of(approval)))
    return replace(plan, statements=(*plan.statements, *added)) if added else plan


def name_parts(naming: Naming) -> Iterator[tuple[str, str]]:
    """Each property with a spelling. An initial is none."""
    for word in dict.fromkeys(naming.given.split()):
        if "." not in word and not (len(word) == 1 and word.isupper()):
            yield GIVEN_NAME.id, word
    if naming.family:
        yield FAMILY_NAME.id, naming.family
