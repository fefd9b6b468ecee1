"""The words of a description in English, Spanish, Portuguese, French and German. Pure.

Where a word depends on a gender that is not known, there is no word: the masculine would be a claim.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from entities.countries import polity
from entities.dates import Date
from entities.entity import DESCRIBED_IN, Entity
from entities.fact_tables import read_facts
from entities.names.name import Script, script_of

type Form = Literal["female", "male", ""]

_AND = {"en": "and", "es": "y", "pt": "e", "fr": "et", "de": "und"}
# Of a masculine word, the first ending that fits and what the feminine has in its place.
_FEMININE_NOUNS = {
    "es": {"ista": "ista", "eta": "eta", "atra": "atra", "ante": "ante", "or": "ora", "ero": "era", "ogo": "oga"}
    | {"ico": "ica", "rio": "ria", "ado": "ada", "afo": "afa", "omo": "oma", "ofo": "ofa", "urgo": "urga"},
    "pt": {"ista": "ista", "atra": "atra", "ante": "ante", "or": "ora", "eiro": "eira", "ogo": "oga", "ico": "ica"}
    | {"rio": "ria", "ado": "ada", "afo": "afa", "omo": "oma", "ofo": "ofa", "urgo": "urga"},
    "fr": {"iste": "iste", "logue": "logue", "graphe": "graphe", "ien": "ienne", "ier": "ière", "ain": "aine"},
    "de": {"ist": "istin", "er": "erin", "ent": "entin", "oge": "ogin", "or": "orin", "om": "omin", "ekt": "ektin"},
}
_IRREGULAR = {"actor", "ator", "emperador", "imperador", "embaixador", "Gelehrter", "Geistlicher", "Beamter"}
_FEMININE_ADJECTIVES = {
    "es": {"o": "a", "és": "esa", "án": "ana", "ol": "ola", "ín": "ina", "ón": "ona"},
    "pt": {"ão": "ã", "o": "a", "ês": "esa", "ol": "ola", "eu": "eia"},
    "fr": {"e": "e", "en": "enne", "grec": "grecque", "turc": "turque", "on": "onne"},
}
_BOTH_FORMS = re.compile(r"([^ /]+) ?(?:ou|o|oder|/) ?(\1?[^ /]*)")


def in_words(work: Sequence[str], origin: str, years: str, language: str) -> str:
    """Puts the parts together. Without an occupation only the years are said."""
    joint = _AND.get(language, "")
    if language == "es" and work and work[-1].lower().startswith(("i", "hi")):
        joint = "e"
    listed = f"{', '.join(work[:-1])} {joint} {work[-1]}" if joint and len(work) > 1 else ", ".join(work)
    if not listed:
        return years and f"({years})"
    phrase = f"{origin} {listed}" if language in ("en", "de") else f"{listed} {origin}"
    return f"{phrase.strip()} ({years})" if years else phrase.strip()


def occupation_word(item: Entity, as_typed: str, language: str, form: Form) -> str:
    """`as_typed` is the table's word for it, which serves where it is a name of the item that shows the gender."""
    if language == "en":
        label = item.label_in("en") or ("" if item.forms else item.label)
        return label if script_of(label) is Script.LATIN else ""
    label = item.label_in(language)
    both = _BOTH_FORMS.fullmatch(label) if re.search(r" o | ou | oder |/", label) else None
    male = item.label_in(language, "male") or (both[1] if both else label)
    female = item.label_in(language, "female") or _feminine_noun(male, language)
    if both and " " in label and not item.label_in(language, "female"):
        female = label.split()[-1]
    if not female and as_typed in item.names and as_typed != male and as_typed[:4] == male[:4]:
        female = as_typed
    return {"female": female, "male": male}.get(form, male if male == female else "")


def nationality(citizenships: Sequence[str], language: str, form: Form) -> str:
    """Empty unless each citizenship has a word. Only English joins two."""
    if language not in DESCRIBED_IN:
        return ""
    found = list(dict.fromkeys(_adjectives().get(_code_of(qid), {}).get(language, "") for qid in citizenships))
    if language == "en":
        return "-".join(found) if all(found) and len(found) <= 2 else ""
    if len(found) != 1 or not (male := found[0]):
        return ""
    if language == "de":
        return {"female": f"{male}e", "male": f"{male}er"}.get(form, "")
    female = _with_ending(male, _FEMININE_ADJECTIVES[language]) or (f"{male}e" if language == "fr" else male)
    return {"female": female, "male": male}.get(form, male if male == female else "")


def years_in_words(birth: Date | None, death: Date | None, floruit: Date | None, language: str, form: Form) -> str:
    born, died, at_work = (_year(one, language) for one in (birth, death, floruit))
    if born and died:
        return f"{born}–{died}" if language in ("en", "de") else f"{born}-{died}"
    if born:
        in_french = {"female": f"née en {born}", "male": f"né en {born}"}.get(form, f"{born}-")
        said = {"en": f"born {born}", "es": f"n. {born}", "pt": f"n. {born}", "fr": in_french, "de": f"* {born}"}
        return said.get(language, f"{born}–")
    if died:
        return f"died {died}" if language == "en" else f"† {died}"
    return f"fl. {at_work}" if at_work else ""


def _year(date: Date | None, language: str) -> str:
    if date is None or (date.year < 0 and language != "en"):
        return ""
    return str(Date(date.year, circa=date.circa))


def _feminine_noun(male: str, language: str) -> str:
    """Only of a single word with a regular ending."""
    is_regular = " " not in male and male not in _IRREGULAR
    return _with_ending(male, _FEMININE_NOUNS.get(language, {})) if is_regular else ""


def _with_ending(word: str, endings: dict[str, str]) -> str:
    return next((word.removesuffix(old) + new for old, new in endings.items() if word.endswith(old)), "")


def _code_of(qid: str) -> str:
    place = polity(qid)
    return place.countries[0].iso2 if place and place.kind in ("country", "same") else qid


@cache
def _adjectives() -> dict[str, dict[str, str]]:
    rows = read_facts("nationalities.txt", Path(__file__).parent)
    return {code: dict(zip(DESCRIBED_IN, said, strict=True)) for codes, *said in rows for code in codes.split()}
