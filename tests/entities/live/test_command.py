"""`minoritybot link` without an index, as a user runs it."""

import csv
import os
import subprocess
import sys
import threading

import pytest
import yaml

from tests.entities.live.asking import about, searches
from tests.standin import person

LINK = ("link", "people.csv", "--out", "out.csv")
NAMES = ["Odessa Marchbank", "Tendai Mharapara", "Ada Quenneville"]


@pytest.fixture(autouse=True)
def project(wiki, settings, tmp_path):
    keys = settings.model_dump(include={"contact", "wiki", "wikipedia", "requests_per_minute"})
    (tmp_path / "minoritybot.yaml").write_text(yaml.safe_dump(keys), encoding="utf-8")
    rows = "".join(f"{name},1921,chemist\n" for name in NAMES)
    (tmp_path / "people.csv").write_text("name,birth,occupation\n" + rows, encoding="utf-8")
    wiki.add(person("Q950", "Odessa Marchbank", born="1921", occupations="Q593644"))


def suggestions(tmp_path):
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        return list(
            {line["row"]: line["suggestion"] for line in csv.DictReader(file) if line["kind"] == "person"}.values()
        )


def test_a_row_that_could_not_be_searched_is_never_new_and_alone_is_asked_again(wiki, cli, tmp_path):
    wiki.faults.add("429", when=about("mharapara"), retry_after=0)
    wiki.faults.add("5xx_before", when=about("mharapara"), times=None)
    assert "HTTP 503" in cli(*LINK, status=1).stderr
    assert suggestions(tmp_path) == ["match", "not-searched", "new"]

    wiki.faults.clear()
    wiki.requests.clear()
    cli(*LINK)
    assert suggestions(tmp_path) == ["match", "new", "new"]
    assert searches(wiki)
    assert not any("marchbank" in text or "quenneville" in text for text in searches(wiki) if " OR " not in text)

    wiki.requests.clear()
    cli(*LINK)
    assert not wiki.requests


def test_a_row_is_not_new_while_likely_people_were_left_unread(wiki, cli, tmp_path):
    wiki.add(*(person(f"Q{10_000 + n}", "John Smith", born="1800") for n in range(600)))
    (tmp_path / "people.csv").write_text("name,birth\nJohn Quincy Smith,1950\nAda Voss,1950\n", encoding="utf-8")
    cli(*LINK)
    assert suggestions(tmp_path) == ["unsure", "new"]


def test_without_a_contact_it_says_what_to_set(wiki, cli, tmp_path):
    (tmp_path / "minoritybot.yaml").write_text(f"wiki: {wiki.api_url}", encoding="utf-8")
    assert "contact:" in cli(*LINK, status=2).stderr
    assert not wiki.requests


def test_being_killed_loses_no_answer(wiki, cli, tmp_path):
    reached = threading.Event()
    wiki.faults.before(lambda request: reached.set(), when="wbgetentities", skip=1)
    wiki.faults.add("timeout_before", when="wbgetentities", skip=1, seconds=60)
    with subprocess.Popen([sys.executable, "-m", "minoritybot", *LINK], cwd=tmp_path, env=os.environ) as process:
        assert reached.wait(120)
        process.kill()
    answered = set(searches(wiki))
    wiki.requests.clear()
    cli(*LINK)
    assert answered
    assert answered.isdisjoint(searches(wiki))
    assert suggestions(tmp_path) == ["match", "new", "new"]
