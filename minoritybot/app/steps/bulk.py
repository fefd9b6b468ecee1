"""Beside step 4: deciding in bulk, vouching, and volunteers' workbooks. Each runs its command."""

from itertools import count

from flask import Blueprint, Response
from msgspec import Struct

from minoritybot.app.place import EXPORTS, receive_file, root
from minoritybot.app.tasks import at_once
from minoritybot.commands import review
from review.model.attestation import VOUCHABLE
from review.page.messages import asked, reply
from review.sheet.exporting import Selection, export_shares, read_reviewers
from review.store.catalogues import known_catalogues
from workspace.errors import InputError
from workspace.folder import Workspace

RETURNED = "returned"

routes = Blueprint("bulk", __name__, url_prefix="/bulk")


class Accept(Struct, frozen=True, forbid_unknown_fields=True):
    new: bool


class Vouch(Struct, frozen=True, forbid_unknown_fields=True):
    catalogue: str
    facts: list[str]
    reviewer: str
    withdraw: bool = False


class Volunteers(Struct, frozen=True, forbid_unknown_fields=True):
    names: str


@routes.post("/state")
def state() -> Response:
    with Workspace(root()) as workspace:
        linked = known_catalogues(workspace) if workspace.database_file.exists() else []
        if not linked:
            raise InputError("Link a table first, in step 3.")
        sources = [(info.name, info.source.url or info.source.stated_in if info.source else "") for info in linked]
    return reply({"catalogues": sources, "vouchable": list(VOUCHABLE), "workbooks": _workbooks()})


@routes.post("/accept")
def accept() -> Response:
    new = asked(Accept).new
    return reply(at_once(root(), lambda workspace, _: review.accept(new=new, workspace=workspace.root)))


@routes.post("/vouch")
def vouch() -> Response:
    given = asked(Vouch)
    if not given.reviewer.strip():
        raise InputError("A vouch is somebody's word. Give your name.")
    arguments = given.catalogue, given.facts, given.reviewer, given.withdraw
    return reply(at_once(root(), lambda workspace, _: review.vouch(*arguments, workspace.root)))


@routes.post("/give-out")
def give_out() -> Response:
    if not (names := read_reviewers([asked(Volunteers).names])):
        raise InputError("Give the volunteers' names, with commas between them.")
    folder = root() / EXPORTS
    # Each round has names of its own, so that a file which comes back late replaces no other.
    number = next(number for number in count(1) if not any(folder.glob(f"review-{number}-*")))
    with Workspace(root()) as workspace:
        workspace.require_started()
        export_shares(workspace, folder / f"review-{number}.xlsx", Selection(only_waiting=True), names)
    return reply({"workbooks": _workbooks()})


@routes.post("/take-in")
def take_in() -> Response:
    with Workspace(root()) as workspace:
        path = receive_file(workspace, RETURNED, check=lambda _: None)
    return reply(at_once(root(), lambda workspace, _: review.import_([path], workspace=workspace.root)))


def _workbooks() -> list[str]:
    return sorted(path.name for path in (root() / EXPORTS).glob("review-*.xlsx"))
