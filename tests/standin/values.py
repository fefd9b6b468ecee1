"""Statements and terms in the form in which Wikibase stores them, and the checks that it makes on them."""

import hashlib
import json
import re
import unicodedata

from tests.standin.protocol import invalid, wikibase_error

_PROPERTIES = {
    "wikibase-item": "17 19 20 21 27 30 31 39 69 101 106 108 140 143 166 172 248 279 361 425 463 734 735 1412 1416 1480"
    " 1889 3095 5008",
    "time": "569 570 580 582 585 813 1317 1319 1326 2031 2032",
    "external-id": "213 214 227 244 245 268 269 297 496 549 646 1157 2174",
    "url": "854 856 973 4656",
    "string": "742 1810 1932",
    "monolingualtext": "1449 1476 1477 1549 1559 2521",
    "commonsMedia": "18",
}
DATATYPES = {f"P{number}": datatype for datatype, numbers in _PROPERTIES.items() for number in numbers.split()}
VALUE_TYPES = {"wikibase-item": "wikibase-entityid"} | {one: one for one in ("time", "monolingualtext", "quantity")}
MAX_TERM_LENGTH = 250
URL_SCHEMES = ("http", "https", "ftp", "ftps", "mailto")
_TIME = re.compile(r"([+-])(\d{1,16})-(\d\d)-(\d\d)T(\d\d:\d\d:\d\d)Z")
_LANGUAGE = re.compile(r"(?!xx)[a-z]{2,3}(-[a-z]{2,9})*")


def _digest(value):
    return hashlib.sha1(json.dumps(value, sort_keys=True).encode()).hexdigest()


def check_language(code, store):
    if not _LANGUAGE.fullmatch(code) or (code == "mul" and not store.has_mul):
        raise wikibase_error(
            "not-recognized-language", f'The supplied language code "{code}" was not recognized.', code
        )


def clean_term(kind, text):
    text = unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f]+", " ", text).strip())
    if len(text) > MAX_TERM_LENGTH:
        raise invalid(f"{kind}-too-long", MAX_TERM_LENGTH, text[:29] + "...")
    return text


def stored_statement(statement, guid, store, check=True):
    """Return the statement with its id, hashes and datatypes. Unless `check` is off, refuse what the wiki refuses."""
    stored = {"mainsnak": _snak(statement["mainsnak"], store, check), "type": "statement"}
    if qualifiers := _snaks(statement.get("qualifiers") or {}, store, check):
        stored |= {"qualifiers": qualifiers, "qualifiers-order": list(qualifiers)}
    stored |= {"id": guid, "rank": statement.get("rank", "normal")}
    if references := statement.get("references"):
        stored["references"] = [stored_reference(reference["snaks"], store, check) for reference in references]
    return stored


def stored_reference(snaks, store, check=True):
    snaks = _snaks(snaks, store, check)
    hashes = sorted(snak["hash"] for group in snaks.values() for snak in group)
    return {"hash": _digest(hashes), "snaks": snaks, "snaks-order": list(snaks)}


def flatten(groups):
    """Statements and snaks may come as one list, or as a list for each property."""
    return [one for group in groups.values() for one in group] if isinstance(groups, dict) else list(groups)


def _snaks(snaks, store, check):
    grouped = {}
    for snak in flatten(snaks):
        grouped.setdefault(snak["property"], []).append(_snak(snak, store, check))
    return grouped


def _snak(snak, store, check):
    prop = snak["property"]
    if check and prop not in store.datatypes:
        raise invalid("no-such-property", f"[[Property:{prop}|{prop}]]")
    datatype = store.datatypes.get(prop) or snak.get("datatype", "string")
    stored = {"snaktype": snak["snaktype"], "property": prop}
    if snak["snaktype"] == "value":
        stored["datavalue"] = _checked(snak["datavalue"], datatype, store) if check else snak["datavalue"]
    return stored | {"hash": _digest(stored), "datatype": datatype}


def _checked(datavalue, datatype, store):
    value, value_type = datavalue["value"], VALUE_TYPES.get(datatype, "string")
    if datavalue["type"] != value_type:
        raise invalid("bad-value-type", datavalue["type"], value_type)
    if datatype == "wikibase-item":
        value = _item(value, store)
    elif datatype == "time":
        value = _time(value)
    elif datatype == "quantity":
        if not re.fullmatch(r"[+-]\d+(\.\d+)?", value["amount"]) or not re.match("1$|http://", value["unit"]):
            raise invalid("malformed-value", str(value))
    elif datatype == "url":
        value = _url(value, store.max_url_length)
    elif datatype == "monolingualtext":
        value = {"text": _string(value["text"], store.max_string_length), "language": value["language"]}
    else:
        value = _string(value, store.max_string_length)
    return {"value": value, "type": value_type}


def _item(value, store):
    qid = value.get("id") or f"Q{value['numeric-id']}"
    if not (store.any_value_exists or store.exists(qid)):
        raise invalid("no-such-entity", f"[[{qid}|{qid}]]", info=f"[[{qid}|{qid}]] not found")
    return {"entity-type": "item", "numeric-id": int(qid[1:]), "id": qid}


def _time(value):
    if missing := {"time", "timezone", "before", "after", "precision", "calendarmodel"} - set(value):
        raise invalid("bad-value", f"{min(missing)} field required")  # Not recorded.
    if not (parts := _TIME.fullmatch(value["time"])):
        raise invalid("bad-value", f"$timestamp must resemble ISO 8601, given {value['time']}")
    sign, year, month, day, clock = parts.groups()
    if int(month) > 12 or int(day) > 31:
        raise invalid("bad-value", f"{'Month' if int(month) > 12 else 'Day'} out of allowed bounds")
    precision = value["precision"]
    if precision > 11:
        raise invalid("too-high", 11, precision)
    if clock != "00:00:00" or (precision >= 10 and month == "00") or (precision == 11 and day == "00"):
        raise invalid("malformed-value", value["time"])
    return value | {"time": f"{sign}{int(year):04}-{month}-{day}T{clock}Z"}


def _check_length(text, limit):
    if not text:
        raise invalid("too-short", 1, "")
    if len(text) > limit:
        raise invalid("too-long", limit, text[:29] + "...")


def _string(text, limit):
    _check_length(text, limit)
    if re.search(r"^\s|[\t\n\v\f\r\x85\u2028\u2029]|\s$", text):
        raise invalid("illegal-string-chars", text)
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f]", "\ufffd", text))


def _url(url, limit):
    _check_length(url, limit)
    if not (scheme := re.match(r"([a-z][a-z\d+.-]*):", url, re.IGNORECASE)):
        raise invalid("url-scheme-missing", url)
    if scheme[1].lower() not in URL_SCHEMES:
        raise invalid("bad-url-scheme", scheme[1])
    if re.search(r'[\s\[\]<>"]', url):
        raise invalid("bad-url", url)
    return url
