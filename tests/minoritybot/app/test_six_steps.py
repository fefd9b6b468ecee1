"""The whole job in Chromium, against the stand-in."""

import re
from threading import Event

from playwright.sync_api import expect

from tests.standin import person, thing

SOURCE = "https://archive.example.org/women"


def settle(page):
    page.wait_for_selector("main[aria-busy=false]", state="attached")


def press(page, name, role="button"):
    """By keyboard, so that whatever the tests do can be done without a mouse."""
    page.get_by_role(role, name=name).first.press("Enter")
    if role == "link":
        page.wait_for_load_state()
    settle(page)


def go(page, step):
    with page.expect_navigation():
        page.locator("#steps").get_by_role("link", name=step).press("Enter")
    settle(page)


def enter(page, label, text):
    page.get_by_label(label).fill(text)
    page.get_by_label(label).press("Enter")
    settle(page)


def sees(page, text):
    expect(page.locator("main")).to_contain_text(text)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def log_in(page, account, button):
    page.get_by_label("Account").fill(account.login)
    page.get_by_label("Bot password").fill(account.password)
    question = page.inner_text("#question")
    page.get_by_role("dialog").get_by_role("button", name=button).press("Enter")
    return question


def test_a_real_table_goes_from_its_file_to_edits_and_back(shared, wiki, opened, page, tmp_path, cli):
    wiki.add(
        person("Q9001", "Maude Abbott", born="1868-03-18", died="1940-09-02"),
        thing("Q901", "scientist", P31="Q28640"),
    )
    wiki.add_property("P18", "commonsMedia")
    account = wiki.add_account("Librarian")
    with opened() as url:
        page.goto(url)
        page.set_input_files("#file", shared / "tables" / "aps_women.csv")
        sees(page, "259 rows and 21 columns")

        go(page, "Columns")
        expect(page.get_by_label("Role of DOB")).to_have_value("birth")
        expect(page.locator("td.conflicts", has_text="1910-19-11")).to_contain_text("no day of the calendar")
        page.get_by_label("Role of field").select_option("")
        enter(page, "Address of the list", SOURCE)
        enter(page, re.compile("^Occupation"), "scientist")
        expect(page.locator("#sample")).to_contain_text("description (en): scientist (1868–1940)")

        go(page, "Link")
        enter(page, "Your email address", "librarian@example.org")
        sees(page, "259 rows linked")

        go(page, "Review")
        page.get_by_placeholder("Your name").fill("Ama")
        for name, choice in (("Maude", "1"), ("Fran Adar", "n"), ("scientist", "1")):
            page.get_by_placeholder("Find a name").fill(name)
            expect(page.locator("#mention")).to_contain_text(name)
            page.keyboard.press("Escape")
            page.wait_for_timeout(700)  # a key that comes at once is taken for a slip
            page.keyboard.press(choice)
            expect(page.locator("#status")).to_contain_text(name)
        go(page, "In bulk")
        page.get_by_label("gender").check()
        enter(page, "Your name", "Ama")
        sees(page, "259 rows vouched for")

        go(page, "Edits")
        sees(page, "2 edits planned, 1 for a new item")
        press(page, "Write to")
        assert log_in(page, account, "Write") == f"Make 2 edits on {wiki.url.removeprefix('http://')} as Librarian?"
        sees(page, "2 edits made, 1 item created")
        (created,) = wiki.created()
        expect(page.get_by_role("link", name=created)).to_have_attribute("href", re.compile(f"/{created}$"))
        assert wiki.entity(created)["descriptions"]["en"]["value"].startswith("scientist")
        assert wiki.values("Q9001", "P21") == wiki.values(created, "P21") == ["Q6581072"]

        go(page, "Results")
        with page.expect_download() as download:
            press(page, "Download the table")
        assert download.value.suggested_filename == "aps_women-linked.xlsx"
        sees(page, "259 rows, 2 with a Q-id")

        go(page, "Edits")
        press(page, "Undo")
        log_in(page, account, "Undo")
        sees(page, "1 edit taken back")
        assert wiki.values("Q9001", "P21") == []

    assert "Librarian" in cli("status").stdout
    assert "# How MinorityBot reads your table" in (tmp_path / "tables" / "aps_women.yaml").read_text(encoding="utf-8")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in files if account.password.encode() in path.read_bytes()]


def test_a_server_that_is_killed_while_writing_repeats_no_edit(wiki, opened, page, tmp_path, cli):
    names = ("Ada Quenneville", "Imani Voss", "Tendai Mharapara")
    rows = "".join(f"{name},1850,{SOURCE}\n" for name in names)
    (tmp_path / "people.csv").write_text(f"name,birth,source_url\n{rows}", encoding="utf-8")
    with (tmp_path / "minoritybot.yaml").open("a", encoding="utf-8") as settings:
        settings.write("contact: librarian@example.org\n")
    cli("link", "people.csv")
    cli("review", "export", "review.csv")
    ids = [line.split(",")[0] for line in (tmp_path / "review.csv").read_text(encoding="utf-8").splitlines()[1:]]
    (tmp_path / "new.csv").write_text("id,decision\n" + "".join(f"{one},new\n" for one in ids), encoding="utf-8")
    cli("review", "import", "new.csv")
    account, has_arrived, may_land = wiki.add_account("Librarian"), Event(), Event()
    wiki.faults.before(lambda _: (has_arrived.set(), may_land.wait(60)), when="write", times=1)
    with opened() as url:
        page.goto(url.replace("table", "edits"))
        press(page, "Write to")
        log_in(page, account, "Write")
        sees(page, "Writing to")
        assert has_arrived.wait(60)
    may_land.set()
    with opened() as url:
        page.goto(url.replace("table", "edits"))
        sees(page, "2 edits planned")
        press(page, "Write to")
        log_in(page, account, "Write")
        sees(page, "2 edits made")
    assert sorted(wiki.entity(qid)["labels"]["en"]["value"] for qid in wiki.created()) == list(names)


def test_the_example_runs_offline_and_apart(wiki, opened, page, tmp_path):
    with opened() as url:
        page.goto(url)
        press(page, "Try the example")
        go(page, "Link")
        press(page, "Start linking")
        sees(page, "rows linked")
        go(page, "Review")
        go(page, "In bulk")
        press(page, "Accept")
        go(page, "Edits")
        sees(page, "invented people, so it is never written")
        go(page, "Results")
        press(page, "Measure")
        sees(page, "Every table, with charts")
    assert not wiki.requests and not (tmp_path / "minoritybot.sqlite").exists()


def test_open_questions_are_shown_with_real_cells(opened, page, tmp_path):
    table = tmp_path / "<img src=x>.csv"
    table.write_bytes("name,birth,Kudos\nAyşe Yılmaz,03/04/1950,<i>x</i>\n".encode("cp1254"))
    with opened(table) as url:
        page.goto(url)
        sees(page, "Ayþe Yýlmaz")
        page.get_by_label("Ayşe Yılmaz").check()
        page.get_by_label("03/04/1950 is 3 April 1950").check()
        settle(page)
        go(page, "Columns")
        press(page, "Another property for Kudos")
        page.get_by_label("Name of the property").fill("award")
        press(page, "award received (P166)")
        expect(page.locator("#sample")).to_contain_text("label (mul, en): Ayşe Yılmaz")
        expect(page.get_by_label("Role of Kudos")).to_have_value("award")
    assert "date_order: day-first" in table.with_suffix(".yaml").read_text(encoding="utf-8")
