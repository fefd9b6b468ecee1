import pytest

from entities.dates import Date
from entities.entity import Article
from entities.live import search_plan
from entities.live.source import PEOPLE_IF_UNCOUNTED
from entities.properties import OCCUPATION
from tests.entities.live.asking import first_round, found_ids, named, searches
from tests.standin import StandinWiki, person, statement, thing

ODESSA = person("Q900", "Odessa Marchbank", born="1921-04-02", sitelinks={"enwiki": "Odessa Marchbank"}, P214="111")


@pytest.mark.parametrize(
    ("query", "label", "language"),
    [
        (named("Odessa Lucille Marchbank"), "Odessa Marchbank", "en"),
        (named("Odessa Marchbank"), "Odessa L. Marchbank", "en"),
        (named("Frederica Marchbank"), "Freddie Marchbank", "en"),
        (named("Frederica Marchbank"), "F. Marchbank", "en"),
        (named("Frederica Oto"), "Frederica Otto", "en"),
        (named("Marchbank Odessa"), "Odessa Marchbank", "en"),
        (named("Odessa Marchbanks"), "Odessa Marchbank", "en"),
        (named("Nalani Kekauoha"), "Nalani Kekauoha", "mul"),
        (named("Hanh Truong"), "Hạnh Trương", "vi"),
        (named("Đặng Thị Hạnh"), "Dang Thi Hanh", "en"),
        (named("SIM Hagbong", "심학봉"), "심학봉", "ko"),
        (named("Ольга Верещагина"), "Ольга Верещагина", "ru"),
        (named("Nadia Udal'tsova"), "Nadia Udaltsova", "en"),
        (named("Lucius Varnado Jr."), "Lucius Varnado", "en"),
        (named("Peggy Oyelaran", variants=("margaret oyelaran",)), "Margaret Oyelaran", "en"),
        (named("Ada Quenneville", "Ada Thistlewood"), "Ada Thistlewood", "en"),
    ],
)
def test_a_person_is_found_under_another_form_of_the_name(wiki, live, query, label, language):
    wiki.add(person("Q900", label, language=language), person("Q950", "Imani Voss"))
    assert found_ids(live, query) == {"Q900"}


def test_the_very_name_is_found_as_an_alias_among_many_who_share_one_word(wiki, live):
    wiki.add(*(person(f"Q{1000 + n}", f"Ada Zed{n}") for n in range(40)))
    wiki.add(*(person(f"Q{2000 + n}", f"Kim{n} Voss") for n in range(40)))
    wiki.add(person("Q3000", "Ada Thistlewood", aliases=["Imani Voss", "Ada Voss"]))
    assert "Q3000" in found_ids(live, named("Ada Voss"))


def test_only_people_are_offered(wiki, live):
    wiki.add(thing("Q950", "Tendai Mharapara", "school", P31="Q3914"), person("Q900", "Tendai Mharapara"))
    assert found_ids(live, named("Tendai Mharapara")) == {"Q900"}


def test_a_person_who_is_found_takes_one_search(wiki, live):
    wiki.add(ODESSA)
    found_ids(live, named("Odessa Marchbank"))
    assert len(searches(wiki)) == 1


def test_a_merged_item_that_search_still_shows_comes_once_under_its_new_id(wiki, live):
    wiki.add(ODESSA, person("Q950", "Odessa L. Marchbank"))
    wiki.search_lag = 600
    wiki.editor().merge("Q950", "Q900")
    assert [one.qid for one in first_round(live, named("Odessa Marchbank")).people] == ["Q900"]


def test_given_ids_are_followed_or_left_empty(wiki, live):
    wiki.add(ODESSA, person("Q950", "O. Marchbank"), person("Q951", "Gone"), thing("Q952", "a river"))
    wiki.editor().merge("Q950", "Q900")
    wiki.editor().delete("Q951")
    given = ["Q900", "Q950", "Q951", "Q952", "banana", "Q99999999999"]
    answers = live.find_people([named("Nobody Here", qid=qid) for qid in given], 0)
    assert [answer.by_qid for answer in answers] == ["Q900", "Q900", "", "Q952", "", ""]
    assert not answers[3].people


@pytest.mark.parametrize("title", ["Odessa Marchbank", "odessa Marchbank", "O. L. Marchbank", "Mrs Marchbank"])
def test_an_article_leads_to_its_person_without_a_search(wiki, live, title):
    wiki.add(ODESSA)
    wiki.wikipedia.add_redirect("en", "O. L. Marchbank", "Odessa Marchbank")
    wiki.wikipedia.add_redirect("en", "Mrs Marchbank", "O. L. Marchbank")
    answer = first_round(live, named("O. Marchbank", article=Article("en", title)))
    assert (answer.by_article, [one.qid for one in answer.people], searches(wiki)) == ("Q900", ["Q900"], [])


@pytest.mark.parametrize(
    ("article", "item"),
    [
        (Article("en", "List of inventors"), "Q950"),
        (Article("en", "Odessa L. Marchbank"), ""),
        (Article("en", "No such page"), ""),
        (Article("en", "A|Imani Voss"), ""),
        (Article("xx", "Odessa Marchbank"), ""),
        (Article("en/../..", "Odessa Marchbank"), ""),
    ],
)
def test_an_article_that_is_not_about_the_person_falls_back_on_the_name(wiki, live, article, item):
    wiki.add(ODESSA, thing("Q950", "list of inventors", sitelinks={"enwiki": "List of inventors"}))
    wiki.add(person("Q951", "Imani Voss", sitelinks={"enwiki": "Imani Voss"}))
    wiki.wikipedia.add_redirect("en", "Odessa L. Marchbank", "Imani Voss", fragment="Family")
    answer = first_round(live, named("Odessa Marchbank", article=article))
    assert (answer.by_article, [one.qid for one in answer.people]) == (item, ["Q900"])


def test_a_wrong_link_is_followed_by_a_search_in_the_second_round(wiki, live):
    wiki.add(ODESSA, person("Q950", "Imani Voss", sitelinks={"enwiki": "Imani Voss"}))
    assert found_ids(live, named("Odessa Marchbank", article=Article("en", "Imani Voss"))) == {"Q900", "Q950"}


def test_links_and_identifiers_go_in_batches(wiki, live):
    numbers = range(1000, 1100)
    wiki.add(*(person(f"Q{n}", f"P{n}", sitelinks={"frwiki": f"Élève {n}"}, P227=f"0000 {n}") for n in numbers))
    by_article = live.find_people([named("Nobody", article=Article("fr", f"Élève {n}")) for n in numbers], 0)
    assert len(wiki.requests) == 1 + 2
    by_identifier = live.find_people([named("Nobody", identifiers=(("P227", f"0000 {n}"),)) for n in numbers], 0)
    assert len(wiki.requests) == 1 + 2 + 4
    for answers in (by_article, by_identifier):
        assert [[one.qid for one in answer.people] for answer in answers] == [[f"Q{n}"] for n in numbers]


def test_a_name_that_is_a_title_spares_the_search_only_if_the_birth_agrees(wiki, live):
    names = [f"Odessa {surname}" for surname in ("Marchbank", "Voss", "Okafor", "Varnado", "Oyelaran")]
    wiki.add(*(person(f"Q95{n}", name, born="1921", sitelinks={"enwiki": name}) for n, name in enumerate(names)))
    wiki.add(person("Q900", "Odessa Marchbank", born="1881"))
    answers = live.find_people([named(name, birth=Date(1921 if n else 1881)) for n, name in enumerate(names)], 0)
    assert {one.qid for one in answers[0].people} >= {"Q900", "Q950"}
    assert [answer.people[0].qid for answer in answers[1:]] == ["Q951", "Q952", "Q953", "Q954"]
    assert len(searches(wiki)) == 1


def john_smiths(count):
    return [person(f"Q{10_000 + n}", "John Smith", f"farmer (born {1100 + n})") for n in range(count)]


def test_among_hundreds_of_namesakes_the_description_picks_whom_to_fetch(wiki, live):
    wiki.add(*john_smiths(300))
    answer = first_round(live, named("John Smith", birth=Date(1390)))
    assert answer.namesakes == 300 > len(answer.people)
    assert "Q10290" in {one.qid for one in answer.people}


def test_with_more_namesakes_than_a_reply_shows_the_search_is_narrowed(wiki, live, monkeypatch):
    monkeypatch.setattr(search_plan, "REPLY_SIZE", 10)
    wiki.add(*john_smiths(100), person("Q900", "John Smith", citizenship="Q1033"))
    assert "Q10090" in found_ids(live, named("John Smith", birth=Date(1190)))
    assert "Q900" in found_ids(live, named("John Smith", countries=("Q1033",)))
    assert first_round(live, named("John Smith", birth=Date(1190))).namesakes == 101


def last_round(source, query):
    return [source.find_people([query], number)[0] for number in range(source.rounds)][-1]


def test_nobody_is_proven_only_by_searches_that_were_read_to_the_end(wiki, open_live, monkeypatch):
    query = named("John Quincy Smith", birth=Date(1950))
    assert not last_round(open_live(cache=None), query).is_partial
    wiki.add(*(person(f"Q{10_000 + n}", "John Smith", born="1800") for n in range(40)))
    assert last_round(open_live(cache=None), query).is_partial  # 40 are shown, but not all are fetched
    monkeypatch.setattr(search_plan, "REPLY_SIZE", 10)
    assert last_round(open_live(cache=None), query).is_partial


def test_a_count_that_the_engine_gave_up_is_not_taken_for_the_total(wiki, live, monkeypatch):
    def stop_counting(request, answer=wiki.answer):
        reply, headers = answer(request)
        if "continue" in reply:
            reply["query"]["searchinfo"] = {"totalhits": len(reply["query"]["search"]) + 1, "approximate_totalhits": ""}
        return reply, headers

    monkeypatch.setattr(wiki, "answer", stop_counting)
    monkeypatch.setattr(search_plan, "REPLY_SIZE", 20)
    wiki.add(*john_smiths(60))
    assert live.count_people() == PEOPLE_IF_UNCOUNTED
    assert last_round(live, named("John Smith")).namesakes >= 60


def test_a_thorough_source_finds_a_name_with_every_word_respelled(wiki, open_live):
    wiki.add(person("Q900", "Mohammed Yussuf"))
    assert found_ids(open_live(thorough=True), named("Mohamed Yusuf")) == {"Q900"}


def test_a_thorough_source_goes_on_after_a_likely_person(wiki, open_live):
    wiki.add(person("Q900", "Odessa Marchbank"), person("Q901", "Odessa Marchbanks"))
    assert found_ids(open_live(), named("Odessa Marchbank")) == {"Q900"}
    assert found_ids(open_live(thorough=True), named("Odessa Marchbank")) == {"Q900", "Q901"}


def test_a_country_never_excludes(wiki, live):
    wiki.add(person("Q900", "John Smith", citizenship="Q30"))
    assert found_ids(live, named("John Smith", countries=("Q1033",), birth=Date(1900))) == {"Q900"}


def test_paged_replies_are_read_to_the_end(wiki, live):
    wiki.add(*john_smiths(7))
    wiki.search_page_size = 2
    assert len(found_ids(live, named("John Smith"))) == 7


def test_things_are_asked_once_each_and_need_no_type(wiki, live):
    wiki.add(thing("Q950", "soil chemist"), person("Q900", "Ada Chemist"), thing("Q951", "Chemist", P31="Q11424"))
    answers = live.find_things(["chemist", "Chemist", "?!"], OCCUPATION.kind)
    assert [[one.qid for one in answer] for answer in answers] == [["Q593644", "Q950"], ["Q593644", "Q950"], []]
    assert len(searches(wiki)) == 1


def test_a_misspelt_occupation_is_found(live):
    (answer,) = live.find_things(["Physicst"], OCCUPATION.kind)
    assert [one.label for one in answer] == ["physicist"]


def test_mapped_ids_are_searched_as_the_wikis_and_read_as_wikidatas(wiki, open_live):
    circa = statement("P569", "1921", qualifiers={"P7004": "Q7003"})
    circa["mainsnak"]["property"] = "P7003"
    wiki.add(
        thing("Q900", "Odessa Marchbank", P7001="Q7001", P7002="Q7002", P7003=circa, P7005="111", P106="Q901"),
        thing("Q7002", "soil scientist"),
        person("Q950", "Odessa Marchbank"),  # On this wiki P31 and Q5 mean something else.
    )
    properties = {"P31": "P7001", "P106": "P7002", "P569": "P7003", "P1480": "P7004", "P214": "P7005"}
    live = open_live(id_map=properties | {"Q5": "Q7001", "Q593644": "Q7002", "Q5727902": "Q7003"})

    (found,) = first_round(live, named("Odessa Marchbank")).people
    assert (found.qid, found.occupations, found.births) == ("Q900", ("Q593644",), (Date(1921, circa=True),))
    assert first_round(live, named("Nobody", identifiers=(("P214", "111"),))).people == (found,)
    assert [one.qid for one in live.find_things(["soil scientist"], OCCUPATION.kind)[0]] == ["Q593644"]
    assert live.fetch(["Q593644"])["Q593644"].label == "soil scientist"
    assert not live.fetch(["Q950"])["Q950"].is_person


def test_a_wiki_without_cirrussearch_is_searched_by_prefix(wiki, live, monkeypatch):
    wiki.add(ODESSA)
    monkeypatch.setattr(wiki.store.index, "find", lambda query: [])
    assert found_ids(live, named("Odessa Marchbank")) == {"Q900"}
    assert last_round(live, named("Imani Voss")).is_partial
    assert live.find_things(["chemist"], OCCUPATION.kind)[0][0].qid == "Q593644"


def test_whole_real_entities_are_read(shared, open_live):
    with StandinWiki.from_file(shared / "linking/real-entities.jsonl.gz") as real:
        qids = sorted(set(real.store.item_by_title.values()))[:120]
        items = open_live(wiki=real.api_url).fetch(qids)
    assert sorted(items) == qids
    assert all(item.names for item in items.values())
