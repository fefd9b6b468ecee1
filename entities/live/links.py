"""Finds the items that rows point to without a name search: by Q-id, article or identifier."""

from collections.abc import Iterable, Sequence
from itertools import batched

from entities.entity import Article, Entity
from entities.live import syntax
from entities.live.reader import Reader
from entities.source import NotSearched, PersonQuery

Identifier = tuple[str, str]

IDENTIFIERS_A_SEARCH = 25
MAX_QUERY_LENGTH = 2000


def by_article(reader: Reader, articles: Iterable[Article]) -> dict[Article, Entity | NotSearched | None]:
    """The wiki is asked first, since it answers with the item itself; Wikipedia only about titles that have moved."""
    found = reader.entities_by_title(articles)
    targets = reader.redirect_targets(article for article, item in found.items() if item is None)
    items = reader.entities_by_title(target for target in targets.values() if isinstance(target, Article))
    return found | {article: items[to] if isinstance(to, Article) else to for article, to in targets.items()}


def by_identifier(reader: Reader, queries: Sequence[PersonQuery]) -> dict[Identifier, list[Entity] | NotSearched]:
    wanted = dict.fromkeys(pair for query in queries for pair in query.identifiers if syntax.is_searchable(*pair))
    searches = {
        (syntax.has_any((reader.ids.to_wiki(prop), value) for prop, value in batch), 4 * IDENTIFIERS_A_SEARCH): batch
        for batch in _short_batches(list(wanted))
    }
    found: dict[Identifier, list[Entity] | NotSearched] = {}
    for question, hits in reader.search(searches).items():
        items = [hits] if isinstance(hits, NotSearched) else reader.entities(hit.qid for hit in hits.shown).values()
        failure = next((item for item in items if isinstance(item, NotSearched)), None)
        for pair in searches[question]:
            found[pair] = failure or [item for item in items if isinstance(item, Entity) and pair in item.identifiers]
    return found


def _short_batches(pairs: list[Identifier]) -> Iterable[Sequence[Identifier]]:
    longest = max((len(prop) + len(value) + 8 for prop, value in pairs), default=1)
    return batched(pairs, min(IDENTIFIERS_A_SEARCH, MAX_QUERY_LENGTH // longest))
