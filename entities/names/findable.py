"""How often a search finds a person whose item lacks the name asked for, as `benchmarks.names.findable` measured."""

from functools import cache

from entities.names.name import has_hyphenated_syllables, name_words, script_name
from entities.names.tables import read_table

OTHER = "other"
ONE_WORD = "one word"
SYLLABLES = "romanised syllables"


def kind_of_name(text: str) -> str:
    if len(name_words(text)) < 2:
        return ONE_WORD
    return SYLLABLES if has_hyphenated_syllables(text) else script_name(text)


def chance_to_find(text: str, is_dated: bool) -> float:
    undated, dated = _chances().get(kind_of_name(text)) or _chances()[OTHER]
    return dated if is_dated else undated


@cache
def _chances() -> dict[str, tuple[float, float]]:
    return {kind: (float(undated), float(dated)) for kind, _, undated, dated in read_table("findable")}
