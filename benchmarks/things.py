"""How often the right place, institution or award comes first, with each source scored by weights fitted without it.

    python -m benchmarks.things INDEX [--errors] [--write] [--live]

INDEX holds the snapshot and things/things.jsonl.gz. `--write` saves the weights that all sources give. `--live` asks
the stand-in wiki with the saved weights, and counts its requests.
"""

import argparse
import csv
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import LINKING
from benchmarks.fitting import Example, Table, save
from catalogues.record import Record
from entities.dates import Date
from entities.index.source import IndexSource
from entities.live.source import LiveSource
from entities.properties import BIRTH, BY_KIND, CITIZENSHIP
from entities.source import Source
from entities.statement import Statement
from entities.values import ItemValue, TimeValue
from linker.model import Weights, read_weights
from linker.results import Ranking, Suggestion
from linker.terms.named.bodies import BodyText
from linker.terms.named.linker import NamedLinker, Question
from linker.terms.named.places import PlaceText
from linker.terms.named.ranking import row_features
from linker.terms.named.row import row_of
from tests.standin import StandinWiki
from workspace.settings import Settings

KINDS = {"places": "birthplace", "institutions": "institution", "awards": "award"}
FILES = {"places": PlaceText.weights_file, "institutions": BodyText.weights_file, "awards": BodyText.weights_file}
LEEWAY = 0.4  # small, since the rows are few and all have an item


class Case(NamedTuple):
    group: str
    source: str
    question: Question
    qid: str


def read_cases() -> list[Case]:
    cases = []
    for group, kind in KINDS.items():
        with (LINKING / "things" / "gold" / f"{group}.csv").open(encoding="utf-8", newline="") as file:
            for line in csv.DictReader(file):
                facts = [Statement(CITIZENSHIP.id, ItemValue(line["country"]))] if line["country"] else []
                facts += [Statement(BIRTH.id, TimeValue(Date(int(line["year"]))))] if line["year"] else []
                question = Question(kind, line["text"], row_of(Record(0, statements=tuple(facts))))
                # These two share their origin, and so are left out together.
                cases.append(Case(group, line["source"].replace("eter", "cordis"), question, line["qid"]))
    return cases


def rank(linker: NamedLinker, cases: Sequence[Case]) -> list[Ranking]:
    found = linker.rank([case.question for case in cases], may_split=False)
    return [found[case.question][0] for case in cases]


def examples(source: Source, cases: Sequence[Case]) -> list[Example]:
    """Each case twice: as it is, and without its item, since a user's text often has none."""
    linker = NamedLinker(source, BY_KIND, weights={file: read_weights(file, "start") for file in FILES.values()})
    rank(linker, cases)
    made = []
    for case in cases:
        found = linker.inquiries[case.question.kind, case.question.text].comparisons
        features = [one.features | row_features(one, case.question.row) for one in found]
        right = [one.item.qid == case.qid for one in found]
        others = [own for own, is_right in zip(features, right, strict=True) if not is_right]
        made += [Example(features, right), Example(others, [False] * len(others), weight=0.1)]
    return made


def cross_validated(source: Source, cases: Sequence[Case], write: bool) -> dict[Case, Ranking]:
    rankings: dict[Case, Ranking] = {}
    for file in dict.fromkeys(FILES.values()):
        own = [case for case in cases if FILES[case.group] == file]
        table = Table(examples(source, own), read_weights(file, "start"))
        for left_out in dict.fromkeys(case.source for case in own):
            kept = [case.source != left_out for case in own for _ in range(2)]
            weights: Mapping[Path, Weights] = {file: table.fit(LEEWAY, kept)}
            scored = [case for case in own if case.source == left_out]
            rankings |= zip(scored, rank(NamedLinker(source, BY_KIND, weights=weights), scored), strict=True)
        if write:
            save(file, table.fit(LEEWAY))
    return rankings


def report(rankings: Mapping[Case, Ranking], errors: bool) -> None:
    tallies: dict[str, Counter[str]] = {}
    for case, ranking in rankings.items():
        qids = [one.qid for one in ranking.candidates]
        is_first, is_sure = qids[:1] == [case.qid], ranking.suggestion == Suggestion.MATCH
        for name in (case.group, f"{case.group}: {case.source}"):
            tally = tallies.setdefault(name, Counter())
            tally.update(rows=1, first=is_first, five=case.qid in qids, sure=is_sure, wrong=is_sure and not is_first)
        if errors and not is_first:
            shown = [f"{one.qid} {one.label} {one.probability:.2f}" for one in ranking.candidates[:2]]
            print(ranking.suggestion, case.question.text, case.question.row.states, case.qid, case.qid in qids, shown)
    for name, tally in sorted(tallies.items()):
        shares = "  ".join(f"{key} {100 * tally[key] / tally['rows']:5.1f}" for key in ("first", "five", "sure"))
        print(f"{name:28} {tally['rows']:4}  {shares}  wrong of sure {100 * tally['wrong'] / (tally['sure'] or 1):.1f}")


def live(cases: Sequence[Case], errors: bool) -> None:
    texts = len({case.question[:2] for case in cases})
    with StandinWiki.from_file(LINKING / "things" / "things.jsonl.gz") as wiki, tempfile.TemporaryDirectory() as folder:
        addresses = {"wiki": wiki.api_url, "wikipedia": wiki.wikipedia_url}
        settings = Settings(contact="benchmark@example.org", requests_per_minute=1e7, **addresses)
        for run in ("first", "second"):
            wiki.requests.clear()
            with closing(LiveSource(settings, Path(folder) / "cache")) as source:
                rankings = rank(NamedLinker(source, BY_KIND), cases)
            print(f"{run} run: {len(wiki.requests) / texts:.2f} requests for each of {texts:,} distinct texts")
    report(dict(zip(cases, rankings, strict=True)), errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("index", type=Path)
    for flag in ("--errors", "--write", "--live"):
        parser.add_argument(flag, action="store_true")
    arguments = parser.parse_args()
    if arguments.live:
        live(read_cases(), arguments.errors)
    else:
        report(cross_validated(IndexSource(arguments.index), read_cases(), arguments.write), arguments.errors)


if __name__ == "__main__":
    main()
