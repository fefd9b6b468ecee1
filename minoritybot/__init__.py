"""Link catalogues of people to Wikidata, and measure whom it leaves out."""

from minoritybot.own_packages import load_own

load_own("workspace", "entities", "catalogues", "linker", "review", "bias")

# The API brings pandas with it, and the command line must start at once.
from workspace.errors import InputError, MinorityBotError  # noqa: E402
lazy from minoritybot.api import (  # noqa: E402
    TableWarning,
    accuracy,
    build_index,
    example,
    link,
    representation,
    review_accuracy,
    worklist,
)

__all__ = [
    "InputError",
    "MinorityBotError",
    "TableWarning",
    "accuracy",
    "build_index",
    "example",
    "link",
    "representation",
    "review_accuracy",
    "worklist",
]
