"""What an edit summary says was removed from an item. Pure."""

import re

from entities.live.id_map import IdMap

_STATEMENT = re.compile(r"/\* wbremoveclaims-remove:.*?\*/ \[\[Property:(P\d+)\]\]: (?:\[\[(Q\d+)\]\]|([^,]+))")
_ALIASES = re.compile(r"/\* wbsetaliases-remove:.*?\*/ (.+)")
_SITELINK = re.compile(r"/\* wbsetsitelink-remove:\d+\|(\w+)")
_DATE = re.compile(r"(?:\d+ )?[A-Z][a-z]+ (\d{1,4})")


def removed_by(summary: str, ids: IdMap) -> set[str]:
    """As `Plan.keys` names them."""
    if found := _STATEMENT.match(summary):
        prop, item, text = found.groups()
        return {f"{ids.from_wiki(prop)}={ids.from_wiki(item) if item else _year_or_text(text.strip())}"}
    if found := _ALIASES.match(summary):
        return {f"alias={alias}" for alias in (found[1], *found[1].split(", "))}
    return {f"sitelink={found[1]}"} if (found := _SITELINK.match(summary)) else set()


def _year_or_text(shown: str) -> str:
    return date[1] if (date := _DATE.fullmatch(shown)) else shown
