"""The page's questions to Wikidata or its index: searches, and the edit that a choice would cause."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property

import msgspec

from catalogues.record import Hints
from entities.entity import Entity
from entities.source import Source
from linker.linking import Linker
from linker.results import Candidate
from review.model.approval import Approval, Preview, Previewer
from review.model.entry import Entry
from review.page.lookups import Lookups
from review.page.search import search
from workspace.errors import InputError


class Wiki:
    """`preview` and `search` return None while the answer is not ready. The source is opened on first need."""

    def __init__(self, open_source: Callable[[], Source], previewer: Callable[[Source], Previewer]) -> None:
        self._open_source = open_source
        self._make_previewer = previewer
        self._lookups = Lookups()
        self._found: dict[str, Entity] = {}

    def preview(self, approval: Approval) -> Preview | None:
        return self._lookups.answer(msgspec.json.encode(approval), lambda: self._previewer(approval))

    def search(self, entry: Entry, hints: Hints, text: str) -> tuple[Candidate, ...] | None:
        return self._lookups.answer((entry.id, text), lambda: self._search(entry, hints, text.strip()))

    def found(self, qids: Collection[str]) -> Mapping[str, Entity]:
        """Items that a search has shown, so that choosing one asks the wiki nothing."""
        if missing := set(qids) - self._found.keys():
            raise InputError(f"Search for {', '.join(missing)} first, so that it is checked.")
        return {qid: self._found[qid] for qid in qids}

    def close(self) -> None:
        self._lookups.close(lambda: self._source.close() if "_source" in vars(self) else None)

    @cached_property
    def _source(self) -> Source:
        return self._open_source()

    @cached_property
    def _previewer(self) -> Previewer:
        return self._make_previewer(self._source)

    @cached_property
    def _linker(self) -> Linker:
        return Linker(self._source)

    def _search(self, entry: Entry, hints: Hints, text: str) -> tuple[Candidate, ...]:
        candidates = search(self._source, self._linker, entry, hints, text)
        self._found.update(self._source.fetch([candidate.qid for candidate in candidates]))
        return candidates
