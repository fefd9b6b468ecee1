"""Cached reads in three at a time, in Wikidata's ids. One that fails is `NotSearched`; the rest go on."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from importlib.metadata import version
from itertools import batched
from pathlib import Path

from msgspec import DecodeError, structs
from msgspec.json import Decoder, encode

from entities.entity import Article, Entity
from entities.live.api import BATCH_SIZE, Hits, WikiApi, by_language, is_item_id
from entities.live.cache import Cache
from entities.live.http import Json
from entities.live.id_map import IdMap
from entities.live.limiter import MAX_AT_ONCE
from entities.properties import KEPT
from entities.source import NotSearched, SourceUnavailableError
from entities.wiki_property import WikiProperty, to_property
from entities.wikibase_json import cut_item, parse_entity
from workspace.settings import NAMED_WIKIS, Settings

_ENTITY: Decoder[Entity | None] = Decoder(Entity | None)
_ARTICLE: Decoder[Article | None] = Decoder(Article | None)
_PROPERTY: Decoder[WikiProperty | None] = Decoder(WikiProperty | None)
_IDS = Decoder(list[str])
_HITS = Decoder(Hits)


class Reader:
    def __init__(self, settings: Settings, cache_file: Path | None) -> None:
        self.ids = IdMap(settings.id_map)
        # Another Wikibase has nothing to do with Wikipedia, unless the settings say so.
        self.has_wikipedia = settings.wiki in NAMED_WIKIS or "wikipedia" in settings.model_fields_set
        self._api = WikiApi(settings)
        shape = (version("minoritybot"), Entity.__struct_fields__, list(KEPT))
        meaning = (settings.api_url, sorted(settings.id_map.items()), shape)
        self._cache = Cache(cache_file, settings.cache_days, sha256(repr(meaning).encode()).hexdigest()[:12])
        self._pool = ThreadPoolExecutor(MAX_AT_ONCE)

    def entities(self, qids: Iterable[str]) -> dict[str, Entity | NotSearched | None]:
        return self._answers("item", qids, _ENTITY, self._ask_entities, lambda wanted: batched(wanted, BATCH_SIZE))

    def properties(self, ids: Iterable[str]) -> dict[str, WikiProperty | NotSearched | None]:
        return self._answers("property", ids, _PROPERTY, self._ask_properties, lambda ids: batched(ids, BATCH_SIZE))

    def property_ids(self, texts: Iterable[str]) -> dict[str, list[str] | NotSearched | None]:
        """The properties with a name that starts with each text."""
        return self._answers("property ids", texts, _IDS, self._ask_property_ids, lambda wanted: batched(wanted, 1))

    def entities_by_title(self, articles: Iterable[Article]) -> dict[Article, Entity | NotSearched | None]:
        return self._answers("title", articles, _ENTITY, self._ask_titles, by_language)

    def redirect_targets(self, articles: Iterable[Article]) -> dict[Article, Article | NotSearched | None]:
        """The article that Wikipedia shows for each title, unless that is only a section of one."""
        return self._answers("target", articles, _ARTICLE, self._ask_targets, by_language)

    def search(self, questions: Iterable[tuple[str, int]]) -> dict[tuple[str, int], Hits | NotSearched]:
        """Each question is a query and the number of hits to show."""
        return self._searches("search", questions, lambda question: self._api.search(*question))

    def search_by_prefix(self, texts: Iterable[str]) -> dict[str, Hits | NotSearched]:
        return self._searches("prefix", texts, self._api.search_by_prefix)

    def close(self) -> None:
        self._api.close()
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._cache.close()

    def _searches[K: Hashable](
        self, kind: str, questions: Iterable[K], search: Callable[[K], Hits]
    ) -> dict[K, Hits | NotSearched]:
        def ask(batch: Sequence[K]) -> dict[K, Hits]:
            return {question: self._in_our_ids(search(question)) for question in batch}

        answers = self._answers(kind, questions, _HITS, ask, lambda wanted: batched(wanted, 1))
        return {question: answer or Hits() for question, answer in answers.items()}

    def _answers[K: Hashable, V](
        self,
        kind: str,
        questions: Iterable[K],
        decoder: Decoder[V],
        ask: Callable[[Sequence[K]], Mapping[K, V]],
        split: Callable[[Sequence[K]], Iterable[Sequence[K]]],
    ) -> dict[K, V | NotSearched | None]:
        def ask_and_keep(batch: Sequence[K]) -> Mapping[K, V | NotSearched]:
            try:
                given = ask(batch)
            except SourceUnavailableError as error:
                return dict.fromkeys(batch, NotSearched(str(error)))
            self._cache.put({f"{kind} {question}": given.get(question) for question in batch})
            return given

        answers: dict[K, V | NotSearched | None] = dict.fromkeys(questions)
        unknown = []
        for question in answers:
            try:
                answers[question] = self._cache.get(f"{kind} {question}", decoder)
            except KeyError:
                unknown.append(question)
        # An interrupt cancels the batches that have not started; the finished ones are in the cache already.
        for given in self._pool.map(ask_and_keep, split(unknown)):
            answers |= given
        return answers

    def _ask_entities(self, qids: Sequence[str]) -> dict[str, Entity | None]:
        found = self._api.entities(map(self.ids.to_wiki, qids))
        return {qid: self._parsed(found[theirs]) for qid in qids if (theirs := self.ids.to_wiki(qid)) in found}

    def _ask_properties(self, ids: Sequence[str]) -> dict[str, WikiProperty | None]:
        found = self._api.entities(map(self.ids.to_wiki, ids), "labels|aliases|claims|datatype")
        try:
            entities = [cut_item(encode(self.ids.entity_from_wiki(entity))) for entity in found.values()]
            return {entity.id: to_property(entity) for entity in entities if entity.is_property}
        except DecodeError as error:
            raise SourceUnavailableError(f"the wiki's properties could not be read: {error}") from None

    def _ask_property_ids(self, texts: Sequence[str]) -> dict[str, list[str]]:
        found = {text: self._api.search_by_prefix(text, "property").shown for text in texts}
        return {text: [self.ids.from_wiki(hit.qid) for hit in hits] for text, hits in found.items()}

    def _ask_titles(self, articles: Sequence[Article]) -> dict[Article, Entity | None]:
        found = {article: self._parsed(item) for article, item in self._api.entities_by_title(articles).items()}
        self._cache.put({f"item {entity.qid}": entity for entity in found.values() if entity})
        return found

    def _ask_targets(self, articles: Sequence[Article]) -> dict[Article, Article | None]:
        pages = self._api.resolve_articles(articles)
        return {article: page.article for article, page in pages.items() if not page.fragment}

    def _parsed(self, entity: Json) -> Entity | None:
        try:
            return parse_entity(self.ids.entity_from_wiki(entity))
        except DecodeError as error:
            raise SourceUnavailableError(f"the wiki's {entity.get('id')} could not be read: {error}") from None

    def _in_our_ids(self, hits: Hits) -> Hits:
        items = [(hit, self.ids.from_wiki(hit.qid)) for hit in hits.shown]
        shown = tuple(structs.replace(hit, qid=qid) for hit, qid in items if is_item_id(qid))
        return structs.replace(hits, shown=shown, total=hits.total - len(items) + len(shown))
