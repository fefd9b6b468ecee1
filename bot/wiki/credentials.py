"""Finds the account, the password and the pywikibot configuration to write with."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from workspace.folder import Workspace

PASSWORD_VARIABLE = "MINORITYBOT_PASSWORD"
CONFIG_FILE = "user-config.py"


@dataclass(frozen=True)
class Credentials:
    config_folder: Path
    account: str = ""  # "Name@bot password's name", or empty to take it from the configuration
    password: str = field(default="", repr=False)
    ask_password: Callable[[str], str] | None = None


def find_credentials(workspace: Workspace, ask_password: Callable[[str], str] | None = None) -> Credentials:
    password = os.environ.get(PASSWORD_VARIABLE, "").strip()
    folder = None if password else operators_folder(workspace)
    return Credentials(folder or _own_folder(workspace), workspace.settings.account, password, ask_password)


def is_set_up(workspace: Workspace) -> bool:
    """False for someone who writes through QuickStatements alone."""
    return bool(workspace.settings.account or os.environ.get(PASSWORD_VARIABLE) or operators_folder(workspace))


def operators_folder(workspace: Workspace) -> Path | None:
    """Where pywikibot itself would look, with the workspace in place of the current folder."""
    named = [Path(os.environ["PYWIKIBOT_DIR"])] if os.environ.get("PYWIKIBOT_DIR") else []
    home = Path.home()
    folders = [*named, workspace.root, home / ".pywikibot", home / "AppData/Roaming/Pywikibot"]
    return next((folder.resolve() for folder in folders if _is_operators(folder / CONFIG_FILE)), None)


def _is_operators(config: Path) -> bool:
    return config.is_file() and config.read_bytes() != _shipped().read_bytes()


def _shipped() -> Path:
    in_wheel = Path(__file__).with_name(CONFIG_FILE)
    return in_wheel if in_wheel.exists() else Path(__file__).parents[2] / CONFIG_FILE


def _own_folder(workspace: Workspace) -> Path:
    folder = workspace.working_path("pywikibot")
    folder.mkdir(mode=0o700, exist_ok=True)
    shutil.copyfile(_shipped(), folder / CONFIG_FILE)
    (folder / CONFIG_FILE).chmod(0o600)  # pywikibot skips a configuration that others can write to
    return folder
