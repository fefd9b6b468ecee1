"""Finds the things that a text could mean. It only offers them; the linker ranks them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import batched, combinations, islice

from pyroaring import BitMap

from entities.entity import Entity
from entities.index import layout
from entities.index.filing import name_words
from entities.index.layout import Shelf
from entities.index.reader import Index
from entities.index.role_search import RoleSearch
from entities.properties import OCCUPATION, TERM_ROLES, Kind

MOST_SHARING = 30
_MOST_BESIDE_ROLES = 5  # an occupation is either borne or searched by meaning, and these only fill up
_MOST_WITH_EVERY_WORD = 12
_MOST_WITH_SOME_WORDS = 4
_MOST_WORDS = 6  # of a longer text, the rarest
_TEXTS_AT_ONCE = 500


class ThingSearch:
    def __init__(self, index: Index) -> None:
        self._index = index
        lengths = [f"{layout.LABEL_LENGTH}{length}" for length in range(1, layout.LONGEST_LABEL + 1)]
        postings = index.postings([*lengths, *(layout.KIND + kind for kind in TERM_ROLES)], Shelf.THINGS)
        self._by_length = [postings[key] for key in lengths]
        self._of_kind = {kind: postings[layout.KIND + kind] for kind in TERM_ROLES}
        self._roles = RoleSearch(index)

    def find(self, texts: Sequence[str], kind: Kind) -> list[tuple[Entity, ...]]:
        """Per text: all that bear it as a name, then at most `MOST_SHARING` that share its words or meaning."""
        found = []
        for batch in batched(texts, _TEXTS_AT_ONCE):
            found += self._find(batch, kind)
        return found

    def _find(self, texts: Sequence[str], kind: Kind) -> list[tuple[Entity, ...]]:
        of_kind = self._of_kind.get(kind, BitMap())
        named = self._index.things_named(texts)
        postings = self._index.postings({word for text in texts for word in name_words(text)}, Shelf.THINGS)
        sharing = self._roles.find(named) if kind == OCCUPATION.kind else {}
        for text in named:
            rows = sharing.setdefault(text, [])
            room = _MOST_BESIDE_ROLES if kind == OCCUPATION.kind else MOST_SHARING
            rows += islice(self._sharing(_rarest(text, postings), BitMap([*named[text], *rows]), of_kind), room)
        things = self._index.things_at({row for rows in sharing.values() for row in rows})
        return [
            (
                *(named[text][row] for row in sorted(named[text], key=lambda row: row not in of_kind)),
                *(things[row] for row in sharing[text]),
            )
            for text in texts
        ]

    def _sharing(self, postings: list[BitMap], offered: BitMap, of_kind: BitMap) -> Iterator[int]:
        for group, most in _groups(postings):
            best = list(islice(self._in_order(group - offered, of_kind), most))
            offered.update(best)
            yield from best

    def _in_order(self, rows: BitMap, of_kind: BitMap) -> Iterator[int]:
        """Those of the kind asked for first, and among them the shortest labels, which add the fewest words."""
        if rows:
            for part in (rows & of_kind, rows - of_kind):
                for length in self._by_length:
                    yield from part & length


def _rarest(text: str, postings: Mapping[str, BitMap]) -> list[BitMap]:
    return sorted(filter(None, map(postings.__getitem__, dict.fromkeys(name_words(text)))), key=len)[:_MOST_WORDS]


def _groups(postings: list[BitMap]) -> Iterator[tuple[BitMap, int]]:
    """The things with every word, with two and with one, and how many of each may be offered."""
    if not postings:
        return
    yield BitMap.intersection(*postings), _MOST_WITH_EVERY_WORD
    if len(postings) > 2:
        pairs = sorted(filter(None, (first & second for first, second in combinations(postings, 2))), key=len)
        yield from ((pair, _MOST_WITH_SOME_WORDS // 2) for pair in pairs[:4])
    if len(postings) > 1:
        yield from ((single, min(_MOST_WITH_SOME_WORDS, 12 // len(postings))) for single in postings)
