"""A project in which anything happens, in any order. MINORITYBOT_TEST_HISTORIES sets how many are tried."""

import csv
import os
import random
from contextlib import closing, suppress

import pytest

from bot.plan.preview import previewer
from bot.wiki.session import Session
from entities.index.source import IndexSource
from entities.live.source import LiveSource
from review.approvals import approval
from tests.bot.project import OWN_SOURCE, SOURCE, WIKIPEDIA, batch_in
from tests.entities.index.items import index_file
from tests.standin import person
from tests.standin.builders import BASICS
from workspace.folder import Workspace

HISTORIES = int(os.environ.get("MINORITYBOT_TEST_HISTORIES", "3"))
STEPS = 25
JOBS = {"chemist": "Q593644", "botanist": "Q2374149", "poet": "Q49757"}
ON_THE_WIKI = ("Odessa Marchbank", "Lucius Varnado")
NEW = ("Ada Quenneville", "Tendai Mharapara", "Selam Quillon")


class Killed(BaseException):
    pass


class History:
    def __init__(self, project, run, monkeypatch, dice):
        self.project, self.run, self.monkeypatch, self.dice = project, run, monkeypatch, dice
        self.name, self.log = "people", []
        self.rows = [
            {
                "name": name,
                "birth": str(1840 + 5 * place),
                "occupation": "chemist",
                "gender": "female",
                "do_not_publish": "",
            }
            for place, name in enumerate((*ON_THE_WIKI, *NEW))
        ]
        self.answers = dict.fromkeys(NEW, ("new", "skip"))  # the right one first
        for place, name in enumerate(ON_THE_WIKI):
            self.answers[name] = (f"Q{9000 + place}", f"Q{9100 + place}", "skip")
            project.wiki.add(*(person(qid, name, f"person {qid}") for qid in self.answers[name][:2]))
        self.save()

    def save(self):
        self.project.table(*self.rows, name=self.name)
        self.project.link(self.name)

    def answer(self, answers, reviewer):
        entries = self.project.people(self.name)
        given = [answers.get(one.mention, "") if one.state != "do-not-publish" else "" for one in entries]
        self.project.decide(*given, name=self.name, reviewer=reviewer)

    def any_answer(self):
        name = self.dice.choice(list(self.answers))
        return {name: self.dice.choice([self.answers[name][0], *self.answers[name]])}

    def correct_a_value(self):
        self.dice.choice(self.rows)["occupation"] = "; ".join(self.dice.sample(list(JOBS), self.dice.choice((1, 2))))
        self.save()

    def make_a_date_finer(self):
        row = self.dice.choice(self.rows)
        row["birth"] = f"{row['birth'][:4]}-04-12"
        self.save()

    def sort_the_table(self):
        self.dice.shuffle(self.rows)
        self.save()

    def save_as(self):
        self.name += "_v2"
        self.save()

    def withhold(self):
        if not any(row["do_not_publish"] for row in self.rows):
            self.dice.choice(self.rows)["do_not_publish"] = "yes"
            self.save()

    def decide(self):
        self.answer(self.any_answer() | self.any_answer() | self.any_answer(), "ana")

    def dispute(self):
        self.answer(self.any_answer(), "bo")

    def vouch(self):
        self.run("review", "vouch", self.name, "gender", "--reviewer", "ana")

    def review_in_a_file(self):
        path = self.project.root / f"review-{len(self.log)}-{self.dice.random()}.csv"
        self.run("review", "export", path)
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = list(csv.DictReader(file))
        answers = self.any_answer()
        for line in lines:
            if line["kind"] == "person" and line["mention"] in answers:
                line.update(decision=answers[line["mention"]], reviewer="ana")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, lines[0])
            writer.writeheader()
            writer.writerows(lines)
        self.run("review", "import", path, "--skip-faults", status=None)

    def export_and_never_run(self):
        output = self.run("plan", "--quickstatements", self.project.root / "edits.txt")
        if "handed over as batch" in output:
            self.run("plan", "--release", batch_in(output.rpartition("handed over as")[2]))

    def write(self):
        self.run("write", status=None)

    def kill(self):
        send, is_sent = Session.send, self.dice.random() < 0.7

        def dying(session, parameters):
            if is_sent:
                send(session, parameters)
            raise Killed

        with self.monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(Session, "send", dying)
            self.write()

    def step(self):
        changes = (self.correct_a_value, self.make_a_date_finer, self.sort_the_table, self.save_as, self.withhold)
        reviews = (self.decide, self.decide, self.decide, self.dispute, self.vouch, self.review_in_a_file)
        self.dice.choice((*changes, *reviews, self.export_and_never_run, self.write, self.write, self.kill))()
        with Workspace(self.project.root) as folder:
            log = folder.db.execute("SELECT * FROM decisions ORDER BY number").fetchall()
        assert log[: len(self.log)] == self.log
        self.log = log

    def come_to_rest(self):
        """The reviewers agree on the right answers, and give them again whenever they are asked."""
        right = {name: answers[0] for name, answers in self.answers.items()}
        self.answer(right, "bo")
        self.answer(right, "ana")
        self.vouch()
        for _ in range(4):
            self.project.wiki.advance(3600)
            self.write()
            waiting = [one.mention for one in self.project.people(self.name) if one.state not in ("new", "linked")]
            self.answer({name: right[name] for name in waiting}, "ana")


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_the_wiki_ends_with_exactly_what_is_approved(project, run, monkeypatch, standin_only, seed):
    wiki = project.wiki
    wiki.search_lag = 1800 * (seed % 2)
    history = History(project, run, monkeypatch, random.Random(seed))
    for _ in range(STEPS):
        history.step()
    history.come_to_rest()

    created = {wiki.entity(qid)["labels"].get("en", {}).get("value", qid): qid for qid in project.created()}
    assert len(created) == len(project.created())
    for row in history.rows:
        right, *wrong = history.answers[row["name"]]
        qid = created.get(row["name"]) if right == "new" else right
        facts = {
            "P106": sorted(JOBS[job] for job in row["occupation"].split("; ")),
            "P21": ["Q6581072"],
            "P569": [f"+{(row['birth'] + '-00-00')[:10]}T00:00:00Z"],
        }
        is_withheld = bool(row["do_not_publish"])
        assert qid or is_withheld, run("status", "--held")
        for prop, values in facts.items():
            written = sorted(wiki.values(qid, prop)) if qid else []
            assert written == ([] if is_withheld else values), (row, run("status", "--held"))
            assert not any(wiki.values(other, prop) for other in wrong[:-1])
    assert "0 edits made" in run("write")


def any_row(dice, name):
    return {
        "name": name,
        "birth": dice.choice(["", "1850", "1931-04-12", "1980-05-06"]),
        "death": dice.choice(["", "", "2001"]),
        "occupation": dice.choice(["", "chemist", "poet; botanist"]),
        "gender": dice.choice(["", "female"]),
        "citizenship": dice.choice(["", "Nigeria"]),
        "ethnic_group": dice.choice(["", "African American"]),
        "aliases": dice.choice(["", "Dessa Vane"]),
        "source_url": dice.choice(["", OWN_SOURCE]),
    }


@pytest.mark.parametrize("is_live", [False, True])
@pytest.mark.parametrize("seed", range(2 * HISTORIES))
def test_the_preview_is_the_plan(project, run, tmp_path, standin_only, seed, is_live):
    dice = random.Random(seed)
    item = person("Q9000", "Odessa Marchbank", born=dice.choice([(), "1850", "1931"]), occupations=["Q49757"])
    project.wiki.add(item)
    names = ("Odessa Marchbank", "Ada Quenneville", dice.choice(["Ada Quenneville", "Imani Voss"]))
    rows = [any_row(dice, name) for name in names]
    project.table(*rows, source=dice.choice([SOURCE, SOURCE, WIKIPEDIA, ""]))
    project.link()
    for place, entry in enumerate(project.people()):
        ticks = [fact for fact in entry.to_approve if dice.random() < 0.5]
        choices = ["" if other != place else "new" if place else "Q9000" for other in range(len(rows))]
        project.decide(*choices, sensitive="; ".join(ticks), source_url=dice.choice(["", OWN_SOURCE]))
    index = None if is_live else index_file(tmp_path, [item, *BASICS])
    planned = run("plan", *(["--index", index] if index else []))
    with (
        Workspace(project.root) as folder,
        closing(IndexSource(index) if index else LiveSource(folder.settings, None, thorough=True)) as source,
    ):
        previews = [previewer(folder, source)(approval(folder, entry.id)) for entry in project.people()]
    lines = planned.splitlines()
    assert [line for one in previews for line in one.changes] == [one[4:] for one in lines if one.startswith("  + ")]
    held = [one[4:].partition(" held: ")[0] for one in lines if one.startswith("  - ")]
    assert [fact.fact.replace("_", " ") for one in previews for fact in one.held] == held
