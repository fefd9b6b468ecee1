"""What a wiki's answer to a write means. Only `UnclearError` leaves open whether the edit was saved."""

import re
from collections.abc import Mapping
from typing import Any

from workspace.errors import MinorityBotError

PAUSE_SECONDS = 10
_SESSION_CODES = {"badtoken", "notloggedin", "assertuserfailed", "assertnameduserfailed", "assertbotfailed"}
_CHANGED_CODES = {"editconflict", "unresolved-redirect", "no-such-entity", "nosuchrevid"}
_THROTTLED = {"ratelimited", "no-automatic-entity-id", "actionthrottledtext"}
_CLASHES = {"wikibase-validator-label-with-description-conflict", "wikibase-validator-sitelink-conflict"}
_GRANTS = "Give the bot password the grants 'Edit existing pages' and 'Create, edit, and move pages'."


class UnclearError(MinorityBotError):
    """The request may have been saved, or may still land."""


class StopError(MinorityBotError):
    """Nothing more may be written in this run."""


class TryAgainError(MinorityBotError):
    """Nothing was saved, and the cause should pass."""

    def __init__(self, reason: str, seconds: float = PAUSE_SECONDS) -> None:
        super().__init__(reason)
        self.seconds = seconds


class SessionEndedError(TryAgainError):
    def __init__(self) -> None:
        super().__init__("the login has expired", 0)


class RefusedError(MinorityBotError):
    """Nothing was saved, because of what was sent."""

    def __init__(self, reason: str, clashes_with: str = "", is_unknown_language: bool = False) -> None:
        super().__init__(reason)
        self.clashes_with = clashes_with
        self.is_unknown_language = is_unknown_language


def blocked(reason: str) -> StopError:
    return StopError(f"The account is blocked ({reason}). Answer on its talk page before running it again.")


def explain(error: Mapping[str, Any], retry_after: float | None) -> MinorityBotError:
    """The meaning of an API error. Its code is often generic, and the cause is in the names of its messages."""
    code, messages = str(error.get("code", "")), error.get("messages") or []
    causes = {code, *(message["name"] for message in messages)}
    seconds = PAUSE_SECONDS if retry_after is None else retry_after
    words = _words(error)
    if code.startswith("internal_api_error"):
        return UnclearError(f"the wiki failed inside ({code})")
    if code == "maxlag":
        return TryAgainError(f"the wiki is {error.get('lag', 'some')} seconds behind", seconds)
    if code == "readonly":
        return TryAgainError("the wiki is read-only", seconds)
    if causes & _THROTTLED:
        return TryAgainError("the account is over its rate limit", seconds)
    if code in _SESSION_CODES:
        return SessionEndedError()
    if code in _CHANGED_CODES:
        return TryAgainError(f"the item changed meanwhile ({code})", 0)
    if any(re.match(r"(auto|system|globalblocking-)?blocked", cause) for cause in causes):
        return blocked(words)
    if causes & {"nocreate-loggedin", "badaccess-groups", "writeapidenied"}:
        return StopError(f"The account may not make this edit. {_GRANTS}")
    if code.startswith("mwoauth"):
        return StopError(f"The wiki refused the OAuth keys: {words} Check them in user-config.py.")
    if "captcha-edit-fail" in causes:
        return StopError("The wiki asks this account for a captcha. Ask an administrator to confirm the account.")
    clash = [message["parameters"][-1] for message in messages if message["name"] in _CLASHES]
    holder = re.search(r"Q\d+", str(clash[0])) if clash else None
    return RefusedError(words, holder[0] if holder else "", is_unknown_language=code == "not-recognized-language")


def _words(error: Mapping[str, Any]) -> str:
    names = [message["name"] for message in error.get("messages") or []]
    return f"{error.get('info', '')} [{names[-1] if names else error.get('code')}]".strip()
