"""Logging in, limits, the scheduled pass, status and rehearsals."""

import csv
import subprocess
import sys

import pytest
from filelock import FileLock

import bot.write.writer
from tests.bot.project import Project
from tests.standin import StandinWiki, person, thing
from tests.standin.server import COOKIE
from tests.standin.server import _Handler as Handler

PEOPLE = [{"name": name, "birth": "1850"} for name in ("Ada Quenneville", "Imani Voss", "Tendai Mharapara")]
ODESSA = {"name": "Odessa Marchbank", "occupation": "chemist"}


@pytest.mark.parametrize("command", ["plan", "write", "run", "undo 123"])
def test_without_a_contact_nothing_is_asked(project, run, command):
    project.approve(*PEOPLE)
    project.configure(contact="")
    project.wiki.requests.clear()
    assert "contact:" in run(*command.split(), status=2)
    assert not project.wiki.requests


@pytest.mark.parametrize(("password", "says"), [("", "MINORITYBOT_PASSWORD"), ("w" * 32, "refused the login")])
def test_a_missing_or_wrong_password_is_a_message_and_no_prompt(project, run, monkeypatch, password, says):
    project.approve(PEOPLE[0])
    monkeypatch.setenv("MINORITYBOT_PASSWORD", password)
    assert says in run("run", status=2)
    assert not project.writes()


def test_the_password_is_kept_nowhere_even_when_the_login_fails_on_the_way(project, run):
    project.approve(PEOPLE[0])
    project.wiki.faults.add("5xx_before", when="login")
    output = run("write")
    stored = b"".join(path.read_bytes() for path in project.root.rglob("*") if path.is_file())
    assert project.created() and project.account.password not in output
    assert project.account.password.encode() not in stored


def test_an_operators_own_pywikibot_set_up_serves(project, cli, tmp_path):
    project.approve(PEOPLE[0])
    project.configure(account="")
    own = tmp_path / "own"
    own.mkdir()
    name, suffix = project.account.login.split("@")
    config = f"usernames['*']['*'] = {name!r}\npassword_file = 'passwords'\nlog = ['*']\ndebug_log = ['']\n"
    (own / "user-config.py").write_text(config, encoding="utf-8")
    (own / "passwords").write_text(
        f"({name!r}, BotPassword({suffix!r}, {project.account.password!r}))", encoding="utf-8"
    )
    project.wiki.faults.add("expired_session", when="write")
    cli("write", env={"MINORITYBOT_PASSWORD": "", "PYWIKIBOT_DIR": str(own)})
    assert len(project.created()) == 1
    assert not any(project.account.password in log.read_text(encoding="utf-8") for log in own.rglob("*.log"))


def test_edits_keep_their_distance(project, run, clock):
    project.approve(*PEOPLE)
    run("write")
    assert clock.sleeps == [10, 10]


def test_a_limit_leaves_the_rest_for_later(project, run):
    project.approve(*PEOPLE)
    assert "2 left" in run("write", "--limit", 1)
    assert len(project.created()) == 1


@pytest.mark.parametrize("cap", [{"max_edits": 2}, {"max_minutes": 0.25}])
def test_a_pass_ends_quietly_at_its_cap(project, run, cap):
    project.approve(*PEOPLE)
    project.configure(**cap)
    run("run")
    assert len(project.created()) == 2


def test_the_trial_total_counts_across_runs_until_the_flag_comes(project, run, monkeypatch, standin_only):
    assert bot.write.writer.TRIAL_EDITS == 250
    monkeypatch.setattr(bot.write.writer, "TRIAL_EDITS", 2)
    project.account.bot = False
    project.approve(*PEOPLE)
    run("write", "--limit", 1)
    assert "no bot flag" in run("write", status=1)
    assert len(project.created()) == 2 and "2 of 250 trial edits" in run("status")
    project.account.bot = True
    run("write")
    assert [edit.bot for edit in project.edits()] == [False, False, True]


def test_the_stop_page_stops_the_bot_between_two_edits(project, run, other):
    page = f"User:{project.account.name}/stop"
    project.approve(*PEOPLE)
    project.wiki.faults.before(lambda request: other.set_page(page, "Wrong dates"), when="write")
    assert "Wrong dates" in run("run", status=1)
    assert len(project.created()) == 1
    other.set_page(page, "")
    run("run")
    assert len(project.created()) == 3


def test_the_stop_page_is_an_alarm_also_when_there_is_nothing_to_write(project, run, other):
    project.table(PEOPLE[0])
    project.link()
    other.set_page(f"User:{project.account.name}/stop", "Wrong dates")
    assert "Wrong dates" in run("run", status=1)


def test_a_stop_page_that_cannot_exist_is_refused(project, run):
    project.approve(PEOPLE[0])
    project.configure(stop_page="[[User:PeopleBot/stop]]")
    assert "stop_page" in run("write", status=2)
    assert not project.writes()


def test_a_block_stops_the_bot_at_once_and_before_the_next_run_sends_anything(project, run, standin_only):
    project.approve(*PEOPLE)
    project.wiki.faults.before(lambda request: setattr(project.account, "blocked", True), when="write", skip=1)
    assert "blocked" in run("run", status=1)
    assert "blocked" in run("run", status=1)
    assert (len(project.created()), len(project.writes())) == (1, 2)


def test_a_second_run_does_not_start_beside_the_first(project, cli):
    project.approve(*PEOPLE)
    (project.root / ".minoritybot").mkdir(exist_ok=True)
    with FileLock(project.root / ".minoritybot/run.lock"):
        assert "Another run" in cli("run", status=1).stderr
    assert not project.writes()


def test_a_pass_links_imports_writes_and_reports(project, run):
    project.table(PEOPLE[0])
    project.link()
    project.table(*PEOPLE[:2])
    run("run")
    sheet = project.root / "review.csv"
    run("review", "export", sheet)
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        lines = [line | {"decision": "new"} for line in csv.DictReader(file)]
    with sheet.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, lines[0])
        writer.writeheader()
        writer.writerows(lines)
    run("run")
    assert len(project.created()) == 2
    assert project.created()[1] in (project.root / "report.html").read_text(encoding="utf-8")


def test_a_pass_notices_a_merge_and_later_facts_go_to_the_item_that_is_left(project, run, other):
    project.approve(PEOPLE[0])
    run("write")
    target = other.create(person("", "A. Quenneville"))
    other.merge(project.created()[0], target)
    assert f"merged into {target}" in run("run")
    project.approve(PEOPLE[0] | {"occupation": "poet"})
    run("run")
    assert project.wiki.values(target, "P106") == ["Q49757"] and len(project.created()) == 1


def test_a_wiki_that_is_down_is_an_alarm_and_the_report_is_still_made(project, run):
    project.approve(*PEOPLE)
    project.wiki.faults.add("5xx_before", times=None)
    run("run", status=1)
    assert (project.root / "report.html").exists()


def test_status_shows_batches_and_holds_and_drafts_the_request(project, run):
    project.approve(PEOPLE[0] | {"gender": "female"}, title="A </nowiki> list")
    assert "none yet" in run("status", "--request")
    batch = run("write").split("Batch ")[1][:12]
    project.wiki.requests.clear()
    status, request = run("status"), run("status", "--request")
    assert batch in status and "put 'gender' in approve_sensitive" in status
    assert f"/b/CB/{batch}/" in request and f"Special:Diff/{project.edits()[0].id}" in request
    assert request.count("</nowiki>") == 1 and not project.wiki.requests


def test_status_loads_no_heavy_library(project):
    project.approve(PEOPLE[0])
    command = [sys.executable, "-X", "importtime", "-m", "minoritybot", "status", "--workspace", project.root]
    loaded = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert " bot.status" in loaded
    assert not [name for name in ("pandas", "numpy", "requests", "pywikibot", "rapidfuzz") if f" {name}\n" in loaded]


@pytest.fixture
def second_wiki(project, standin_only):
    with StandinWiki() as wiki:
        yield Project(project.root / "unused", wiki, wiki.add_account("PeopleBot", bot=True))


def test_a_rehearsal_with_mapped_ids_neither_counts_as_done_nor_blocks(project, run, other, second_wiki):
    project.approve(PEOPLE[0] | {"occupation": "chemist; poet"})
    test = second_wiki.wiki
    test.add(thing("Q77", "human"), thing("Q78", "chemist"), thing("Q49757", "sandbox"))
    test.add_property("P9082", "wikibase-item")
    ids = {"Q5": "Q77", "Q593644": "Q78", "P31": "P9082"}
    project.configure(wiki=test.api_url, id_map=ids)
    assert "Q49757 is 'sandbox', not 'poet'" in run("write")
    (qid,) = second_wiki.created()
    assert (test.values(qid, "P9082"), test.values(qid, "P106")) == (["Q77"], ["Q78"])
    assert "0 edits made" in run("run")
    project.configure(wiki=project.wiki.api_url, id_map={})
    run("write")
    assert project.wiki.values(project.created()[0], "P106") == ["Q593644", "Q49757"]


@pytest.mark.parametrize(
    "there", [lambda qid: person(qid, "Odessa Vane"), lambda qid: thing(qid, "Odessa Marchbank", P31="Q11446")]
)
def test_a_q_id_is_not_edited_on_a_wiki_where_it_is_something_else(project, run, other, second_wiki, there):
    qid = other.create(person("", ODESSA["name"]))
    project.approve(ODESSA | {"is": qid})
    second_wiki.wiki.add(there(qid))
    project.configure(wiki=second_wiki.wiki.api_url)
    assert "on this wiki" in run("write")
    assert not second_wiki.writes()
    project.configure(wiki=project.wiki.api_url)
    run("write")
    assert project.wiki.values(qid, "P106") == ["Q593644"]


def test_a_birth_name_that_the_reviewer_chose_is_edited(project, run, other):
    qid = other.create(person("", "Odessa Vane"))
    project.approve(ODESSA | {"is": qid})
    run("write")
    assert project.wiki.values(qid, "P106") == ["Q593644"]


def test_oauth_keys_sign_the_requests_and_no_password_is_needed(project, cli, tmp_path, monkeypatch, standin_only):
    """The stand-in checks no signature: it takes any signed request for the bot's."""
    project.approve(PEOPLE[0])
    session, serve = project.wiki.accounts.start_session(project.account), Handler.do_POST

    def serve_signed(handler):
        if 'oauth_token="c"' in handler.headers.get("Authorization", ""):
            del handler.headers["Cookie"]
            handler.headers["Cookie"] = f"{COOKIE}={session.id}"
        serve(handler)

    monkeypatch.setattr(Handler, "do_POST", serve_signed)
    host = project.wiki.url.removeprefix("http://")
    (tmp_path / "user-config.py").write_text(f"authenticate[{host!r}] = ('a', 'b', 'c', 'd')", encoding="utf-8")
    cli("write", env={"MINORITYBOT_PASSWORD": ""})
    assert len(project.created()) == 1 and "login" not in {request.action for request in project.wiki.requests}


def test_at_a_terminal_write_asks_for_the_password_once_and_run_never(project, run, monkeypatch):
    project.approve(*PEOPLE[:2])
    asked = []
    monkeypatch.delenv("MINORITYBOT_PASSWORD")
    monkeypatch.setattr("minoritybot.writing.is_interactive", lambda: True)
    monkeypatch.setattr("minoritybot.writing.getpass", lambda text: asked.append(text) or project.account.password)
    run("run", status=2)
    project.wiki.faults.add("expired_session", when="write", skip=1)
    run("write")
    assert (len(asked), len(project.created())) == (1, 2)


def test_a_workspace_that_has_been_moved_goes_on_from_its_own_table(project, run):
    old = project.root / "old"
    Project(old, project.wiki, project.account).approve(*PEOPLE[:2])
    project.root = old.rename(old.with_name("new"))
    run("run")
    assert len(project.created()) == 2
