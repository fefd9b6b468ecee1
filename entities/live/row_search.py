"""What has been asked and found for one row."""

from enum import Enum, auto

from msgspec.structs import replace

from entities.entity import Entity
from entities.live.api import Hits
from entities.live.screening import PROMISING, WORTH_FETCHING, Screen, shortlist
from entities.live.search_plan import BEFORE_CREATING, PERSISTENT, USUAL, Effort, Plan, Search, name_words
from entities.names.name import has_hyphenated_syllables
from entities.source import Found, NotSearched, PersonQuery

# "Nobody" is not proven while an item, if there is one, has this chance to have escaped every search.
MOST_DOUBT = 0.05
_DOUBT_AIMED_AT = 0.03
_CHEAPER_THAN_A_SEARCH = 10  # items to fetch


class Aim(Enum):
    A_LIKELY_HIT = auto()
    AN_ANSWER = auto()
    NO_DUPLICATE = auto()


def row_key(query: PersonQuery) -> PersonQuery:
    """The same for a row in every round."""
    return replace(query, names=query.names[:1], variants=())


class RowSearch:
    def __init__(self, query: PersonQuery, people: int, earlier: RowSearch | None = None) -> None:
        self.query = query
        self.screen = Screen(query)
        self.people: dict[str, Entity] = dict(earlier.people) if earlier else {}
        self.failure: NotSearched | None = None
        self.by_article = self.by_qid = ""
        self.has_promising_hit = self.was_searched_by_prefix = False
        self._plan = Plan(query, people)
        self._whole_name = Search(name_words(query.names[0]) if query.names else ())
        self._answers: dict[Search, Hits] = {}
        self._unlabelled: set[str] = set()
        self._promises: dict[str, float] = {}
        for search, hits in earlier._answers.items() if earlier else ():
            self.take_hits(search, hits)

    @property
    def is_settled(self) -> bool:
        return self.has_promising_hit and any(map(self.screen.is_convincing, self.people.values()))

    def next_search(self, aim: Aim) -> Search | None:
        if self.failure:
            return None
        if aim is Aim.A_LIKELY_HIT and self.has_promising_hit:
            needs_whole_name = not self._covering() and not all(hits.is_complete for hits in self._answers.values())
        elif planned := self._plan.next_search(self._effort(aim)):
            return planned
        else:
            needs_whole_name = self._may_hide_a_namesake()
        is_new = self._whole_name.words and self._whole_name not in self._answers
        return self._whole_name if needs_whole_name and is_new else None

    def take_hits(self, search: Search, hits: Hits | NotSearched) -> None:
        if isinstance(hits, NotSearched):
            self.failure = hits
            return
        self._answers[search] = hits
        # A hit without a label is seen only if it is fetched.
        self._unlabelled.update(hit.qid for hit in hits.shown if not (hit.label or hit.matched or search.fuzzy))
        self._plan.rule_out(search, len(hits.shown), hits.total)
        for hit in hits.shown:
            promise = self.screen.promise(hit, search, hits.total)
            self._promises[hit.qid] = max(promise, self._promises.get(hit.qid, promise))
            # Where a reply was cut short, a better hit may be among the rest.
            self.has_promising_hit |= hits.is_complete and promise >= PROMISING

    def take_item(self, answer: Entity | NotSearched | None) -> str:
        """Returns the item's id, also if it is no person."""
        if isinstance(answer, NotSearched):
            self.failure = answer
        elif answer and answer.is_person:
            self.people.setdefault(answer.qid, answer)
        return answer.qid if isinstance(answer, Entity) else ""

    def take_untyped(self, answer: Entity | NotSearched | None) -> None:
        if isinstance(answer, NotSearched):
            self.failure = answer
        elif answer and not answer.instance_of and not answer.subclass_of and self.screen.is_plausible(answer):
            self.people.setdefault(answer.qid, answer)

    def to_fetch(self) -> list[str]:
        return [] if self.failure else [qid for qid in self._shortlist() if qid not in self.people]

    def result(self) -> Found | NotSearched:
        people = tuple(self.people.values())
        return self.failure or Found(people, self.by_article, self.by_qid, self._namesakes(), self._is_partial())

    def _effort(self, aim: Aim) -> Effort:
        if aim is Aim.NO_DUPLICATE:
            return BEFORE_CREATING
        if aim is Aim.A_LIKELY_HIT or self._plan.doubt <= _DOUBT_AIMED_AT:
            return USUAL
        has_candidate = any(map(self.screen.is_plausible, self.people.values()))
        return USUAL if has_candidate and not self._is_crowded else PERSISTENT

    @property
    def _is_crowded(self) -> bool:
        return self._whole_name in self._answers and not self._covering()

    def _is_partial(self) -> bool:
        if self.was_searched_by_prefix:  # which misses a name for one middle initial
            return True
        if self.query.names and all(map(has_hyphenated_syllables, self.query.names)):
            return True  # the item may have only Chinese or Korean characters, which no Latin word finds
        unread = self._promises.keys() - self.people.keys() - set(self._shortlist())
        may_be_unread = any(qid in self._unlabelled or self._promises[qid] >= PROMISING for qid in unread)
        return self._plan.doubt > MOST_DOUBT or may_be_unread

    def _covering(self) -> list[set[str]]:
        """The hits of each search that must have shown everyone who bears the main name."""
        return [
            {hit.qid for hit in hits.shown}
            for search, hits in self._answers.items()
            if hits.is_complete and search.is_wider_than(self._whole_name)
        ]

    def _possible_namesakes(self) -> set[str]:
        covering = self._covering()
        return set.intersection(*covering) if covering else set()

    def _may_hide_a_namesake(self) -> bool:
        """A hit may bear the very name as an alias that the reply does not show. Nobody is called absent over that."""
        return not self._covering() or not self._possible_namesakes() <= set(self._shortlist())

    def _shortlist(self) -> list[str]:
        # Whoever several words led to is worth fetching, whatever the label. So are a few whom one word led to.
        possible = self._possible_namesakes()
        if len(self._covering()) < 2 and (self.has_promising_hit or len(possible) > _CHEAPER_THAN_A_SEARCH):
            return shortlist(self._promises)
        return shortlist(self._promises | {qid: max(self._promises[qid], WORTH_FETCHING) for qid in possible})

    def _namesakes(self) -> int:
        if self._is_crowded:
            return self._answers[self._whole_name].total
        return self.screen.count_namesakes(hit for hits in self._answers.values() for hit in hits.shown)
