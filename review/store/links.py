"""Stores the linker's rankings: one for each person, and one for each distinct text of a term."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import batched

from entities.names.folding import words
from entities.properties import PERSON
from linker.results import Link, Ranking, Suggestion
from review.model.approval import Term
from review.model.entry import HELD, Entry, term_id
from review.store.counts import State
from review.store.entries import (
    IN_LIST,
    as_json,
    entries_by_id,
    pack_ranking,
    read_terms,
    refresh,
    unpack_ranking,
)
from workspace.database import transaction
from workspace.folder import Workspace


def save_links(workspace: Workspace, catalogue: str, links: Iterable[Link]) -> None:
    """For records that `sync_catalogue` has stored under this name."""
    db = workspace.db
    for chunk in batched(links, 2000):
        with transaction(db):
            query = f"SELECT key, id FROM records WHERE catalogue = ? AND NOT retired AND key {IN_LIST}"
            ids = dict(db.execute(query, (catalogue, as_json([link.record.key for link in chunk]))))
            by_id = {ids[link.record.key]: link for link in chunk if link.record.key in ids}
            _save_mentions(db, catalogue, {id_: link.person for id_, link in by_id.items() if link.person})
            _save_terms(db, by_id)
            searched = [(link.was_searched, id_) for id_, link in by_id.items()]
            db.executemany("UPDATE records SET searched = ? WHERE id = ?", searched)


def _save_mentions(db: sqlite3.Connection, catalogue: str, rankings: dict[str, Ranking]) -> None:
    listed = (as_json(list(rankings)),)
    found = db.execute(
        "SELECT m.id, m.number, k.number, k.ranking FROM mentions m JOIN rankings k ON k.number = m.ranking "
        f"WHERE m.id {IN_LIST}",
        listed,
    )
    stored = {id_: rest for id_, *rest in found}
    rows = {
        id_: rest for id_, *rest in db.execute(f"SELECT id, position, hold FROM records WHERE id {IN_LIST}", listed)
    }
    replaced = []
    for id_, ranking in rankings.items():
        if id_ in stored:
            number, ranking_number, old = stored[id_]
            if _replace_ranking(db, number, ranking_number, unpack_ranking(old), ranking):
                replaced.append(id_)
            continue
        position, hold = rows[id_] if ranking.kind == PERSON else (0, "")
        state = State.WITHHELD if hold in HELD else State.OPEN
        db.execute(
            "INSERT INTO mentions (id, kind, catalogue, ranking, suggestion, state, position, words, verdicts) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (id_, ranking.kind, catalogue, _add(db, ranking), ranking.suggestion, state, position, *_finders(ranking)),
        )
    refresh(db, replaced)


def _replace_ranking(db: sqlite3.Connection, mention: int, number: int, old: Ranking, ranking: Ranking) -> bool:
    if old == ranking:
        return False
    revised = [one.qid for one in old.candidates] != [one.qid for one in ranking.candidates]
    revised |= (ranking.suggestion == Suggestion.NOT_SEARCHED) != (old.suggestion == Suggestion.NOT_SEARCHED)
    if db.execute("SELECT 1 FROM decisions WHERE mention = ? AND ranking = ?", (mention, number)).fetchone():
        number = _add(db, ranking)
    else:
        db.execute("UPDATE rankings SET ranking = ? WHERE number = ?", (pack_ranking(ranking), number))
    db.execute(
        "UPDATE mentions SET ranking = ?, revised = revised OR ?, words = ?, verdicts = ? WHERE number = ?",
        (number, revised, *_finders(ranking), mention),
    )
    return True


def _add(db: sqlite3.Connection, ranking: Ranking) -> int:
    return db.execute("INSERT INTO rankings (ranking) VALUES (?)", (pack_ranking(ranking),)).lastrowid or 0


def _finders(ranking: Ranking) -> tuple[str, str]:
    evidence = ranking.candidates[0].evidence if ranking.candidates else ()
    return " ".join(words(ranking.mention)), "".join(f"{one.field} {one.verdict};" for one in evidence)


def _save_terms(db: sqlite3.Connection, links: dict[str, Link]) -> None:
    rankings: dict[str, Ranking] = {}
    for one in (one for link in links.values() for one in link.terms if not _is_settled(one)):
        id_ = term_id(one.kind, one.mention)
        if id_ not in rankings or (one is not rankings[id_] and _particularity(one) < _particularity(rankings[id_])):
            rankings[id_] = one
    stored = entries_by_id(db, rankings)
    _save_mentions(
        db, "", {id_: one for id_, one in rankings.items() if id_ not in stored or _is_news(one, stored[id_])}
    )
    set_terms(db, {id_: [_term(one) for one in link.terms] for id_, link in links.items()})


def _particularity(ranking: Ranking) -> tuple[bool, int]:
    """The linker adds evidence from each row's person. One decision serves all rows, so the plainest is best."""
    return ranking.suggestion == Suggestion.NOT_SEARCHED, sum(len(one.evidence) for one in ranking.candidates)


def _is_news(ranking: Ranking, stored: Entry) -> bool:
    """A mere new order would make reviewers' files stale, and a decided term comes back with the decision put first."""
    if ranking.suggestion == Suggestion.NOT_SEARCHED or stored.decision:
        return False
    before, now = ((one.suggestion, {item.qid for item in one.candidates}) for one in (stored.linked, ranking))
    return before != now


def _is_settled(ranking: Ranking) -> bool:
    return ranking.resolved and bool(ranking.candidates)


def _term(ranking: Ranking) -> Term:
    if _is_settled(ranking):
        return Term(ranking.kind, ranking.mention, ranking.candidates[0].qid, ranking.candidates[0].label)
    return Term(ranking.kind, ranking.mention, written=ranking.written)


def set_terms(db: sqlite3.Connection, terms: dict[str, Sequence[Term]]) -> None:
    """Gives these records their terms, and keeps count of the rows that each term is in."""
    gained, lost, rewritten = [], [], []
    for id_, stored in db.execute(f"SELECT id, terms FROM records WHERE id {IN_LIST}", (as_json(list(terms)),)):
        if stored != (packed := as_json(terms[id_])):
            before, now = _to_review(read_terms(stored)), _to_review(terms[id_])
            gained += [(term, id_) for term in now - before]
            lost += [(term, id_) for term in before - now]
            rewritten.append((packed, id_))
    db.executemany("UPDATE records SET terms = ? WHERE id = ?", rewritten)
    db.executemany("INSERT INTO uses SELECT number, ?2 FROM mentions WHERE id = ?1", gained)
    db.executemany("DELETE FROM uses WHERE term = (SELECT number FROM mentions WHERE id = ?) AND record = ?", lost)
    growth = Counter(term for term, _ in gained)
    growth.subtract(term for term, _ in lost)
    db.executemany("UPDATE mentions SET position = position - ?2 WHERE id = ?1", growth.items())
    refresh(db, growth)


def _to_review(terms: Sequence[Term]) -> set[str]:
    return {term_id(term.kind, term.text) for term in terms if not term.qid}
