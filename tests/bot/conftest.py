import os
import sys
from functools import partialmethod

import pytest

import entities.live.http
from bot.wiki.pace import Pace
from minoritybot.cli import main
from tests.bot.project import Project
from tests.bot.real_wikibase import RealWikibase
from tests.standin import StandinWiki

REAL = os.environ.get("MINORITYBOT_TEST_WIKIBASE")


class Clock:
    def __init__(self):
        self.now, self.sleeps = 0.0, []

    def sleep(self, seconds):
        self.now += seconds
        self.sleeps.append(seconds)


@pytest.fixture
def wiki():
    with RealWikibase(REAL) if REAL else StandinWiki() as running:
        yield running


@pytest.fixture
def standin_only():
    if REAL:
        pytest.skip("needs a state that only the stand-in can be put in")


@pytest.fixture
def other(wiki):
    return wiki.editor("Someone")


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(Pace, "__init__", partialmethod(Pace.__init__, clock=lambda: clock.now, sleep=clock.sleep))
    monkeypatch.setattr(entities.live.http, "DEFAULT_PATIENCE", entities.live.http.Patience(first_wait=0))
    return clock


@pytest.fixture
def project(tmp_path, wiki, monkeypatch, clock):
    account = wiki.bot if REAL else wiki.add_account("PeopleBot", bot=True)
    monkeypatch.setenv("MINORITYBOT_PASSWORD", account.password)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.delenv("PYWIKIBOT_DIR", raising=False)
    return Project(tmp_path, wiki, account)


@pytest.fixture
def run(project, monkeypatch, capsys):
    """Runs a command in this process, checks its exit status and returns all that it printed."""

    def command(*arguments, status=0):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["minoritybot", *map(str, arguments), "--workspace", str(project.root)])
        with pytest.raises(SystemExit) as stopped:
            main()
        output = "".join(capsys.readouterr())
        assert status is None or stopped.value.code == status, output
        return output

    return command
