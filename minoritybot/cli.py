"""The command line. This is the only place where an error becomes a message and an exit status."""

import io
import os
import sqlite3
import sys
from typing import Annotated
lazy from importlib.metadata import version

import typer

from minoritybot.command_class import Command
from minoritybot.commands import (
    bias,
    demo,
    export,
    forget,
    index,
    init,
    link,
    plan,
    reconcile,
    report,
    review,
    run,
    serve,
    status,
    undo,
    write,
)
from minoritybot.failures import explained
from minoritybot.garbage import collect_garbage_rarely
from minoritybot.terminal import show, tell
from workspace.errors import InputError, MinorityBotError

INTERRUPTED = 130

app = typer.Typer(
    invoke_without_command=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # plain help needs no import of rich, and so appears at once
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
review_app = typer.Typer(invoke_without_command=True, rich_markup_mode=None)


def _print_version(wanted: bool) -> None:
    if wanted:
        show(f"minoritybot {version('minoritybot')}")
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Link a table of people to Wikidata, review the links, and write what was approved.

    New here? Run: minoritybot open. At the terminal, the usual order is init, link, review, plan, write.
    """
    if not context.invoked_subcommand:
        show(context.get_help())


@review_app.callback()
def _review(context: typer.Context) -> None:
    """Decide who each row is, in your browser or in a spreadsheet.

    Example: minoritybot review serve
    """
    if not context.invoked_subcommand:
        show(context.get_help())


app.command("open", cls=Command)(serve.open_app)
for _function in (
    demo.demo,
    init.init,
    link.link,
    report.report,
    plan.plan,
    write.write,
    run.run,
    status.status,
    undo.undo,
    export.export,
    forget.forget,
    bias.bias,
    index.index,
    reconcile.reconcile,
):
    app.command(cls=Command)(_function)
for _step in (serve.serve, review.export, review.import_, review.accept, review.vouch):
    review_app.command(_step.__name__.removesuffix("_"), cls=Command)(_step)
app.add_typer(review_app, name="review")


def main() -> None:
    collect_garbage_rarely()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows pipes default to a code page that cannot hold most names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = app(prog_name="minoritybot", standalone_mode=False) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's own last flush complains
        sys.exit(1)
    except typer.Abort:
        code = INTERRUPTED
    except (MinorityBotError, typer.TyperException, OSError, sqlite3.DatabaseError) as error:
        failure = _misused(error) if isinstance(error, typer.TyperException) else explained(error)
        tell(f"Error: {failure}")
        sys.exit(failure.exit_code)
    if code == INTERRUPTED:
        tell("\nStopped. It is safe to run the same command again.")
    sys.exit(code)


def _misused(error: typer.TyperException) -> InputError:
    command = getattr(getattr(error, "ctx", None), "command_path", "minoritybot")
    cause = error.format_message().rstrip(".")
    return InputError(f"{cause}{'' if cause.endswith('?') else '.'} See '{command} --help'.")
