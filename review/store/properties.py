"""Keeps the wiki's definitions of properties, so that a table is read as at `link` without asking again."""

from collections.abc import Collection
from functools import partial

import msgspec

from catalogues.mapping.definitions import FetchProperties
from entities.properties import INSTANCE_OF
from entities.wiki_property import WikiProperty
from review.store.entries import IN_LIST, as_json
from workspace.folder import Workspace


def stored_properties(workspace: Workspace) -> FetchProperties:
    return partial(_stored, workspace)


def storing_properties(workspace: Workspace, fetch: FetchProperties) -> FetchProperties:
    """Asks `fetch`, and keeps its answers. An index without properties leaves the earlier ones standing."""

    def ask(ids: Collection[str]) -> dict[str, WikiProperty]:
        found = fetch(ids)
        # "Instance of" only shows that the source has properties, which is not so of this table.
        kept = [(prop, as_json(one)) for prop, one in found.items() if prop != INSTANCE_OF.id]
        workspace.db.executemany("INSERT OR REPLACE INTO properties VALUES (?, ?)", kept)
        return {**_stored(workspace, ids), **found}

    return ask


def _stored(workspace: Workspace, ids: Collection[str]) -> dict[str, WikiProperty]:
    found = workspace.db.execute(f"SELECT id, definition FROM properties WHERE id {IN_LIST}", (as_json(list(ids)),))
    return {prop: msgspec.json.decode(definition, type=WikiProperty) for prop, definition in found}
