import json
import socket
from contextlib import closing
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from review.approvals import approval
from review.decisions import send_back
from review.queue.pages import entry
from tests.facts import invented_name
from tests.review.builders import row, say, store
from tests.review.page.driver import serving


@pytest.fixture
def ada(folder):
    return store(folder, row("Ada Quenneville"))[0]


@pytest.fixture
def post(app):
    def send(path, status=200, headers=None, **body):
        reply = app.test_client().post(f"/api/{path}", json=body, headers=headers)
        assert reply.status_code == status, reply.text
        return reply.json

    return send


def decide(post, id_, choice, status=200, **rest):
    return post("decide", status, id=id_, stamp=post("card", id=id_)["stamp"], choice=choice, **rest)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org:8765"},
        {"Origin": "https://example.org"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_and_hosts_are_refused(app, folder, ada, post, headers):
    decide(post, ada, "1", 403, headers=headers)
    assert app.test_client().get("/", headers=headers).status_code == 403
    assert approval(folder, ada) is None


def test_a_form_cannot_decide(app, ada, post):
    body = json.dumps({"id": ada, "stamp": post("card", id=ada)["stamp"], "choice": "1"})
    assert app.test_client().post("/api/decide", data=body, content_type="text/plain").status_code == 415


def test_the_page_may_load_only_its_own_files(app):
    with app.test_client().get("/") as reply:
        policy = reply.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("next", {"filter": {"state": "finished"}}, "not understood"),
        ("next", {"after": [1 << 70, 1]}, "not understood"),
        ("card", {"id": "p0"}, "not the id of a row"),
        ("decide", {"id": 7}, "not understood"),
    ],
)
def test_bad_requests_are_explained(ada, post, path, body, cause):
    assert cause in post(path, 400, **body)["error"]


def test_an_item_that_no_search_has_checked_is_refused(ada, post):
    assert "Search for Q900 first" in decide(post, ada, "Q900", 400)["error"]


def test_a_decision_made_elsewhere_is_not_overruled_unseen(folder, ada, post):
    seen = post("card", id=ada)["stamp"]
    say(folder, ada, "2", "Bo", source_url="https://example.org/ada")
    refusal = post("decide", 409, id=ada, stamp=seen, choice="Q1", reviewer="Ama")
    assert refusal["card"]["history"][0].startswith("Bo chose")
    assert (approval(folder, ada).qid, approval(folder, ada).source_url) == ("Q2", "https://example.org/ada")


def test_undo_takes_back_only_the_decision_that_it_names(folder, ada, post):
    first, second = (decide(post, ada, choice)["number"] for choice in ("Q1", "Q2"))
    post("undo", 400, id=ada, number=first)
    post("undo", id=ada, number=second)
    post("undo", 400, id=ada, number=second)
    assert approval(folder, ada).qid == "Q1"
    send_back(folder, ada, "The item was deleted.")
    post("undo", 400, id=ada, number=first)


def walk(post, **filter_):
    reply = post("next", filter=filter_)
    while reply["card"]:
        yield reply["card"]["id"]
        reply = post("next", filter=filter_, after=reply["cursor"])


def test_the_queue_has_no_gaps_while_it_is_decided(folder, post):
    ids = store(folder, *(row(invented_name(number)) for number in range(12)))
    assert [decide(post, id_, "new")["card"]["id"] for id_ in walk(post)] == ids


def test_a_tab_that_has_gone_silent_loses_its_row(folder, post, monkeypatch):
    ids = store(folder, *(row(invented_name(number)) for number in range(3)))
    assert post("next", tab={"id": "a"})["card"]["id"] == ids[0]
    monkeypatch.setattr("review.page.screens.LEASE_SECONDS", -1)
    assert [post("next", tab={"id": tab})["card"]["id"] for tab in "bc"] == [ids[1], ids[1]]


def test_a_decision_takes_the_same_database_work_on_a_longer_queue(folder, post, monkeypatch):
    from workspace.database import connect

    steps = []

    def counting(path):
        db = connect(path)
        db.set_progress_handler(lambda: steps.append(1), 10)
        return db

    monkeypatch.setattr("workspace.folder.connect", counting)
    work = []
    for size in (30, 1500):
        ids = store(folder, *(row(invented_name(number), occupation="chemist") for number in range(size)))
        steps.clear()
        decide(post, ids[-1], "Q1")
        post("next")
        post("progress")
        work.append(len(steps))
    assert 0 < work[1] < 1.2 * work[0]


def test_a_withheld_person_has_no_edit(folder, post):
    (id_,) = store(folder, row("Ada Quenneville", do_not_publish=True))
    plan = post("preview", id=id_, choice="Q1")
    assert (plan["changes"], plan["held"][0]["fact"]) == ([], "person")


def test_the_command_decides_although_the_index_has_gone(folder, ada):
    folder.remember("linked_with", "gone.index")

    def post(path, **body):
        request = Request(f"{url}api/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"})
        with build_opener(ProxyHandler({})).open(request) as reply:
            return json.load(reply)

    with serving(folder.root) as url:
        assert url.startswith("http://127.0.0.1:")
        with pytest.raises(OSError, match="400") as refusal:
            while True:
                post("preview", id=ada, choice="Q1")
        assert "gone.index" in refusal.value.read().decode()
        post("decide", id=ada, stamp=post("card", id=ada)["stamp"], choice="Q1")
    assert entry(folder, ada).decision.qid == "Q1"


def test_the_command_names_the_cause_when_it_cannot_start(folder, cli):
    assert "minoritybot link" in cli("review", "serve", status=2).stderr
    store(folder, row("Ada Quenneville"))
    assert "no row has a known gender" in cli("review", "serve", "--balance", "gender", status=2).stderr
    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        assert "is in use" in cli("review", "serve", "--port", taken.getsockname()[1], status=2).stderr


def test_the_rows_that_need_a_source_are_all_reached(folder, post):
    rows = [row(invented_name(n), source_url="https://example.org/a" if n < 16 or n == 31 else "") for n in range(50)]
    ids = store(folder, *rows, source=None)
    say(folder, ids[20], "1", source_url="https://example.org/b")
    say(folder, ids[21], "1")
    wanted = [id_ for n, id_ in enumerate(ids) if n >= 16 and n not in (20, 31)]
    assert list(walk(post, state="unsourced")) == wanted
    assert post("progress", state="unsourced")["passing"]["unsourced"] == len(wanted)
