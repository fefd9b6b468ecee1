"""The benchmark of hidden names: one of a person's names is taken out of their item, and they are asked for by it."""

import json
import random
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from benchmarks.names.learn import is_held_out
from catalogues.record import Record
from entities.entity import Entity
from entities.names.findable import kind_of_name
from entities.names.name import name_words, script_name, without_qualifier
from entities.names.spelling import LATIN
from entities.properties import BIRTH, CITIZENSHIP, OCCUPATION
from entities.statement import Statement
from entities.values import ItemValue, TimeValue

# One script's labels mostly transcribe famous foreigners, whom no catalogue in that script would list.
_LEFT_OUT_SCRIPTS = {"Katakana", "Katakana-Hiragana"}
_MOST_NAMES = 12


class Hidden(NamedTuple):
    person: Entity
    asked: str
    removed: frozenset[str]

    @property
    def kind(self) -> str:
        return kind_of_name(self.asked)

    def record(self, row: int, has_birth: bool) -> Record:
        person, statements = self.person, []
        if has_birth and person.births:
            statements.append(Statement(BIRTH.id, TimeValue(person.births[0])))
        statements += [Statement(CITIZENSHIP.id, ItemValue(qid)) for qid in person.citizenships[:1]]
        statements += [Statement(OCCUPATION.id, ItemValue(qid)) for qid in person.occupations[:1]]
        return Record(row, name=without_qualifier(self.asked), statements=tuple(statements))


def hide_names(people: Iterable[Entity]) -> Iterator[Hidden]:
    """A name in another script goes with all in that script. Half of the Latin names do, too, where another is left."""
    for person in people:
        if not is_held_out(person) or not 1 < len(person.names) <= _MOST_NAMES:
            continue
        chance = random.Random(person.qid)
        asked = chance.choice([person.label, *person.labels])
        script, words = script_name(asked), _words(asked)
        in_script = {name for name in person.names if script_name(name) == script}
        has_other_script = len(in_script) < len(person.names)
        if has_other_script and (script != LATIN or chance.random() < 0.5):
            removed = in_script
        else:
            removed = {name for name in person.names if _words(name) == words}
        left = {script_name(name) for name in person.names if name not in removed}
        if words and script not in _LEFT_OUT_SCRIPTS and left - _LEFT_OUT_SCRIPTS:
            yield Hidden(person, asked, frozenset(removed))


def without_names(line: str, hidden: Hidden) -> str:
    """A line of the dump, less the hidden names."""
    item: dict[str, Any] = json.loads(line.rstrip(",\n"))
    gone = set(map(without_qualifier, hidden.removed))

    def is_kept(text: str) -> bool:
        return without_qualifier(text) not in gone

    item["labels"] = {code: one for code, one in item.get("labels", {}).items() if is_kept(one["value"])}
    item["sitelinks"] = {site: one for site, one in item.get("sitelinks", {}).items() if is_kept(one["title"])}
    for aliases in item.get("aliases", {}).values():
        aliases[:] = [one for one in aliases if is_kept(one["value"])]
    for prop in ("P1477", "P1559", "P742"):  # birth name, native name, pseudonym
        item.get("claims", {}).pop(prop, None)
    return json.dumps(item, ensure_ascii=False, separators=(",", ":")) + "\n"


def _words(text: str) -> list[str]:
    return sorted(name_words(without_qualifier(text)))
