"""Step 3: link the table, as `link` does."""

from contextlib import closing

from flask import Blueprint, Response, current_app
from msgspec import Struct

from entities.properties import PERSON
from linker.summary import failure_reasons, suggestions_table
from minoritybot.app.place import index_to_link, reopen_wiki, require_table, root, tasks
from minoritybot.app.tasks import Task
from minoritybot.linking import link_into_workspace, read_catalogue
from minoritybot.sources import linked_index, open_source, remember_source
from minoritybot.terminal import show_table, tell
from review.page.messages import asked, reply
from review.store.catalogues import known_catalogues, name_for
from review.store.counts import PRESENT, counts
from workspace.errors import MinorityBotError
from workspace.folder import Workspace

routes = Blueprint("link", __name__, url_prefix="/link")


class Contact(Struct, frozen=True, forbid_unknown_fields=True):
    contact: str


@routes.post("/state")
def state() -> Response:
    with Workspace(root()) as workspace:
        require_table(workspace)
        index, queue = index_to_link(workspace), counts(workspace)
        return reply(
            {
                "needs_contact": not (workspace.settings.contact or index),
                "source": f"the index {index.name}" if index else workspace.settings.api_url.split("/")[2],
                "linked": sum(queue[PERSON, one] for one in PRESENT),
            }
        )


@routes.post("/contact")
def contact() -> Response:
    with Workspace(root()) as workspace:
        workspace.save_contact(asked(Contact).contact.strip())
    return reply({})


@routes.post("/start")
def start() -> Response:
    with Workspace(root()) as workspace:
        require_table(workspace)
        if (index := index_to_link(workspace)) != linked_index(workspace):
            remember_source(workspace, index)
            reopen_wiki(current_app)
    tasks().start("link", root(), _link)
    return reply({})


def _link(workspace: Workspace, task: Task) -> None:
    index = linked_index(workspace)
    catalogue = read_catalogue(workspace, require_table(workspace), None, index)
    is_resumed = name_for(workspace, catalogue) in {info.name for info in known_catalogues(workspace)}
    with closing(open_source(workspace, index)) as source:
        links = link_into_workspace(workspace, catalogue, source, is_resumed, task.stopping.is_set)
    if links:
        show_table(suggestions_table(catalogue.info.title, links))
    else:
        tell("Every row is linked already.")
    if failed := sum(not one.was_searched for one in links):
        raise MinorityBotError(f"{failed:,} rows were not searched. {failure_reasons(links)[0]} Link again for those.")
