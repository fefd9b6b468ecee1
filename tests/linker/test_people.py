"""Every person here is invented."""

import pytest

from catalogues.record import Hints
from entities.dates import Date, Precision
from entities.entity import Article
from tests.entities.index.items import item, person, time

CHEMIST, POET, FEMALE, MALE, PERU = "Q593644", "Q49757", "Q6581072", "Q6581097", "Q419"


def year(number):
    return time(f"+{number}-00-00", 9)


def order(ranking):
    return [one.qid for one in ranking.candidates]


def verdicts(candidate):
    return {one.field: one.verdict for one in candidate.evidence}


def test_a_year_agrees_with_a_day_in_it(rank):
    items = [
        person("Q1", "Odessa Marchbank", P569=year(1881)),
        person("Q2", "Odessa Marchbank", P569=time("+1921-04-02")),
    ]
    ranking = rank(items, name="Odessa Marchbank", birth=Date(1921))
    assert order(ranking) == ["Q2", "Q1"]
    assert [verdicts(one)["birth"] for one in ranking.candidates] == ["agrees", "conflicts"]


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        (Date(1840, precision=Precision.DECADE), year(1847), "agrees"),
        (Date(1900, precision=Precision.CENTURY), year(1820), "agrees"),
        (Date(1940, circa=True), year(1943), "close"),
        (Date(1940), year(1943), "conflicts"),
        (Date(1540), year(1544), "close"),
        (Date(1950, 3, 7, Precision.DAY), time("+1950-07-03"), "close"),
        (Date(1950, 3, 7, Precision.DAY), time("+1954-03-07"), "close"),
        (None, year(1950), "unknown"),
    ],
)
def test_dates_are_compared_by_their_precision(rank, ours, theirs, verdict):
    ranking = rank([person("Q1", "Imani Voss", P569=theirs)], name="Imani Voss", birth=ours)
    assert verdicts(ranking.candidates[0])["birth"] == verdict


def test_an_identifier_outranks_a_bare_name_and_another_one_clashes(rank):
    items = [person("Q1", "Imani Voss", P214="222"), person("Q2", "Imani Voss"), person("Q3", "Imani Voss", P214="111")]
    ranking = rank(items, name="Imani Voss", identifiers={"P214": "111"})
    assert order(ranking) == ["Q3", "Q2", "Q1"]
    assert [verdicts(one)["identifier"] for one in ranking.candidates] == ["agrees", "unknown", "conflicts"]
    assert ranking.suggestion == "match"


def test_an_identifier_finds_a_person_of_another_name_but_settles_nothing(rank):
    ranking = rank([person("Q1", "Bertrand Okonkwo", P214="111")], name="Imani Voss", identifiers={"P214": "111"})
    assert (order(ranking), ranking.suggestion) == (["Q1"], "unsure")


def test_only_people_are_offered(rank):
    items = [item("Q1", "Tendai Mharapara", P31="Q3914"), person("Q2", "Tendai Mharapara")]
    assert order(rank(items, name="Tendai Mharapara")) == ["Q2"]


def test_the_son_is_not_the_father(rank):
    items = [person("Q1", "Lucius Varnado Sr."), person("Q2", "Lucius Varnado Jr.")]
    ranking = rank(items, name="Varnado, Lucius, Jr.")
    assert order(ranking) == ["Q2", "Q1"]
    assert verdicts(ranking.candidates[1])["name"] == "conflicts"


def test_a_nickname_is_left_for_review(rank):
    ranking = rank([person("Q1", "Margaret Oyelaran", P569=year(1934))], name="Peggy Oyelaran", birth=Date(1934))
    assert (order(ranking), ranking.suggestion) == (["Q1"], "unsure")


@pytest.mark.parametrize("language", ["mul", "haw"])
def test_a_label_in_any_language_finds_and_names_an_item_with_nothing_else(rank, language):
    ranking = rank([person("Q1", {language: "Nalani Kekauoha"})], name="Nalani Kekauoha")
    assert [one.label for one in ranking.candidates] == ["Nalani Kekauoha"]


def test_a_married_name_with_the_same_years_is_offered(rank):
    items = [person("Q1", "Eudora Lassiter", P569=year(1902), P570=year(1988))]
    ranking = rank(items, name="Eudora Pettiford", birth=Date(1902), death=Date(1988))
    assert (order(ranking), ranking.suggestion) == (["Q1"], "unsure")


def test_a_byname_with_the_same_early_years_is_not_called_new(rank):
    items = [person("Q1", "Il Grechetto", P569=year(1509), P570=year(1564))]
    ranking = rank(items, name="Ottavio Scarpellini", birth=Date(1509), death=Date(1564))
    assert (order(ranking), ranking.suggestion) == (["Q1"], "unsure")


def test_each_fact_has_its_own_verdict(rank):
    items = [person("Q1", "Imani Voss", P569=year(1950), P570=year(2001), P106=POET, P21=FEMALE, P27=PERU)]
    row = {"birth": Date(1950), "occupation": "chemist", "gender": "female", "active": Date(1900)}
    ranking = rank(items, Hints(citizenship=("Kenya",)), name="Imani Voss", **row)
    assert verdicts(ranking.candidates[0]) == {
        "name": "agrees",
        "birth": "agrees",
        "death": "unknown",
        "active": "conflicts",
        "citizenship": "conflicts",
        "occupation": "conflicts",
        "gender": "agrees",
    }


def test_nobody_of_the_name_is_new(rank):
    assert rank([person("Q1", "Bertrand Okonkwo")], name="Imani Voss").suggestion == "new"


@pytest.mark.parametrize(("name", "suggestion"), [("Mary Smith", "new"), ("Imani Kekauoha", "unsure")])
def test_a_namesake_of_another_century_prevents_new_only_if_the_name_is_rare(rank, name, suggestion):
    assert rank([person("Q1", name, P569=year(1801))], name=name, birth=Date(1950)).suggestion == suggestion


def test_a_stranger_who_shares_a_word_is_not_shown(rank):
    queen = person("Q1", "Luisa Kekauoha", P569=year(1634))
    ranking = rank([queen], name="Imani Kekauoha", birth=Date(1950))
    assert (ranking.suggestion, ranking.candidates) == ("new", ())


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Tsang-Min Lin", "林滄敏"),
        ("Lin Cangmin", "林滄敏"),
        ("林滄敏", "Lin Tsang-min"),
        ("Chan Hok-sing", "陳學聖"),
        ("Kim Cheol", "金哲"),
        ("Taro Yamada", "山田太郎"),
        ("Abdulraoof Ebrahimi", "Abdul Rauf Ibrahimi"),
        ("Zwelakhe Enrique Ernesto Dammert Ego Aguirre", "Zwelakhe Dammert"),
    ],
)
def test_a_name_is_found_in_another_form(rank, ours, theirs):
    ranking = rank([person("Q1", theirs)], name=ours)
    assert order(ranking) == ["Q1"] and ranking.suggestion != "new"


def test_a_birthday_finds_a_faintly_like_name(rank):
    item = person("Q1", "Mikałaj Rasocha", P569=time("+1958-08-03"))
    ranking = rank([item], name="Rassokha Nikolai", birth=Date(1958, 8, 3, Precision.DAY))
    assert order(ranking) == ["Q1"] and ranking.suggestion != "new"


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("Ri Su-yong", "Ri Yong-su"), ("Yusof Rawa", "Mujahid Yusof Rawa"), ("Ada Miller", "Ada Muller")],
)
def test_kin_and_near_names_are_no_match_without_a_date(rank, ours, theirs):
    assert rank([person("Q1", theirs)], name=ours).suggestion != "match"


def test_a_wife_is_no_match_for_her_husband(rank):
    assert rank([person("Q1", "John Tavistock", P21="Q6581097")], name="Mrs. John Tavistock").suggestion != "match"


def test_an_inverted_name_is_not_its_surnames_alone(rank):
    item = person("Q1", "Tomás Hernández Rivera", aliases=["Hernández Rivera"], P569=year(1880))
    assert rank([item], name="Hernández Rivera, Esperanza", birth=Date(1880)).suggestion != "match"


def test_finding_nobody_proves_little_for_a_name_that_is_often_missed(rank):
    ranking = rank([person("Q1", "Imani Voss")], name="علی کریمی")
    assert ranking.suggestion == "unsure" and "misses it" in ranking.note


def test_a_compatible_name_without_conflict_prevents_new_however_low_it_scores(rank):
    ranking = rank([person("Q1", "Mary Smith", P106=POET)], name="Mary Anne Elizabeth Smith", occupation="chemist")
    assert ranking.candidates[0].probability < 0.04
    assert ranking.suggestion == "unsure"


def test_more_namesakes_than_were_compared_prevent_new(rank):
    items = [person(f"Q{n}", "Imani Voss", P569=year(1700 + n)) for n in range(1, 60)]
    ranking = rank(items, name="Imani Voss", birth=Date(1950))
    assert (ranking.suggestion, len(ranking.candidates)) == ("unsure", 5)
    assert "could not rule out everyone" in ranking.note


def test_the_right_namesake_is_found_among_hundreds(rank):
    items = [person(f"Q{n}", "Imani Voss", P569=year(1500 + n)) for n in range(1, 400)]
    assert order(rank(items, name="Imani Voss", birth=Date(1850)))[0] == "Q350"


@pytest.mark.parametrize("name", ["R. Thangavelu", "Al Thangavelu Jr."])
def test_a_whole_name_is_not_crowded_out_by_its_surname(rank, name):
    others = [person(f"Q{n}", f"{'BCDEFGHKLM'[n % 10]}. Thangavelu") for n in range(1, 60)]
    assert order(rank([*others, person("Q99", name)], name=name))[0] == "Q99"


def test_a_name_counts_for_its_rarity_in_the_source(rank):
    def chance(bearers):
        crowd = [person(f"Q{n}", f"Imani Other{n}" if n % 2 else f"Other{n} Voss") for n in range(2, bearers)]
        return rank([person("Q1", "Imani Voss"), *crowd], name="Imani Voss").candidates[0].probability

    assert chance(2) > chance(4000) + 0.3


def test_two_items_for_one_person_are_shown_as_such_and_do_not_split_the_chance(rank):
    twins = [person(qid, "Imani Voss", P569=time("+1950-03-07")) for qid in ("Q1", "Q2")]
    ranking = rank(twins, name="Imani Voss", birth=Date(1950, 3, 7, Precision.DAY))
    assert [one.duplicate_of for one in ranking.candidates] == ["", "Q1"]
    assert ranking.candidates[0].probability > 0.9
    assert ranking.suggestion == "unsure"


def test_items_marked_as_different_are_no_duplicates(rank):
    items = [person("Q1", "Imani Voss", P569=year(1950), P1889="Q2"), person("Q2", "Imani Voss", P569=year(1950))]
    ranking = rank(items, name="Imani Voss", birth=Date(1950))
    assert [one.duplicate_of for one in ranking.candidates] == ["", ""]
    assert 0.9 < sum(one.probability for one in ranking.candidates) <= 1


def test_another_gender_is_never_a_match(rank):
    items = [person("Q1", "Imani Voss", P569=time("+1950-03-07"), P21=MALE)]
    ranking = rank(items, name="Imani Voss", birth=Date(1950, 3, 7, Precision.DAY), gender="female")
    assert (order(ranking), ranking.suggestion) == (["Q1"], "unsure")


def test_a_rare_name_with_another_occupation_is_a_match_only_beside_a_date(rank):
    items = [person("Q1", "Imani Quenneville Mharapara", P106=POET, P569=year(1950))]
    row = {"name": "Imani Quenneville Mharapara", "occupation": "chemist"}
    undated = rank(items, **row)
    assert undated.candidates[0].probability > 0.95
    assert (undated.suggestion, rank(items, birth=Date(1950), **row).suggestion) == ("unsure", "match")


def test_one_common_word_with_both_years_prevents_new(rank):
    items = [person("Q1", "Prince John of Saxe-Wexcombe", P569=year(1869), P570=year(1911))]
    assert rank(items, name="John Augustus Charles", birth=Date(1869), death=Date(1911)).suggestion == "unsure"


def test_a_link_decides_between_namesakes(rank):
    items = [person("Q1", "Imani Voss"), person("Q2", "Imani Voss", sitelinks={"enwiki": "Imani Voss (chemist)"})]
    assert order(rank(items, name="Imani Voss", wikipedia=Article("en", "Imani Voss (chemist)"))) == ["Q2", "Q1"]


@pytest.mark.parametrize("supplied", [{"qid": "Q1"}, {"wikipedia": Article("en", "Bertrand Okonkwo")}])
def test_a_link_on_the_wrong_row_is_not_believed(rank, supplied):
    items = [person("Q1", "Bertrand Okonkwo", sitelinks={"enwiki": "Bertrand Okonkwo"}), person("Q2", "Imani Voss")]
    ranking = rank(items, name="Imani Voss", **supplied)
    assert order(ranking) == ["Q2", "Q1"]
    assert ranking.candidates[1].probability < 0.01


@pytest.mark.parametrize(("qid", "note"), [("Q1", ""), ("Q49757", "is not a person"), ("Q404", "is not in the source")])
def test_a_supplied_id_is_checked(rank, qid, note):
    ranking = rank([person("Q1", "Imani Voss")], name="Imani Voss", qid=qid)
    assert order(ranking) == ["Q1"]
    assert note in ranking.note if note else ranking.suggestion == "match"


@pytest.mark.parametrize("name", ["???", "Voss", "山田花子"])
def test_a_name_that_cannot_be_searched_well_is_never_new(rank, name):
    assert rank([person("Q1", "Bertrand Okonkwo")], name=name).suggestion == "unsure"
