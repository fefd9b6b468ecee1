"""Counts the words of Wikidata's English labels, and rewrites catalogues/data/name_counts.txt.

python -m benchmarks.name_words
"""

import gzip
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import catalogues
from benchmarks.common import SNAPSHOT
from catalogues.names.words import listed
from entities.countries import polity
from entities.entity import Entity
from entities.names.folding import words
from entities.wikibase_json import parse_entity

FEMALE = "Q6581072"
HEADING = """\
# Folded words of the English labels of people in a Wikidata snapshot (CC0). Made by `python -m benchmarks.name_words`.
# given: starts a label and seldom ends one. woman: of those, borne by women. romanised: borne mostly by citizens of
# countries that write in another script than Latin.
"""


def people() -> Iterator[Entity]:
    with gzip.open(SNAPSHOT) as lines:
        for line in lines:
            if (entity := parse_entity(line)) and entity.is_person:
                yield entity


def mostly(part: Counter[str], rest: Counter[str], fewest: int, share: float) -> set[str]:
    return {
        word
        for word, count in part.items()
        if len(word) > 1 and word.isalpha() and count >= fewest and count >= share * (count + rest[word])
    }


def main() -> None:
    first, last, women, others, romanised, native = (Counter[str]() for _ in range(6))
    other_script = listed("other script country")
    for person in people():
        name = words(person.label)
        if len(name) < 2 or "," in person.label:
            continue
        first[name[0]] += 1
        last[name[-1]] += 1
        if person.genders:
            (women if FEMALE in person.genders else others)[name[0]] += 1
        codes = {one.iso2.lower() for qid in person.citizenships if (place := polity(qid)) for one in place.countries}
        if codes:
            (romanised if 2 * len(codes & other_script) > len(codes) else native).update(set(name))
    given = mostly(first, last, 4, 0.8) - listed("family first")
    lists = {
        "given": given,
        "woman": given & mostly(women, others, 2, 0.9),
        "romanised": mostly(romanised, native, 3, 0.7),
    }
    lines = [
        f"{name}: {line}\n" for name, found in lists.items() for line in textwrap.wrap(" ".join(sorted(found)), 108)
    ]
    Path(catalogues.__file__).with_name("data").joinpath("name_counts.txt").write_text(HEADING + "".join(lines))
    print({name: len(found) for name, found in lists.items()})


if __name__ == "__main__":
    main()
