"""The checks that only the live wiki can answer."""

from msgspec.structs import replace

from bot.journal.edits import wiki_key
from bot.plan.edit import Doubt, Plan
from bot.plan.examples import model_labelled, placeholder_source
from bot.plan.wanted import bears_name
from bot.wiki.reader import Reader
from catalogues.record import Hints, Record
from entities.identifiers import KNOWN
from entities.item import Item
from entities.properties import BIRTH, BUILT_IN, DEATH
from entities.source import SourceUnavailableError
from entities.statement import CIRCUMSTANCES, IMPORT_URL, IMPORTED_FROM, REFERENCE_URL, RETRIEVED, STATED_IN, Statement
from entities.values import ItemValue
from linker.linking import Linker
from linker.results import Candidate, Suggestion
from review.model.approval import Approval, Held
from workspace.settings import NAMED_WIKIS, SETTINGS_FILE, Settings

_SURE_DATATYPES = {*BUILT_IN, *KNOWN, CIRCUMSTANCES, STATED_IN, REFERENCE_URL, IMPORTED_FROM, IMPORT_URL, RETRIEVED}
_MAP_IT = f"Map it under id_map in {SETTINGS_FILE}."


def is_rehearsal(settings: Settings) -> bool:
    """Whether the wiki numbers things otherwise than Wikidata, so that what it holds says nothing about a review."""
    return settings.wiki == "test" or bool(settings.id_map)


def as_candidate(item: Item) -> Candidate:
    dates = [item.dates(prop)[:1] for prop in (BIRTH.id, DEATH.id)]
    years = "–".join(str(found[0].year) if found else "" for found in dates) if any(dates) else ""
    return Candidate(item.qid, item.label, 0.0, item.description, dates=years)


class LiveChecks:
    def __init__(self, settings: Settings, reader: Reader, linker: Linker) -> None:
        self.reader = reader
        self._has_mul = True
        self._linker = linker
        self._is_rehearsal = is_rehearsal(settings)
        self._is_wikidata = wiki_key(settings.api_url) == wiki_key(NAMED_WIKIS["wikidata"])
        self._things: dict[str, Item | None] = {}
        self._datatypes: dict[str, str] = {}

    def why_not_here(self, approval: Approval) -> tuple[str, str] | None:
        return (model_labelled(approval) or placeholder_source(approval)) if self._is_wikidata else None

    def give_up_mul(self) -> bool:
        """Wikibase is shipped without that language. Wikidata has it, so there another one was refused."""
        self._has_mul = self._is_wikidata
        return not self._has_mul

    def candidates(self, record: Record, hints: Hints) -> tuple[Candidate, ...]:
        ranking = self._linker.rank_people([record], hints)[0]
        if ranking.suggestion == Suggestion.NOT_SEARCHED:
            raise SourceUnavailableError(f"the search before creating failed: {ranking.note}")
        return ranking.candidates

    def newcomers(self, approval: Approval) -> list[Doubt]:
        """People whom the reviewer did not see, and who may be this one."""
        return [
            Doubt(one.qid, f"{one.qid} ({one.label}) has been found since the row was approved as new", one)
            for one in self.candidates(approval.record, approval.catalogue.hints)
            if one.qid not in approval.rejected and one.blocks_new
        ]

    def with_current_values(self, plan: Plan) -> Plan:
        """Follows merges of the values, and holds a fact whose ids are missing or mean something else here."""
        ids = self.reader.ids
        needed = {ids.to_wiki(qid) for fact in plan.statements for qid in self._items_in(fact)} - self._things.keys()
        found = self.reader.items(needed, "info|labels|aliases")
        self._things |= {qid: found.get(qid) for qid in needed}
        statements, held = {}, []
        for fact in plan.statements:
            if problem := self._problem(fact):
                remedy = _MAP_IT if self._is_rehearsal else "Correct it in the table or in review."
                held.append(Held(fact.name, problem, remedy))
            else:
                current = self._after_merge(fact)
                statements[current.prop, current.value.plain, current.qualifiers] = current
        labels = {language: text for language, text in plan.labels.items() if self._has_mul or language != "mul"}
        return replace(plan, labels=labels, statements=tuple(statements.values()), held=(*plan.held, *held))

    def with_verified_article(self, plan: Plan, approval: Approval) -> tuple[Plan, list[Doubt]]:
        if plan.article is None:
            return plan, []
        title, without = plan.article.title, replace(plan, article=None)
        page = self.reader.api.resolve_articles([plan.article]).get(plan.article)
        if page is None or page.is_disambiguation or page.fragment or not bears_name(approval, page.article.title):
            reason = f"'{title}' {'is not an article on this person' if page else 'does not exist'}"
            return without.holding("wikipedia", reason, "Correct the link in the table."), []
        holder = page.wikidata_item
        if not holder or holder == plan.qid:
            return replace(plan, article=page.article), []
        reason = f"the article '{title}' belongs to {holder}"
        doubts = [] if holder in approval.rejected or self._is_rehearsal else [self.doubt_about(holder, reason)]
        return without.holding("wikipedia", reason, "Correct the link, or have the items merged."), doubts

    def doubt_about(self, qid: str, reason: str) -> Doubt:
        item = self.reader.item(qid)
        return Doubt(qid, reason, as_candidate(item) if item and item.may_be_a_person else None)

    def _items_in(self, fact: Statement) -> list[str]:
        values = [one.value for one in fact.snaks] if self._is_rehearsal else [fact.value]
        return [value.qid for value in values if isinstance(value, ItemValue)]

    def _problem(self, fact: Statement) -> str:
        ids = self.reader.ids
        for snak in fact.snaks:
            is_doubtful = self._is_rehearsal or snak.prop not in _SURE_DATATYPES
            if is_doubtful and self._datatype(ids.to_wiki(snak.prop)) != snak.value.datatype:
                return f"this wiki has no {snak.prop} of the type {snak.value.datatype}"
        label = fact.value.label if isinstance(fact.value, ItemValue) else ""
        for qid in self._items_in(fact):
            thing = self._things[ids.to_wiki(qid)]
            if thing is None:
                return f"this wiki has no {ids.to_wiki(qid)}"
            is_unmapped = self._is_rehearsal and qid == fact.value.plain == ids.to_wiki(qid)
            if is_unmapped and label and label not in thing.names:
                return f"on this wiki {qid} is '{thing.label}', not '{label}'"
        return ""

    def _datatype(self, prop: str) -> str:
        if prop not in self._datatypes:
            self._datatypes[prop] = self.reader.datatype(prop)
        return self._datatypes[prop]

    def _after_merge(self, fact: Statement) -> Statement:
        """The value's text keeps the Q-id that the review has."""
        value, ids = fact.value, self.reader.ids
        thing = self._things[ids.to_wiki(value.qid)] if isinstance(value, ItemValue) else None
        if isinstance(value, ItemValue) and thing and (survivor := ids.from_wiki(thing.qid)) not in ("", value.qid):
            return replace(fact, value=replace(value, qid=survivor, text=value.qid))
        return fact
