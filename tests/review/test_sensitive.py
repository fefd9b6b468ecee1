from datetime import date

import pytest

from entities.dates import Date, Precision
from review.model.sensitive import is_outside_source, may_be_alive, sensitive_facts
from tests.facts import record_of

YEAR = date.today().year
FACTS = {"gender": "female", "ethnic_groups": ("Akan",), "citizenships": ("Ghana",), "nickname": "Ama"}
LIVING = record_of(1, birth=Date(YEAR - 60, 4, 2, Precision.DAY), death=Date(YEAR - 1), **FACTS)
HISTORICAL = record_of(1, birth=Date(1850, 4, 2, Precision.DAY), death=Date(1920), **FACTS)


@pytest.mark.parametrize(
    ("dates", "alive"),
    [
        ({}, True),
        ({"birth": Date(YEAR - 115)}, True),
        ({"birth": Date(YEAR - 116)}, False),
        ({"birth": Date(1901, precision=Precision.CENTURY)}, True),
        ({"death": Date(YEAR - 5)}, True),
        ({"death": Date(1890)}, False),
        ({"flourished": Date(1870)}, False),
    ],
)
def test_who_may_be_alive(dates, alive):
    assert may_be_alive(record_of(1, **dates)) == alive


def test_more_is_sensitive_for_the_living():
    assert set(sensitive_facts(LIVING)) == {"gender", "ethnic_group", "birth", "death", "citizenship", "aliases"}
    assert (
        set(sensitive_facts(HISTORICAL)) == set(sensitive_facts(LIVING, known_dead=True)) == {"gender", "ethnic_group"}
    )
    assert sensitive_facts(record_of(1, birth=Date(YEAR - 60))) == {}


@pytest.mark.parametrize(
    "url",
    [
        "https://en.m.Wikipedia.org./wiki/Ada",
        "https://web.archive.org/web/2020/https://en.wikipedia.org/wiki/Ada",
        "https://web.archive.org/web/20200101000000/en.wikipedia.org/wiki/Ada",
        "https://en-m-wikipedia-org.translate.goog/wiki/Ada?_x_tr_tl=es",
        "https://example.org@en.wikipedia.org/wiki/Ada",
        "https://docs.google.com/spreadsheets/d/1",
        "https://acme.sharepoint.com/x",
        "file:///home/ada/list.csv",
        "http://192.168.1.4/list",
        "http://intranet/list",
        "http://[broken",
        "list.csv",
        "",
    ],
)
def test_what_cannot_support_a_sensitive_fact(url):
    assert not is_outside_source(url)


def test_a_lookalike_host_is_not_wikimedia():
    assert is_outside_source("https://notwikipedia.org/wikipedia.org")
