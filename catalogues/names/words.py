"""The word lists that bear on writing a name."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from catalogues.word_lists import read_word_list
from entities.names.folding import words

_LONGEST_PHRASE = 3


@cache
def _lists(file: str) -> dict[str, frozenset[str]]:
    found = defaultdict(set)
    for word, meaning in read_word_list(file, " "):
        found[meaning].add(word.replace("_", " ").lower())
    return {meaning: frozenset(entries) for meaning, entries in found.items()}


def listed(kind: str) -> frozenset[str]:
    """A list of name_words.txt, in lower case."""
    return _lists("name_words.txt")[kind]


def counted(kind: str) -> frozenset[str]:
    """A list of name_counts.txt, folded."""
    return _lists("name_counts.txt")[kind]


def bare(text: str) -> str:
    """A word or phrase as the lists spell it."""
    return text.lower().replace(".", "").replace("’", "'").strip(":")


def phrase_at(tokens: Sequence[str], place: int, kind: str) -> int:
    """How many tokens from this place on are an entry of the list. 0 if none is."""
    for size in range(min(_LONGEST_PHRASE, len(tokens) - place), 0, -1):
        if bare(" ".join(tokens[place : place + size])) in listed(kind):
            return size
    return 0


@lru_cache(maxsize=1 << 16)
def first_word(text: str) -> str:
    """Folded."""
    return next(iter(words(text)), "")


def is_given_name(token: str) -> bool:
    """Whether Wikidata's labels often start with this word, and seldom end with it."""
    return first_word(token) in counted("given")


def is_eastern_family_name(token: str) -> bool:
    """Whether this is a common Chinese, Korean or Vietnamese family name."""
    return "-" not in token and first_word(token) in listed("family first")


def is_initial(token: str) -> bool:
    """'J.', 'J', 'R.J.' or 'J.-P.'."""
    letters = token.replace("-", ".").split(".")
    return token.isupper() and all(len(letter) < 2 for letter in letters)


def is_particle(token: str) -> bool:
    return bare(token) in listed("particle") or bare(token) in listed("particle or name")
