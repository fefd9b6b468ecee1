"""Finds occupations, institutions and other items that are not people, with one search for each text."""

from collections.abc import Mapping, Sequence

from entities.entity import HUMAN, Entity
from entities.live import syntax
from entities.live.api import Hits
from entities.live.reader import Reader
from entities.names.folding import words
from entities.properties import OCCUPATION, Kind
from entities.source import NotSearched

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
    items = reader.entities(qid for qids in shortlists.values() if isinstance(qids, list) for qid in qids)

    def result(qids: list[str] | NotSearched) -> tuple[Entity, ...] | NotSearched:
        fetched = [qids] if isinstance(qids, NotSearched) else [items[qid] for qid in qids]
        things = {item.qid: item for item in fetched if isinstance(item, Entity) and not item.is_person}
        return next((item for item in fetched if isinstance(item, NotSearched)), tuple(things.values()))

    return [result(shortlists.get(text, [])) for text in texts]


def _search(reader: Reader, texts: Mapping[str, list[str]], fuzzy: bool) -> dict[str, Hits | NotSearched]:
    left_out = syntax.has_any((reader.ids.to_wiki("P31"), reader.ids.to_wiki(qid)) for qid in _LEFT_OUT)
    size = FUZZY_REPLY_SIZE if fuzzy else REPLY_SIZE
    questions = {text: (f"{syntax.all_of(found, fuzzy)} -{left_out}", size) for text, found in texts.items()}
    answers = reader.search(questions.values())
    return {text: answers[question] for text, question in questions.items()}


def _shortlist(text: str, hits: Hits | NotSearched) -> list[str] | NotSearched:
    """Those that bear the text as a name, then those whose labels add the fewest words to it."""
    if isinstance(hits, NotSearched):
        return hits
    wanted = words(text)
    bearers = [hit for hit in hits.shown if not hit.label or wanted in (words(hit.label), words(hit.matched))]
    others = sorted((hit for hit in hits.shown if hit not in bearers), key=lambda hit: len(words(hit.label)))
    return [hit.qid for hit in (*bearers[:MOST_BEARERS], *others[:MOST_OTHERS])]
