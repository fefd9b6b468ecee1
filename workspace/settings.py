"""The keys of `minoritybot.yaml`."""

import re
from importlib.metadata import version
from pathlib import Path

from pydantic import Field, ValidationInfo, field_validator

from workspace.contact import as_sent
from workspace.errors import InputError
from workspace.yaml_file import Form

SETTINGS_FILE = "minoritybot.yaml"
NAMED_WIKIS = {"wikidata": "https://www.wikidata.org/w/api.php", "test": "https://test.wikidata.org/w/api.php"}

_ADDRESS = re.compile(r"https?://(?P<host>[\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/\S*)?", re.IGNORECASE)
_WIKIDATA_HOST = re.compile(r"(www\.|(?P<test>test\.))?(m\.)?wikidata\.org\.?", re.IGNORECASE)


class MissingContactError(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"Wikimedia asks every tool for its operator's contact. Add the line 'contact: you@example.org' to "
            f"{SETTINGS_FILE}, with your own email address or user page."
        )


class Settings(Form):
    contact: str = ""
    wiki: str = "wikidata"
    wikipedia: str = "https://{lang}.wikipedia.org/w/api.php"
    sparql: str = "https://query-next.wikidata.org/sparql"
    index: Path | None = None
    requests_per_minute: float = Field(default=200, gt=0)
    cache_days: float = Field(default=7, ge=0)
    account: str = ""
    edits_per_minute: float = Field(default=6, gt=0)
    max_edits: int = Field(default=200, ge=0)
    max_minutes: float = Field(default=50, gt=0)
    settle_minutes: float = Field(default=10, ge=0)
    stop_page: str = ""
    id_map: dict[str, str] = Field(default_factory=dict)

    @field_validator("contact")
    @classmethod
    def _reaches_someone(cls, contact: str) -> str:
        if contact and not (contact.isprintable() and re.search(r"(?i)\S@\S|https?://\S|User:\S", contact)):
            raise ValueError("give an email address or the address of your user page, on one line")
        return contact

    @field_validator("wiki")
    @classmethod
    def _names_a_wiki(cls, wiki: str) -> str:
        if wiki.lower() in NAMED_WIKIS:
            return wiki.lower()
        address = _ADDRESS.fullmatch(wiki)
        # One wiki under two names would get two journals, and its people could be created twice.
        if address and (known := _WIKIDATA_HOST.fullmatch(address["host"])):
            return "test" if known["test"] else "wikidata"
        if not (address and wiki.endswith("/api.php")):
            raise ValueError("give 'wikidata', 'test' or an address that ends in /api.php")
        return wiki

    @field_validator("wikipedia", "sparql")
    @classmethod
    def _is_an_address(cls, address: str, info: ValidationInfo) -> str:
        filled = address.replace("{lang}", "en") if info.field_name == "wikipedia" else address
        if not _ADDRESS.fullmatch(filled) or re.search("[{}]", filled):
            raise ValueError(f"give an address such as {cls.model_fields[str(info.field_name)].default}")
        return address

    @field_validator("index")
    @classmethod
    def _expands_home(cls, index: Path | None) -> Path | None:
        try:
            return index and index.expanduser()
        except RuntimeError:
            raise ValueError("write the home folder as ~/ or in full") from None

    @field_validator("id_map")
    @classmethod
    def _maps_like_to_like(cls, id_map: dict[str, str], info: ValidationInfo) -> dict[str, str]:
        if id_map and info.data.get("wiki") == "wikidata":
            raise ValueError("it is for a rehearsal on another wiki. Take it out before you work on Wikidata")
        for ours, theirs in id_map.items():
            if not re.fullmatch(r"([PQ])[1-9]\d* \1[1-9]\d*", f"{ours} {theirs}"):
                raise ValueError(f"'{ours}: {theirs}' should pair two property ids or two item ids")
        return id_map

    @property
    def api_url(self) -> str:
        return NAMED_WIKIS.get(self.wiki, self.wiki)

    def item_url(self, qid: str) -> str:
        if self.wiki in NAMED_WIKIS:
            return self.api_url.removesuffix("w/api.php") + f"wiki/{qid}"
        return self.api_url.removesuffix("api.php") + f"index.php?title=Special:EntityPage/{qid}"

    def user_agent(self) -> str:
        """Every request is built with this, so none can go out without a contact."""
        if not self.contact:
            raise MissingContactError
        return f"MinorityBot/{version('minoritybot')} ({as_sent(self.contact)}) requests/{version('requests')}"
