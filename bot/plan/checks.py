"""The checks that only the live wiki can answer."""

from msgspec.structs import replace

from bot.journal.edits import wiki_key
from bot.plan import properties
from bot.plan.edit import Doubt, Fact, Plan
from bot.plan.examples import model_labelled, placeholder_source
from bot.plan.wanted import bears_name
from bot.wiki.item import Item
from bot.wiki.reader import Reader
from catalogues.record import Hints, Record
from entities.identifiers import KNOWN
from entities.source import SourceUnavailableError
from linker.linking import Linker
from linker.results import Candidate, Suggestion
from review.model.approval import Approval, Held
from workspace.settings import NAMED_WIKIS, SETTINGS_FILE, Settings

_MAP_IT = f"Map it under id_map in {SETTINGS_FILE}."


def is_rehearsal(settings: Settings) -> bool:
    """Whether the wiki numbers things otherwise than Wikidata, so that what it holds says nothing about a review."""
    return settings.wiki == "test" or bool(settings.id_map)


def as_candidate(item: Item) -> Candidate:
    dates = [item.dates(prop)[:1] for prop in (properties.BIRTH, properties.DEATH)]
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
                statements[current.prop, current.value] = current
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
        return Doubt(qid, reason, as_candidate(item) if item and item.is_person else None)

    def _items_in(self, fact: Fact) -> list[str]:
        parts = fact.parts if self._is_rehearsal else fact.parts[:1]
        return [value for prop, value in parts if properties.holds_item(prop) and isinstance(value, str)]

    def _problem(self, fact: Fact) -> str:
        ids = self.reader.ids
        for prop, _ in fact.parts:
            is_doubtful = self._is_rehearsal or (properties.is_identifier(prop) and prop not in KNOWN)
            if is_doubtful and self._datatype(ids.to_wiki(prop)) != properties.datatype(prop):
                return f"this wiki has no {prop} of the type {properties.datatype(prop)}"
        for qid in self._items_in(fact):
            thing = self._things[ids.to_wiki(qid)]
            if thing is None:
                return f"this wiki has no {ids.to_wiki(qid)}"
            is_unmapped = self._is_rehearsal and qid == fact.value == ids.to_wiki(qid)
            if is_unmapped and fact.label and fact.label not in thing.names:
                return f"on this wiki {qid} is '{thing.label}', not '{fact.label}'"
        return ""

    def _datatype(self, prop: str) -> str:
        if prop not in self._datatypes:
            self._datatypes[prop] = self.reader.datatype(prop)
        return self._datatypes[prop]

    def _after_merge(self, fact: Fact) -> Fact:
        is_item = isinstance(fact.value, str) and properties.holds_item(fact.prop)
        thing = self._things[self.reader.ids.to_wiki(str(fact.value))] if is_item else None
        return replace(fact, value=self.reader.ids.from_wiki(thing.qid) or fact.value) if thing else fact
