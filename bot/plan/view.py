"""How the planner sees the wiki: live, or as an index has it."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from bot.plan.background import Background
from bot.plan.checks import LiveChecks
from entities.item import Item, item_from_entity
from entities.source import Source

Fetch = Callable[[Collection[str]], Mapping[str, Item]]


class View(NamedTuple):
    fetch: Fetch
    background: Background
    live: LiveChecks | None = None  # without it, nothing is searched for or verified


def view_of(source: Source) -> View:
    def fetch(qids: Collection[str]) -> dict[str, Item]:
        return {qid: item_from_entity(entity) for qid, entity in source.fetch(qids).items()}

    return View(fetch, Background(source, source))
