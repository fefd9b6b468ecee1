"""Finds places, organisations and awards in three rounds, each dearer than the one before.

Titles of the English Wikipedia resolve fifty at a time; then several names share a search; then each has its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import batched

from entities.entity import Article, Entity
from entities.live import syntax
from entities.live.api import Hit, Hits
from entities.live.reader import Reader
from entities.live.things import REPLY_SIZE, bears, fetched, left_out
from entities.source import NotSearched, ThingQuery
from entities.things.sorts import PLACE, STATE, sort_of_classes, types_of_sort
from entities.things.words import is_proper, meaning, meanings, telling_words

ROUNDS = 3
_NAMES_A_SEARCH = 6
_LONGEST_SEARCH = 280  # characters beside keywords; the engine takes 300
_SHARED_REPLY_SIZE = 500
_MOST_UNLABELLED = 25  # hits that show no label are fetched, fifty to a request
_MOST_BEARERS, _MOST_OTHERS = 10, 4

type Answer = tuple[Entity, ...] | NotSearched
type Shortlist = list[str] | NotSearched


def find_named(reader: Reader, queries: Sequence[ThingQuery], round_number: int, has_full_text: bool) -> list[Answer]:
    if round_number == 0:
        return _by_title(reader, queries)
    if not has_full_text:
        shortlists = _by_prefix(reader, queries) if round_number == 1 else [[] for _ in queries]
    else:
        shortlists = _by_phrase(reader, queries) if round_number == 1 else _by_words(reader, queries)
    return [
        found if isinstance(found, NotSearched) else _things(found) for found in fetched(shortlists, reader.entities)
    ]


def _by_title(reader: Reader, queries: Sequence[ThingQuery]) -> list[Answer]:
    """Wikipedia only follows the redirects: where it cannot be asked, the titles are taken as they are."""
    titles = [[Article("en", title) for title in query.titles] for query in queries]
    every = [title for own in titles for title in own]
    targets = reader.redirect_targets(every) if reader.has_wikipedia else dict(zip(every, every, strict=True))
    articles = {title: title if isinstance(target, NotSearched) else target for title, target in targets.items()}
    items = reader.entities_by_title(filter(None, articles.values()))
    answers: list[Answer] = []
    for own in titles:
        found = [items[article] for title in own if (article := articles[title])]
        failure = next((one for one in found if isinstance(one, NotSearched)), None)
        answers.append(failure or _things([one for one in found if isinstance(one, Entity)]))
    return answers


def _by_phrase(reader: Reader, queries: Sequence[ThingQuery]) -> list[Shortlist]:
    """A search that had more hits than it showed may hide namesakes, so its names are asked again one by one."""
    by_filter = defaultdict(list)
    for query in queries:
        if _phrase(query):
            by_filter[_filter(reader, query)].append(query)
    questions: dict[ThingQuery, tuple[str, int]] = {}
    for keyword, own in by_filter.items():
        for group in _groups(own):
            phrases = " OR ".join(dict.fromkeys(map(_phrase, group)))
            questions |= dict.fromkeys(group, (f"{phrases} {keyword}", _SHARED_REPLY_SIZE))
    replies = reader.search(questions.values())
    for query, question in questions.items():
        if isinstance(hits := replies[question], Hits) and not (hits.is_complete and _shows_names(hits)):
            said = syntax.all_of(syntax.search_words(f"{query.names[0]}"))
            questions[query] = (f"{said} {_filter(reader, query)}", REPLY_SIZE)
    replies |= reader.search(question for question in questions.values() if question not in replies)
    return [_shortlist(query, replies[questions[query]]) if query in questions else [] for query in queries]


def _by_words(reader: Reader, queries: Sequence[ThingQuery]) -> list[Shortlist]:
    """The proper words of the name, which may be misspelt, in any order."""
    questions = {}
    for query in queries:
        said = syntax.search_words(query.names[0])
        proper = [word for word in said if telling_words(word) and is_proper(meaning(telling_words(word)[0]))]
        if said:
            questions[query] = (
                f"{syntax.all_of(proper or said, len(proper) == 1)} {_filter(reader, query)}",
                REPLY_SIZE,
            )
    replies = reader.search(questions.values())
    return [_shortlist(query, replies[questions[query]]) if query in questions else [] for query in queries]


def _by_prefix(reader: Reader, queries: Sequence[ThingQuery]) -> list[Shortlist]:
    replies = reader.search_by_prefix(query.names[0] for query in queries)
    return [_shortlist(query, replies[query.names[0]]) for query in queries]


def _phrase(query: ThingQuery) -> str:
    phrase = syntax.phrase(query.names[0])
    return phrase if len(phrase) <= _LONGEST_SEARCH else ""


def _groups(queries: Sequence[ThingQuery]) -> list[Sequence[ThingQuery]]:
    groups: list[Sequence[ThingQuery]] = []
    for group in batched(queries, _NAMES_A_SEARCH):
        fits = len(" OR ".join(map(_phrase, group))) <= _LONGEST_SEARCH
        groups += [group] if fits else [*_groups(group[::2]), *_groups(group[1::2])]
    return groups


def _filter(reader: Reader, query: ThingQuery) -> str:
    """A town's name is in the descriptions of thousands of streets and schools, so a place must show that it is one."""
    if sort_of_classes(query.classes) != PLACE:
        return left_out(reader)
    ids = reader.ids
    types = syntax.has_any(
        (ids.to_wiki("P31"), ids.to_wiki(qid)) for qid in types_of_sort(PLACE) + types_of_sort(STATE)[:5]
    )
    return f"{types}|{ids.to_wiki('P1082')}"


def _shows_names(hits: Hits) -> bool:
    return sum(not hit.label for hit in hits.shown) <= _MOST_UNLABELLED


def _shortlist(query: ThingQuery, hits: Hits | NotSearched) -> Shortlist:
    """The bearers of a name, those of the text's region first; then the hits that share most of its words."""
    if isinstance(hits, NotSearched):
        return hits
    region, said = set(meanings(query.region)), set(meanings(query.names[0]))

    def sharing(hit: Hit) -> float:
        names = [set(meanings(name)) for name in (hit.label, hit.matched) if name]
        return max((len(said & name) / len(said | name or "-") for name in names), default=0)

    unlabelled = [hit for hit in hits.shown if not hit.label][:_MOST_UNLABELLED]
    named = [hit for hit in hits.shown if hit.label and any(bears(hit, name) for name in query.names)]
    named.sort(key=lambda hit: region.isdisjoint(meanings(hit.description)))
    others = sorted((hit for hit in hits.shown if hit.label and hit not in named), key=sharing, reverse=True)
    if len(hits.shown) > _MOST_OTHERS:
        others = [hit for hit in others if sharing(hit)] or ([] if named else others)
    return [hit.qid for hit in (*named[:_MOST_BEARERS], *unlabelled, *others[:_MOST_OTHERS])]


def _things(items: Sequence[Entity]) -> tuple[Entity, ...]:
    return tuple({item.qid: item for item in items if not item.is_person}.values())
