"""What the bot reads from the live wiki. Nothing here needs a login, and nothing is cached."""

import json
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, convert

from bot.wiki.removals import removed_by
from entities.item import Item, Json, item_from_json
from entities.live.api import ALL_PARTS, WikiApi
from entities.live.id_map import IdMap
from workspace.errors import InputError
from workspace.settings import Settings


class Pulse(Struct, frozen=True):
    time: str  # the wiki's
    edit_count: int  # includes edits to pages that were deleted since
    stop_text: str
    stop_page: str
    block_reason: str | None  # None unless the account is blocked from the whole wiki


class Contribution(Struct, frozen=True):
    title: str
    revid: int
    timestamp: str
    parentid: int = 0
    comment: str = ""


class Reader:
    """Every method raises `SourceUnavailableError` if the wiki could not be asked."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.api = WikiApi(settings)
        self.ids = IdMap(settings.id_map)
        self._prefix: str | None = None

    def close(self) -> None:
        self.api.close()

    def items(self, qids: Iterable[str], parts: str = ALL_PARTS) -> dict[str, Item]:
        """Under the ids asked for. One that was deleted is left out."""
        return {qid: item_from_json(entity, self.ids) for qid, entity in self.api.entities(qids, parts).items()}

    def item(self, qid: str) -> Item | None:
        return self.items([qid]).get(qid)

    def datatype(self, prop: str) -> str:
        reply = self.api.get({"action": "wbgetentities", "ids": prop, "props": "datatype"})
        return str(reply["entities"].get(prop, {}).get("datatype", ""))

    def title_of(self, qid: str) -> str:
        """Most Wikibases keep items under "Item:", and Wikidata does not."""
        if self._prefix is None and (found := self.api.entities([qid], "info").get(qid)):
            self._prefix = found.get("title", qid).rpartition("Q")[0]
        return f"{self._prefix or ''}{qid}"

    def item_at(self, qid: str, revision: int, before: bool = False) -> Item | None:
        """The item at a revision, or just before it."""
        asked = {"rvstartid": str(revision), "rvlimit": "2", "rvprop": "ids|content", "rvslots": "main"}
        revisions = self._revisions(qid, **asked)[int(before) :]
        content = json.loads(revisions[0].get("slots", {}).get("main", {}).get("content", "{}")) if revisions else {}
        return item_from_json(content, self.ids) if "id" in content else None

    def removed(self, qid: str) -> set[str]:
        """The keys of what anyone removed in the last 500 edits, as far as the summaries say."""
        comments = (one.get("comment", "") for one in self._revisions(qid, rvprop="comment", rvlimit="500"))
        return {key for comment in comments for key in removed_by(comment, self.ids)}

    def pulse(self, account: str) -> Pulse:
        page = self._settings.stop_page or f"User:{account}/stop"
        asked = {"list": "users", "ususers": account, "usprop": "editcount|blockinfo", "curtimestamp": "1"}
        reply = self._query(titles=page, prop="revisions", rvprop="content", rvslots="main", **asked)
        found = (reply["query"].get("pages") or [{"invalid": True}])[0]
        if found.get("invalid"):
            raise InputError(f"'{page}' can be no page on this wiki. Set stop_page to a title such as User:Name/stop.")
        revisions = found.get("revisions", [])
        text = revisions[0]["slots"]["main"].get("content", "hidden") if revisions else ""
        user = (reply["query"].get("users") or [{}])[0]
        block = user.get("blockreason", "") if "blockid" in user and not user.get("blockpartial") else None
        return Pulse(reply["curtimestamp"], user.get("editcount", 0), text.strip(), page, block)

    def contributions(self, account: str, since: str) -> Iterator[Contribution]:
        asked = {"list": "usercontribs", "ucuser": account, "ucdir": "newer", "ucstart": since, "uclimit": "500"}
        more: Mapping[str, str] | None = {}
        while more is not None:
            reply = self._query(**asked, ucprop="ids|title|timestamp|comment", **more)
            yield from convert(reply["query"]["usercontribs"], list[Contribution])
            more = reply.get("continue")

    def _revisions(self, qid: str, **asked: str) -> list[Json]:
        pages = self._query(titles=self.title_of(qid), prop="revisions", **asked)["query"]["pages"]
        return list(pages[0].get("revisions", ()))

    def _query(self, **asked: str) -> Json:
        return self.api.get({"action": "query", "formatversion": "2", **asked})
