"""Makes an index of Wikidata's size: the snapshot's items, planted among people recombined from them.

    python -m benchmarks.world SNAPSHOT_INDEX --out world.index [--people 13000000]

A made-up person has the given names and the facts of one real person and the last name of another from the same
naming tradition, with the dates moved. No new word is coined, so each word has as many times more bearers as there
are more people: rare names are less rare here than in Wikidata.

People go through the product's own filing and writer. Unpacking and parsing JSON are bypassed; they hold one chunk
at a time, and `benchmarks.index_speed` times them. POSIX only.
"""

import argparse
import gc
import resource
import time
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random

from msgspec.msgpack import decode
from msgspec.structs import replace
from pyroaring import BitMap

from benchmarks.measure import peak_bytes
from entities.dates import Date
from entities.entity import Entity
from entities.index import layout
from entities.index.filing import Batch, encode
from entities.index.layout import Shelf
from entities.index.reader import Index
from entities.index.writer import IndexWriter
from entities.properties import BIRTHPLACE, TERM_ROLES
from workspace.output.files import replacing

_BLOCK = 10_000
_HIGHEST_NUMBER = 135_000_000  # made-up ids are spread among the real ones, so an id tells nothing
_SMALLEST_TRADITION = 200
_UNUSED_PROPERTY = "P2671"


class Recombiner:
    def __init__(self, snapshot: Path) -> None:
        gc.disable()
        with closing(Index(snapshot)) as index:
            self.real = list(index.people_at(index.everyone()).values())
            things = index.things_at(range(index.things))
        qids = [entity.qid for entity in (*self.real, *things.values())]
        qids += [place for person in self.real for place in person.of(BIRTHPLACE.id)]
        self._taken = BitMap(map(layout.number_of, qids))
        named = [person for person in self.real if " " in person.label]
        last_names = defaultdict(list)
        traditions = _traditions(named)
        for person, tradition in zip(named, traditions, strict=True):
            last_names[tradition].append(_last_name(person))
        self._models = [(person, last_names[tradition]) for person, tradition in zip(named, traditions, strict=True)]

    def block(self, place: int, people: int, seed: int, identifiers: int) -> list[Entity]:
        """The same people whichever process makes them."""
        blocks = -(-people // _BLOCK)
        random = Random(f"{seed} {place}")
        planted = self.real[place::blocks]
        count = len(range(place, people, blocks)) - len(planted)
        span = max(_HIGHEST_NUMBER // blocks, 4 * _BLOCK)
        # Low numbers are nearly all taken, so a block takes its own from every part of the range.
        numbers = (1 + place + step * blocks for step in random.sample(range(span), 2 * _BLOCK))
        free = (number for number in numbers if number not in self._taken)
        found = planted + [self._person(next(free), random, identifiers) for _ in range(count)]
        random.shuffle(found)
        return found

    def _person(self, number: int, random: Random, identifiers: int) -> Entity:
        model, last_names = random.choice(self._models)
        old, new = _last_name(model), random.choice(last_names)
        label = f"{model.label.rpartition(' ')[0]} {new}"
        shift = random.randint(-5, 5)
        return replace(
            model,
            qid=f"Q{number}",
            label=label,
            labels=tuple([name.replace(old, new) for name in model.labels if old in name]),
            aliases=tuple([name.replace(old, new) for name in model.aliases if old in name]),
            births=tuple([_moved(date, shift, random) for date in model.births[:1]]),
            deaths=tuple([_moved(date, shift + random.randint(0, 5), random) for date in model.deaths[:1]]),
            articles=tuple([(site, f"{label} ({number})") for site, _ in model.articles]),
            identifiers=tuple([(_UNUSED_PROPERTY, f"{number}-{copy}") for copy in range(identifiers)]),
            values={prop: qids for prop, qids in model.values.items() if prop != "P1889"},  # different from
        )


def _last_name(person: Entity) -> str:
    return person.label.rpartition(" ")[2] or person.label


def _traditions(people: list[Entity]) -> list[tuple[str, str]]:
    """Script and country. Someone without a country gets the commonest one of their last name, or of their first."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for person in people:
        if person.citizenships:
            for word in (_last_name(person), person.label.partition(" ")[0]):
                seen[word][person.citizenships[0]] += 1
    usual = {word: counts.most_common(1)[0][0] for word, counts in seen.items()}
    found = [
        (
            unicodedata.name(person.label[0], "").partition(" ")[0],
            next(iter(person.citizenships), "")
            or usual.get(_last_name(person))
            or usual.get(person.label.partition(" ")[0], ""),
        )
        for person in people
    ]
    sizes = Counter(found)
    return [tradition if sizes[tradition] >= _SMALLEST_TRADITION else (tradition[0], "") for tradition in found]


def _moved(date: Date, years: int, random: Random) -> Date:
    month = date.month and 1 + int(random.random() * 12)
    day = date.day and 1 + int(random.random() * (28 if month == 2 else 30))
    return Date(date.year + years or 1, month, day, date.precision)


_recombiner = cache(Recombiner)


def _filed_block(snapshot: Path, place: int, people: int, seed: int, identifiers: int) -> bytes:
    batch = Batch()
    for person in _recombiner(snapshot).block(place, people, seed, identifiers):
        batch.add_person(person)
    return encode(batch)


def _batches(index: Index, options: argparse.Namespace) -> Iterator[Batch]:
    with ProcessPoolExecutor(options.jobs) as pool:
        waiting: deque[Future[bytes]] = deque()
        for place in range(-(-options.people // _BLOCK)):
            waiting.append(
                pool.submit(_filed_block, index.path, place, options.people, options.seed, options.identifiers)
            )
            if len(waiting) > 2 * options.jobs:
                yield decode(waiting.popleft().result(), type=Batch)
        yield from (decode(future.result(), type=Batch) for future in waiting)
    things = Batch()
    of_kind = index.postings([layout.KIND + kind for kind in TERM_ROLES], Shelf.THINGS)
    for row, thing in index.things_at(range(index.things)).items():
        things.add_thing(thing, [kind for kind in TERM_ROLES if row in of_kind[layout.KIND + kind]])
    yield things


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("snapshot", type=Path, help="an index of the snapshot")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--people", type=int, default=13_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--identifiers", type=int, default=0, help="how many each made-up person has")
    parser.add_argument("--jobs", type=int, default=2, help="processes that make and file people")
    options = parser.parse_args()
    start = time.perf_counter()
    with closing(Index(options.snapshot)) as index:
        if options.people < index.people:
            parser.error(f"--people must be at least the snapshot's {index.people:,}")
        with replacing(options.out) as draft, closing(IndexWriter(draft)) as writer:
            for batch in _batches(index, options):
                writer.add(batch)
            writer.finish(index.date)
            people, things = writer.kept
    own, others = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"{people:,} people and {things:,} things: {options.out.stat().st_size / 1e6:,.0f} MB on disk")
    print(f"{time.perf_counter() - start:.0f} s wall")
    print(f"the writer: {own.ru_utime + own.ru_stime:.0f} s CPU, {peak_bytes(own.ru_maxrss) / 1e6:,.0f} MB at its peak")
    print(f"making and filing people: {others.ru_utime + others.ru_stime:.0f} s CPU")


if __name__ == "__main__":
    main()
