"""`action=query`: lists of changes, pages with their revisions, and search."""

import html
import json
import re

from tests.standin import accounts, siteinfo
from tests.standin.analysis import words_of
from tests.standin.protocol import ApiError, in_version
from tests.standin.reads import display_term
from tests.standin.store import namespace_of
from tests.standin.values import flatten
from tests.standin.wikipedia import normal_title, pages_reply

MAX_SEARCH_OFFSET = 10_000


def query(wiki, request):
    found, more = {}, {}
    for parameter, modules in (("list", LISTS), ("meta", METAS)):
        for name in request.values(parameter):
            if name in modules:
                found |= modules[name](wiki, request, more) if parameter == "list" else modules[name](wiki, request)
            else:
                request.warn("query", f'Unrecognized value for parameter "{parameter}": {name}')
    titles = request.values("titles")
    if request.params.get("generator") == "search":
        titles, _ = _search_page(wiki, request, more, "gsr")
    if titles:
        found |= _pages(wiki, request, titles, more)
    reply = {"batchcomplete": True}
    if more:
        reply["continue"] = more | {"continue": "-||" + request.params.get("meta", "")}
    return in_version(request, reply | ({"query": found} if found else {}))


def _window(request, prefix, rows, more):
    """Return one page of rows, given oldest first as (timestamp, number, row)."""
    newer = request.params.get(prefix + "dir") == "newer"
    keyed = [((_digits(timestamp), number), row) for timestamp, number, row in (rows if newer else reversed(rows))]
    first, last = (_digits(request.params.get(prefix + end, "")) for end in ("start", "end"))
    low, high = (first, last) if newer else (last, first)
    keyed = [(key, row) for key, row in keyed if low <= key[0] and (not high or key[0] <= high)]
    if resume := request.params.get(prefix + "continue"):
        at = (resume.split("|")[0], int(resume.split("|")[1]))
        keyed = [(key, row) for key, row in keyed if (key >= at if newer else key <= at)]
    limit = request.limit(prefix + "limit")
    if len(keyed) > limit:
        more[prefix + "continue"] = "{}|{}".format(*keyed[limit][0])
    return [row for _, row in keyed[:limit]]


def _digits(timestamp):
    return re.sub(r"\D", "", timestamp)[:14]


def _revisions(request, prefix, revisions, more):
    return _window(request, prefix, [(revision.timestamp, revision.id, revision) for revision in revisions], more)


def _fields(request, parameter, default, revision, **groups):
    """Return the groups of fields that the request asks for."""
    groups = {
        "title": {"ns": namespace_of(revision.title), "title": revision.title},
        "size": {"size": len(json.dumps(revision.content))},
        **{name: {name: getattr(revision, name)} for name in ("user", "timestamp", "comment", "tags")},
    } | groups
    return {key: value for name in request.values(parameter, default) for key, value in groups.get(name, {}).items()}


def user_contributions(wiki, request, more):
    store, users, shown = (
        wiki.store,
        [normal_title(user) for user in request.values("ucuser")],
        request.values("ucshow"),
    )
    revisions = [one for one in store.history if one.user in users and store.is_visible(one)]
    revisions = [one for one in revisions if ("new" if one.parent else "!new") not in shown]
    rows = []
    for one in _revisions(request, "uc", revisions, more):
        ids = {"pageid": one.page_id, "revid": one.id, "parentid": one.parent}
        flags = {"new": not one.parent, "minor": False, "top": store.page(one.title).latest is one}
        fields = _fields(request, "ucprop", "ids|title|timestamp|comment|size|flags", one, ids=ids, flags=flags)
        account = wiki.accounts.by_name.get(one.user)
        rows.append({"userid": account.id if account else 0, "user": one.user} | fields)
    return {"usercontribs": rows}


def users(wiki, request, more):
    """Not recorded. The count includes edits to pages that were deleted since."""
    rows = []
    for name in request.values("ususers"):
        if (account := wiki.accounts.by_name.get(name)) is None:
            rows.append({"name": name, "missing": True})
            continue
        count = sum(one.user == name for one in wiki.store.history)
        rows.append({"userid": account.id, "name": name, "editcount": count})
        if account.blocked and "blockinfo" in request.values("usprop"):
            rows[-1] |= {"blockid": 1, "blockedby": "Admin", "blockreason": "test block", "blockpartial": False}
    return {"users": rows}


def recent_changes(wiki, request, more):
    revisions = [one for one in wiki.store.history if wiki.store.is_visible(one)]
    for parameter, attribute in (("rcuser", "user"), ("rctitle", "title")):
        if parameter in request.params:
            revisions = [one for one in revisions if getattr(one, attribute) == request.params[parameter]]
    revisions = [one for one in revisions if ("edit" if one.parent else "new") in request.values("rctype", "edit|new")]
    rows = []
    for one in _revisions(request, "rc", revisions, more):
        ids = {"pageid": one.page_id, "revid": one.id, "old_revid": one.parent, "rcid": one.id}
        flags = {"bot": one.bot, "new": not one.parent, "minor": False}
        fields = _fields(request, "rcprop", "title|timestamp|ids", one, ids=ids, flags=flags)
        rows.append({"type": "edit" if one.parent else "new"} | fields)
    return {"recentchanges": rows}


def log_events(wiki, request, more):
    wanted = {key: request.params[f"le{key}"] for key in ("type", "user", "title") if f"le{key}" in request.params}
    entries = [
        (entry["timestamp"], entry["logid"], entry) for entry in wiki.store.log if wanted.items() <= entry.items()
    ]
    rows = _window(request, "le", entries, more)
    return {"logevents": [row | {"pageid": getattr(wiki.store.page(row["title"]), "id", 0)} for row in rows]}


def _search_page(wiki, request, more, prefix):
    if not (text := request.params.get(prefix + "search")):
        raise ApiError("missingparam", f'The "{prefix}search" parameter must be set.')
    start, limit = int(request.params.get(prefix + "offset", 0)), request.limit(prefix + "limit")
    if start >= MAX_SEARCH_OFFSET:
        raise ApiError("cirrussearch-offset-too-large", "Up to 10000 search results are supported.")
    wiki.store.index.catch_up(wiki.store.now())
    hits = wiki.store.index.find(text)
    if request.fault == "search_partial":
        request.warn("search", "The search timed out, only partial results are available.")
        hits = []
    if wiki.search_page_size:
        limit = min(limit, wiki.search_page_size)
    if len(hits) > start + limit:
        more[prefix + "offset"] = start + limit
    return [qid for qid in hits[start : start + limit] if wiki.store.exists(qid)], len(hits)


def search(wiki, request, more):
    """Not recorded. As in WikibaseCirrusSearch, the title snippet is the label and the snippet the description."""
    qids, total = _search_page(wiki, request, more, "sr")
    props, rows = request.values("srprop", "size|wordcount|timestamp|snippet"), []
    has_entity_results = not re.search(r'[~*"]|(^|\s)[-!](?!haswbstatement)', request.search_text)
    if not wiki.labels_keyword_hits and "haswbstatement:" in request.search_text:
        has_entity_results = False
    for qid in qids:
        page_id, entity = wiki.store.glance(qid)
        rows.append({"ns": 0, "title": qid, "pageid": page_id})
        for prop, part in (("titlesnippet", "labels"), ("snippet", "descriptions")):
            if prop in props:
                term = entity and has_entity_results and display_term(entity[part])
                rows[-1][prop] = html.escape(term["value"]) if term else ""
        if "extensiondata" in props and entity and has_entity_results:
            rows[-1] |= _other_match(entity, request.search_text)
    info = {"searchinfo": {"totalhits": total}} if "totalhits" in request.values("srinfo", "totalhits") else {}
    return info | {"search": rows}


def _other_match(entity, text):
    """The English alias that matched better than the label; or, if nothing in English did, another language's name."""
    words = set(words_of(re.sub(r"\S+:\S+", "", text)))
    label, description = (display_term(entity[part]) for part in ("labels", "descriptions"))
    english = [label] * bool(label) + entity["aliases"].get("en", [])
    anywhere = [description] * bool(description) + list(entity["labels"].values()) + flatten(entity["aliases"])
    for terms in (english, anywhere):
        best = max(terms, key=lambda term: len(words.intersection(words_of(term["value"]))), default=None)
        if best and words.intersection(words_of(best["value"])):
            extra = {"extrasnippet": html.escape(best["value"]), "extrasnippet-language": best["language"]}
            return {} if best in (label, description) else {"extensiondata": {"wikibase": extra}}
    return {}


def _pages(wiki, request, titles, more):
    pages, props = [], request.values("prop")
    for title in dict.fromkeys(map(normal_title, titles)):
        row = {"ns": namespace_of(title), "title": title}
        if set(title) & set("[]{}<>"):  # Not recorded.
            pages.append({"title": title, "invalid": True})
            continue
        if (page := wiki.store.page(title)) is None:
            pages.append(row | {"missing": True})
            continue
        row["pageid"] = page.id
        if "generator" in request.params:
            row["index"] = int(request.params.get("gsroffset", 0)) + len(pages) + 1
        if "info" in props:  # Not recorded.
            row |= {"lastrevid": page.latest.id, "touched": page.latest.timestamp, "redirect": bool(page.redirect)}
            row["protection"] = [{"type": "edit", "level": "sysop", "expiry": "infinity"}] if page.protected else []
        if "revisions" in props:
            row["revisions"] = [_revision(request, one) for one in _history(request, page, len(titles), more)]
        pages.append(row)
    return pages_reply(request, titles, pages)


def _history(request, page, page_count, more):
    params = request.params
    if not {"rvlimit", "rvstartid", "rvendid", "rvstart", "rvend", "rvdir", "rvuser"} & set(params):
        return [page.latest]
    if page_count > 1:
        raise ApiError("invalidparammix", "These parameters may only be used on a single page.")
    low, high = ("rvstartid", "rvendid") if params.get("rvdir") == "newer" else ("rvendid", "rvstartid")
    kept = [one for one in page.revisions if int(params.get(low, 0)) <= one.id <= int(params.get(high, one.id))]
    return _revisions(request, "rv", [one for one in kept if one.user == params.get("rvuser", one.user)], more)


def _revision(request, revision):
    is_text = isinstance(revision.content, str)
    content = {
        "contentmodel": "wikitext" if is_text else "wikibase-item",
        "contentformat": "text/x-wiki" if is_text else "application/json",
        "content" if request.version_2 else "*": revision.content if is_text else json.dumps(revision.content),
    }
    content = {"slots": {"main": content}} if "rvslots" in request.params else content  # Not recorded.
    ids = {"revid": revision.id, "parentid": revision.parent}
    return _fields(request, "rvprop", "ids|timestamp|flags|comment|user", revision, ids=ids, content=content)


LISTS = {
    "usercontribs": user_contributions,
    "recentchanges": recent_changes,
    "logevents": log_events,
    "search": search,
    "users": users,
}
METAS = {"userinfo": accounts.user_info, "tokens": accounts.tokens, "siteinfo": siteinfo.site_info}
