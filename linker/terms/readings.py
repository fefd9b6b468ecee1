"""The ways to read a term, from the text as written to its bare noun."""

import re
from collections.abc import Iterator

from msgspec import Struct

from entities.names.folding import spelled_words, words
from entities.properties import ETHNIC_GROUP, OCCUPATION, Kind
from entities.roles import halves, is_agent, singular
from linker.terms.translation import listed_translation, partial_translation, practitioner_of, translation
from linker.terms.vocabulary import abbreviations, rows, synonyms, usual_titles, word_set

WRITTEN, INFLECTED, TRIMMED = "written", "inflected", "trimmed"
KNOWN_TITLE, REWORDED, SHORTENED = "known title", "reworded", "shortened"
TRANSLATED, INFLECTED_ABROAD = "translated", "inflected in another language"
_QUALIFIED = re.compile(r"([^,(]+?)(?:[,(:]|--| [-–—] )([^,()]*)")
_OUT_OF_SERVICE = re.compile(r" (?:a\. ?D|i\. ?R)\.?$")  # German for "retired"
_SHORT_MAKER = re.compile(r"(?<=...)mkr$")
_MOST_WORDS = 12
_MOST_DROPPED = 3  # beyond that the words are a place of work, and say nothing against the noun


class Reading(Struct, frozen=True, gc=False):
    text: str
    how: str
    dropped: int = 0  # words
    is_practitioner: bool = False  # worth a search only if the text is known to name something, such as a field
    is_guess: bool = False  # one of many: compared with what is found, but not worth a search of its own


def first_readings(text: str, kind: Kind) -> list[Reading]:
    """A listed title of another language is read at once, since an English label may be its false friend."""
    english = listed_translation(text) if kind == OCCUPATION.kind else ""
    return [_as_written(text), Reading(english, TRANSLATED)] if english else [_as_written(text)]


def _as_written(text: str) -> Reading:
    """The text itself, with "Engineer (civil)" and "Engineer, civil" turned round."""
    qualified = _QUALIFIED.fullmatch(text.removesuffix(")"))
    if qualified and len(qualified[2].split()) in (1, 2) and is_agent("".join(words(qualified[1])[-1:])):
        return Reading(f"{qualified[2].strip()} {qualified[1].strip()}", WRITTEN)
    return Reading(text, WRITTEN)


def further_readings(text: str, kind: Kind) -> list[Reading]:
    """Likeliest first."""
    qualified = _QUALIFIED.match(text)
    bare = qualified[1].strip() if qualified else text
    readings = [Reading(text, WRITTEN, is_guess=True), Reading(bare, TRIMMED)]
    if kind == OCCUPATION.kind:
        readings += _occupation_readings(words(_OUT_OF_SERVICE.sub("", bare))[:_MOST_WORDS], is_whole=bare == text)
    elif kind == ETHNIC_GROUP.kind:
        readings += [Reading(f"{bare}s", INFLECTED), Reading(f"{bare} people", INFLECTED)]
    elif spelled_words(bare)[:1] == ["the"]:
        readings.append(Reading(bare[4:], INFLECTED))
    return readings


def _occupation_readings(said: list[str], is_whole: bool) -> Iterator[Reading]:
    in_full = [_in_full(word) for word in said if not word.isdecimal()]
    if not (plain := _without_incidentals(in_full)):
        return
    if in_full != said:
        yield Reading(" ".join(in_full), TRIMMED)
    dropped = min(len(in_full) - len(plain), 1)
    end = next((place for place, word in enumerate(plain) if place and word in word_set("preposition")), len(plain))
    if not is_agent(plain[end - 1]) and is_agent(plain[-1]):
        end = len(plain)  # Church of England clergyman
    modifiers, head, rest = plain[: end - 1], singular(plain[end - 1]), plain[end:]
    for spelled in (said, plain):
        if usual := usual_titles().get(" ".join(spelled)):
            yield Reading(usual, KNOWN_TITLE)
    if english := translation(said) or translation(plain):
        yield Reading(english, TRANSLATED)
    is_whole &= plain == said
    for other in (head, *_with_endings(head, "ending")):
        yield Reading(" ".join([*modifiers, other, *rest]), INFLECTED if is_whole else TRIMMED, dropped)
    for other in _with_endings(head, "foreign ending"):
        yield Reading(" ".join([*modifiers, other, *rest]), INFLECTED_ABROAD if is_whole else REWORDED, dropped)
    if english:
        return
    title, modified = partial_translation(plain)
    yield Reading(modified, TRANSLATED)
    if 1 < len(rest) <= 3:
        yield Reading(" ".join([*rest[1:], *modifiers, head]), REWORDED)  # teacher of music
    if len(plain) == 1:
        yield from (Reading(cognate, REWORDED) for cognate in _with_endings(head, "cognate ending")[:1])
    yield Reading(practitioner_of(rest[1:] if head in word_set("graduate") else plain), REWORDED)
    yield from _rewordings([*modifiers, head, *rest], head)
    yield from _shortenings(modifiers, head, rest)
    yield Reading(title, SHORTENED, 1)


def _in_full(word: str) -> str:
    return abbreviations().get(word) or _SHORT_MAKER.sub("maker", word)


def _without_incidentals(said: list[str]) -> list[str]:
    while len(said) > 1:
        if said[0] in word_set("incidental"):
            said = said[1:]
        elif said[-1] in word_set("incidental") and _is_title(said[:-1]) and not is_agent(said[-1]):
            said = said[:-1]
        else:
            break
    return said


def _is_title(said: list[str]) -> bool:
    return is_agent(said[-1]) or bool(translation(said) or translation(said[:1]))


def _rewordings(said: list[str], head: str) -> Iterator[Reading]:
    if usual := usual_titles().get(" ".join(said)):
        yield Reading(usual, KNOWN_TITLE)
    elif not is_agent(head) and said[-1] == head:
        for place, practitioner in enumerate(_with_endings(head, "practitioner")):
            yield Reading(" ".join([*said[:-1], practitioner]), REWORDED, is_practitioner=True, is_guess=place > 1)
        yield Reading(" ".join([*said, "worker"]), REWORDED, is_practitioner=True)
    if len(said) == 1:
        said = list(next(iter(halves(head)), said))
    if len(said) == 2 and head in word_set("studying"):
        for place, practitioner in enumerate(_with_endings(said[0], "practitioner")):
            yield Reading(practitioner, REWORDED, is_guess=place > 0)
    if len(said) > 1:
        for place, word in enumerate(said):
            for order, other in enumerate(synonyms().get(word, ())):
                yield Reading(" ".join([*said[:place], other, *said[place + 1 :]]), REWORDED, is_guess=order > 0)


def _shortenings(modifiers: list[str], head: str, rest: list[str]) -> Iterator[Reading]:
    """English puts the noun last, so words go from the front. The last resort suits languages that put it first."""
    for start in range(0 if rest else 1, len(modifiers) + 1):
        shorter = " ".join([*modifiers[start:], head])
        if len(modifiers) - start <= 2:
            yield Reading(shorter, SHORTENED, min(start, _MOST_DROPPED))
            if usual := usual_titles().get(shorter):
                yield Reading(usual, SHORTENED, min(start, _MOST_DROPPED))
    if not is_agent(head):
        if agents := [word for word in modifiers if is_agent(word)]:
            yield Reading(singular(agents[-1]), SHORTENED, len(modifiers))
        elif modifiers:
            yield Reading(modifiers[0], SHORTENED, len(modifiers) + 1)


def _with_endings(word: str, heading: str) -> list[str]:
    return [
        word.removesuffix(old) + new for old, new in rows(heading) if word.endswith(old) and len(word) > len(old) + 2
    ]
