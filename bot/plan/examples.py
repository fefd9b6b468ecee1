"""Keeps what was made only for show off Wikidata. One of the demo's people is invented."""

import re
from urllib.parse import urlsplit

from bot.plan.references import references_of
from entities.statement import REFERENCE_URL
from review.model.approval import Approval

_RESERVED_HOST = re.compile(r"(?:^|\.)(?:example\.(?:org|com|net)|example|test|invalid)\.?$")  # RFC 2606


def model_labelled(approval: Approval) -> tuple[str, str] | None:
    """The reason and the remedy, as for each check here."""
    if approval.model_labelled:
        return "it rests on a model-labelled decision", "A person must decide the row and its terms."
    return None


def placeholder_source(approval: Approval) -> tuple[str, str] | None:
    for reference in references_of(approval):
        url = reference.text(REFERENCE_URL)
        if _RESERVED_HOST.search(urlsplit(url).hostname or ""):
            return f"the source {url} is a placeholder", "Give the address of a real source."
    return None
