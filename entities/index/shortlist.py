"""Picks a bounded number of rows for one query, by intersecting bitmaps. It reads nothing itself."""

from itertools import combinations

from pyroaring import BitMap

from entities.index.bitmaps import in_all
from entities.index.narrowing import Narrowing, ordinal_key
from entities.index.spellings import Spellings, joined_keys, spelling_keys
from entities.names import keys
from entities.names.name import Name, name_words, read_name
from entities.names.sound import skeleton
from entities.source import PersonQuery

MOST_NAMESAKES = 10
_MOST_WORDS = 5
_FEW = 2
_SOME = 6
_MANY = 12
_RARE_WORD = 30  # bearers
_COMMON_WORD = 3000
_HOPELESS = 1000  # among so many, a guess at the spelling proves nothing
_TELLING_CONSONANTS = 6


class Shortlist:
    def __init__(self, query: PersonQuery) -> None:
        self.rows = BitMap()  # worth comparing in full
        self.guesses: list[tuple[str, BitMap]] = []  # worth comparing if a name of theirs looks like the text
        self.born_that_day: list[tuple[str, BitMap]] = []  # likewise, however faintly
        self.namesakes = 0
        self._names = [(name, _whole_words(name)) for name in map(read_name, query.names)]
        self._narrowing = Narrowing(query)

    def wanted_keys(self, is_wide: bool) -> list[str]:
        wanted = self._narrowing.wanted_keys()
        for name, words in self._names:
            wanted += name.words
            if name.ordinal:
                wanted += [*_written_ordinal(name), ordinal_key(name)]
            if is_wide:
                wanted += self._narrowing.occupations
                for word in words:
                    wanted += spelling_keys(word)
                wanted += [key for _, key in joined_keys(name.words)]
        return wanted

    def start(self, postings: dict[str, BitMap]) -> None:
        """The people who have the words as written: all of them, two and no others, or one and the birthday."""
        self._narrowing.postings = postings
        for name, words in self._names:
            exact = [postings[word] for word in words]
            core = [postings[word] for word in name.search_words]
            bearers = in_all(core)
            if len(core) < len(name.words) or name.ordinal:
                # Whoever also has the initials, particles and numeral must not be crowded out.
                whole = [postings[word] for word in (*name.words, *_written_ordinal(name))]
                self._add(in_all(whole), _SOME, name, exact)
            if len(core) > 1:
                self.namesakes = max(self.namesakes, len(bearers))
            self._add(bearers, MOST_NAMESAKES if len(core) > 1 else 3, name, exact)
            self._add_short_forms(exact, name)
            self._add_but_for_one_word(words, exact, name)
            if self._narrowing.birthday:
                for word in exact:
                    self._add(postings[self._narrowing.birthday] & word, _FEW, name, exact)

    def widen(self, postings: dict[str, BitMap], spellings: Spellings) -> None:
        """Other spellings, joined and split words, one word with initials or a year, and dates alone."""
        self._narrowing.postings = postings
        for name, words in self._names:
            if len(words) > 1 and len(in_all([postings[word] for word in words])) > MOST_NAMESAKES:
                # Among so many who have the very words, another spelling stands out only by a date.
                if years := self._narrowing.years:
                    close = [spellings(word)[0] for word in words]
                    self._add(in_all([postings[years[0]], *close]), _FEW, name, close)
                continue
            close, loose = self._spellings(name, words, spellings)
            text = " ".join(words)
            self._add(in_all(close), 4 if len(words) > 1 else 1, name, close)
            self._add_if_telling(words, alike := in_all(loose))
            self._guess(text, alike, _MANY, name, close)
            if alike and len(words) > 1 and self._narrowing.countries:
                self._add(self._narrowing.at_home(alike), _FEW, name, close)
            if len(words) > 3:
                for place in range(len(words)):
                    self._add_if_telling(words[:place] + words[place + 1 :], in_all(loose[:place] + loose[place + 1 :]))
            self._add_short_forms(close, name)
            if len(words) > 2:
                for one, other in combinations(range(len(words)), 2):
                    if 0 < len(pair := loose[one] & loose[other]) <= _HOPELESS:
                        self._guess(f"{words[one]} {words[other]}", pair & postings[keys.PAIR], _SOME, name, close)
                        self._guess(text, pair, 3, name, close + loose)
            if len(name.search_words) > _MOST_WORDS:
                self._add_short_forms([postings[word] for word in name.search_words], name)
            if birthday := self._narrowing.birthday:
                self._add_by_birthday(postings[birthday], name, text, loose)
            if name.ordinal:
                self._add(loose[0] & postings[ordinal_key(name)], 3, name, close)
            for word, bearers in zip(words, loose, strict=True):
                self._add_by_one_word(postings[word], bearers, name, text, close + loose)
        if birthday := self._narrowing.birthday:
            self._add_if_few(postings[birthday], 1)
        if len(years := self._narrowing.years) == 2:
            self._add_if_few(postings[years[0]] & postings[years[1]], 3)

    def _add_short_forms(self, words: list[BitMap], name: Name) -> None:
        if len(words) > 2:
            for one, other in combinations(words, 2):
                if pair := one & other:
                    short = pair & self._narrowing.postings[keys.PAIR]
                    self._add(short, _FEW if len(short) <= _MANY else 1, name, words)

    def _add_but_for_one_word(self, words: list[str], bearers: list[BitMap], name: Name) -> None:
        """Of three words one may be cut to its initial. Of more, it may be missing."""
        if len(words) > 2:
            for place, word in enumerate(words):
                others = in_all(bearers[:place] + bearers[place + 1 :])
                self._add(
                    others & self._narrowing.postings[word[0]] if len(words) == 3 else others, _FEW, name, bearers
                )

    def _add_if_telling(self, words: list[str], alike: BitMap) -> None:
        """Enough shared consonants are worth a comparison, however unlike the spellings look."""
        if 0 < len(alike) <= _FEW and sum([len(skeleton(word)) for word in words]) >= _TELLING_CONSONANTS:
            self.rows |= alike

    def _add_by_birthday(self, born: BitMap, name: Name, text: str, words: list[BitMap]) -> None:
        """Among those born on the day, a faint likeness is enough."""
        for bearers in words:
            self._add(born & bearers, _FEW, name, words)
        if len(born) <= _HOPELESS:
            self.born_that_day.append((text, born - self.rows))

    def _add_by_one_word(self, word: BitMap, spellings: BitMap, name: Name, text: str, words: list[BitMap]) -> None:
        postings = self._narrowing.postings
        if len(word) <= _RARE_WORD:
            bearers = word if len(word) <= 3 else word & postings[keys.SINGLE]
            self._add(self._narrowing.of_like_age(bearers), 3, name, words)
        if len(word) <= _COMMON_WORD and self._narrowing.countries:
            at_home = self._narrowing.of_like_age(self._narrowing.at_home(word))
            if len(at_home) <= 3:
                self.rows |= at_home
        if len(word) <= _COMMON_WORD:
            initials = [one[0] for one in name.search_words if postings[one] is not word]
            if len(alike := in_all([word, *[postings[keys.initial_key(one)] for one in initials]])) <= _RARE_WORD:
                self._guess(text, alike, _SOME, name, words)
                if initials and len(word) <= _RARE_WORD:
                    self._add(in_all([alike, *[postings[one] for one in initials]]), 1, name, words)
        if years := [postings[key] for key in self._narrowing.years]:
            dated = spellings & years[0]
            if len(years) == 2:
                self._add(dated & years[1], _FEW, name, words)
            if len(dated) <= _SOME:
                self._guess(text, dated, _SOME, name, words)
            if len(dated := dated & word) <= _FEW:
                self.rows |= dated

    def _add_if_few(self, group: BitMap, limit: int) -> None:
        """For dates alone: among many who share them, none stands out."""
        for key in self._narrowing.countries:
            if len(group) > limit:
                group = group & self._narrowing.postings[key]
        if len(group) <= limit:
            self.rows |= group

    def _spellings(self, name: Name, words: list[str], spellings: Spellings) -> tuple[list[BitMap], list[BitMap]]:
        """For each word, the people who bear it in a known other form, and in any form that may be it."""
        postings = self._narrowing.postings
        close, loose = map(list, zip(*map(spellings, words), strict=True))
        for run, key in joined_keys(name.words):
            if joined := postings[key]:
                for place, word in enumerate(words):
                    if word in run:
                        loose[place] = loose[place] | joined
        return close, loose

    def _add(self, group: BitMap, limit: int, name: Name, words: list[BitMap]) -> None:
        if group:
            self.rows |= self._narrowing.best(group, limit, name, words)

    def _guess(self, text: str, group: BitMap, limit: int, name: Name, words: list[BitMap]) -> None:
        if 0 < len(group) <= _HOPELESS and (group := self._narrowing.of_like_age(group - self.rows)):
            if len(group) > limit:
                group, _ = self._narrowing.favoured(group, limit, name, words)
            self.guesses.append((text, group))


def _whole_words(name: Name) -> list[str]:
    found = [word for place, word in enumerate(name.words) if len(word) > 1 and not name.is_particle(place)]
    if 0 < len(found) <= _MOST_WORDS:
        return found
    first, rest = name.search_words[: _MOST_WORDS - 2], name.search_words[_MOST_WORDS - 2 :]
    return first + rest[-2:]


def _written_ordinal(name: Name) -> list[str]:
    return [word for word in name_words(name.text) if word not in name.words] if name.ordinal else []
