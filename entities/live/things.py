"""Finds occupations, institutions and other items that are not people, with one search for each text."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from entities.entity import HUMAN, Entity
from entities.live import syntax
from entities.live.api import Hit, Hits
from entities.live.reader import Reader
from entities.names.folding import words
from entities.properties import OCCUPATION, Kind
from entities.source import NotSearched
from entities.things.name_items import NameSort, spelling_key, spelling_keys
from entities.things.sorts import types_of_sort
from entities.wiki_property import WikiProperty, bearers

REPLY_SIZE, FUZZY_REPLY_SIZE = 50, 8
MOST_BEARERS, MOST_OTHERS = 12, 6
# A longer text describes an occupation and does not name one, and no item has every word of it.
MOST_WORDS_IN_OCCUPATION = 6
# Most items that hold a given word are publications or Wikimedia's own pages. Many occupations have no type at all,
# so the search names what to leave out rather than what to keep.
_LEFT_OUT = {
    HUMAN: "human",
    "Q13442814": "scholarly article",
    "Q13433827": "encyclopedia article",
    "Q4167836": "Wikimedia category",
    "Q4167410": "Wikimedia disambiguation page",
    "Q13406463": "Wikimedia list article",
    "Q11266439": "Wikimedia template",
    "Q101352": "family name",
    "Q11424": "film",
    "Q482994": "album",
    "Q3305213": "painting",
}


def find_things(
    reader: Reader, texts: Sequence[str], kind: Kind, has_full_text: bool
) -> list[tuple[Entity, ...] | NotSearched]:
    wanted = {text: found for text in texts if (found := syntax.search_words(text))}
    if kind == OCCUPATION.kind:
        wanted = {text: found for text, found in wanted.items() if len(found) <= MOST_WORDS_IN_OCCUPATION}
    if has_full_text:
        answers = _search(reader, wanted, fuzzy=False)
        misspelt = {text: found for text, found in wanted.items() if answers[text] == Hits() and len(found) == 1}
        answers |= _search(reader, misspelt, fuzzy=True)
    else:
        answers = reader.search_by_prefix(wanted)
    shortlists = {text: _shortlist(text, hits) for text, hits in answers.items()}
    return [
        found
        if isinstance(found, NotSearched)
        else tuple({one.qid: one for one in found if not one.is_person}.values())
        for found in fetched([shortlists.get(text, []) for text in texts], reader.entities)
    ]


def find_names(
    reader: Reader, spellings: Sequence[str], sort: NameSort, has_full_text: bool
) -> list[tuple[Entity, ...] | NotSearched]:
    wanted = {text: found for text in spellings if (found := syntax.search_words(text))}
    if has_full_text:
        of_sort = syntax.has_any((reader.ids.to_wiki("P31"), reader.ids.to_wiki(qid)) for qid in types_of_sort(sort))
        questions = {text: (f"{syntax.all_of(found)} {of_sort}", REPLY_SIZE) for text, found in wanted.items()}
        replies = reader.search(questions.values())
        answers = {text: replies[question] for text, question in questions.items()}
    else:
        answers = reader.search_by_prefix(wanted)
    shortlists = [_bearers(text, answers.get(text, Hits())) for text in spellings]
    return [
        found
        if isinstance(found, NotSearched)
        else tuple({one.qid: one for one in found if spelling_key(sort, text) in spelling_keys(one)}.values())
        for text, found in zip(spellings, fetched(shortlists, reader.entities), strict=True)
    ]


def find_properties(reader: Reader, texts: Sequence[str]) -> list[tuple[WikiProperty, ...] | NotSearched]:
    ids = reader.property_ids(filter(words, texts))
    return [
        found if isinstance(found, NotSearched) else bearers(text, found)
        for text, found in zip(texts, fetched([ids.get(text) or [] for text in texts], reader.properties), strict=True)
    ]


def fetched[T](
    shortlists: Sequence[list[str] | NotSearched],
    fetch: Callable[[Iterable[str]], Mapping[str, T | NotSearched | None]],
) -> list[list[T] | NotSearched]:
    """The entities of each list of ids, all fetched together. One that cannot be fetched fails its whole list."""
    answers = fetch(one for ids in shortlists if isinstance(ids, list) for one in ids)

    def of(ids: list[str]) -> list[T] | NotSearched:
        found = []
        for answer in map(answers.__getitem__, ids):
            if isinstance(answer, NotSearched):
                return answer
            if answer is not None:
                found.append(answer)
        return found

    return [ids if isinstance(ids, NotSearched) else of(ids) for ids in shortlists]


def left_out(reader: Reader) -> str:
    """The keyword that keeps people, publications and Wikimedia's own pages out of a search."""
    return "-" + syntax.has_any((reader.ids.to_wiki("P31"), reader.ids.to_wiki(qid)) for qid in _LEFT_OUT)


def _search(reader: Reader, texts: Mapping[str, list[str]], fuzzy: bool) -> dict[str, Hits | NotSearched]:
    size = FUZZY_REPLY_SIZE if fuzzy else REPLY_SIZE
    questions = {text: (f"{syntax.all_of(found, fuzzy)} {left_out(reader)}", size) for text, found in texts.items()}
    answers = reader.search(questions.values())
    return {text: answers[question] for text, question in questions.items()}


def _shortlist(text: str, hits: Hits | NotSearched) -> list[str] | NotSearched:
    """Those that bear the text as a name, then those whose labels add the fewest words to it."""
    if isinstance(hits, NotSearched):
        return hits
    named = [hit for hit in hits.shown if bears(hit, text)]
    others = sorted((hit for hit in hits.shown if hit not in named), key=lambda hit: len(words(hit.label)))
    return [hit.qid for hit in (*named[:MOST_BEARERS], *others[:MOST_OTHERS])]


def _bearers(text: str, hits: Hits | NotSearched) -> list[str] | NotSearched:
    return hits if isinstance(hits, NotSearched) else [hit.qid for hit in hits.shown if bears(hit, text)]


def bears(hit: Hit, text: str) -> bool:
    """Whether a hit may have the text as a name. One that shows no label must be fetched to tell."""
    return not hit.label or words(text) in (words(hit.label), words(hit.matched))
