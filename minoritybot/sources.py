"""Chooses where a command reads Wikidata from."""

from pathlib import Path

from entities.source import Source
from minoritybot.terminal import is_interactive, tell
from workspace.folder import Workspace
lazy from entities.index.source import IndexSource
lazy from entities.live.source import LiveSource

_LINKED_WITH = "linked_with"


def chosen_index(workspace: Workspace, index: Path | None) -> Path | None:
    """The index named on the command line, else the one in the settings."""
    if index:
        return index.resolve()
    return workspace.root / workspace.settings.index if workspace.settings.index else None


def open_source(workspace: Workspace, index: Path | None) -> Source:
    """That index, or with None the live wiki."""
    if index:
        return IndexSource(index)
    require_contact(workspace)
    return LiveSource(workspace.settings, workspace.working_path("cache.sqlite"))


def remember_source(workspace: Workspace, index: Path | None) -> None:
    # Relative where it can be, so that the folder can be moved whole.
    if index and index.is_relative_to(workspace.root):
        index = index.relative_to(workspace.root)
    workspace.remember(_LINKED_WITH, index.as_posix() if index else "")


def linked_index(workspace: Workspace) -> Path | None:
    """The index that `link` last used; None if it asked the live wiki."""
    stored = workspace.recall(_LINKED_WITH)
    return workspace.root / stored if stored else None


def require_contact(workspace: Workspace) -> None:
    """Asks for the contact once at a terminal, and refuses elsewhere."""
    if not workspace.settings.contact and is_interactive():
        tell("Wikimedia asks every tool for its operator's contact. It is sent with each request.")
        tell(f"Your email address or user page (saved in {workspace.settings_file.name}; empty to stop):")
        if answer := input().strip():
            workspace.save_contact(answer)
    workspace.settings.user_agent()
