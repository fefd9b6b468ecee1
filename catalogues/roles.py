"""Which column plays which role: by the user's word, or else by its header and its values."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from functools import cache
from statistics import median

from catalogues.spec import Columns
from catalogues.table import Table, header_key
from catalogues.values.addresses import WEB_ADDRESS, is_article_address, is_qid
from catalogues.values.cells import is_missing, tidy
from catalogues.word_lists import read_word_list
from entities.identifiers import property_of_address, property_of_header
from entities.names.folding import words
from entities.properties import BY_KIND, COLUMN_ROLES
from workspace.errors import InputError

Roles = dict[str, list[str]]  # role, or an identifier's property -> headers

NAME_PARTS = ("given_name", "middle_name", "family_name")
_SAMPLE = 1000
_SHORTEST_LIFE = 50  # a median span that careers do not reach
_NAME_IN_LANGUAGE = re.compile(r"(?:name|label)[_:. (-]+(?!id|no)[a-z]{2}(?:[-_][a-z]+)?\)?", re.IGNORECASE)
_YEAR = re.compile(r"\b[12]\d{3}\b")
_YEAR_RANGE = re.compile(r"\D{0,5}\d{4}\s*[-–—]\s*\D{0,4}(?:\d{4}\D?|present)?|b\. ?\d{4}")
_YES_OR_NO = re.compile(r"yes|no|[xyn]|true|false|s[ií]|sim|não|oui|non|ja|nein", re.IGNORECASE)
_DATE = re.compile(r"(?:\D{0,12}\d{0,2}\D{1,3}){0,2}(?:1\d|20)\d\d(?:\D\d{1,2}){0,2}")
_SMALL_WORDS = frozenset(("of", "the", "de", "del", "la", "da", "do", "du"))
_SECOND_SURNAMES = ("segundoapellido", "apellidomaterno", "apellido2")
# Of two columns such as "nationality" and "country", the second may mean something else. So no sensitive fact is here.
_TAKES_SEVERAL = (
    *("aliases", "notes", "do_not_publish"),
    *(role for role, one in COLUMN_ROLES.items() if not one.single and one.sensitive == "never"),
)
_PROPERTIES_IN_FORMAT_1 = tuple(BY_KIND)[:9]
_IN_FORMAT_1 = {"employer": "institution", "birth_name": "aliases", "native_name": "aliases"}


def is_property_role(role: str) -> bool:
    """Whether a role is a bare property, such as an identifier."""
    return role.startswith("P")


def header_likeness(cells: Sequence[str]) -> float:
    """How many roles a line names. Words such as "artist", which rows hold too, count for little."""
    roles = {_known(cell)[0] for cell in cells if len(cell) < 100} - {""}
    return sum(0.4 if role in ("person", "link", "source", "notes") else 1 for role in roles)


def has_subject(roles: Roles) -> bool:
    """Occupations can stand alone, but not beside the facts of people who have no names."""
    if roles.keys() & {"name", "given_name", "family_name"}:
        return True
    return "occupation" in roles and not roles.keys() & {"birth", "death", "lifespan", "citizenship", "gender"}


def given_roles(table: Table, columns: Columns, origin: str) -> Roles:
    roles: Roles = defaultdict(list)
    faults = []
    for role, wanted in columns.pairs():
        try:
            roles[role].append(table.require(wanted, role))
        except InputError as error:
            faults.append(f"{origin}: {error}")
    if faults:
        raise InputError("\n".join(faults))
    for header in table.header:
        # It holds even where the column was added after the YAML was written.
        if _known(header)[0] == "do_not_publish" and header not in roles["do_not_publish"]:
            roles["do_not_publish"].append(header)
    return dict(roles)


def guess_roles(table: Table, unread_in_format_1: Collection[str] | None = None, taken: Collection[str] = ()) -> Roles:
    """The roles that the headers suggest. A table linked in format 1 is read as then, or each row would change."""
    found: Roles = defaultdict(list)
    for header in sorted((one for one in table.header if one not in taken), key=lambda header: _known(header)[1]):
        role = _role_by_values(_known(header)[0], _sample(table, header))
        if unread_in_format_1 is not None:
            role = role_in_format_1(header, role, unread_in_format_1)
        if role:
            found[role].append(header)
    _settle_names(table, found)
    _settle_begin_and_end(table, found)
    roles = {role: headers if role in _TAKES_SEVERAL else headers[:1] for role, headers in found.items() if headers}
    if second := [header for header in found["family_name"][1:] if header_key(header) in _SECOND_SURNAMES]:
        roles["family_name"].append(second[0])
    return roles


def role_in_format_1(header: str, role: str, unread: Collection[str]) -> str:
    if header in unread and role != "do_not_publish":
        return ""
    if role in BY_KIND and role not in _PROPERTIES_IN_FORMAT_1:
        return _IN_FORMAT_1.get(role, "")
    return role


def year_range_columns(table: Table, ignored: Sequence[str]) -> list[str]:
    """Columns that may be lifespans, and as well careers."""
    return [header for header in ignored if _mostly(_YEAR_RANGE.fullmatch, _sample(table, header))]


def date_columns(table: Table, ignored: Sequence[str]) -> list[str]:
    return [header for header in ignored if _mostly(_DATE.fullmatch, _sample(table, header))]


def asks_consent(header: str) -> bool:
    """Whether a no under this header, rather than a yes, keeps a row from being written."""
    return _listed(header)[0] == "consent"


@cache
def _headers() -> dict[str, tuple[str, int]]:
    known: dict[str, tuple[str, int]] = {}
    of_properties = [(header, role) for role, one in COLUMN_ROLES.items() for header in (*one.headers, one.id)]
    for rank, (header, role) in enumerate([*read_word_list("headers.txt", ", "), *of_properties]):
        known.setdefault(header_key(header), (role, rank))
        known.setdefault(_short_key(header), (role, rank))
    return known


def _short_key(header: str) -> str:
    """Without the small words inside it."""
    first, *rest = words(tidy(header)) or ("",)
    return first + "".join(word for word in rest if word not in _SMALL_WORDS)


def _known(header: str) -> tuple[str, int]:
    """The role that a header suggests, and how far down the list of headers it stands."""
    role, rank = _listed(header)
    return "do_not_publish" if role == "consent" else role, rank


def _listed(header: str) -> tuple[str, int]:
    key, last = header_key(header), len(_headers())
    if found := _headers().get(key) or _headers().get(_short_key(header)):
        return found
    if "donotpublish" in key or get_close_matches(key[:30], ["donotpublish"], cutoff=0.9):
        return "do_not_publish", last  # a slip in this header must not publish anyone
    if prop := property_of_header(header):
        return _headers().get(header_key(prop), (prop, last))
    if _NAME_IN_LANGUAGE.fullmatch(header):
        return "aliases", last
    if (bare := header_key(re.sub(r"\(.*\)|(?<=\D)[ _]?\d$", "", header))) in _headers():
        return _headers()[bare][0], last
    noun = re.sub(r"^(?:nameof(?:the)?|nombredel?a?|nomed[oa]|nomd[ue](?:la?)?|namede[rs])|s?(?:full)?name$", "", key)
    return ("person" if _headers().get(noun, ("", 0))[0] == "person" else ""), last


def _sample(table: Table, header: str) -> list[str]:
    """Sorted, and from the whole column, so that sorting the table cannot change a guess."""
    return [
        text for text in sorted(set(table.column(header)))[:: len(table.lines) // _SAMPLE + 1] if not is_missing(text)
    ]


def _mostly(holds: Callable[[str], object], values: Sequence[str]) -> bool:
    return 2 * sum(bool(holds(text)) for text in values) > len(values)


def _role_by_values(role: str, values: Sequence[str]) -> str:
    if role == "source":
        return "source_url" if _mostly(WEB_ADDRESS.search, values) else ""
    if role in COLUMN_ROLES and COLUMN_ROLES[role].datatype == "url":
        return role if _mostly(WEB_ADDRESS.search, values) else ""
    if role == "active" and values and not _mostly(_YEAR.search, values):
        return ""
    if role in ("wikipedia", "qid") and _mostly(_YES_OR_NO.fullmatch, values):
        return ""  # a work list's "Has an article?"
    if role not in ("link", "name", "person"):
        return role
    if _mostly(is_article_address, values):
        return "wikipedia"
    if _mostly(is_qid, values):
        return "qid"
    if role != "link":
        return role
    prop = next(filter(None, map(property_of_address, values[:20])), "")
    return prop if prop and _mostly(lambda text: property_of_address(text) == prop, values) else ""


def _settle_names(table: Table, found: Roles) -> None:
    people = found.pop("person", [])
    names = found["name"] or ([] if found["family_name"] else people[:1])
    for known, other in (("family_name", "given_name"), ("given_name", "family_name")):
        # Beside "Apellido", "Nombre" is the given name. Beside "Vorname", "Name" is the surname.
        if found[known] and not found[other]:
            part = next((name for name in names if not _contains(table, name, found[known][0])), None)
            found[other] = [part] if part else []
            names = [name for name in names if name != part]
    if not names and not found["family_name"]:
        names = [header for header in found["given_name"] if header_key(header) == "nombres"]
        names = names or (found["aliases"] + found["birth_name"] + found["native_name"])[:1]
        for role in ("given_name", "birth_name", "native_name"):
            found[role] = [header for header in found[role] if header not in names]
    found["name"] = names[:1]
    others = [name for name in names[1:] if header_key(name) != "sortname"] + found["aliases"]
    found["aliases"] = [header for header in others if header not in names[:1]]


def _contains(table: Table, whole: str, part: str) -> bool:
    pairs = [pair for pair in zip(table.column(whole), table.column(part), strict=True) if all(pair)]
    return 2 * sum(not set(words(one)).isdisjoint(words(other)) for one, other in pairs) >= len(pairs)


def _settle_begin_and_end(table: Table, found: Roles) -> None:
    begin, end = found.pop("begin", []), found.pop("end", [])
    if not (begin and end) or found["birth"] or found["death"]:
        return
    years = zip(map(_YEAR.search, table.column(begin[0])), map(_YEAR.search, table.column(end[0])), strict=True)
    spans = [int(last[0]) - int(first[0]) for first, last in years if first and last]
    if spans and median(spans) >= _SHORTEST_LIFE:
        found["birth"], found["death"] = begin, end
