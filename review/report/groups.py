"""The groups across which the linker is compared. They come from the row, or a missed link would have none."""

import re
from functools import cache

from catalogues.record import Record
from entities.names.folding import words
from entities.names.name import Script, is_degree, ordinal_of, script_of
from entities.names.vocabulary import vocabulary
from review.queue.order import group_of

NAME_KIND = "kind of name"
PLAIN_NAME = "none of these traits"

_ASIDE = re.compile(r"\([^)]*\)|\[[^\]]*\]")
_ACCENTED = re.compile("[À-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f]")
_SURNAME_FIRST_SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


def groups_of(record: Record) -> tuple[tuple[str, str], ...]:
    return (
        ("gender", group_of(record, "gender")),
        ("region", group_of(record, "region")),
        *((NAME_KIND, trait) for trait in name_traits(record)),
    )


def name_traits(record: Record) -> list[str]:
    """A name can have several."""
    name = _ASIDE.sub(" ", record.name).strip()
    is_latin = script_of(name) == Script.LATIN
    traits = {
        "non-Latin script": not is_latin,
        "diacritics": bool(_ACCENTED.search(name)),
        "changed surname": _has_other_surname(record, name),
        "single name": len(name.replace(",", " ").split()) == 1 and not _SURNAME_FIRST_SCRIPT.search(name),
        "family name first": _starts_with_family_name(record, name),
    }
    return [trait for trait, present in traits.items() if present] or [PLAIN_NAME]


@cache
def _birth_name_marker() -> re.Pattern[str]:
    markers = "|".join(map(re.escape, vocabulary().birth_name))
    return re.compile(rf"[ (](?:{markers}|Née) [^\W\d]")


def _has_other_surname(record: Record, name: str) -> bool:
    if _birth_name_marker().search(record.name):
        return True
    own = set(words(name))
    others = (words(alias) for alias in record.aliases)
    return any(len(other) > 1 and other[0] in own and other[-1] not in own for other in others)


def _starts_with_family_name(record: Record, name: str) -> bool:
    if _SURNAME_FIRST_SCRIPT.match(name):
        return True
    if record.family_name and name != record.family_name and name.startswith(f"{record.family_name} "):
        return True
    after_comma = name.partition(",")[2].partition(",")[0].strip()
    return bool(after_comma) and not ordinal_of(after_comma) and not is_degree(after_comma)
