"""Finds candidates for a batch of rows. A row for which any request failed is `NotSearched` as a whole.

The first round follows a row's links, or else searches until a label looks right. The second is for rows that the
items then fetched did not settle: it makes the searches that are left.
"""

from collections.abc import Sequence
from itertools import batched, product

from entities.entity import HUMAN, Article, Entity
from entities.live import links, syntax
from entities.live.api import Hits
from entities.live.reader import Reader
from entities.live.row_search import Aim, RowSearch, row_key
from entities.live.search_plan import Search, name_words
from entities.source import Found, NotSearched, PersonQuery

ROUNDS = 2
MOST_PREFIX_SEARCHES = 4
NAMES_A_SEARCH, LONGEST_PHRASE = 5, 54  # within the 300 characters that the engine takes
UNTYPED_REPLY_SIZE = 20
FEWEST_FOR_TITLES = 5  # Trying names as titles takes a request, which pays only for several rows.


class PeopleFinder:
    def __init__(self, reader: Reader, people: int, has_full_text: bool, thorough: bool) -> None:
        self._reader = reader
        self._people = people
        self._has_full_text = has_full_text
        self._thorough = thorough
        self._first_round: dict[PersonQuery, RowSearch] = {}

    def find(self, queries: Sequence[PersonQuery], round_number: int) -> list[Found | NotSearched]:
        if round_number == 0:
            rows = [RowSearch(query, self._people) for query in queries]
            self._first_round = {row_key(row.query): row for row in rows}
            self._follow_links(rows)
            self._try_titles([row for row in rows if row.query.birth and row.query.names and not row.people])
            unsettled = [row for row in rows if not row.people]
            self._search(unsettled, Aim.A_LIKELY_HIT)
        else:
            rows = [RowSearch(query, self._people, self._first_round.get(row_key(query))) for query in queries]
            unsettled = [row for row in rows if self._thorough or not row.is_settled]
            self._search(unsettled, Aim.NO_DUPLICATE if self._thorough else Aim.AN_ANSWER)
            self._find_untyped([row for row in unsettled if not row.is_settled])
        shortlists = [(row, row.to_fetch()) for row in unsettled]
        items = self._reader.entities(qid for _, qids in shortlists for qid in qids)
        for row, qids in shortlists:
            for qid in qids:
                row.take_item(items[qid])
        return [row.result() for row in rows]

    def _follow_links(self, rows: Sequence[RowSearch]) -> None:
        items = self._reader.entities(row.query.qid for row in rows if row.query.qid)
        articles = links.by_article(self._reader, (row.query.article for row in rows if row.query.article))
        holders = links.by_identifier(self._reader, [row.query for row in rows]) if self._has_full_text else {}
        for row in rows:
            row.by_qid = row.take_item(items.get(row.query.qid))
            row.by_article = row.take_item(articles[row.query.article]) if row.query.article else ""
            for identifier in row.query.identifiers:
                found = holders.get(identifier, [])
                for answer in [found] if isinstance(found, NotSearched) else found:
                    row.take_item(answer)

    def _try_titles(self, rows: Sequence[RowSearch]) -> None:
        """One request tries 50 names as titles on the English Wikipedia. Only a person born then spares the search."""
        if len(rows) < FEWEST_FOR_TITLES:
            return
        guesses = [(row, article) for row in rows for article in _likely_titles(row.query)]
        items = self._reader.entities_by_title(article for _, article in guesses)
        for row, article in guesses:
            if isinstance(item := items[article], Entity) and row.screen.is_convincing(item):
                row.take_item(item)

    def _search(self, rows: Sequence[RowSearch], aim: Aim) -> None:
        if not self._has_full_text:
            self._search_by_prefix(rows)
            return
        while asked := [(row, search) for row in rows if (search := row.next_search(aim))]:
            questions = [(self._text(search), search.reply_size) for _, search in asked]
            answers = self._reader.search(questions)
            for (row, search), question in zip(asked, questions, strict=True):
                row.take_hits(search, answers[question])
            rows = [row for row, _ in asked]

    def _find_untyped(self, rows: Sequence[RowSearch]) -> None:
        """The other searches ask for humans, and so miss an item that nobody has called one yet."""
        named = [(row, phrase) for row in rows for name in row.query.names[:1] if (phrase := syntax.phrase(name))]
        if not self._has_full_text:
            return
        untyped = syntax.lacks(self._reader.ids.to_wiki("P31"))
        for group in batched(named, 1 if self._thorough else NAMES_A_SEARCH):
            phrases = " OR ".join(dict.fromkeys(phrase for _, phrase in group if len(phrase) <= LONGEST_PHRASE))
            question = f"{phrases} {untyped}", UNTYPED_REPLY_SIZE
            hits = self._reader.search([question])[question] if phrases else Hits()
            answers = (
                [hits]
                if isinstance(hits, NotSearched)
                else self._reader.entities(one.qid for one in hits.shown).values()
            )
            for (row, _), answer in product(group, answers):
                row.take_untyped(answer)

    def _text(self, search: Search) -> str:
        ids = self._reader.ids
        parts = [syntax.all_of(search.words, search.fuzzy), search.year]
        for prop, qids in (("P31", (HUMAN,)), ("P27", search.countries)):
            parts.append(syntax.has_any((ids.to_wiki(prop), ids.to_wiki(qid)) for qid in qids) if qids else "")
        return " ".join(filter(None, parts))

    def _search_by_prefix(self, rows: Sequence[RowSearch]) -> None:
        asked = [(row, name) for row in rows for name in (*row.query.names, *row.query.variants)[:MOST_PREFIX_SEARCHES]]
        answers = self._reader.search_by_prefix(name for _, name in asked)
        for row, name in asked:
            row.take_hits(Search(name_words(name)), answers[name])
            row.was_searched_by_prefix = True


def _likely_titles(query: PersonQuery) -> list[Article]:
    """The name as written, and without its middle."""
    first, *rest = query.names[0].split()
    return [Article("en", title) for title in dict.fromkeys([query.names[0], " ".join([first, *rest[-1:]])])]
