"""Which parts of an earlier edit no approved row says any more. Pure."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.journal.edits import Edit
from bot.plan.edit import Plan
from bot.plan.name_items import name_parts
from bot.plan.wanted import facts_to_write
from entities.names.folding import words
from entities.properties import BIRTH, FAMILY_NAME, GIVEN_NAME
from entities.statement import Statement
from entities.values import ItemValue
from review.model.approval import Approval
from review.model.attestation import needing_approval
from review.model.sensitive import is_sensitive


def stale_parts(edit: Edit, rows: Sequence[Approval]) -> Plan:
    """`rows` are those whose person the item is. With none, all of the edit is stale."""
    plan = edit.plan
    if not rows:
        return plan
    sayers = [_Row(approval, edit) for approval in rows]
    has_article = any(row.record.wikipedia and row.record.wikipedia == edit.record.wikipedia for row in rows)
    lost_column = any(code not in row.record.descriptions for row in rows[:1] for code in edit.record.descriptions)
    return replace(
        plan,
        labels={},
        descriptions=plan.descriptions if lost_column else {},
        aliases=tuple(alias for alias in plan.aliases if not any(row.says_alias(alias) for row in sayers)),
        article=None if has_article else plan.article,
        statements=tuple(fact for fact in plan.statements if not any(row.says(fact) for row in sayers)),
        sourced=tuple(fact for fact in plan.sourced if not any(row.says(fact) for row in sayers)),
    )


class _Row:
    def __init__(self, approval: Approval, edit: Edit) -> None:
        self._approval, self._edit = approval, edit
        self._facts = list(facts_to_write(approval))
        self._identities = {fact.identity for fact in self._facts}

    def says(self, fact: Statement) -> bool:
        is_word_needed = fact.kind in self._edit.plan.released or fact.definition.sensitive == "always"
        if is_word_needed and is_sensitive(fact, is_alive=True) and self._lacks_word(fact.kind):
            return False
        return self._has_value(fact) or self._cannot_tell(fact)

    def says_alias(self, alias: str) -> bool:
        if "aliases" in self._edit.plan.released and self._lacks_word("aliases"):
            return False
        # Earlier versions spelled some aliases otherwise, so the cells count too.
        is_as_before = self._edit.record.also_called == self._approval.record.also_called
        is_corrected = self._approval.corrections.aliases is not None
        return alias in self._approval.naming.sure_aliases or (is_as_before and not is_corrected)

    def _lacks_word(self, kind: str) -> bool:
        approval = self._approval
        return kind not in approval.sensitive and kind in needing_approval(approval.record, approval.attestations)

    def _has_value(self, fact: Statement) -> bool:
        value = fact.value
        if fact.identity in self._identities:
            return True
        if fact.date:  # a finer date takes its place later, and a year stands for a birthday that is held back
            ours = (one.date for one in self._facts if one.prop == fact.prop and one.date)
            is_coarser = any(one.agrees_with(fact.date) and one.precision > fact.date.precision for one in ours)
            return is_coarser and (fact.definition.single or fact.prop == BIRTH.id)
        if isinstance(value, ItemValue) and value.text:
            if fact.prop in (GIVEN_NAME.id, FAMILY_NAME.id):
                return (fact.prop, value.text) in name_parts(self._approval.naming)
            return replace(fact, value=ItemValue(qid=value.text)).identity in self._identities  # merged since
        return False

    def _cannot_tell(self, fact: Statement) -> bool:
        """The cell cannot be read, or still has a text of then while one of its texts waits for review."""
        record = self._approval.record
        if fact.prop in record.set_aside or any(doubt.field == fact.kind for doubt in record.date_doubts):
            return True
        if self._approval.open_kinds.isdisjoint(snak.kind for snak in fact.snaks):
            return False
        before, now = (words(" ".join(one.texts(fact.prop))) for one in (self._edit.record, record))
        return not set(before).isdisjoint(now)
