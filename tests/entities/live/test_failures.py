"""Whatever goes wrong, "could not ask" never becomes "not found"."""

import socket
import time
from email.utils import formatdate

import pytest

from entities.entity import Article
from entities.live import client, http
from entities.live.api import WikiApi
from entities.properties import OCCUPATION
from entities.source import Found, NotSearched, SourceUnavailableError
from tests.entities.live.asking import about, first_round, found_ids, named
from tests.standin import person

NAMES = ["Odessa Marchbank", "Imani Voss", "Tendai Mharapara"]
QUERIES = [named(name) for name in NAMES]
FAULTS = ["429", "5xx_before", "timeout_before", "html_before", "drop_request", "cut_reply", "empty"]
SEARCH_FAULTS = [*FAULTS, "search_busy", "search_partial"]
QUICK = {"retry_after": 0, "seconds": 0}


@pytest.fixture(autouse=True)
def people(wiki):
    wiki.add(*(person(f"Q95{number}", name) for number, name in enumerate(NAMES)))


@pytest.mark.parametrize("kind", SEARCH_FAULTS)
def test_a_passing_fault_is_retried(wiki, live, kind):
    wiki.faults.add(kind, when=about(" haswbstatement"), times=3, **QUICK)
    assert found_ids(live, QUERIES[1]) == {"Q951"}
    assert [request.fault for request in wiki.requests].count(kind) == 3


@pytest.mark.parametrize("kind", SEARCH_FAULTS)
def test_a_row_whose_search_fails_is_not_searched_and_alone_is_asked_again(wiki, open_live, kind):
    wiki.faults.add(kind, when=lambda request: about("imani")(request) or about("voss")(request), times=None, **QUICK)
    assert list(map(type, open_live().find_people(QUERIES, 0))) == [Found, NotSearched, Found]

    wiki.faults.clear()
    wiki.requests.clear()
    answers = open_live().find_people(QUERIES, 0)
    assert [answer.people[0].qid for answer in answers] == ["Q950", "Q951", "Q952"]
    assert [request.params.get("ids") for request in wiki.requests] == [None, "Q951"]


@pytest.mark.parametrize("kind", FAULTS)
def test_hits_that_cannot_be_fetched_leave_the_question_open(wiki, live, kind):
    wiki.faults.add(kind, when="wbgetentities", times=None, **QUICK)
    assert isinstance(first_round(live, QUERIES[0]), NotSearched)
    assert isinstance(live.find_things(["chemist"], OCCUPATION.kind)[0], NotSearched)
    with pytest.raises(SourceUnavailableError):
        live.fetch(["Q950"])


def test_a_failed_search_for_an_identifier_or_in_a_later_round_is_not_an_empty_one(wiki, live):
    wiki.faults.add("5xx_before", when=lambda request: about("P214")(request) or about("oyelaran")(request), times=None)
    assert isinstance(first_round(live, named("Imani Voss", identifiers=(("P214", "1"),))), NotSearched)
    assert isinstance(found_ids(live, named("Ada Quenneville", "Oyelaran")), NotSearched)


def test_wikipedia_being_down_spoils_only_the_rows_that_need_it(wiki, live):
    wiki.faults.add("5xx_before", when="wikipedia", times=None)
    answers = live.find_people([named(NAMES[0], article=Article("en", "Moved")), QUERIES[1]], 0)
    assert list(map(type, answers)) == [NotSearched, Found]


@pytest.mark.parametrize("when", [None, "search"])
def test_an_outage_is_noticed_once_and_not_row_by_row(wiki, live, when):
    live.count_people()
    wiki.faults.add("5xx_before", when=when, times=None)
    answers = live.find_people([named(f"Person Number{number}") for number in range(200)], 0)
    assert all(isinstance(answer, NotSearched) for answer in answers)
    assert "HTTP 503" in answers[-1].reason
    assert len(wiki.requests) <= 1 + 3 * (4 + 2)


def test_after_an_outage_the_wiki_is_asked_again(wiki, live, monkeypatch):
    monkeypatch.setattr(client, "SECONDS_BEFORE_ASKING_AGAIN", 0)
    wiki.faults.add("5xx_before", times=None)
    with pytest.raises(SourceUnavailableError):
        live.count_people()
    wiki.faults.clear()
    assert found_ids(live, QUERIES[0]) == {"Q950"}


def test_a_silent_wiki_is_given_up_after_two_time_outs_and_a_probe(wiki, live, monkeypatch):
    patience = http.Patience()
    monkeypatch.setattr(http, "DEFAULT_PATIENCE", http.Patience(timeout=0.1, first_wait=0))
    monkeypatch.setattr(client, "PROBE_PATIENCE", http.Patience(attempts=1, timeout=0.1))
    wiki.faults.add("timeout_before", times=None, seconds=60)
    for _ in range(3):
        assert "did not answer" in first_round(live, QUERIES[0]).reason
    assert len(wiki.requests) <= patience.time_outs + 2


def test_a_search_that_the_engine_queues_is_waited_for(wiki, live, monkeypatch):
    assert http.Patience().timeout * http.SEARCH_SLOWNESS > 15 + 40
    monkeypatch.setattr(http, "DEFAULT_PATIENCE", http.Patience(timeout=0.5, attempts=1))
    wiki.faults.before(lambda request: time.sleep(0.8), when=about(" haswbstatement"))
    assert found_ids(live, QUERIES[1]) == {"Q951"}


def test_a_closed_port_is_reported_with_its_address(open_live):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/w/api.php"
        assert url in first_round(open_live(wiki=url), QUERIES[0]).reason


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_back_the_next_request(wiki, live, as_date):
    wiki.faults.add("429", retry_after=formatdate(time.time() + 2, usegmt=True) if as_date else 1)
    assert live.fetch(["Q950"])
    assert wiki.requests[1].time - wiki.requests[0].time >= 0.8


def test_a_long_retry_after_is_obeyed_by_sending_nothing_more(wiki, live):
    wiki.faults.add("429", retry_after=3600)
    assert all("3600 seconds" in answer.reason for answer in live.find_people(QUERIES, 0))
    assert len(wiki.requests) == 1


@pytest.mark.parametrize("query", [{"search": [], "searchinfo": {"totalhits": 900}}, {}, []])
def test_a_search_that_shows_nothing_of_what_it_counted_is_a_failure(wiki, settings, monkeypatch, query):
    monkeypatch.setattr(wiki, "answer", lambda request: ({"query": query}, {}))
    with pytest.raises(SourceUnavailableError):
        WikiApi(settings).search("voss", 500)


def test_items_left_out_of_a_large_reply_are_asked_for_again(wiki, settings):
    def keep_only_the_first(request):
        request.params["ids"] = request.params["ids"].partition("|")[0]

    wiki.faults.before(keep_only_the_first, when="wbgetentities", times=None)
    assert list(WikiApi(settings).entities(["Q950", "Q404", "Q952"])) == ["Q950", "Q952"]
