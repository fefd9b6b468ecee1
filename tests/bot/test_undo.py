from bot.journal.outcomes import achievements
from tests.bot.project import batch_in
from tests.standin import person, reference, statement
from workspace.folder import Workspace

CHEMIST, POET, INVENTOR = "Q593644", "Q49757", "Q205375"
NAME = "Odessa Marchbank"
THEIRS = reference(P854="https://example.org/theirs")


def content(entity):
    return {part: entity[part] or {} for part in ("labels", "aliases", "claims", "sitelinks")}


def test_undo_leaves_the_item_as_it_was_and_lists_what_was_created(project, run, other):
    project.wiki.wikipedia.add_page("en", NAME)
    known = statement("P106", CHEMIST, references=[THEIRS])
    qid = other.create(person("", NAME, language="fr", died="1990", occupations=[known]))
    before = content(project.wiki.entity(qid))
    row = {"name": NAME, "occupation": "chemist; poet", "aliases": "Dessa Vane", "wikipedia": NAME, "is": qid}
    project.approve(row, {"name": "Imani Voss", "birth": "1870"}, answer={"sensitive": "aliases"})
    batch = batch_in(run("write"))
    assert all(content(project.wiki.entity(qid))[part] != before[part] for part in before)
    project.wiki.faults.add("drop_reply", when="write")
    output = run("undo", batch)
    assert content(project.wiki.entity(qid)) == before
    assert "1 edit taken back" in output and f"{project.created()[0]} Imani Voss" in output
    run("run")
    run("undo", batch)
    assert len(project.edits()) == 3


def test_undo_keeps_what_someone_has_built_on_also_after_a_merge(project, run, other):
    qid, target = other.create(person("", NAME)), other.create(person("", "O. Marchbank"))
    project.approve({"name": NAME, "occupation": "chemist; poet; inventor", "is": qid})
    batch = batch_in(run("write"))
    chemist, poet, _ = project.statements(qid, "P106")
    other.edit(
        qid, {"claims": [chemist | {"references": [*chemist["references"], THEIRS]}, poet | {"rank": "preferred"}]}
    )
    other.merge(qid, target)
    assert run("undo", batch).count("built on it") == 2
    assert project.wiki.values(target, "P106") == [CHEMIST, POET]


def test_a_new_decision_writes_again_what_was_undone(project, run, other):
    qid = other.create(person("", NAME))
    project.approve({"name": NAME, "occupation": "inventor", "is": qid})
    run("undo", batch_in(run("write")))
    project.decide("reopen")
    project.decide(qid)
    run("write")
    assert project.wiki.values(qid, "P106") == [INVENTOR]


def test_an_unknown_batch_is_refused(project, run):
    project.approve({"name": NAME})
    assert "no batch" in run("undo", "0123456789ab", status=2)


def test_an_undo_that_the_wiki_refuses_is_not_recorded_as_done(project, run, other):
    qid = other.create(person("", NAME))
    project.approve({"name": NAME, "occupation": "inventor", "is": qid})
    batch = batch_in(run("write"))
    other.protect(qid)
    assert "0 edits taken back" in run("undo", batch, status=1)
    with Workspace(project.root) as folder:
        assert [one.fate for one in achievements(folder.db, folder.settings.api_url)] == ["standing"]
