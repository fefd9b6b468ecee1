"""Names, genders, countries and the other cells that stay text."""

import re
from collections.abc import Callable, Collection

from catalogues.names.label import LONGEST_TERM
from catalogues.values.cells import BadValueError, is_missing, is_no_name, items, plain, split_known, tidy
from entities.countries import polity_options
from entities.genders import find_gender, gender_options
from entities.names.folding import words

_PRONOUN = "she|her|hers|he|him|his|they|them|theirs|ze|zir|xe|xem|ella|el|elle|ela|ele|dela|dele|il|iel|sie|er|ihr|ihm"
_PRONOUNS = re.compile(rf"(?:(?:{_PRONOUN}) ?)+")
_COUNTRY_JOINTS = re.compile(r"\s*(?:[,/&+]|\s(?:and|y|e|et|und)\s)\s*(?:and\s)?")
_NOT_SET = frozenset(("", "no", "n", "false", "f", "0", "0 0", "nao", "non", "nein", "falso", "faux", "falsch", "na"))
_CONSENT = re.compile(r"yes|y|x|ok|true|1(?: 0)?|si|sim|oui|ja|verdadei?ro|vrai|wahr")
_TICKS = frozenset("✓✔☑✅")
_LONGEST_NAME = 1000


def read_name(text: str) -> str:
    if len(text) > _LONGEST_NAME:
        raise BadValueError("is too long for a name", f"Keep it under {_LONGEST_NAME:,} characters.")
    text = tidy(text).replace("\n", " ")
    return "" if is_no_name(text) else text


def read_family_name(text: str) -> str:
    """Registers write the surnames Na and Null in capitals too."""
    return text if text in ("NA", "NULL") else read_name(text)


def read_aliases(text: str) -> tuple[str, ...]:
    return items(text.replace(" / ", ";"), is_no_name)


def read_occupation(text: str) -> str:
    text = tidy(text)
    return "" if is_missing(text) else re.sub(r"[,;]?\n", "; ", text)


def read_description(text: str) -> str:
    text = plain(text)
    if len(text) > LONGEST_TERM:
        raise BadValueError("is too long for a description", "Give a few words, such as 'Ghanaian botanist'.")
    return text


def read_flag(text: str) -> bool:
    """Anything but a plain no counts, a question mark included: to hold a row back is the safe mistake."""
    return _answer(text) not in _NOT_SET | {"n a"}


def read_refusal(text: str) -> bool:
    """Of an answer to "may we publish?". Anything but a plain yes counts, an empty cell included."""
    return "?" in text or not (text in _TICKS or _CONSENT.fullmatch(_answer(text)))


def _answer(text: str) -> str:
    return " ".join(words(text) or text.strip("-– "))


def gender_reader(column: Collection[str]) -> Callable[[str], str]:
    """A lone letter is spelt out where the column shows what it stands for."""
    texts = set(map(plain, column))

    def read(text: str) -> str:
        text = plain(text)
        if _PRONOUNS.fullmatch(" ".join(words(text))):
            raise BadValueError("gives pronouns, which are no gender", "Give a gender that a source states, or none.")
        if len(text.rstrip(".")) != 1 or not gender_options(text):
            return text
        if known := find_gender(text, texts):
            return known.label
        # Review decides a text once for all tables, and the next table may mean the opposite by it.
        raise BadValueError("may mean male, or mujer or mulher", "Write the whole word.")

    return read


def citizenship_reader(column: Collection[str]) -> Callable[[str], tuple[str, ...]]:
    """NA is Namibia among codes. Among names it may as well mean "not available"."""
    others = [text for text in column if not is_missing(text)]
    has_codes = not others or any(re.match(r"(?!U[KS])[A-Z]{2}\b", text) for text in others)
    has_codes = has_codes or all(len(text) == 2 for text in others)

    def read(text: str) -> tuple[str, ...]:
        if text == "NA" and not has_codes:
            raise BadValueError("may mean Namibia or 'not available'", "Write Namibia, or leave the cell empty.")
        listed = items(text, lambda part: part != "NA" and is_missing(part))
        parts = (part for one in listed for part in split_known(_unbracket(one), _COUNTRY_JOINTS, polity_options))
        return tuple(dict.fromkeys(parts))

    return read


def _unbracket(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"\([^()]+\)", text) else text
