"""Uncached reads of a Wikibase and of Wikipedia. Ids are the wiki's own, whatever `id_map` says."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import batched

from msgspec import Struct

from entities.entity import Article
from entities.live.client import ActionClient, RefusedError
from entities.live.http import Json, Params, RequestError
from workspace.settings import NAMED_WIKIS, Settings

BATCH_SIZE = 50
ALL_PARTS = "info|labels|descriptions|aliases|claims|sitelinks"
_ITEM_ID = re.compile(r"Q[1-9][0-9]{0,9}")
_LARGEST_ID = 2**31 - 1
_LANGUAGE = re.compile(r"[a-z]{2,12}(-[a-z]{1,12})*")
_TITLE = re.compile(r"[^|#<>\[\]{}\x00-\x1f]{1,255}")
_UNCOUNTED_TIMES_SHOWN = 20
_TAG = re.compile(r"<[^>]*>")


class Page(Struct, frozen=True):
    """Where a Wikipedia title leads."""

    article: Article
    wikidata_item: str = ""  # always an id on Wikidata itself
    fragment: str = ""  # set if a redirect leads to a section, which is then not about the same subject
    is_disambiguation: bool = False
    revision: int = 0


class Hit(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What a search shows of an item. A wiki may show nothing but the id."""

    qid: str
    label: str = ""
    description: str = ""
    matched: str = ""  # the alias or the label in another language that the search matched


class Hits(Struct, frozen=True):
    shown: tuple[Hit, ...] = ()
    total: int = 0
    is_counted: bool = True  # else the engine stopped counting, and `total` is a cautious guess

    @property
    def is_complete(self) -> bool:
        return len(self.shown) >= self.total


def is_item_id(text: str) -> bool:
    return bool(_ITEM_ID.fullmatch(text)) and int(text[1:]) <= _LARGEST_ID


def by_language(articles: Iterable[Article]) -> list[Sequence[Article]]:
    """Batches of one language each, without what can be no article: a language becomes part of a host name."""
    groups = defaultdict(list)
    for article in dict.fromkeys(articles):
        if _LANGUAGE.fullmatch(article.language) and _TITLE.fullmatch(article.title):
            groups[article.language].append(article)
    return [batch for group in groups.values() for batch in batched(group, BATCH_SIZE)]


class WikiApi(ActionClient):
    """Every method raises `SourceUnavailableError` unless it has a whole answer."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._wikipedia = settings.wikipedia
        # Wikidata keeps items in the main namespace; other Wikibases keep them there or in 120.
        self._item_namespace = "0" if settings.wiki in NAMED_WIKIS else "0|120"

    def entities(self, qids: Iterable[str], parts: str = ALL_PARTS) -> dict[str, Json]:
        """Entity JSON under the id asked for; after a merge its `id` differs. Missing items are left out."""
        answers: dict[str, Json] = {}
        # One malformed id would fail the whole request.
        for batch in batched([qid for qid in dict.fromkeys(qids) if is_item_id(qid.replace("P", "Q"))], BATCH_SIZE):
            # MediaWiki leaves out what exceeds the size of one reply.
            while wanted := [qid for qid in batch if qid not in answers]:
                reply = self.get({"action": "wbgetentities", "ids": "|".join(wanted), "props": parts})["entities"]
                if not (given := {qid: reply[qid] for qid in wanted if qid in reply}):
                    raise RequestError(f"the wiki's answer left out {wanted[0]}")
                answers |= given
        return {qid: entity for qid, entity in answers.items() if "missing" not in entity}

    def entities_by_title(self, articles: Iterable[Article]) -> dict[Article, Json]:
        """The items that have exactly these titles as sitelinks."""
        found: dict[Article, Json] = {}
        for batch in by_language(articles):
            found |= self._by_title(batch)
        return found

    def resolve_articles(self, articles: Iterable[Article]) -> dict[Article, Page]:
        """Asks Wikipedia, following its redirects. Articles that do not exist are left out."""
        found: dict[Article, Page] = {}
        for batch in by_language(articles):
            params: Params = {
                **{"action": "query", "titles": "|".join(article.title for article in batch), "redirects": 1},
                **{"prop": "pageprops|info", "ppprop": "wikibase_item|disambiguation", "formatversion": 2},
            }
            reply = self.get(params, self._wikipedia.replace("{lang}", batch[0].language))["query"]
            found |= {article: page for article in batch if (page := _page(article, reply))}
        return found

    def search(self, text: str, limit: int) -> Hits:
        """Full-text search. `text` is search syntax: build it with `entities.live.syntax`."""
        shown: dict[str, Hit] = {}
        params: Params = {
            **{"action": "query", "list": "search", "srsearch": text, "srlimit": limit, "srinfo": "totalhits"},
            **{"srprop": "titlesnippet|snippet|extensiondata", "srnamespace": self._item_namespace},
        }
        while True:
            reply, known = self.get(params), len(shown)
            shown |= {hit.qid: hit for hit in map(_hit, reply["query"]["search"])}
            if "continue" not in reply or len(shown) >= limit or len(shown) == known:
                break
            params = {**params, **reply["continue"], "srlimit": limit - len(shown)}
        return _counted(tuple(shown.values()), reply, limit)

    def search_by_prefix(self, text: str, entity_type: str = "item") -> Hits:
        """Entities with a label or alias that starts so. Every Wikibase can answer this, and it has no syntax."""
        params: Params = {"action": "wbsearchentities", "search": text, "language": "en", "limit": BATCH_SIZE}
        reply = self.get({**params, "type": entity_type})
        shown = tuple(
            Hit(row["id"], row.get("label", ""), row.get("description", ""), row.get("match", {}).get("text", ""))
            for row in reply["search"]
        )
        return Hits(shown, len(shown) + ("search-continue" in reply))

    def _by_title(self, batch: Sequence[Article]) -> dict[Article, Json]:
        site, titles = batch[0].site, "|".join(article.title for article in batch)
        try:
            reply = self.get({"action": "wbgetentities", "sites": site, "titles": titles, "props": ALL_PARTS})
        except RefusedError as error:
            if error.code in ("param-missing", "badvalue"):  # This wiki has no sitelinks to that site.
                return {}
            raise
        if "truncated" in str(reply.get("warnings", "")) and (half := len(batch) // 2):
            return self._by_title(batch[:half]) | self._by_title(batch[half:])
        if not reply["entities"]:
            raise RequestError("the wiki's answer was empty")
        items = [entity for entity in reply["entities"].values() if site in entity.get("sitelinks", ())]
        by_title = {item["sitelinks"][site]["title"]: item for item in items}
        return {article: by_title[article.title] for article in batch if article.title in by_title}


def _page(article: Article, reply: Json) -> Page | None:
    title, fragment = article.title, ""
    renamed = {step["from"]: step for step in (*reply.get("normalized", ()), *reply.get("redirects", ()))}
    while step := renamed.pop(title, None):
        title, fragment = step["to"], step.get("tofragment", fragment)
    for page in reply.get("pages", ()):
        if page.get("title") == title and "pageid" in page:
            props = page.get("pageprops", {})
            item, revision = props.get("wikibase_item", ""), page.get("lastrevid", 0)
            return Page(Article(article.language, title), item, fragment, "disambiguation" in props, revision)
    return None


def _counted(shown: tuple[Hit, ...], last_reply: Json, limit: int) -> Hits:
    info = last_reply["query"].get("searchinfo") or {}
    total = info.get("totalhits", 0)
    # The count includes pages that were deleted a moment ago, so a few too many do not mean that more are to come.
    if "continue" not in last_reply and total <= max(limit, len(shown)):
        return Hits(shown, len(shown))
    if not shown:
        raise RequestError("the wiki's search counted hits but showed none")
    if "approximate_totalhits" in info or total <= len(shown):
        return Hits(shown, max(total, _UNCOUNTED_TIMES_SHOWN * len(shown)), is_counted=False)
    return Hits(shown, total)


def _hit(row: Json) -> Hit:
    matched = (row.get("extensiondata") or {}).get("wikibase", {}).get("extrasnippet")
    texts = (row.get("titlesnippet"), row.get("snippet"), matched)
    return Hit(row["title"].rpartition(":")[2], *(html.unescape(_TAG.sub("", text or "")) for text in texts))
