"""Slices, rankings and worklists of one country, worked out on paper. Each is the same through both sources."""

import csv
import json
import shlex
from itertools import count

import openpyxl
import pytest
from lxml import html

import minoritybot
from catalogues.load import load_catalogue
from tests.bias import world
from tests.bias.endpoint import serving, store_of
from tests.bias.world import ENGINEER, GERMANY, MAN, NIGERIA, PHYSICIST, WOMAN, adult
from tests.standin.builders import person, thing
from workspace.errors import InputError

POET, NURSE = "Q49757", "Q186360"
MARKUP = "=Bisi {{delete}} | [[x]]"
WOMEN_OF_NIGERIA = ("--country", "Nigeria", "--gender", "women")
_numbers = count(1000)


def crowd(size, *facts, **more):
    return [adult(next(_numbers), *facts, **more) for _ in range(size)]


def engineer(qid, name, *wikis, **more):
    facts = {"citizenship": NIGERIA, "gender": WOMAN, "occupations": ENGINEER, "born": "1985"}
    return person(qid, name, sitelinks={f"{wiki}wiki": f"Article {qid}" for wiki in wikis}, **facts | more)


PEOPLE = [
    engineer("Q501", "Adaeze Okafor", "en", description="Nigerian engineer"),
    engineer("Q502", "Ngozi Bello", "en", "fr", "de", P19=world.CITY),
    engineer("Q503", "Hauwa Danjuma", "en", "fr", "de", "ha"),
    engineer("Q504", MARKUP, "commons"),
    *crowd(36, NIGERIA, MAN, occupations=ENGINEER),
    *crowd(20, NIGERIA, WOMAN, occupations=PHYSICIST),
    *crowd(40, NIGERIA, MAN, occupations=PHYSICIST),
    *crowd(29, NIGERIA, MAN, occupations=POET),
    *crowd(30, NIGERIA, WOMAN, occupations=NURSE, born="1995"),
    *crowd(3, NIGERIA, occupations=ENGINEER),
    *crowd(50, GERMANY, MAN, occupations=NURSE),
    *world.THINGS,
    thing(POET, "poet", P31="Q28640"),
    thing(NURSE, "nurse", P31="Q28640"),
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return world.index_of(PEOPLE, tmp_path_factory.mktemp("slices") / "slices.index")


@pytest.fixture
def server(tmp_path):
    with serving(store_of(PEOPLE)) as running:
        settings = {"contact": "me@example.org", "sparql": running.url, "requests_per_minute": 1e6}
        (tmp_path / "minoritybot.yaml").write_text(json.dumps(settings), encoding="utf-8")
        running.settings = settings
        yield running


@pytest.fixture(params=["index", "sparql"])
def source(request, index, server):
    return {"index": index} if request.param == "index" else {"settings": server.settings}


def lines_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_occupations_rank_by_people_to_parity_and_thin_ones_come_last(source):
    rows = minoritybot.representation(**source, country="NG", gender="female", by="occupation")
    assert rows[["group", "count", "out_of", "missing_to_parity", "verdict"]].values.tolist() == [
        ["engineer", 4, 40, 32, "under"],
        ["physicist", 20, 60, 20, "under"],
        ["nurse", 30, 30, 0, "over"],
        ["poet", 0, 29, 29, "too few"],
    ]


def test_a_country_is_set_against_the_world(source):
    rows = minoritybot.representation(**source, country="Germany", by="occupation").set_index("group")
    assert rows.loc["nurse", ["count", "out_of", "verdict"]].tolist() == [50, 80, "over"]
    assert rows.loc["physicist", ["count", "out_of", "verdict"]].tolist() == [0, 60, "too few"]


def test_decades_and_years_of_birth(source):
    rows = minoritybot.representation(**source, country="Nigeria", gender="women", by="decade", born="1970-1989")
    assert rows[["group", "count", "out_of"]].values.tolist() == [["1970s", 20, 125], ["1980s", 4, 4]]


def test_a_worklist_has_those_without_the_article_most_covered_first(source):
    people = minoritybot.worklist(**source, country="Nigeria", gender="women", born="1980s", without_article="ha")
    assert people.values.tolist() == [
        ["Q502", "Ngozi Bello", "", "born 1985", "", 3],
        ["Q501", "Adaeze Okafor", "Nigerian engineer", "born 1985", "birthplace", 1],
        ["Q504", MARKUP, "", "born 1985", "birthplace", 0],
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"country": "Nigerria"}, "Did you mean Nigeria"),
        ({"gender": "trans women"}, "Use women, men or other"),
        ({"without_article": "Hausa language"}, "language code"),
        ({"limit": 10**6}, "100,000"),
    ],
)
def test_bad_options_are_named(index, options, message):
    with pytest.raises(InputError, match=message):
        minoritybot.worklist(index, **options)


@pytest.mark.parametrize("name", ["work.csv", "work.xlsx"])
def test_link_reads_a_worklist_back_and_plans_only_what_was_filled_in(cli, tmp_path, index, name):
    options = ("bias", "--index", index, *WOMEN_OF_NIGERIA, "--born", "1985", "--without-article", "ha")
    cli(*options, "--worklist", name)
    cli("link", name, "--index", index, "--out", "candidates.csv")
    firsts = [line["qid"] for line in lines_of(tmp_path / "candidates.csv") if line["rank"] == "1"]
    assert firsts == ["Q502", "Q501", "Q504"]
    assert not any(record.statements for record in load_catalogue(tmp_path / name).records)
    assert "exists" in cli(*options, "--worklist", name, status=2).stderr
    if name.endswith(".xlsx"):
        assert openpyxl.load_workbook(tmp_path / name).active["B4"].data_type == "s"


def test_a_wikitable_has_red_links_and_keeps_markup_as_text(cli, tmp_path, index):
    options = (*WOMEN_OF_NIGERIA, "--born", "1985", "--without-article", "hawiki", "--worklist", "page.wiki")
    cli("bias", "--index", index, *options)
    table = (tmp_path / "page.wiki").read_text(encoding="utf-8")
    assert "| [[Ngozi Bello]] ||  || born 1985 ||  || 3 || [[:d:Q502|Q502]]" in table
    assert "delete" in table and "{{" not in table and "[[x" not in table


def test_a_list_that_is_cut_says_so(cli, index):
    done = cli("bias", "--index", index, *WOMEN_OF_NIGERIA, "--worklist", "work.csv", "--limit", "2")
    assert "the 2 most covered of 54" in done.stderr


@pytest.mark.parametrize("options", [(), WOMEN_OF_NIGERIA])
def test_the_default_is_one_screen_and_its_commands_run(cli, index, options):
    printed = cli("bias", "--index", index, *options).stdout
    commands = [shlex.split(line)[1:] for line in printed.splitlines() if line.startswith("   minoritybot")]
    assert len(printed.splitlines()) <= 22
    assert len(commands) == " ".join(printed.split()).count("Rests on") == 3
    for command in commands:
        cli(*command)


def test_a_time_out_loses_one_table_and_the_next_run_asks_only_for_that(cli, tmp_path, server):
    options = ("bias", *WOMEN_OF_NIGERIA, "--by", "occupation,ethnic_group")
    server.tamper = lambda query, body: (504, b'{"exception": "Too slow"}') if "P172" in query else (200, body)
    done = cli(*options, "--html", "gap.html", status=1)
    assert "engineer" in done.stdout and "(Too slow): All people by recorded ethnic group" in done.stderr
    assert "Not measured" in html.parse(tmp_path / "gap.html").xpath("string(//p[@class='notice'])")
    assert all(f"wd:{NIGERIA}" in query for query, _ in server.requests if "wd:Q5 " in query)
    lost = [query for query, _ in server.requests if "P172" in query]
    server.requests.clear()
    server.tamper = lambda query, body: (200, body)
    cli(*options)
    assert [query for query, _ in server.requests] == lost and len(lost) == 1
    cli(*options, "--fresh")
    assert len(server.requests) > 2
