"""Full-text search, no cleverer than CirrusSearch: `test_search.py` holds it to searches recorded from one.

All words but stop words must occur, in any order, among an item's labels, aliases, descriptions and page titles. Also
understood: `word~` (the first two letters must be right), `word*`, `-word` and `haswbstatement:P31=Q5|P279`; and, not
recorded, "a phrase" and `"one phrase" OR "another"`. There is no stemming, and dates are not indexed.
"""

import re
from collections import defaultdict, deque
from typing import NamedTuple

from pyroaring import BitMap
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tests.standin.analysis import STOP_WORDS, fold, indexed_words, words_of
from tests.standin.protocol import ApiError

MAX_QUERY_LENGTH, HARD_LIMIT = 300, 4096  # keywords count only towards the second
MOST_SPELLINGS = 50  # that a fuzzy word stands for
_CLAUSE = re.compile(r'([-!]?)(?:(\w+):)?("[^"]*"(?: OR "[^"]*")*|\S+)')
_KEYWORDS_NOT_SERVED = {"inlabel", "intitle", "incategory", "insource", "prefix", "haslabel", "hasdescription"}


class Document(NamedTuple):
    qid: str
    names: str  # folded labels and aliases, each between line breaks
    english: str  # those in English and `mul`: for a user in English, only they earn the bonus for a whole match
    sitelinks: int


class SearchIndex:
    """Documents are only ever added; a changed item gets a new one, and the old one leaves `_current`."""

    def __init__(self):
        self._documents = []
        self._number_of = {}
        self._current = BitMap()
        self._postings = defaultdict(list)
        self._statements = defaultdict(list)
        self._words_by_start = defaultdict(list)
        self._bitmaps = {}
        self._waiting = deque()

    def schedule(self, when, qid, entity):
        self._waiting.append((when, qid, entity))

    def catch_up(self, now):
        while self._waiting and self._waiting[0][0] <= now:
            self.put(*self._waiting.popleft()[1:])

    def put(self, qid, entity):
        if qid in self._number_of:
            self._current.discard(self._number_of.pop(qid))
        if entity is None:
            return
        number = self._number_of[qid] = len(self._documents)
        self._current.add(number)
        terms = list(entity["labels"].values()) + [alias for group in entity["aliases"].values() for alias in group]
        spelled = "\n".join(["", *{term["value"]: 0 for term in terms}, ""])
        names = fold(spelled)
        english = fold("\n".join(["", *{t["value"]: 0 for t in terms if t["language"] in ("en", "mul")}, ""]))
        self._documents.append(Document(qid, names, names if english == names else english, len(entity["sitelinks"])))
        others = [term["value"] for term in entity["descriptions"].values()]
        others += [link["title"] for link in entity["sitelinks"].values()]
        for word in indexed_words(spelled + " ".join(others)):
            if word not in self._postings:
                self._words_by_start[word[:2]].append(word)
            self._postings[word].append(number)
        for prop, statements in entity["claims"].items():
            for statement in statements:
                value = statement["mainsnak"].get("datavalue", {}).get("value")
                if value := value.get("id") if isinstance(value, dict) else value:
                    self._statements[f"{prop}={value}".lower()].append(number)
            self._statements[prop.lower()].append(number)

    def find(self, query):
        """Return the Q-ids of all hits, best first."""
        if len(re.sub(r'haswbstatement:("[^"]*"|\S+)', "", query)) > MAX_QUERY_LENGTH or len(query) > HARD_LIMIT:
            raise ApiError("cirrussearch-query-too-long", "Search request is longer than the maximum allowed length.")
        hits, plain = self._current, []
        clauses = _CLAUSE.findall(query)
        if any(not (negated or keyword) and text not in STOP_WORDS for negated, keyword, text in clauses):
            clauses = [(negated, keyword, text) for negated, keyword, text in clauses if text not in STOP_WORDS]
        for negated, keyword, text in clauses:
            if keyword in _KEYWORDS_NOT_SERVED:
                raise ApiError("standin-unsupported", f"The stand-in does not serve {keyword}:")
            if keyword == "haswbstatement":
                matches = self._any(self._statements, text.strip('"').lower().split("|"))
            elif text.startswith('"'):
                matches = BitMap().union(*map(self._with_phrase, text.split(" OR ")))
            else:
                matches = self._matching(f"{keyword} {text}")
                plain += [] if negated else [text]
            hits = hits - matches if negated else hits & matches
        phrase = fold(" ".join(plain))
        if plain and not words_of(phrase):
            return []
        return self._ranked(hits, phrase)

    def starting_with(self, prefix):
        """Return the Q-ids of the items with a label or alias that starts so, whole matches first."""
        prefix = fold(prefix)
        if not (words := words_of(prefix)):
            return []
        hits = self._current & self._matching(" ".join(words) + "*")
        return self._ranked([number for number in hits if "\n" + prefix in self._documents[number].names], prefix)

    def _with_phrase(self, phrase):
        """Only names are looked through."""
        wanted = f" {' '.join(words_of(phrase))} "
        names = {number: self._documents[number].names for number in self._matching(phrase)}
        return BitMap([number for number, text in names.items() if wanted in f" {' '.join(words_of(text))} "])

    def _matching(self, text):
        hits = self._current
        words = words_of(text)
        for word in words:
            variants = [word]
            if word is words[-1] and text.endswith("~"):
                variants = self._spellings_near(word)
            elif word is words[-1] and text.endswith("*"):
                starts = [word[:2]] if word[1:] else [start for start in self._words_by_start if start[0] == word]
                variants = [w for start in starts for w in self._words_by_start.get(start, []) if w.startswith(word)]
            hits = hits & self._any(self._postings, variants)
        return hits

    def _spellings_near(self, word):
        """As Lucene chooses them: the fewest edits for their length, and then in alphabetical order."""
        most_edits = 0 if len(word) < 3 else 1 if len(word) < 6 else 2
        same_start = self._words_by_start.get(word[:2], [])
        near = process.extract_iter(word, same_start, scorer=OSA.distance, score_cutoff=most_edits)
        ranked = sorted((edits / min(len(word), len(other)), other) for other, edits, _ in near)
        return [other for _, other in ranked[:MOST_SPELLINGS]]

    def _any(self, postings, keys):
        hits = BitMap()
        for key in keys:
            numbers = postings.get(key, [])
            if len(numbers) < 1000:
                hits.update(numbers)
                continue
            slot = (id(postings), key)
            if self._bitmaps.get(slot, (0,))[0] != len(numbers):
                self._bitmaps[slot] = (len(numbers), BitMap(numbers))
            hits |= self._bitmaps[slot][1]
        return hits

    def _ranked(self, numbers, phrase):
        whole, words = f"\n{phrase}\n", words_of(phrase)
        if not words:
            return [self._documents[number].qid for number in numbers]

        def order(document):
            return whole not in document.english, -sum(word in document.names for word in words), -document.sitelinks

        return [document.qid for document in sorted(map(self._documents.__getitem__, numbers), key=order)]
