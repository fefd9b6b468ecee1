"""`minoritybot review serve`"""

from typing import Annotated
lazy import webbrowser
lazy from contextlib import closing
lazy from threading import Thread

import typer

from minoritybot.commands.options import HERE, BalanceOption, SharesOption, WorkspaceOption
from minoritybot.terminal import is_interactive, next_step, quoted, show, tell
lazy from bot.plan.preview import previewer
lazy from entities.source import Source
lazy from minoritybot.sources import linked_index, open_source
lazy from review.page.app import create_app
lazy from review.page.server import Server
lazy from review.page.wiki import Wiki
lazy from review.queue.options import balance_queue
lazy from workspace.folder import Workspace


def serve(
    workspace: WorkspaceOption = HERE,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, show_default="8765, or any free one", help="The port.")
    ] = None,
    reviewer: Annotated[str, typer.Option(metavar="NAME", help="The name to record with your decisions.")] = "",
    balance: BalanceOption = "",
    shares: SharesOption = "",
    browser: Annotated[bool, typer.Option(help="At a terminal, open the page in your browser.")] = True,
) -> None:
    """Review in your browser, one key a row. Only this computer can reach the page.

    Example: minoritybot review serve --reviewer Amara
    """
    with Workspace(workspace) as folder:
        folder.require_started()
        if balance or shares:
            balance_queue(folder, balance, shares)
        index = linked_index(folder)

    def open_linked_source() -> Source:
        if not index:
            folder.settings.user_agent()  # refuses without a contact, where `open_source` would ask at the terminal
        return open_source(folder, index)

    with closing(Wiki(open_linked_source, lambda source: previewer(folder, source))) as wiki:
        # The page is read at another terminal, which may be in any folder.
        plan = f"minoritybot plan --workspace {quoted(folder.root.resolve())}"
        if index and not folder.settings.contact:  # the live wiki cannot be asked, as in the demo
            plan += f" --index {quoted(index.resolve())}"
        server = Server(create_app(folder, wiki, reviewer, plan), port)
        show(server.url)
        tell("Open that address to review. Each decision is saved at once. Press Ctrl+C here to stop.")
        if browser and is_interactive():
            # A text browser would keep this thread, and so the server, waiting.
            Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.run()
    next_step("minoritybot report, then minoritybot plan")
