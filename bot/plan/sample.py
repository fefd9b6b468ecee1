"""One row as a finished new item, before anything is linked or reviewed. It asks no source."""

import re
from collections.abc import Iterable
from itertools import count

from bot.plan.description.describe import with_descriptions
from bot.plan.wanted import as_new_item, wanted, why_not_at_all
from bot.plan.wording import changes
from catalogues.record import CatalogueInfo, Record
from entities.entity import Entity
from entities.properties import CITIZENSHIP, GENDER
from entities.values import ItemValue
from linker.terms.built_in import rank_citizenship, rank_gender
from review.model.approval import Approval, Held, Preview, Term, linked_statements

_FIRST_STAND_IN = 1_900_000_000  # beyond any real item, and within what Wikibase takes
_STAND_IN = re.compile(r" \(Q19\d{8}\)")
_RANKERS = {CITIZENSHIP.kind: rank_citizenship, GENDER.kind: rank_gender}
_NOT_LINKED = "Words such as occupations and places are shown as your table has them. Linking finds their items."


def sample_item(catalogue: CatalogueInfo, record: Record) -> Preview:
    statements = linked_statements(record, list(_terms(record)))
    approval = Approval("", catalogue, record, "", statements, record.source_url)
    plan = wanted(approval)
    new = as_new_item(plan, approval)
    plan = with_descriptions(plan, approval, None, {}, _nothing_known)
    obstacle = why_not_at_all(approval)
    whole = (Held("person", *obstacle),) if obstacle else tuple(one for one in new.held if one.fact == "person")
    return Preview(tuple(_STAND_IN.sub("", line) for line in changes(plan)), (*whole, *plan.held), _NOT_LINKED)


def _terms(record: Record) -> Iterable[Term]:
    snaks = (snak for statement in record.statements for snak in statement.snaks)
    texts = {(snak.kind, snak.value.text): None for snak in snaks if isinstance(snak.value, ItemValue)}
    for (kind, text), number in zip(texts, count(_FIRST_STAND_IN)):
        ranking = _RANKERS[kind](text) if kind in _RANKERS else None
        first = ranking.candidates[0] if ranking and ranking.candidates else None
        yield Term(kind, text, first.qid, first.label) if first else Term(kind, text, f"Q{number}", text)


def _nothing_known(qids: Iterable[str]) -> dict[str, Entity]:
    return {}
