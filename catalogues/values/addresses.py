"""Cells that point somewhere: Wikipedia articles, Q-ids, sources and identifiers."""

import re
from urllib.parse import unquote

from catalogues.values.cells import BadValueError, is_missing
from entities.entity import Article
from entities.identifiers import stored_form

_ARTICLE = re.compile(
    r"(?:(?:https?:)?//)?(?!www\.)([a-z][a-z-]+)\.(?:m\.)?wikipedia\.org/"
    r"(?:(?:wiki|zh-[a-z]+)/([^?#]+)|w/index\.php\?title=([^&#]+))([^#]*)(#.*)?",
    re.IGNORECASE,
)
_QID = re.compile(
    r"(?:(?:https?://)?(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/|wd:)?(Q[1-9][0-9]{0,11})/?(?:[#?].*)?",
    re.IGNORECASE,
)
_COMMONS_FILE = re.compile(
    r"https?://(?:upload\.wikimedia\.org/wikipedia/commons/(?:thumb/)?\w/\w\w/([^/?#]+)(?:/[^/]+)?"
    r"|commons\.(?:m\.)?wikimedia\.org/wiki/(?:File:|Special:FilePath/)([^?#]+))(?:[?#].*)?",
    re.IGNORECASE,
)
WEB_ADDRESS = re.compile(r"https?://[^\s/<>\"]+\.[^\s<>\"]+", re.IGNORECASE)


def is_article_address(text: str) -> bool:
    return bool(_ARTICLE.fullmatch(text))


def is_qid(text: str) -> bool:
    return bool(_QID.fullmatch(text))


def read_article(text: str, language: str = "en") -> Article | None:
    """From an address, or a bare title in the catalogue's language. A red link is nobody's article."""
    if is_missing(text):
        return None
    if found := _ARTICLE.fullmatch(text):
        if "redlink=1" in found[4]:
            return None
        if found[5] and found[5] != "#" and not found[5].startswith("#:~:"):
            problem = "leads to a section, which may be part of a list or of someone else's article, so it is not used"
            raise BadValueError(problem, "If the whole article is about this person, delete the # and what follows.")
        language, text = found[1].lower(), unquote(found[2] or found[3])
    if re.search(r"://|^/|^www\.|[<>\[\]{}|#\x00-\x1f]", text) or text.lower() in ("yes", "no", "true", "false"):
        raise BadValueError("is not a Wikipedia article", "Give an address like https://en.wikipedia.org/wiki/Title.")
    title = " ".join(text.replace("_", " ").split())
    return Article(language, title) if title else None


def read_qid(text: str) -> str:
    if is_missing(text):
        return ""
    if found := _QID.fullmatch(text):
        return found[1].upper()
    raise BadValueError("is not a Q-id", "Write it like Q5659918, or leave the cell empty.")


def read_source_url(text: str) -> str:
    """The first address, where a cell lists several."""
    if is_missing(text):
        return ""
    if found := WEB_ADDRESS.search(re.sub(r"[;,|](?=https?://)", " ", text)):
        address = found[0].rstrip(";,")
        return address.rstrip(").") if "(" in text[: found.start()] and "(" not in address else address
    raise BadValueError("is not a web address", "Give the whole address, starting with https://.")


def has_several_addresses(text: str) -> bool:
    """An archive's address holds the original's, and is still one."""
    return bool(re.search(r"https?://\S.*[;,|\s(]https?://", text, re.IGNORECASE | re.DOTALL))


def read_commons_file(text: str) -> str:
    """Gives a file's name on Wikimedia Commons, from that name or from one of its addresses there."""
    if found := _COMMONS_FILE.fullmatch(text):
        text = unquote(found[1] or found[2])
    elif "://" in text:
        raise BadValueError("is not on Wikimedia Commons", "Upload it there if its licence allows, or clear the cell.")
    name = " ".join(re.sub(r"(?i)^(?:file|image):", "", text).replace("_", " ").split())
    if not re.fullmatch(r"[^#<>\[\]|{}/:\\]+\.\w{3,4}", name):
        raise BadValueError("is not the name of a file", "Give its name on Commons, such as Maude Abbott.jpg.")
    return name[0].upper() + name[1:]


def is_commons_address(text: str) -> bool:
    return bool(_COMMONS_FILE.fullmatch(text))


def read_email(text: str) -> str:
    if found := re.fullmatch(r"(?i)(?:mailto:)?([^\s@<>\"]+@[^\s@<>\"]+\.\w+)", text):
        return f"mailto:{found[1]}"
    raise BadValueError("is not an email address", "Correct it, or leave the cell empty.")


def addresses_in(text: str) -> list[str]:
    return re.split(r"[;,|\s]+(?=https?://)", text)


def read_identifier(prop: str, text: str) -> str:
    if is_missing(text):
        return ""
    try:
        return stored_form(prop, text)
    except ValueError as error:
        raise BadValueError(str(error), "Copy it again from its source, into a cell formatted as text.") from None
