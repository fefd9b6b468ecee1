"""`wbgetentities` and `wbsearchentities`."""

import re

from tests.standin.analysis import fold
from tests.standin.protocol import ApiError, message
from tests.standin.store import PARTS
from tests.standin.values import flatten

_ID = re.compile(r"[QP][1-9]\d{0,9}", re.IGNORECASE)
_DEFAULT_PROPS = "info|sitelinks|aliases|labels|descriptions|claims|datatype"


def get_entities(wiki, request):
    ids, titles, sites = request.values("ids"), request.values("titles"), []
    for site in request.values("sites"):
        if site.endswith("wiki") and site != "xxwiki":
            sites.append(site)
        else:
            request.warn("wbgetentities", f'Unrecognized value for parameter "sites": {site}')
    if not ids and not (sites and titles):
        info = 'Either provide the Item "ids" or pairs of "sites" and "titles" for corresponding page'
        raise ApiError("param-missing", info, message("wikibase-api-illegal-ids-or-sites-titles-selector"))
    for given in ids:
        if not _ID.fullmatch(given):
            info = f'Could not find an entity with the ID "{given}".'
            raise ApiError("no-such-entity", info, message("wikibase-api-no-such-entity", given), id=given)
    entities = {}
    for site in sites:
        for title in titles:
            if qid := wiki.store.item_by_title.get((site, title.replace("_", " "))):
                ids.append(qid)
            else:
                entities[str(-1 - len(entities))] = {"site": site, "title": title, "missing": ""}
    return {
        "entities": entities | {qid.upper(): _entity(wiki.store, request, qid.upper()) for qid in ids},
        "success": 1,
    }


def _entity(store, request, qid):
    if qid in store.datatypes:
        return store.properties.get(qid) or {"type": "property", "datatype": store.datatypes[qid], "id": qid}
    page, reply = store.page(qid), {}
    if page and page.redirect and request.params.get("redirects") != "no":
        reply["redirects"] = {"from": qid, "to": page.redirect}
        page = store.page(page.redirect)
    if page is None or page.redirect:
        return {"id": qid, "missing": ""}
    props = request.values("props", _DEFAULT_PROPS)
    if "info" in props:
        reply |= {"pageid": page.id, "ns": 0, "title": page.title}
        reply |= {"lastrevid": page.latest.id, "modified": page.latest.timestamp}
    reply |= {"type": "item", "id": page.title}
    for part in PARTS:
        if part in props:
            wanted = [] if part == "claims" else request.values("sitefilter" if part == "sitelinks" else "languages")
            reply[part] = {
                key: value for key, value in page.latest.content[part].items() if not wanted or key in wanted
            }
    return reply


def search_entities(wiki, request):
    """Match the starts of labels and aliases. Case and accents are folded, as on Wikidata but not in the recordings."""
    text, language, store = request.required("search"), request.required("language"), wiki.store
    if request.params.get("type") == "property":
        return {"search": [{"id": prop} for prop, one in store.properties.items() if _has_name_starting(one, text)]}
    store.index.catch_up(store.now())
    qids = [text.upper()] if _ID.fullmatch(text) else store.index.starting_with(text)
    start, limit = int(request.params.get("continue", 0)), request.limit("limit", 7, 50)
    pages = [store.page(qid) for qid in qids[start : start + limit] if store.entity(qid)]
    reply = {"searchinfo": {"search": text}, "search": [_hit(wiki, page, text, language) for page in pages]}
    if len(qids) > start + limit:
        reply["search-continue"] = start + limit
    return reply | {"success": 1}


def _has_name_starting(entity, text):
    terms = [*entity["labels"].values(), *(alias for group in entity["aliases"].values() for alias in group)]
    return any(fold(term["value"]).startswith(fold(text)) for term in terms)


def display_term(terms, language="en"):
    return next((terms[code] for code in (language, "mul", "en") if code in terms), None)


def _hit(wiki, page, text, language):
    entity, qid = page.latest.content, page.title
    display = {kind: term for kind in ("label", "description") if (term := display_term(entity[kind + "s"], language))}
    hit = {"id": qid, "title": qid, "pageid": page.id, "concepturi": f"http://www.wikidata.org/entity/{qid}"}
    hit |= {"repository": "wikidata", "url": f"{wiki.url}/wiki/{qid}", "display": display}
    hit |= {kind: term["value"] for kind, term in display.items()}
    match = {"type": "entityId", "text": qid}
    for kind, terms in (("alias", flatten(entity["aliases"])), ("label", entity["labels"].values())):
        for term in terms:
            if fold(term["value"]).startswith(fold(text)):
                match = {"type": kind, "language": term["language"], "text": term["value"]}
    return hit | {"match": match} | ({} if match["text"] == hit.get("label") else {"aliases": [match["text"]]})
