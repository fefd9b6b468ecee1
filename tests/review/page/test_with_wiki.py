"""The real command, linker and edit plan, against the stand-in wiki."""

import csv

from review.approvals import approvals
from tests.review.page.driver import serving
from tests.standin import person, thing
from workspace.folder import Workspace

CATALOGUE = """
file: people.csv
source: {url: "https://example.org/list", retrieved: 2026-01-05}
columns: {name: name, birth: born}
"""


def test_from_searching_on_the_page_to_what_was_achieved(wiki, bot_account, cli, visit, tmp_path):
    wiki.add(
        person("Q9001", "Odessa Voss", "botanist", born="1881"),
        person("Q9002", "Tendai Mharapara", born="1870"),
        thing("Q9003", "Limpopo"),
    )
    files = {
        "minoritybot.yaml": f"contact: a@example.org\nwiki: {wiki.api_url}\nwikipedia: {wiki.wikipedia_url}\n"
        f"requests_per_minute: 60000\nedits_per_minute: 60000\naccount: {bot_account.login}\n",
        "people.yaml": CATALOGUE,
        "people.csv": "name,born\nOdessa Marchbank,1881-04-02\nAda Quenneville,1860\nImani Oyelaran,1850\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    cli("link", "people.yaml")

    with serving(tmp_path, "--reviewer", "Ama") as url, Workspace(tmp_path) as workspace, workspace.lock():
        me = visit(url)
        me.search("Q9003")
        me.sees("#search-status", "Q9003 (Limpopo) is not a person")
        me.search("https://www.wikidata.org/wiki/Q9002")
        me.sees("#found", "Birth conflicts")
        me.search("Odessa Voss")
        me.sees("#found", "Typed name agrees")
        me.sees("#edit-title", "Q9001")
        me.press("Escape", "Enter")

        me.sees("#mention", "Ada Quenneville")
        me.sees("#preview", "birth (P569): 1860\u00a0[1]")
        me.sees("#preview", "[1] source: https://example.org/list")
        shown = me.page.locator("#preview li").all_inner_texts()
        wiki.latency = 3
        me.search("Nalani Kekauoha")
        me.sees("#search-status", "Still searching")
        me.press("Escape", "n")
        wiki.latency = 0
        me.sees("#mention", "Imani Oyelaran")
        assert [one.qid for one in approvals(workspace)] == ["Q9001", ""]
    assert not any(request.is_write for request in wiki.requests)

    planned = cli("plan").stdout
    assert len(shown) > 2
    assert all(change.removesuffix("\u00a0[1]") in planned for change in shown)
    cli("write", env={"MINORITYBOT_PASSWORD": bot_account.password})
    (created,) = wiki.created()
    assert created in cli("report", "--csv", "achieved.csv").stdout
    total, *_ = csv.DictReader((tmp_path / "achieved.csv").read_text("utf-8-sig").splitlines())
    assert total["people_created"] == "1"
    assert "No edits were made up to 2001-01-01" in cli("report", "--until", "2001-01-01").stdout
