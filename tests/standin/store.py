"""The wiki's state: pages with their revisions, and the log. A stored entity is never changed in place."""

import gc
import time
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime

import msgspec

from tests.standin.protocol import failed_save, invalid, message
from tests.standin.search import SearchIndex
from tests.standin.values import DATATYPES, stored_statement

PARTS = ("labels", "descriptions", "aliases", "claims", "sitelinks")
NAMESPACES = {
    **{-2: "Media", -1: "Special", 0: "", 1: "Talk", 2: "User", 3: "User talk", 4: "Wikidata", 5: "Wikidata talk"},
    **{6: "File", 7: "File talk", 8: "MediaWiki", 9: "MediaWiki talk", 10: "Template", 11: "Template talk"},
    **{12: "Help", 13: "Help talk", 14: "Category", 15: "Category talk", 120: "Property", 121: "Property talk"},
}
MAX_COMMENT_LENGTH = 500


def empty_item(qid):
    return {"type": "item", "id": qid} | {part: {} for part in PARTS}


def new_guid(qid):
    return f"{qid}${str(uuid.uuid4()).upper()}"


def namespace_of(title):
    prefix = title.partition(":")[0] if ":" in title else ""
    return next((number for number, name in NAMESPACES.items() if name == prefix), 0)


def _complete(entity):
    return entity | {part: entity.get(part) or {} for part in PARTS}


@dataclass
class Revision:
    id: int
    parent: int
    title: str
    page_id: int
    user: str
    timestamp: str
    comment: str
    content: dict | str  # an entity, {"redirect": Q-id} or wikitext
    bot: bool = False
    tags: list = field(default_factory=list)


@dataclass
class Page:
    id: int
    title: str
    revisions: list = field(default_factory=list)
    protected: bool = False

    @property
    def latest(self):
        return self.revisions[-1]

    @property
    def redirect(self):
        content = self.latest.content
        return content.get("redirect") if isinstance(content, dict) else None

    def revision(self, revision_id):
        return next((revision for revision in self.revisions if str(revision.id) == str(revision_id)), None)


class Store:
    def __init__(self):
        self.datatypes = dict(DATATYPES)
        self.properties = {}  # whole entities, of those that were loaded
        self.any_value_exists = False
        self.has_mul = True  # as on Wikidata; Wikibase is shipped without
        self.max_string_length = self.max_url_length = 1500  # Wikidata's; Wikibase's own are 400 and 500
        self.next_item = 900_000_001
        self.last_revision = self.last_page = 0
        self.clock_offset = self.search_lag = 0.0
        self.history = []  # every revision saved since loading, oldest first, those of deleted pages too
        self.log = []
        self.index = SearchIndex()
        self.item_by_title = {}
        self._item_by_terms = {}
        self._unparsed = {}
        self._pages = {}

    def now(self):
        return time.time() + self.clock_offset

    def timestamp(self):
        return datetime.fromtimestamp(self.now(), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def load(self, entities):
        """Take in entities as they are, without checks and without entries in anyone's contributions."""
        gc.disable()  # Collections would take a third of the time of a large load.
        try:
            for given in entities:
                line = msgspec.json.encode(given) if isinstance(given, dict) else given
                entity = _complete(msgspec.json.decode(line))
                qid = entity["id"]
                if entity.get("type") == "property":
                    self.properties[qid], self.datatypes[qid] = entity, entity["datatype"]
                    continue
                if self.exists(qid):
                    self._register(qid, self.entity(qid), None)
                    del self._pages[qid]
                self._unparsed[qid] = line
                self._register(qid, None, entity)
                self.index.put(qid, entity)
        finally:
            gc.enable()

    def exists(self, title):
        return title in self._pages or title in self._unparsed

    def page(self, title):
        if title in self._unparsed:
            entity = _complete(msgspec.json.decode(self._unparsed.pop(title)))
            entity["claims"] = {
                prop: [stored_statement(one, one.get("id") or new_guid(title), self, check=False) for one in group]
                for prop, group in entity["claims"].items()
            }
            self._append({key: entity[key] for key in empty_item(title)}, title, "Importer", "", False)
            self._pages[title].latest.timestamp = "2020-01-01T00:00:00Z"
        return self._pages.get(title)

    def entity(self, qid):
        page = self.page(qid)
        return page.latest.content if page and not page.redirect else None

    def glance(self, qid):
        """The page's id and its item, without the cost of making a page for one that was only loaded."""
        if qid in self._unparsed:
            return int(qid[1:]), _complete(msgspec.json.decode(self._unparsed[qid]))
        return self.page(qid).id, self.entity(qid)

    def is_visible(self, revision):
        page = self._pages.get(revision.title)
        return page is not None and page.id == revision.page_id

    def allocate_id(self):
        while self.exists(f"Q{self.next_item}"):
            self.next_item += 1
        self.next_item += 1
        return f"Q{self.next_item - 1}"

    def save(self, title, content, user, comment, bot=False):
        self.page(title)
        if isinstance(content, dict):
            entity = None if "redirect" in content else content
            self._check_unique(title, entity)
            self._register(title, self.entity(title), entity)
            self.index.schedule(self.now() + self.search_lag, title, entity)
        if len(comment) > MAX_COMMENT_LENGTH:
            comment = comment[: MAX_COMMENT_LENGTH - 3] + "..."
        revision = self._append(content, title, user, comment, bot)
        self.history.append(revision)
        if not revision.parent:
            self.add_log("create", self._pages[title], user, comment, revid=revision.id)
        return revision

    def delete(self, title, user, reason):
        self.add_log("delete", self.page(title), user, reason)
        if not namespace_of(title):
            self._register(title, self.entity(title), None)
            self.index.schedule(self.now() + self.search_lag, title, None)
        del self._pages[title]

    def add_log(self, kind, page, user, comment, **more):
        entry = {"logid": len(self.log) + 1, "ns": namespace_of(page.title), "title": page.title, "logpage": page.id}
        entry |= {"params": {}, "type": kind, "action": kind, "user": user, "timestamp": self.timestamp()}
        self.log.append(entry | {"comment": comment} | more)

    def _append(self, content, title, user, comment, bot):
        if title not in self._pages:
            self.last_page += 1
            self._pages[title] = Page(self.last_page, title)
        page = self._pages[title]
        self.last_revision += 1
        parent = page.latest.id if page.revisions else 0
        revision = Revision(self.last_revision, parent, title, page.id, user, self.timestamp(), comment, content, bot)
        page.revisions.append(revision)
        return revision

    def _register(self, qid, old, new):
        for owners, keys_of in ((self._item_by_terms, _term_pairs), (self.item_by_title, _titles)):
            for key in keys_of(old) if old else ():
                owners.pop(key, None)
            for key in keys_of(new) if new else ():
                owners[key] = qid

    def _check_unique(self, qid, entity):
        if entity is None:
            return
        old = self.entity(qid) or empty_item(qid)
        for language, label, description in set(_term_pairs(entity)) - set(_term_pairs(old)):
            if label == description:
                raise invalid("label-equals-description", language)
            if (other := self._item_by_terms.get((language, label, description), qid)) != qid:
                link = f"[[{other}|{other}]]"
                info = f'Item {link} already has label "{label}" in {language}, with the same description.'
                raise invalid("label-with-description-conflict", label, language, link, info=info)
        for site, title in set(_titles(entity)) - set(_titles(old)):
            if (other := self.item_by_title.get((site, title), qid)) != qid:
                link = f"[http://127.0.0.1/{site}/wiki/{title.replace(' ', '_')} {site}:{title}]"
                raise failed_save(message("wikibase-validator-sitelink-conflict", link, f"[[{other}|{other}]]"))


def _term_pairs(entity):
    labels = entity["labels"]
    return [
        (code, labels[code]["value"], one["value"]) for code, one in entity["descriptions"].items() if code in labels
    ]


def _titles(entity):
    return [(site, link["title"]) for site, link in entity["sitelinks"].items()]
