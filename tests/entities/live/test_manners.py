"""The contact, the pace, the cache and what goes into a query."""

import re
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entities.live import cache, limiter, syntax
from entities.live.limiter import CancelledError, RateLimiter
from entities.properties import OCCUPATION
from tests.entities.live.asking import first_round, found_ids, named, searches
from tests.standin import person
from workspace.errors import MinorityBotError
from workspace.settings import MissingContactError

ODESSA = named("Odessa Marchbank")


def test_without_a_contact_nothing_is_sent(wiki, open_live):
    with pytest.raises(MissingContactError):
        open_live(contact="")
    assert not wiki.requests


def test_every_request_carries_the_contact_and_at_most_three_are_under_way(wiki, open_live):
    wiki.latency = 0.03
    queries = [named(f"Number{number}") for number in range(12)]
    threads = [threading.Thread(target=open_live(cache=None).find_people, args=(queries, 0)) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert wiki.peak_concurrency == 3
    assert all(re.match(r"MinorityBot/\S+ \(operator@example.org\) ", request.user_agent) for request in wiki.requests)


class Clock:
    """Stands for both the time and the event on which the limiter waits."""

    now = 0.0

    def monotonic(self):
        return self.now

    def is_set(self):
        return False

    def wait(self, seconds):
        self.now += seconds + 1e-6


@pytest.mark.parametrize("per_minute", [1, 3, 10, 200])
def test_no_minute_holds_more_than_the_limit_and_little_of_it_is_unused(monkeypatch, per_minute):
    monkeypatch.setattr(limiter, "time", clock := Clock())
    paced, starts = RateLimiter(per_minute), []
    for _ in range(per_minute * 5):
        with paced.turn(clock):
            starts.append(clock.now)
    assert all(later - earlier >= 60 for earlier, later in zip(starts, starts[per_minute:], strict=False))
    assert clock.now <= 5 * 60 * 1.25


def test_closing_ends_the_wait_for_a_turn():
    paced, closed = RateLimiter(200), threading.Event()
    paced.pause(3600)
    threading.Timer(0.01, closed.set).start()
    with pytest.raises(CancelledError), paced.turn(closed):
        pass


def test_a_second_run_asks_nothing(wiki, open_live):
    wiki.add(person("Q900", "Odessa Marchbank", born="1921"))

    def run():
        live = open_live()
        people = [live.find_people([ODESSA, named("Nobody Here", qid="Q404")], number) for number in range(live.rounds)]
        return people, live.find_things(["chemist"], OCCUPATION.kind), live.count_bearers("odessa")

    first = run()
    wiki.requests.clear()
    assert (run(), wiki.requests) == (first, [])


def test_answers_expire(wiki, open_live, monkeypatch):
    wiki.add(person("Q950", "Imani Voss"))
    assert found_ids(open_live(), ODESSA) == set()
    wiki.add(person("Q900", "Odessa Marchbank"))
    assert found_ids(open_live(), ODESSA) == set()
    later = time.time() + 7.1 * cache.SECONDS_A_DAY
    monkeypatch.setattr(cache.time, "time", lambda: later)
    assert found_ids(open_live(), ODESSA) == {"Q900"}


@pytest.mark.parametrize("without", [{"cache": None}, {"cache_days": 0}])
def test_without_a_cache_one_source_sees_what_has_changed(wiki, open_live, without):
    live = open_live(**without)
    assert found_ids(live, ODESSA) == set()
    wiki.add(person("Q900", "Odessa Marchbank"))
    assert found_ids(live, ODESSA) == {"Q900"}


def test_answers_are_not_shared_between_wikis(wiki, open_live):
    open_live().fetch(["Q5"])
    open_live(wiki=wiki.api_url.replace("127.0.0.1", "localhost")).fetch(["Q5"])
    assert len(wiki.requests) == 2


def test_a_damaged_cache_is_named_with_the_remedy(open_live, tmp_path):
    (tmp_path / "cache.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(MinorityBotError, match=r"cache\.sqlite.*delete it"):
        open_live()


@given(st.text(st.characters(codec="utf-8") | st.sampled_from('"-!*~?:|\\ ()'), max_size=400))
def test_no_text_becomes_search_syntax(text):
    query = syntax.all_of(syntax.search_words(text))
    assert not re.search(r'["\-!*~?:|\\()&+^/<>=\[\]{}]|\b(AND|OR|NOT)\b', query)
    assert len(query) <= 300


@pytest.mark.parametrize(
    "name",
    ['Odessa "Dess" Marchbank', "Odessa -Marchbank", "Odessa NOT Marchbank", "insource:Odessa Marchbank*"],
)
def test_operators_in_a_name_are_only_words(wiki, live, name):
    wiki.add(person("Q900", "Odessa Marchbank"))
    assert found_ids(live, named(name)) == {"Q900"}


@pytest.mark.parametrize("value", ["1|P31=Q5", '1" OR "', "11*"])
def test_operators_in_an_identifier_are_never_sent(wiki, live, value):
    wiki.add(person("Q900", "Odessa Marchbank", P214="111"))
    assert not first_round(live, named("Nobody", identifiers=(("P214", value),))).people
    assert not any("P214" in text for text in searches(wiki))
