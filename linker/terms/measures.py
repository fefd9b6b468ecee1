"""Compares a term with an item. Each measure has a weight of the same name in `data/weights.txt`."""

import math
from operator import mul

from msgspec import Struct
from rapidfuzz.distance import DamerauLevenshtein, Prefix

from entities.names.folding import words
from entities.roles import head_word, is_agent, skeleton, stems
from linker.terms.inquiry import Inquiry
from linker.terms.profiles import FOREIGN_LABEL, LABEL, Fit, Profile, name_key
from linker.terms.readings import INFLECTED, INFLECTED_ABROAD, SHORTENED, WRITTEN
from linker.terms.vocabulary import weights, worth

_LETTERS_A_SLIP = 5
_MOST_SLIPS = 2
_FULL_START = 6  # letters
_ROOT = 4  # letters
_TYPICAL_ITEM_NUMBER = 1_000_000

_RELATING = ("practises it", "shared words", "near spelling", "description is the text")

Measures = dict[str, float]


class Overlap(Struct, gc=False):
    measures: Measures
    name: str = ""  # the item's name that is most like the text
    sort: str = ""  # of that name, if the item bears a reading whole
    how: str = ""  # that reading

    @property
    def is_literal(self) -> bool:
        return self.how in (WRITTEN, INFLECTED) or (self.how == INFLECTED_ABROAD and self.sort == FOREIGN_LABEL)

    @property
    def is_related(self) -> bool:
        """More than a few letters are shared."""
        return bool(self.how) or any(map(self.measures.get, _RELATING))


class Comparer:
    def __init__(self, term: Inquiry) -> None:
        self._term = term
        self._weights = weights()
        self._key = name_key(term.text)
        self._stems = stems(term.text)
        self._stem_set = frozenset(self._stems)
        self._worth = worth(self._stem_set)
        self._said = frozenset(words(term.text))
        labelled = (one for key, one in term.readings.items() if any(item.is_labelled(key) for item in term.found))
        self._fewest_dropped = min((one.dropped for one in labelled), default=math.inf)

    def score(self, measures: Measures) -> float:
        return math.fsum(map(mul, map(self._weights.__getitem__, measures), measures.values(), strict=False))

    def compare_all(self) -> dict[Profile, Overlap]:
        """The items found, less those that have nothing in common with the term."""
        likenesses = {}
        for profile in self._term.found:
            likeness = self._as_bearer(profile) or self._in_part(profile)
            if likeness.measures:
                self._add_standing(profile, likeness)
                likenesses[profile] = likeness
        return likenesses

    def _add_standing(self, profile: Profile, likeness: Overlap) -> None:
        measures = likeness.measures
        measures[profile.fit] = 1
        measures["log item number"] = math.log(int(profile.item.qid[1:]) / _TYPICAL_ITEM_NUMBER)
        measures["log search place"] = math.log1p(self._term.found[profile])
        measures["tied to a name"] = not self._said.issuperset(profile.proper_words)
        if not likeness.how:
            measures["surely a person, but not the name"] = profile.fit in (Fit.SURE, Fit.LIKELY)
            measures["log label length"] = math.log(profile.item.label.count(" ") + 1)
        if profile.holders and likeness.how not in ("", SHORTENED):
            measures["has holders"] = 1
            measures["log holders"] = math.log(profile.holders)
        elif profile.holders:
            measures["has holders, but not the name"] = 1

    def _as_bearer(self, profile: Profile) -> Overlap | None:
        options = []
        if profile.item.qid in self._term.practitioners:
            options.append(Overlap({"practises it": 1}, profile.item.label))
        for key, reading in self._term.readings.items():
            if borne := profile.names.get(key):
                name, sort = borne
                measures: Measures = {reading.how: 1, "each word dropped": reading.dropped}
                if sort != LABEL:
                    measures[sort] = 1
                if reading.dropped > self._fewest_dropped:
                    measures["a fuller reading is a label"] = 1
                options.append(Overlap(measures, name, sort, reading.how))
        return max(options, key=lambda option: self.score(option.measures)) if options else None

    def _in_part(self, profile: Profile) -> Overlap:
        best, best_score = Overlap({}), 0.0
        for name, key, theirs in profile.compared_names:
            if (measures := self._against_name(key, theirs)) and (own := self.score(measures)) > best_score:
                best, best_score = Overlap(measures, name), own
        if best.measures.get("same stems") and is_agent(head_word(best.name)):
            best.measures["same stems, of a person"] = 1
        if described := profile.described & self._stem_set:
            best.measures["described so"] = worth(described) / self._worth
            best.measures["description is the text"] = profile.described == self._stem_set and len(described) > 1
        return best

    def _against_name(self, key: str, theirs: tuple[str, ...]) -> Measures:
        measures: Measures = {}
        if shared := self._stem_set.intersection(theirs):
            measures["shared words"] = 2 * worth(shared) / (self._worth + worth(theirs))
            measures["same noun"] = self._stems[-1] == theirs[-1]
            measures["same stems"] = self._stems == theirs
            measures["holds every word"] = len(shared) == len(self._stem_set)
        measures["holds the text"] = len(self._key) >= _ROOT and self._key in key
        if (start := Prefix.similarity(self._key, key)) >= 3:
            measures["same start"] = min(1, start / min(_FULL_START, len(self._key)))
        if abs(len(key) - len(self._key)) <= _MOST_SLIPS:
            slips = min(_MOST_SLIPS, len(self._key) // _LETTERS_A_SLIP)
            measures["near spelling"] = DamerauLevenshtein.distance(self._key, key, score_cutoff=slips) <= slips
            measures["same consonants"] = skeleton(self._key) == skeleton(key)
        return measures
