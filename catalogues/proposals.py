"""Statements that `init` proposes for columns without a role, and its comments on delicate guesses."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from catalogues.roles import Roles
from catalogues.table import Table, header_key
from catalogues.values.addresses import WEB_ADDRESS, is_commons_address
from entities.identifiers import KNOWN, property_of_header
from entities.names.folding import words

_PICTURE_WORDS = {"image", "photo", "picture", "portrait", "imagen", "foto", "imagem", "bild"}
_LINK_WORDS = {"link", "links", "url", "urls", "enlace", "enlaces", "lien", "liens"}
_PLAIN_HEADERS = {
    "citizenship": ("citizenship", "countryofcitizenship", "ciudadania", "cidadania", "staatsangehorigkeit"),
    "ethnic_group": ("ethnicgroup", "ethnicity"),
}
_CAUTIONS = {
    "citizenship": "check that this is a citizenship, and not where they were born or worked",
    "ethnic_group": "check this: a race or a census category is often no ethnic group",
}


class Proposal(NamedTuple):
    prop: str
    column: str
    comment: str
    where: tuple[str, str] | None = None  # a header, and the text that the row must have under it
    is_sure: bool = True  # else the user must switch it on


def propose(table: Table, ignored: Sequence[str]) -> Iterator[Proposal]:
    for header in ignored:
        cells, said = list(filter(None, table.column(header))), set(words(header))
        if said & _PICTURE_WORDS and 4 * sum(is_commons_address(cell) for cell in cells) > len(cells):
            yield Proposal("P18", header, "image: only files on Commons are written")
        elif said & _LINK_WORDS and 2 * sum(bool(WEB_ADDRESS.match(cell)) for cell in cells) > len(cells):
            yield Proposal("P973", header, "described at URL, if each page is about the person", is_sure=False)
        elif typed := _column_typed_by(header, ignored):
            for kind, _ in Counter(cells).most_common():
                if (prop := property_of_header(kind)) in KNOWN:
                    yield Proposal(prop, typed, KNOWN[prop].name, (header, kind))


def caution(role: str, roles: Roles) -> str:
    """Empty where the header leaves no doubt."""
    is_plain = all(header_key(header) in _PLAIN_HEADERS.get(role, ()) for header in roles.get(role, ()))
    return "" if is_plain else _CAUTIONS.get(role, "")


def _column_typed_by(header: str, others: Sequence[str]) -> str:
    """`id` for `id_type`."""
    key = re.sub("type|scheme|source|kind|tipo", "", header_key(header))
    return next((other for other in others if other != header and header_key(other) == key), "")
