"""What the wiki later shows to be one person changes the verdict on the linker."""

import pytest

from review.accept import accept_confident
from review.report.build import build_report
from tests.standin import person
from workspace.folder import Workspace

ROW = {"name": "Odessa Marchbank", "birth": "1850", "death": "1931", "occupation": "chemist"}


def errors(project):
    with Workspace(project.root) as folder:
        return [error for mistake in build_report(folder).audits[0].errors for error in mistake.errors]


@pytest.fixture
def first(other):
    return other.create(person("", ROW["name"], born="1850", died="1931"))


@pytest.mark.parametrize("is_written_before", [False, True])
def test_an_item_that_is_merged_into_the_first_candidate_was_no_error(project, run, other, first, is_written_before):
    chosen = other.create(person("", "O. Marchbank"))
    project.approve(ROW | {"is": chosen})
    if is_written_before:
        run("write")
    assert errors(project)
    other.merge(chosen, first)
    run("run")
    assert errors(project) == []


def test_a_first_candidate_that_is_merged_away_stays_right(project, run, other, first):
    project.approve(ROW | {"is": first})
    other.merge(first, other.create(person("", "O. Marchbank")))
    run("write")
    assert errors(project) == []


def test_a_new_item_that_is_merged_was_a_missed_link(project, run, other):
    existing = other.create(person("", "Dessa Quill"))
    project.approve(ROW)
    run("write")
    other.merge(project.created()[0], existing)
    run("run")
    assert "generation error" in errors(project)


def test_bulk_approvals_are_credited_as_such(project, run, first):
    project.table(ROW)
    project.link()
    with Workspace(project.root) as folder:
        accept_confident(folder, sample=0)
    run("write")
    printed = run("report")
    assert "accepted in bulk" in printed and "unnamed" not in printed
    assert printed.startswith("0 people added and 1 improved, with ")
