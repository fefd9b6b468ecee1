import json
from contextlib import closing

import pytest

import minoritybot
from entities.index.source import IndexSource
from entities.live.source import LiveSource
from minoritybot.reconcile.app import LARGEST_REQUEST, create_app
from minoritybot.reconcile.service import Service
from tests.standin import person
from workspace.settings import Settings

BALL, CHEMIST = "Q16059113", "Q593644"


@pytest.fixture(scope="module")
def example_source():
    with closing(IndexSource(minoritybot.example()[1])) as source:
        yield source


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def client(example_source, warnings):
    return create_app(Service(example_source, {}, warnings.append), Settings()).test_client()


@pytest.fixture
def live_client(wiki):
    settings = Settings(contact="test@example.org", wiki=wiki.api_url, requests_per_minute=1e6)
    with closing(LiveSource(settings, None)) as source:
        yield create_app(Service(source, {}, print), settings).test_client()


def post(client, **queries):
    return client.post("/", data={"queries": json.dumps(queries)})


def ask(client, query, properties=None, **more):
    listed = [{"pid": pid, "v": value} for pid, value in (properties or {}).items()]
    reply = post(client, q={"query": query, "properties": listed, **more})
    assert reply.status_code == 200, reply.text
    return reply.json["q"]["result"]


def test_the_manifest_names_wikidatas_spaces_and_routes_that_answer(client):
    reply = client.get("/")
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert (reply.json["versions"], reply.json["identifierSpace"]) == (["0.2"], "http://www.wikidata.org/entity/")
    assert reply.json["view"]["url"] == "https://www.wikidata.org/wiki/{{id}}"
    assert reply.json["batchSize"] == 500
    flyout = client.get(reply.json["suggest"]["entity"]["flyout_service_path"].replace("${id}", BALL)).json
    assert (flyout["id"], "Alice Ball" in flyout["html"]) == (BALL, True)
    assert "Alice Ball" in client.get(reply.json["preview"]["url"].replace("{{id}}", BALL)).text
    for what, prefix, expected in [("entity", "chemist", CHEMIST), ("property", "birth", "P569"), ("type", "hu", "Q5")]:
        route = reply.json["suggest"][what]
        found = client.get(route["service_url"] + route["service_path"], query_string={"prefix": prefix})
        assert found.json["result"][0]["id"] == expected


def test_a_match_needs_the_evidence_that_tells_namesakes_apart(client):
    assert [one["match"] for one in ask(client, "Alice Ball", type="Q5")] == [False, False]
    facts = {"P569": 1892.0, "P570": "1916-12-31T00:00Z", "P106": [{"id": CHEMIST, "name": "chemist"}], "P27": "USA"}
    first, second = ask(client, "Alice Ball", facts, type="Q5")
    assert (first["id"], first["match"], second["match"]) == (BALL, True, False)
    assert first["score"] > 95 > second["score"]
    features = [{one["id"]: one["value"] for one in candidate["features"]} for candidate in (first, second)]
    assert [features[0][field] for field in ("name", "birth", "occupation", "citizenship")] == [1, 1, 0, 1]
    assert features[1]["birth"] == -1


def test_without_a_type_people_and_occupations_are_told_apart(client):
    assert ask(client, "Benjamin Banneker")[0]["type"][0]["id"] == "Q5"
    assert [(one["id"], one["match"]) for one in ask(client, "Chemists", limit=1)] == [(CHEMIST, True)]
    assert ask(client, "chemist", type="Q5") == []


def test_a_reconciled_cell_is_evidence(client):
    first = ask(client, "Benjamin Banneker", {"P106": {"id": "Q170790"}, "P27": {"id": "Q30"}})[0]
    assert {"id": "occupation", "value": 1} in first["features"]
    assert {"id": "citizenship", "value": 1} in first["features"]


def test_a_given_id_matches_only_an_item_of_the_type(client):
    assert [(one["id"], one["match"]) for one in ask(client, BALL, type="Q5")] == [(BALL, True)]
    assert ask(client, CHEMIST, type="Q5") == ask(client, "Q999999999", type="Q5") == []


def test_queries_without_a_name_leave_the_others_their_own_answers(client):
    reply = post(client, a={"query": ""}, b={"query": "?", "type": "Q5"}, c={"query": "Benjamin Banneker"}).json
    assert [[one["name"] for one in reply[key]["result"]][:1] for key in "abc"] == [[], [], ["Benjamin Banneker"]]


def test_a_value_that_is_set_aside_is_reported_once(client, warnings):
    for _ in range(2):
        assert ask(client, "Benjamin Banneker", {"P569": "1731-02-30", "P18": "Banneker.jpg"})
    assert len(warnings) == 2
    assert "P18" in warnings[0]
    assert "1731-02-30" in warnings[1]


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        ("{", 400, "cannot be read"),
        ("[]", 400, "Expected `object`"),
        ('{"q": {"query": 7}}', 400, "query"),
        ('{"q": {"query": "A", "limit": -1}}', 400, "limit"),
        ('{"q": {"query": "A", "properties": [{"v": 1}]}}', 400, "pid"),
        ('{"q": {"query": "A", "type": "Q515"}}', 400, "Q5 (human)"),
        ('{"q": {"query": "\\ud800"}}', 400, "cannot be read"),
        (json.dumps({n: {"query": "A"} for n in range(501)}), 413, "at most 500"),
        ("x" * LARGEST_REQUEST, 413, "fewer queries"),
    ],
    ids=range(9),
)
def test_a_bad_batch_is_refused_with_its_cause(client, text, status, cause):
    reply = client.post("/", data={"queries": text})
    assert (reply.status_code, reply.headers["Access-Control-Allow-Origin"]) == (status, "*")
    assert cause in reply.json["message"]


def test_nothing_else_is_served(client):
    assert client.post("/", json={"q": {"query": "A"}}).status_code == 400
    assert client.put("/").status_code == 405
    assert {client.get(path).status_code for path in ("/api/queue", "/preview?id=<b>", "/preview?id=Q1")} == {404}


def test_the_live_wiki_is_served_and_its_text_stays_text(wiki, live_client):
    wiki.add(person("Q900", "Odessa Marchbank", "<script>alert(1)</script>", born="1921-04-02"))
    (found,) = ask(live_client, "Odessa Marchbank", {"P569": "1921-04-02"}, type="Q5")
    assert (found["id"], found["match"]) == ("Q900", True)
    assert "&lt;script&gt;" in live_client.get("/preview?id=Q900").text
    assert "<script>" not in live_client.get("/flyout?id=Q900").json["html"]
    assert live_client.get("/").json["batchSize"] == 10
    assert not any(request.is_write for request in wiki.requests)


def test_a_search_by_hand_reaches_past_the_first_five(wiki, live_client):
    wiki.add(*(person(f"Q90{n}", "Odessa Marchbank", born=f"19{n}1") for n in range(8)))
    assert len(ask(live_client, "Odessa Marchbank", type="Q5")) == 5
    found = live_client.get("/suggest/entity?prefix=Odessa+Marchbank").json["result"]
    assert sorted(one["id"] for one in found) == [f"Q90{n}" for n in range(8)]


def test_a_failed_search_is_an_error_and_never_an_empty_result(wiki, live_client):
    wiki.faults.add("5xx_before", when="search", status=403, times=100)
    assert post(live_client, q={"query": "Odessa Marchbank", "type": "Q5"}).status_code == 503
