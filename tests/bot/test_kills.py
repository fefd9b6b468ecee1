"""The run dies at each point where it keeps a record, in turn. The fault test kills a real process at random."""

from itertools import count

import pytest

from bot.journal.backlog import Backlog
from bot.journal.edits import Journal
from tests.bot.project import SOURCE
from tests.standin import person

CHEMIST = "Q593644"
RECORDS = [(Journal, "open_batch"), (Journal, "save"), (Journal, "forget"), (Backlog, "act_on")]


class Killed(BaseException):
    pass


def die_at(point, patch):
    """Each record makes two points: just before it, and just after."""
    points = count()

    def pass_point():
        if next(points) == point:
            raise Killed

    def mortal(method):
        def call(*arguments):
            pass_point()
            result = method(*arguments)
            pass_point()
            return result

        return call

    for owner, name in RECORDS:
        patch.setattr(owner, name, mortal(getattr(owner, name)))


@pytest.fixture
def die_and_recover(project, run, monkeypatch):
    def both(point):
        with monkeypatch.context() as patch, pytest.raises(Killed):
            die_at(point, patch)
            run("write")
        project.wiki.faults.clear()
        project.configure(settle_minutes=0)
        run("write")

    return both


@pytest.mark.parametrize("point", range(12))
def test_a_create_that_is_refused_and_then_loses_its_reply(project, die_and_recover, point):
    project.wiki.search_lag = 3600
    project.approve({"name": "Ada Quenneville", "viaf": "113230702"})
    project.wiki.faults.add("maxlag", when="write")
    project.wiki.faults.add("drop_reply", when="write")
    die_and_recover(point)
    assert len(project.created()) == 1


@pytest.mark.parametrize("point", range(16))
def test_an_edit_that_crosses_anothers_and_is_withdrawn(project, other, die_and_recover, point):
    qid = other.create(person("", "Ada Quenneville"))
    project.approve({"name": "Ada Quenneville", "occupation": "chemist", "is": qid})
    project.wiki.faults.before(lambda request: other.add_statement(qid, "P106", CHEMIST), when="write")
    die_and_recover(point)
    assert project.references(qid, "P106") == [[{"P854": SOURCE, "P813": "2020-06-09"}]]
