import csv
import json

import pytest
from lxml import html

from linker.results import Suggestion
from review.accept import accept_confident
from review.model.approval import Achievement, Held
from review.queue.pages import Filter, entries
from review.report.achieved import achieved, write_achieved
from review.report.build import build_report
from review.report.groups import name_traits
from review.report.layout.opening import opening
from review.report.layout.whole import write_html
from review.report.rows import COLUMNS, accuracy_rows
from tests.facts import invented_name
from tests.review.builders import link, row, say, store
from workspace.errors import InputError
from workspace.folder import Workspace


@pytest.fixture
def folder(tmp_path):
    with Workspace(tmp_path) as workspace:
        yield workspace


def people(count, **fields):
    return [row(invented_name(number), **fields) for number in range(count)]


def sure(record):
    return link(record, (f"Q{record.row}000", "Q2"), Suggestion.MATCH)


def counts(table):
    return [part.count for part in (table.correct, table.ranking_error, table.generation_error, table.absent)]


def test_only_standing_decisions_count(folder):
    ids = store(folder, *people(8, occupation="chemist"))
    for id_, answers in zip(ids, ["1", "3", "Q900", "new", "skip", "1 undo", "2 1", "1"], strict=True):
        for answer in answers.split():
            say(folder, id_, answer, "Ama")
    say(folder, ids[-1], "2", "Bo")
    say(folder, next(entries(folder, Filter())).id, "2", "Ama")
    report = build_report(folder)
    assert [counts(table) for table in report.audits[0].accuracy] == [[2, 1, 1, 1], [0, 1, 0, 0]]
    person = report.coverage[0]
    assert (person.total, person.by_reviewers, person.disputed, person.undecided) == (8, 5, 1, 2)
    rows = accuracy_rows(report)
    assert tuple(rows[0]) == COLUMNS
    assert (rows[0]["outcome"], rows[0]["share"]) == ("correct", 0.5)


def test_a_later_link_does_not_change_what_the_reviewer_saw(folder):
    (id_,) = store(folder, *people(1))
    say(folder, id_, "2")
    store(folder, *people(1), linker=lambda record: link(record, ("Q2", "Q1")), relink=True)
    assert counts(build_report(folder).audits[0].accuracy[0]) == [0, 1, 0, 0]


def test_a_search_that_failed_is_no_error_of_the_linker(folder):
    (id_,) = store(folder, *people(1), linker=lambda record: link(record, (), Suggestion.NOT_SEARCHED))
    say(folder, id_, "Q900")
    assert build_report(folder).audits == []


def test_bulk_acceptances_count_only_through_their_sample(folder):
    store(folder, *people(40), linker=sure)
    (hard,) = store(folder, row("Ada Quenneville"), file="other.csv")
    accept_confident(folder)
    assert build_report(folder).audits == []
    say(folder, hard, "2")
    assert build_report(folder).coverage[0].unchecked == 36
    for drawn in entries(folder, Filter()):
        say(folder, drawn.id, "1")
    report = build_report(folder)
    correct = report.audits[0].accuracy[0].correct
    assert (correct.count, correct.total, correct.share) == (4, 5, pytest.approx(40 / 41))
    assert (correct.too_few, report.coverage[0].unchecked) == (True, 0)
    assert correct.low < 0.6


def test_a_models_labels_are_never_reviewers_work(folder, cli):
    ids = store(folder, *people(3))
    say(folder, ids[0], "2", "model-labelled")
    say(folder, ids[1], "2", "model-labelled")
    say(folder, ids[1], "1", "Ama")
    report = build_report(folder)
    assert {audit.labelled_by: counts(audit.accuracy[0]) for audit in report.audits} == {
        "reviewers": [1, 0, 0, 0],
        "model": [0, 1, 0, 0],
    }
    assert report.agreement.pairs == []
    assert "Where the right item stood (model-labelled)" in cli("report").stdout


def test_settling_a_dispute_does_not_hide_it(folder):
    (id_,) = store(folder, *people(1))
    say(folder, id_, "1", "Ama")
    say(folder, id_, "2", "Bo")
    say(folder, id_, "2", "Ama")
    report = build_report(folder)
    assert report.agreement.disagreements[0].answers == {"Ama": "Q1", "Bo": "Q2"}
    assert counts(report.audits[0].accuracy[0]) == [0, 1, 0, 0]


def test_the_command_warns_of_a_group_that_the_linker_misses(folder, cli, tmp_path):
    men = [row(invented_name(1000 + number), gender="male", citizenships=("France",)) for number in range(30)]
    ids = store(folder, *men, *people(30, gender="female", citizenships=("Ghana",)))
    folder.db.execute("PRAGMA synchronous = OFF")
    for place, id_ in enumerate(ids):
        say(folder, id_, "Q900" if place >= 50 else "1")
    printed = cli("report", "--html", "out/report.html").stdout
    assert "'women' (gender) only 67%" in printed
    assert "'Africa' (region) only 67%" in printed
    page = html.parse(tmp_path / "out/report.html")
    assert len(page.xpath("//svg")) >= 4
    assert page.xpath("//script | //link | //*[@src]") == []
    assert json.loads(cli("report", "--json").stdout)["audits"][0]["errors"][0]["errors"] == ["generation error"]


def opening_of(folder):
    return [answer for answer, _ in opening(build_report(folder)).items]


def test_the_page_opens_with_a_funders_three_questions_and_no_rate_of_nobody(folder, tmp_path):
    for id_, answer in zip(store(folder, *people(4)), "1112", strict=True):
        say(folder, id_, answer, "Ama")
    work = achieved([Achievement("2026-03-01T10:00:00Z", "list", "Ife", "Q7", True, 4, 3, "Ama")], [])
    write_html(tmp_path / "report.html", build_report(folder, work))
    page = html.parse(tmp_path / "report.html")
    assert page.xpath("//h2[1]/preceding-sibling::ol/li/text()") == [
        "1 person added and 0 improved, with 4 statements and 3 references.",
        "The linker put the right item first for 75.0% of the people who have one.",
        "These decisions cannot tell whether the linker treats groups alike.",
    ]
    assert page.xpath("//h2/text()")[0] == "What was achieved"
    assert not any(word in page.xpath("string(//main)") for word in ("undefined", "Occupation", "0 of 0"))


@pytest.mark.parametrize(
    ("answer_for_women", "sentence"),
    [
        ("1", "The linker treats alike the groups that are large enough to compare."),
        ("2", "The linker does not treat groups alike: it links the wrong person more often for women."),
        ("Q900", "The linker does not treat groups alike: it finds the item less often for women, and links"),
    ],
)
def test_fairness_in_one_sentence(folder, answer_for_women, sentence):
    men = [row(f"Man {number}", gender="male") for number in range(30)]
    folder.db.execute("PRAGMA synchronous = OFF")
    for place, id_ in enumerate(store(folder, *men, *people(30, gender="female"), linker=sure)):
        say(folder, id_, answer_for_women if place >= 45 else "1")
    assert opening_of(folder)[2].startswith(sentence)


def test_the_opening_of_a_catalogue_of_new_people(folder):
    say(folder, store(folder, *people(1))[0], "new")
    assert opening_of(folder)[1].startswith("Nobody who was checked has an item")


def test_the_command_explains_bad_input(folder, cli):
    assert "minoritybot link" in cli("report", status=2).stderr
    store(folder, *people(1))
    assert "year-month-day" in cli("report", "--since", "03/04/2026", status=2).stderr
    assert "nothing can be said about accuracy" in cli("report").stdout


def test_names_stay_text_in_the_page_and_the_table(folder, tmp_path):
    name = "=cmd|<script>alert(1)</script>"
    edit = Achievement("2026-03-01T10:00:00Z", "list", name, "Q7", True, 4, 3, "Ama")
    work = achieved([edit], [("Ife", Held("person", "No source.", "Add one."))])
    write_html(tmp_path / "report.html", build_report(folder, work))
    assert name in html.parse(tmp_path / "report.html").xpath("//td/text()")
    for _ in range(2):
        write_achieved(tmp_path / "done.csv", work, folder.settings.item_url)
    total, reviewer, made, held = csv.DictReader((tmp_path / "done.csv").read_text("utf-8-sig").splitlines())
    assert (total["people_created"], total["statements"], total["rows_held"]) == ("1", "4", "1")
    assert (reviewer["reviewer"], held["name"]) == ("Ama", "Ife")
    assert (made["name"], made["address"]) == (f"'{name}", "https://www.wikidata.org/wiki/Q7")


def test_the_table_never_replaces_a_catalogue(tmp_path):
    (tmp_path / "people.csv").write_text("name\nAda\n", encoding="utf-8")
    with pytest.raises(InputError, match="another name"):
        write_achieved(tmp_path / "people.csv", achieved((), ()), str)
    assert (tmp_path / "people.csv").read_text(encoding="utf-8") == "name\nAda\n"


@pytest.mark.parametrize(
    ("name", "fields", "traits"),
    [
        ("Imani Voss", {}, ["none of these traits"]),
        ("Lucius Varnado, Jr.", {}, ["none of these traits"]),
        ("Imani Voss, PhD", {"aliases": ("Imani K. Voss",)}, ["none of these traits"]),
        ("Varnado, Lucius, Jr.", {}, ["family name first"]),
        ("Nguyễn Thị Hạnh", {"family_name": "Nguyễn"}, ["diacritics", "family name first"]),
        ("김민지", {}, ["non-Latin script", "family name first"]),
        ("Мария Иванова", {}, ["non-Latin script"]),
        ("Suharti (politician)", {}, ["single name"]),
        ("Odessa Marchbank (née Voss)", {}, ["changed surname"]),
        ("Odessa Marchbank", {"aliases": ("Odessa Voss",)}, ["changed surname"]),
    ],
)
def test_kinds_of_name(name, fields, traits):
    assert name_traits(row(name, **fields)) == traits
