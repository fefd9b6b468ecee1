"""Learns how names vary from the snapshot's people, and rewrites the tables in entities/names/learned.

    python -m benchmarks.names.learn SNAPSHOT_INDEX [--unihan FOLDER]

FOLDER holds Unicode's Unihan files, as Debian's package unicode-data installs them. Variation is not learned from the
people whom a benchmark asks for.
"""

import argparse
import gc
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from benchmarks import gold
from benchmarks.names import variation
from benchmarks.names.characters import characters
from benchmarks.names.pairs import word_pairs
from entities.entity import Entity
from entities.index.reader import Index
from entities.names.tables import LEARNED

_HELD_OUT_ONE_IN = 10


def is_held_out(person: Entity) -> bool:
    """Whether the person is kept for the benchmark of hidden names."""
    return int(person.qid[1:]) % _HELD_OUT_ONE_IN == 0


def write_table(name: str, heading: str, lines: Iterable[variation.Line]) -> None:
    text = "".join(["\t".join(map(str, line)) + "\n" for line in lines])
    (LEARNED / f"{name}.tsv").write_text(f"# {heading}\n{text}", encoding="utf-8")
    print(f"{name}: {text.count('\n'):,} lines")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("--unihan", type=Path, default=Path("/usr/share/unicode"), metavar="FOLDER")
    options = parser.parse_args()
    gc.disable()
    with closing(Index(options.index)) as index:
        everyone = list(index.people_at(index.everyone()).values())
    asked_for = gold.all_right_items()
    people = [one for one in everyone if not is_held_out(one) and one.qid not in asked_for]
    write_table("words", "word | one in how many people bears it | its place in a name", variation.words(everyone))
    heading = "character | pinyin | Wade-Giles | Cantonese | Korean | Japanese | as a surname"
    write_table("characters", heading, characters(people, options.unihan))
    people = [one for one in people if len(one.names) > 1]
    pairs = list(map(word_pairs, people))
    write_table("letters", "script | letters | other letters | cost", variation.letters(pairs))
    write_table("respellings", "letters | other letters | how often", variation.respellings(pairs))
    write_table("forms", "word | another form of it | cost", variation.forms(pairs))
    heading = "country | logarithm of how much more often than usual its people's names are respelled"
    write_table("countries", heading, variation.countries(people, pairs))


if __name__ == "__main__":
    main()
