"""`minoritybot open` and `minoritybot review serve`: one app, opened at its first step or at review."""

from pathlib import Path
from typing import Annotated
lazy import webbrowser
lazy from threading import Thread

import typer

from minoritybot.commands.options import HERE, BalanceOption, SharesOption, WorkspaceOption
from minoritybot.terminal import is_interactive, next_step, show, tell
from workspace.errors import InputError
lazy from minoritybot.app.application import close_app, create_whole_app
lazy from minoritybot.app.steps.table import begin_with
lazy from review.page.server import Server
lazy from review.queue.options import balance_queue
lazy from workspace.folder import Workspace

PortOption = Annotated[
    int | None, typer.Option(metavar="N", min=0, max=65535, show_default="8765, or any free one", help="The port.")
]
BrowserOption = Annotated[bool, typer.Option(help="At a terminal, open the page in your browser.")]


def open_app(
    table: Annotated[
        Path | None, typer.Argument(metavar="[TABLE]", help="A table or its YAML. Without it, choose one in the app.")
    ] = None,
    port: PortOption = None,
    browser: BrowserOption = True,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Do the whole job in your browser, from your table to the edits. Only this computer can reach the page.

    Example: minoritybot open scientists.xlsx
    """
    with Workspace(workspace) as folder:
        if table and not table.is_file():
            raise InputError(f"There is no file {table}. Check the name and the folder.")
        if table:
            begin_with(folder, table.resolve())
    _serve(folder, "table", port, browser)
    next_step("minoritybot open, to go on where you stopped")


def serve(
    workspace: WorkspaceOption = HERE,
    port: PortOption = None,
    reviewer: Annotated[str, typer.Option(metavar="NAME", help="The name to record with your decisions.")] = "",
    balance: BalanceOption = "",
    shares: SharesOption = "",
    browser: BrowserOption = True,
) -> None:
    """Review in your browser, one key a row. Only this computer can reach the page.

    Example: minoritybot review serve --reviewer Amara
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        if balance or shares:
            balance_queue(folder, balance, shares)
    _serve(folder, "", port, browser, reviewer)
    next_step("minoritybot report, then minoritybot plan")


def _serve(workspace: Workspace, step: str, port: int | None, browser: bool, reviewer: str = "") -> None:
    app = create_whole_app(workspace, reviewer)
    try:
        server = Server(app, port)
        show(server.url + step)
        tell("Open that address. Your work is saved at once. Press Ctrl+C here to stop.")
        if browser and is_interactive():
            # A text browser would keep this thread, and so the server, waiting.
            Thread(target=webbrowser.open, args=(server.url + step,), daemon=True).start()
        server.run()
    finally:
        close_app(app)
