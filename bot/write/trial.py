"""The trial that comes before the bot flag."""

from bot.journal.edits import wiki_key
from workspace.folder import Workspace

TRIAL_EDITS = 250
TRIAL_IS_OVER = (
    f"The account has no bot flag, and has made its {TRIAL_EDITS} trial edits. Add them to its approval request "
    "('minoritybot status --request' drafts it) and wait for the flag."
)


def remember_account(workspace: Workspace, account: str, has_flag: bool) -> None:
    workspace.remember(_memory(workspace), f"{'bot' if has_flag else 'trial'} {account}")


def last_account(workspace: Workspace) -> tuple[str, bool | None]:
    """The account, and whether it had the bot flag at its last login."""
    kind, _, account = (workspace.recall(_memory(workspace)) or "").partition(" ")
    named = workspace.settings.account.partition("@")[0].replace("_", " ")
    named = named[:1].upper() + named[1:]
    return (account, kind == "bot") if account and named in ("", account) else (named, None)


def _memory(workspace: Workspace) -> str:
    return f"account on {wiki_key(workspace.settings.api_url)}"
