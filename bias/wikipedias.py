"""Which Wikipedia a user means."""

import re

from bias.baselines import DATA
from entities.entity import Article
from entities.fact_tables import read_facts
from workspace.errors import InputError

# Standard codes of languages whose Wikipedia has another in its address.
_ADDRESSES = {
    **{"nb": "no", "yue": "zh-yue", "nan": "zh-min-nan", "lzh": "zh-classical", "gsw": "als", "fil": "tl"},
    **{"sgs": "bat-smg", "vro": "fiu-vro", "rup": "roa-rup", "be-x-old": "be-tarask"},
}


def read_language(text: str) -> str:
    """The code in a Wikipedia's address, from "es", "eswiki" or the address, which also names one too new to list."""
    text = text.strip().lower()
    if address := re.match(r"(?:https?://)?([a-z]+(?:-[a-z]+)*)(?:\.m)?\.wikipedia\.org", text):
        return _ADDRESSES.get(address[1], address[1])
    code = text.removesuffix("wiki").replace("_", "-")
    code = _ADDRESSES.get(code, code)
    if not any(code in line.split() for (line,) in read_facts("wikipedias.txt", DATA)):
        raise InputError(f"'{text}' is no Wikipedia's language code. Give one such as sw, or sw.wikipedia.org.")
    return code


def site_of(language: str) -> str:
    """The name that Wikidata's sitelinks have for that Wikipedia."""
    return "be_x_oldwiki" if language == "be-tarask" else Article(language, "").site
