"""Real rosters, however they are typed, reach the wiki with whole names. MINORITYBOT_TEST_ROWS sets how many rows."""

import csv
import os
from collections import Counter

import pytest

from entities.names.folding import words

ROWS = int(os.environ.get("MINORITYBOT_TEST_ROWS", "20"))


def inverted(name, roster):
    first, *rest = parts = name.split()
    if roster == "mexico_deputies":
        return f"{' '.join(parts[-2:])}, {' '.join(parts[:-2])}" if len(parts) > 2 else f"{rest[0]}, {first}"
    return f"{first}, {' '.join(rest)}"


@pytest.mark.parametrize("retype", [lambda name, _: name, inverted, lambda name, _: name.upper()])
@pytest.mark.parametrize(
    ("roster", "language"), [("mexico_deputies", "es"), ("vietnam_assembly", "vi"), ("south_korea_assembly", "en")]
)
def test_whole_names_and_one_item_a_person(shared, project, run, standin_only, roster, language, retype):
    with (shared / "linking" / "catalogues" / f"{roster}.csv").open(encoding="utf-8-sig", newline="") as file:
        names = [line["name"] for line in csv.DictReader(file) if " " in line["name"] and "(" not in line["name"]]
    names = list(dict.fromkeys(names))[:ROWS]
    project.configure(max_edits=ROWS)
    project.approve(*({"name": retype(name, roster), "occupation": "poet"} for name in names), language=language)
    for _ in range(6):  # a reviewer confirms each label that is in doubt, and tells look-alikes apart
        run("write")
        for place, entry in enumerate(people := project.people()):
            if entry.state != "new" or entry.naming.doubts:
                project.decide(*("new" if one == place else "" for one in range(len(people))), label=entry.naming.label)
    labels = [project.wiki.entity(qid)["labels"][language]["value"] for qid in project.created()]
    assert Counter(str(sorted(words(one))) for one in labels) == Counter(str(sorted(words(one))) for one in names)
    assert not any(label.isupper() or "," in label for label in labels)
