"""Writes people to the stand-in wiki while everything goes wrong, and counts the damage.

python -m benchmarks.faults [--people 1000] [--seed 1]

The seed fixes the people and the dice. Where a timed kill falls depends on the machine.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path

from tests.bot.project import SOURCE, Project
from tests.standin import StandinWiki, person, reference, statement

WRITE_FAULTS = [
    *("drop_request", "drop_reply", "cut_reply", "land_late", "5xx_before", "5xx_after", "html_after", "empty"),
    *("429", "maxlag", "read_only", "rate_limit", "expired_session"),
]
READ_FAULTS = ["drop_reply", "5xx_before", "html_before", "429"]
JOBS = {"chemist": "Q593644", "physicist": "Q169470", "inventor": "Q205375", "botanist": "Q2374149"}
THEIR_SOURCE = "https://example.org/theirs"
# The real command, less its pauses.
WORKER = """
import functools, bot.wiki.pace, entities.live.http as http, minoritybot.cli
bot.wiki.pace.Pace = functools.partial(bot.wiki.pace.Pace, sleep=lambda seconds: None)
http.DEFAULT_PATIENCE = http.Patience(first_wait=0)
minoritybot.cli.main()
"""


def invent_rows(count, dice, wiki):
    """Half have an item. Of the others, a third have no description, so the wiki would not refuse a duplicate."""

    def word():
        return "".join(dice.choice("bdfgklmnprstvz") + dice.choice("aeiou") for _ in range(4)).title()

    rows = []
    for number in range(count):
        row = {
            "name": f"{word()} {word()}",
            "birth": str(dice.randrange(1750, 1890)),
            "occupation": dice.choice(list(JOBS)),
        }
        if number % 2:
            row["is"] = f"Q{1_000_000 + number}"
            jobs = [JOBS[row["occupation"]]] if dice.random() < 0.4 else []
            wiki.add(person(row["is"], row["name"], born=row["birth"], occupations=jobs))
        elif number % 3 == 0:
            row |= {"birth": "", "occupation": ""}
        row["viaf"] = str(100_000_000 + number)  # which joins the rows that come twice
        rows.append(row)
    return rows + [dict(row) for row in rows[::20] + rows[1::20] if row["birth"]]


class Storm:
    """Faults, kills and another editor, at the given share of the bot's writes."""

    def __init__(self, wiki, dice, rate, kill_rate):
        self.wiki, self.dice, self.rate, self.kill_rate = wiki, dice, rate, kill_rate
        self.other, self.process = wiki.editor("Someone"), None
        self.events, self.their_references = Counter(), []
        wiki.search_lag = 1800
        wiki.faults.before(self._interfere, when="write", times=None)
        wiki.faults.at_random(dice.random(), rate, WRITE_FAULTS, when="write", seconds=None, retry_after=0)
        wiki.faults.at_random(dice.random(), rate / 10, READ_FAULTS, when="read", retry_after=0)

    def _interfere(self, request):
        if self.dice.random() < self.kill_rate:
            # At once, the kill falls between the request and its reply. Later, it falls anywhere.
            threading.Timer(self.dice.choice([0, self.dice.uniform(0, 0.1)]), self.process.kill).start()
        if self.dice.random() < 0.1:
            self.wiki.faults.land()
        if request.action == "wbeditentity" and "id" in request.params and self.dice.random() < self.rate:
            self._edit_first(request.params["id"], self.dice.choice(json.loads(request.params["data"])["claims"]))

    def _edit_first(self, qid, claim):
        prop = claim["mainsnak"]["property"]
        there = self.wiki.entity(qid)["claims"].get(prop)
        if there:
            url = f"{THEIR_SOURCE}/{len(self.their_references)}"
            self.other.edit(
                qid, {"claims": [there[0] | {"references": [*there[0].get("references", []), reference(P854=url)]}]}
            )
            self.their_references.append((qid, url))
        elif prop == "P106":
            self.other.edit(qid, {"claims": [statement(prop, claim["mainsnak"]["datavalue"]["value"]["id"])]})
        self.events["edits by someone else at the same moment"] += 1

    def run_bot(self, project):
        command = [sys.executable, "-c", WORKER, "write", "--workspace", project.root]
        environment = os.environ | {"MINORITYBOT_PASSWORD": project.account.password}
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output = self.process.communicate()[0].decode("utf-8")
        if "Traceback" in output:
            raise RuntimeError(output)
        self.events["runs"] += 1
        self.events["runs killed"] += " made, " not in output
        self.wiki.faults.land()
        self.wiki.advance(601)
        return self.process.returncode == 0 and "0 edits made" in output


def damage(project, rows, storm):
    wiki = project.wiki
    items = {}
    for qid in dict.fromkeys([*(row["is"] for row in rows if "is" in row), *wiki.created()]):
        items.setdefault(wiki.entity(qid)["labels"]["en"]["value"], []).append(qid)
    every = [qid for qids in items.values() for qid in qids]
    claims = [(qid, prop) for qid in every for prop in wiki.entity(qid)["claims"]]
    references = [one for claim in claims for one in project.references(*claim)]
    return {
        "duplicate items": len(every) - len(items),
        "duplicate statements": sum(len(wiki.values(*one)) - len(set(wiki.values(*one))) for one in claims),
        "duplicate references": sum(len(one) - len({str(each) for each in one}) for one in references),
        "lost approvals": sum(not _is_written(project, row, items.get(row["name"])) for row in rows),
        "others' edits overwritten": sum(
            url not in json.dumps(wiki.entity(qid)) for qid, url in storm.their_references
        ),
    }


def _is_written(project, row, qids):
    wanted = [prop for prop, column in (("P569", "birth"), ("P106", "occupation")) if row[column]]
    return bool(qids) and all(SOURCE in str(project.references(qids[0], prop)) for prop in wanted)


def measure(folder, people, seed, rate=0.2, kill_rate=0.04):
    """Returns what happened, and the damage."""
    dice = random.Random(seed)
    with StandinWiki() as wiki:
        project = Project(folder, wiki, wiki.add_account("PeopleBot", bot=True))
        project.configure(edits_per_minute=1_000_000)
        rows = invent_rows(people, dice, wiki)
        project.approve(*rows)
        wiki.requests.clear()
        storm = Storm(wiki, dice, rate, kill_rate)
        while storm.events["runs"] < people + 20 and not storm.run_bot(project):
            pass
        events = {"people": people, "rows": len(rows), **storm.events, "writes sent": len(project.writes())}
        events["writes spoiled"] = sum(bool(request.fault) for request in project.writes())
        events["reads spoiled"] = sum(bool(request.fault) and not request.is_write for request in wiki.requests)
        events["own edits undone"] = sum("undo own edit" in edit.comment for edit in project.edits())
        events["rows back in review"] = sum(entry.state == "open" for entry in project.people())
        return events, damage(project, rows, storm)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        events, found = measure(Path(folder), arguments.people, arguments.seed)
    for name, count in (events | found).items():
        print(f"{name:45}{count:>7,}")
    sys.exit(any(found.values()))


if __name__ == "__main__":
    main()
