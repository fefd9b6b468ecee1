"""Cuts a cell of occupations into its terms."""

import re

from entities.countries import polity_options
from entities.names.folding import words
from entities.properties import INSTITUTION
from entities.roles import head_word, is_agent, singular, word_list
from linker.terms.translation import translation
from linker.terms.vocabulary import common_titles, placeholders, telling_words, usual_titles, word_set

_FOOTNOTE = re.compile(r"\[(?:[^\[\]]{0,2}|sic|[a-z ]{0,12}\d+|[a-z ]+ needed)\]|[\[\]]")  # other brackets hold words
_BOTH_GENDERS = re.compile(r"(?<=\w{4})(?:(?:/-?|[*:·])(?:a|as|e|in|innen|ne|rice|euse)\b| ?\((?:a|as|e|in|ne|s)\))")
_BRACKETED = re.compile(r"\([^()]*\)")
_LIST_BREAK = re.compile(r"[;|\n\r•·；、]|(?<=[a-z]{4})(?=[A-Z][a-z]{3})")  # the last is a line break that was lost
_NUMBERING = re.compile(r"(?:^| )\(?\d[.)] ")
_WEAK_BREAK = re.compile(r" [-–—] |(?<=\w{4})\. ")  # these also set off a remark, or end an abbreviation
_COMMA = re.compile(r"[,，]")
_AND = re.compile(r" (?:and/or|as well as|and|or|y|e|et|und|turned) |(?<!\b\w)[&+]|/|[ -]cum[ -]", re.IGNORECASE)
_OPENING = re.compile(r"^(?:and|or|&) ", re.IGNORECASE)
_TRAILING = re.compile(r"(?:^| )etc$", re.IGNORECASE)


def phrases(cell: str) -> list[str]:
    """What is surely apart. A phrase may still be one term ("fitter and turner") or several: see `parts`."""
    found = []
    for piece in _split(_LIST_BREAK, _NUMBERING.sub(";", _BOTH_GENDERS.sub("", _FOOTNOTE.sub("", cell)))):
        sentences = _split(_WEAK_BREAK, piece)
        for sentence in sentences if len(sentences) > 1 and all(map(_names_person, sentences)) else [piece]:
            found += _comma_parts(sentence)
    return [phrase for phrase in found if " ".join(words(phrase)) not in placeholders()]


def parts(phrase: str) -> list[str]:
    """The terms of a phrase that no item bears whole."""
    if " ".join(words(phrase.replace("&", " and "))) in usual_titles() or translation(words(phrase)):
        return [phrase]
    if len(inverted := _between_commas(phrase)) > 1:
        return [part for piece in inverted for part in parts(piece)]
    joined: list[str] = []
    phrase, comma, remark = phrase.partition(",") if len(_split(_COMMA, phrase)) > 1 else (phrase, "", "")
    for piece in _split(_AND, phrase):
        if joined and _continues(joined[-1], piece):
            start = phrase.index(joined[-1])
            joined[-1] = phrase[start : phrase.index(piece, start + len(joined[-1])) + len(piece)]
        else:
            joined.append(piece)
    found = [
        part for piece in _with_shared_head(joined) for half in _hyphen_parts(piece) for part in _foreign_parts(half)
    ]
    return [*found[:-1], *(last + comma + remark for last in found[-1:])]


def _between_commas(text: str) -> list[str]:
    """A remark stays with the title before it: "Poets, English", "Advocate, Supreme Court"."""
    pieces: list[str] = []
    for piece in _split(_COMMA, text):
        if pieces and _is_remark(piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces


def _is_remark(piece: str) -> bool:
    said = words(piece)
    if " ".join(said) in usual_titles():  # DJ and MD are countries' codes too
        return False
    if not said or word_set("incidental").issuperset(said) or polity_options(piece.partition("--")[0]):
        return not (len(said) == 1 and said[0] in word_list("person"))
    workplaces = word_set("workplace") | telling_words(INSTITUTION.kind)
    if head_word(piece) not in workplaces and any(map(_names_person, _split(_AND, piece))):
        return False
    return any(word[0].isdecimal() for word in said) or not workplaces.isdisjoint(said)


def _foreign_parts(piece: str) -> list[str]:
    said = piece.split()
    for place in range(1, len(said) - 1):
        sides = [" ".join(said[:place]), " ".join(said[place + 1 :])]
        if "".join(words(said[place])) in word_set("weak and") and all(translation(words(side)) for side in sides):
            return sides
    return [piece]


def _comma_parts(piece: str) -> list[str]:
    pieces = _between_commas(piece)
    if len(pieces) == 2 and _names_person(pieces[0]) and not any(map(_names_person, _split(_AND, pieces[1]))):
        return [piece]  # perhaps "Engineer, civil"
    if len(pieces) > 1 and len(last := _split(_AND, pieces[-1])) > 1:
        return [*_with_shared_head([*pieces[:-1], *last])[: len(pieces) - 1], pieces[-1]]
    return pieces


def _with_shared_head(pieces: list[str]) -> list[str]:
    """Gives "film actor" for the first half of "film and stage actor": a decision on "film" alone would mislead."""
    *modifiers, head = pieces[-1].split() if pieces else [""]
    if not (modifiers and _names_person(head)):
        return pieces
    completed = list(pieces)
    for place in reversed(range(len(pieces) - 1)):
        if " " in pieces[place] or _names_person(pieces[place]):
            break
        completed[place] += f" {head}"
    return completed


def _hyphen_parts(piece: str) -> list[str]:
    halves = [half.strip() for half in re.split("[-–]", piece)]
    return halves if len(halves) == 2 and all(map(_names_person, halves)) and "general" not in words(piece) else [piece]


def _names_person(text: str) -> bool:
    head = head_word(text)
    return is_agent(head) or head in common_titles() or bool(translation(words(text)))


def _continues(before: str, piece: str) -> bool:
    """One term each: "Minister of Health and Welfare", "teacher of poets and painters", "son of a cook and baker"."""
    if word_set("preposition").isdisjoint(words(before)):
        return False
    head = head_word(piece)
    return not _names_person(piece) or singular(head) != head or head_word(before) in word_set("kin")


def _split(separator: re.Pattern[str], text: str) -> list[str]:
    """Splits outside brackets, and tidies the pieces."""
    masked = _BRACKETED.sub(lambda inside: "_" * len(inside[0]), text) if "(" in text else text
    edges = [0, *(edge for found in separator.finditer(masked) for edge in found.span()), len(text)]
    pieces = (text[start:end].strip(" \t.,:*-–") for start, end in zip(edges[::2], edges[1::2], strict=True))
    tidy = (_TRAILING.sub("", _OPENING.sub("", piece)).strip() for piece in pieces)
    return [piece for piece in tidy if any(letter.isalnum() for letter in piece)]
