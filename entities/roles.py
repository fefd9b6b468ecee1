"""Which items are kinds of person, such as occupations, titles and offices, and the keys that find them by meaning.

Changing the keys changes the index's format.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache

from entities.entity import Entity
from entities.fact_tables import read_facts
from entities.names.folding import words

_AGENT_ENDING = re.compile(
    r"..(er|or|ist|ian|(?<![nl])ess|eur|euse|trix|man|person|smith|wright|wife|maid|ee|path|crat|naut|thlete|gogue|boy"
    r"|girl|herd)$"
)
_PLURAL = re.compile(r"(?<=[^aeiou])ies$|(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$|(?<=\w\w[^siu])s$|(?<=\w\w)men$|wives$")
_PLURAL_ENDINGS = {"ies": "y", "men": "man", "wives": "wife"}
_ENDING = re.compile(
    r"(?<=...)(?:(?:ical|ic|ial|al|at|it)?(?:ists?|isms?|ians?|ions?|ors?|ers?|ress|ess|ives?|ing|ed|ic|ical|al|y|ies|e)"
    r"|s?(?:wo)?m[ae]n|s?person|ments?|ry|ics|eur|euse|trix)$"
)
_OPENING_REMARK = re.compile(r"^\([^()]*\) |^(?:an? )?(?:type|kind) of ")
_CLAUSE_END = re.compile("[,;(:]")
_SOUNDS = str.maketrans("ckqzyvw", "kkksiff")
_NAME_WEIGHT, _DESCRIPTION_WEIGHT, _SPELLING_WEIGHT, _START_WEIGHT = 1.0, 0.8, 2.0, 0.6


@cache
def word_list(name: str) -> frozenset[str]:
    lists: dict[str, list[str]] = defaultdict(list)
    for line, heading in read_facts("role_words.txt"):
        lists[heading] += line.split()
    return frozenset(lists[name])


def singular(word: str) -> str:
    return word if word.endswith("ics") else _PLURAL.sub(lambda end: _PLURAL_ENDINGS.get(end[0], ""), word, count=1)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """What a practitioner, the practice and its adjective have in common: botanist, botany, botanical."""
    bare = _ENDING.sub("", singular(word), count=1)
    return bare[:-1] if bare[-1:] == bare[-2:-1] else bare


@lru_cache(maxsize=1 << 16)
def stems(text: str) -> tuple[str, ...]:
    empty, usual = word_list("empty"), _usual_words()
    return tuple([stem(usual.get(word, word)) for word in words(text) if word not in empty])


@cache
def _usual_words() -> dict[str, str]:
    pairs = (pair.split("=") for pair in word_list("equal"))
    return {other + ending: usual for other, usual in pairs for ending in ("", "s")}


@lru_cache(maxsize=1 << 16)
def is_agent(word: str) -> bool:
    """Whether a folded word names a kind of person, by the look of it."""
    word = word if word in word_list("person") else singular(word)
    return word in word_list("person") or (word not in word_list("thing") and bool(_AGENT_ENDING.search(word)))


def head_word(text: str) -> str:
    """The noun that the opening phrase is about: "officer" in "senior officer of the watch"."""
    breaks, head = word_list("break"), ""
    for word in words(_CLAUSE_END.split(_OPENING_REMARK.sub("", text), maxsplit=1)[0]):
        if head and (word in breaks or (is_agent(head) and word.endswith(("ing", "ed")))):
            break
        head = word
    return head


def role_classes() -> frozenset[str]:
    return word_list("classes")


def has_role_class(thing: Entity) -> bool:
    return not role_classes().isdisjoint(thing.instance_of)


def describes_role(description: str) -> bool:
    if _opens_with_person(description) or is_agent(head_word(description)):
        return not description.startswith("one of ")
    first, joint, second = description.partition(" or ")  # "ascetic or holy person"
    return bool(joint) and first.count(" ") < 3 and is_agent(head_word(second))


def surely_describes_role(description: str) -> bool:
    """By a word that can only be a person, and not by an ending alone."""
    return _opens_with_person(description) or singular(head_word(description)) in word_list("person")


def _opens_with_person(description: str) -> bool:
    """ "Individual who paints", but neither "individual team" nor "man-made channel"."""
    first, second, *_ = *description.lower().split(maxsplit=2), "", ""
    if first.rstrip(",;") in word_list("opening"):
        return True
    return first in word_list("ambiguous opening") and (
        second in word_list("break") or second.endswith(("ed", "ing", "ly"))
    )


def may_be_role(thing: Entity) -> bool:
    """Generous, since many occupations carry no class: it picks what is worth ranking."""
    if has_role_class(thing):
        return True
    if thing.instance_of and not thing.subclass_of:
        return thing.label.islower() and is_agent(head_word(thing.label))
    return is_agent(head_word(thing.label)) or describes_role(thing.description)


def role_keys(role: Entity) -> set[str]:
    names = [name for name in role.names if name.isascii()] or [role.label]
    keys = {f"d:{word}" for word in stems(role.description)}
    if role.description.count(" ") in (1, 2):
        names.append(role.description)  # so short that it may be what a table says
    for name in names:
        keys.update(f"n:{word}" for word in stems(name))
        keys.add(f"s:{skeleton(name)}")
    for word in words(role.label):
        keys.add(f"p:{word[:4]}")
        keys.update(f"n:{stem(front)}" for front, _ in halves(word))
    return keys


def role_query(text: str) -> dict[str, float]:
    """The keys to look up for a text, each with a weight that its rarity should multiply."""
    keys = {f"s:{skeleton(text)}": _SPELLING_WEIGHT}
    for word in stems(text):
        keys[f"n:{word}"] = _NAME_WEIGHT
        keys[f"d:{word}"] = _DESCRIPTION_WEIGHT
    for word in words(text)[:3]:
        keys[f"p:{word[:4]}"] = _START_WEIGHT
        for front, back in halves(word):
            keys.setdefault(f"n:{stem(front)}", _START_WEIGHT)
            keys.setdefault(f"n:{stem(back)}", _START_WEIGHT)
    return keys


def halves(word: str) -> list[tuple[str, str]]:
    """The two words that a compound is made of, if it ends in a common word for a worker."""
    return [(word[:cut], word[cut:]) for cut in range(3, len(word) - 2) if word[cut:] in word_list("compounding")]


@lru_cache(maxsize=1 << 16)
def skeleton(text: str) -> str:
    """The consonants, which most misspellings keep."""
    letters = re.sub("[ct]z|ts", "s", "".join(words(text)).replace("ph", "f")).translate(_SOUNDS)
    return re.sub(r"(.)\1+", r"\1", letters[:1] + re.sub("[aeiouh]", "", letters[1:]))
