"""The page's search, with the real linker and the stand-in wiki."""

from contextlib import closing

import pytest

from linker.results import Suggestion
from minoritybot.sources import open_source
from review.model.approval import Preview
from review.page.app import create_app
from review.page.wiki import Wiki
from tests.review.builders import link, row, store
from tests.review.page.driver import NAMES, choices
from tests.standin import person

VIAF = "113230702"


@pytest.fixture
def app(folder, wiki):
    """The row has five namesakes of its year, who all rank above the person that is searched for."""
    wiki.add(
        person(
            "Q9001", "Tendai Mharapara", born="1912", died="1990", P214=VIAF, sitelinks={"enwiki": "Tendai Mharapara"}
        ),
        person("Q9002", "Https Wikipedia Viaf", "singer"),
        *(person(f"Q910{n}", NAMES[0], born="1880") for n in range(5)),
    )
    folder.settings_file.write_text(
        f"contact: a@example.org\nwiki: {wiki.api_url}\nwikipedia: {wiki.wikipedia_url}\nrequests_per_minute: 60000\n"
    )
    store(folder, row(NAMES[0]), row(NAMES[1]), linker=lambda record: link(record, suggestion=Suggestion.MATCH))
    with closing(Wiki(lambda: open_source(folder, None), lambda _: lambda _: Preview())) as asked:
        yield create_app(folder, asked)


def test_an_id_or_an_address_finds_its_item_with_dates_and_comparisons(folder, open_page):
    me = open_page()
    for text in (
        "q9001",
        "https://www.wikidata.org/w/index.php?title=Q9001&oldid=123",
        "https://en.m.wikipedia.org/wiki/Tendai_Mharapara#Life",
        f"viaf.org/en/viaf/{VIAF}/",
    ):
        me.search(text)
        me.sees("#search-status", f"Found 1 for “{text}”")
        me.sees("#found .dates", "1912")
        me.sees("#found", "Birth conflicts: row 1880, item 1912")
    me.sees_whole("#found .marked")
    me.press("Escape", "6")
    assert choices(folder) == ["Q9001"]


def test_an_address_that_leads_nowhere_says_so_and_enter_saves_nothing(folder, open_page):
    me = open_page()
    for text, cause in {
        "https://en.wikipedia.org/wiki/Q9001": "No item was found for the article 'Q9001'",
        "https://en.wikipedia.org/w/index.php?title=Ada&action=edit&redlink=1": "of an existing article",
        "https://viaf.org/viaf/99999": "No person was found with VIAF 99999",
        "https://orcid.org/0000-0002-1825-0098": "fails the ORCID check digit",
        "www.example.org/people/ada": "That address leads to no item",
        VIAF: "is not a name",
        "Q404404": "was not found",
        "Zzyzx Qwrtp": "Nothing was found",
    }.items():
        me.search(text)
        me.sees("#search-status", cause)
        me.press("Escape", "Enter")
        assert (me.page.locator(".marked, #found li").count(), choices(folder)) == (0, [])


def test_a_slow_search_leaves_nothing_marked_even_when_it_ends(folder, wiki, open_page):
    me = open_page()
    me.sees("#candidates .primary", "Q1")
    wiki.latency = 1
    me.search("Tendai Mharapara")
    me.sees("#search-status", "Still searching")
    me.press("Escape", "Enter")
    wiki.latency = 0
    me.sees("#found", "Q9001")
    me.press("Enter")
    me.sees("#status", "Nothing was saved")
    assert choices(folder) == []
    me.press("ArrowDown", "Enter")
    assert choices(folder) == ["Q9001"]
