"""The identifiers of people that a table may hold, and the form in which Wikidata stores each."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote


def _has_iso_check_digit(value: str) -> bool:
    """ISO 7064 MOD 11-2, as ORCID and ISNI use it."""
    total = 0
    for digit in value[:-1].replace("-", ""):
        total = (total + int(digit)) * 2
    return value[-1] == "0123456789X"[(12 - total % 11) % 11]


def _has_mod_11_check_digit(value: str) -> bool:
    total = sum(int(digit) * weight for weight, digit in enumerate(reversed(value[:-1]), 2))
    return value[-1] == "0123456789X"[-total % 11]


def _has_ark_check_character(value: str) -> bool:
    alphabet = "0123456789bcdfghjkmnpqrstvwxz"
    total = sum(alphabet.index(character) * place for place, character in enumerate(f"cb{value[:-1]}", 1))
    return value[-1] == alphabet[total % len(alphabet)]


def _packed(text: str) -> str:
    return re.sub(r"[\s\-‐-―]", "", text).upper()


def _in_fours(text: str) -> str:
    return "-".join(re.findall(".{1,4}", _restore_zeros(text)))


def _restore_zeros(text: str, width: int = 16) -> str:
    """A spreadsheet drops the zeros that lead a number. The check digit shows whether the rest is whole."""
    return text.zfill(width) if text.isdigit() and len(text) >= width // 2 else _packed(text)


@dataclass(frozen=True)
class Identifier:
    name: str
    headers: tuple[str, ...]  # in lower case without spaces, and without a closing "id" or "url"
    address: str  # a pattern for what stands before the value in its web address
    pattern: str
    example: str
    authority: bool = False  # given by a library's cataloguer, so it shows that the person is documented
    tidy: Callable[[str], str] = str
    check: Callable[[str], bool] = bool


# fmt: off
KNOWN: dict[str, Identifier] = {
    "P214": Identifier("VIAF", ("viaf",), r"viaf\.org/(?:\w\w/)?viaf/", r"[1-9]\d{1,21}", "113230702", True),
    "P213": Identifier("ISNI", ("isni",), r"isni\.(?:oclc\.)?org/(?:isni/)?", r"0000000\d{8}[\dX]", "0000000121307085",
                       True, _restore_zeros, _has_iso_check_digit),
    "P227": Identifier("GND", ("gnd",), r"(?:d-nb\.info|lobid\.org|explore\.gnd\.network)/gnd/",
                       r"1[0-4]?\d{7}[\dX]|[1-9]\d{0,7}-[\dX]", "118529579", True, str.upper),
    "P244": Identifier("Library of Congress", ("libraryofcongress", "lccn", "lcnaf", "lcauth", "loc"),
                       r"(?:id\.loc\.gov/(?:authorities/(?:names/)?|rwo/agents/)|lccn\.loc\.gov/)",
                       r"n[bors]?(?:\d{8}|20\d{8})", "n79022889", True, lambda text: text.replace(" ", "").lower()),
    "P268": Identifier("BnF", ("bnf",), r"(?:catalogue|data)\.bnf\.fr/(?:\w\w/)?ark:/12148/",
                       r"\d{8,9}[\dbcdfghjkmnpqrstvwxz]", "11972101d", True,
                       lambda text: text.lower().removeprefix("cb"), _has_ark_check_character),
    "P269": Identifier("IdRef", ("idref", "sudoc"), r"idref\.fr/", r"\d{8}[\dX]", "060563249", True,
                       lambda text: _restore_zeros(text, 9), _has_mod_11_check_digit),
    "P245": Identifier("ULAN", ("ulan", "gettyulan"), r"vocab\.getty\.edu/(?:page/)?ulan/", r"500\d{6}", "500305440",
                       True),
    "P950": Identifier("BNE", ("bne",), r"datos\.bne\.es/(?:persona|resource)/", r"(?:XX|a|bima|Mi[a-z]{2})\d{4,11}",
                       "XX526518", True),
    "P349": Identifier("NDL", ("ndl",), r"id\.ndl\.go\.jp/auth/ndlna/", r"[a1s]?\d{8,9}", "00571339", True),
    "P496": Identifier("ORCID", ("orcid",), r"orcid\.org/", r"000[09]-\d{4}-\d{4}-\d{3}[\dX]", "0000-0002-1825-0097",
                       False, _in_fours, _has_iso_check_digit),
    "P1153": Identifier("Scopus", ("scopus", "scopusauthor"), r"scopus\.com/authid/detail\.ur[il]\?authorId=",
                        r"[1-9]\d{9,10}", "7102877670"),
    "P1960": Identifier("Google Scholar", ("googlescholar", "googlescholarauthor"),
                        r"scholar\.google\.[a-z.]+/citations\?(?:\S*&)?user=", r"[\w-]{12}", "AbCdEfGAAAAJ"),
    "P549": Identifier("Mathematics Genealogy", ("mathematicsgenealogy", "mathematicsgenealogyproject", "mgp"),
                       r"(?:mathgenealogy\.org|genealogy\.math\.ndsu\.nodak\.edu)/id\.php\?id=", r"[1-9]\d{0,6}",
                       "73831"),
    "P1157": Identifier("US Congress Bio", ("bioguide", "uscongressbio"), r"bioguide\.congress\.gov/search/bio/",
                        r"[A-Z]\d{6}", "W000178", False, str.upper),
    "P648": Identifier("Open Library", ("openlibrary",), r"openlibrary\.org/authors/", r"OL[1-9]\d{0,8}A", "OL19454A"),
    "P3430": Identifier("SNAC", ("snac", "snacark"), r"(?:snaccooperative\.org|n2t\.net)/ark:/99166/", r"w6[\da-z]+",
                        "w6m40cxf"),
}
# fmt: on

_BY_HEADER = {header: prop for prop, known in KNOWN.items() for header in known.headers}
_HEADER_FILLERS = re.compile(r"^(?:id|identifiant|identificador)(?!ref)|(?:id|identifier|number|nummer|ur[il]|link)$")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+?\d\d", re.IGNORECASE)


def property_of_header(header: str) -> str | None:
    """For "ORCID iD", "viaf_url", "P214" or "MoMA artist (P2174)"."""
    if named := re.fullmatch(r"(?:.*\()?(P[1-9]\d+)\)?", header.strip()):
        return named[1]
    packed = re.sub(r"[\W_]", "", header.lower())
    if packed == "loc":  # more often a location
        return None
    return _BY_HEADER.get(packed) or _BY_HEADER.get(_HEADER_FILLERS.sub("", packed))


def property_of_address(text: str) -> str | None:
    return next((prop for prop, known in KNOWN.items() if _in_address(known, text)), None)


def stored_form(prop: str, text: str) -> str:
    """Raises `ValueError` with a reason that reads on from the value. An unknown property's value stays as it is."""
    text = text.strip()
    if _ROUNDED.fullmatch(text):
        raise ValueError("was rounded by a spreadsheet")
    known = KNOWN.get(prop)
    if known is None:
        if "://" in text or not text.isprintable():
            raise ValueError(f"is not a bare value of {prop}")
        return text
    bare = _in_address(known, text) or re.sub(rf"(?i)^{known.name}(?: id)?[: ]+|^'|\.0$", "", text)
    value = known.tidy(bare)
    if not re.fullmatch(known.pattern, value, re.ASCII):
        raise ValueError(f"is not in the form of {known.name} identifiers, such as {known.example}")
    if not known.check(value):
        raise ValueError(f"fails the {known.name} check digit")
    return value


def comparable_form(prop: str, text: str) -> str:
    """An item's identifier as a row would have it. Older items keep an ISNI with spaces, for one."""
    return KNOWN[prop].tidy(text) if prop in KNOWN else text


def _in_address(known: Identifier, text: str) -> str:
    found = "/" in text and re.match(rf"(?:https?://)?(?:www\.)?{known.address}([^/?#&]+)", text, re.IGNORECASE)
    return unquote(found[1]).removesuffix(".html") if found else ""
