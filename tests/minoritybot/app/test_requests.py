import time
from io import BytesIO
from threading import Event

import openpyxl
import pytest

from catalogues.files.lines import MAX_BYTES

TABLE = b"name,birth,notes\nAda Quenneville,1850,botanist\n"


def upload(client, name, content=TABLE, **more):
    options = {"data": content, "content_type": "application/octet-stream", **more}
    return client.post("/api/table/upload", query_string={"name": name}, **options)


@pytest.mark.parametrize("name", ["../../a.csv", "..\\..\\a.csv", "/tmp/a.csv", ".a.csv", "C:\\x\\a.csv"])
def test_an_upload_stays_inside_the_workspace(client, tmp_path, name):
    assert upload(client, name).json["table"]["name"] == "a.csv"
    assert (tmp_path / "tables" / "a.csv").read_bytes() == TABLE


@pytest.mark.parametrize("name", ["user-config.py", "minoritybot.yaml", "", ".."])
def test_only_tables_are_taken(client, tmp_path, name):
    assert "is not a table" in upload(client, name).json["error"]
    assert not (tmp_path / "tables").exists()


def test_a_newer_copy_keeps_the_earlier_one_and_the_mapping(client, tmp_path):
    upload(client, "a.csv")
    client.post("/api/columns/role", json={"header": "notes", "role": "occupation"})
    assert "a.csv is not a table" in upload(client, "a.csv", b"%PDF-1.7").json["error"]
    assert upload(client, "a.csv", TABLE + b"Imani Voss,1860,poet\n").json["table"]["rows"] == 2
    assert [path.read_bytes() for path in (tmp_path / "tables" / "earlier").iterdir()] == [TABLE]
    assert client.post("/api/columns/state", json={}).json["columns"][2]["role"] == "occupation"


def test_a_file_past_the_limit_is_refused_unread(client):
    refused = upload(client, "a.csv", environ_overrides={"CONTENT_LENGTH": str(MAX_BYTES + 1)})
    assert "more than 500 MB" in refused.json["error"]


@pytest.mark.parametrize(
    "more",
    [
        {"headers": {"Origin": "https://example.org"}},
        {"headers": {"Sec-Fetch-Site": "cross-site"}},
        {"headers": {"Host": "example.org"}},
        {"content_type": "text/plain"},
        {"content_type": "multipart/form-data"},
    ],
)
def test_no_other_site_can_make_it_act(client, tmp_path, more):
    assert upload(client, "a.csv", **more).status_code in (403, 415)
    assert not (tmp_path / "tables").exists()


@pytest.mark.parametrize("address", ["/exports/../minoritybot.yaml", "/exports/..%2Fminoritybot.yaml"])
def test_only_exports_are_served(client, address):
    assert client.get(address).status_code == 404


def test_a_bad_setting_is_refused_and_the_yaml_kept(client, tmp_path):
    upload(client, "a.csv")
    before = (tmp_path / "tables" / "a.yaml").read_bytes()
    refused = client.post("/api/columns/setting", json={"key": "source.url", "value": "my drawer"})
    assert refused.json["error"].startswith("source.url: give a whole web address")
    assert (tmp_path / "tables" / "a.yaml").read_bytes() == before


def test_the_example_is_never_exported_or_written(client):
    client.post("/api/table/example", json={})
    login = {"login": {"account": "A@b", "password": "c"}, "edits": 1}
    for path, body in (("export", {}), ("write", login)):
        assert "never written" in client.post(f"/api/edits/{path}", json=body).json["error"]


def test_linking_can_be_stopped_and_resumed(client, wiki):
    def finished():
        while (task := client.post("/api/task", json={"name": "link"}).json["task"])["is_running"]:
            time.sleep(0.05)
        assert not task["error"]
        return client.post("/api/link/state", json={}).json["linked"]

    upload(client, "a.csv", b"name\n" + b"".join(b"Ada Oke%c\n" % letter for letter in range(97, 123)))
    client.post("/api/link/contact", json={"contact": "librarian@example.org"})
    may_answer = Event()
    wiki.faults.before(lambda _: may_answer.wait(60), when="read", times=1)
    client.post("/api/link/start", json={})
    assert "under way already" in client.post("/api/link/start", json={}).json["error"]
    client.post("/api/task/stop", json={"name": "link"})
    may_answer.set()
    assert 0 < finished() < 26
    client.post("/api/link/start", json={})
    assert finished() == 26


def test_a_volunteers_workbook_goes_out_and_comes_in(client):
    def import_(name, content):
        return client.post(f"/api/bulk/take-in?name={name}", data=content, content_type="application/octet-stream").json

    client.post("/api/table/example", json={})
    client.post("/api/link/start", json={})
    while client.post("/api/task", json={"name": "link"}).json["task"]["is_running"]:
        time.sleep(0.05)
    ana, _ = client.post("/api/bulk/give-out", json={"names": "Ana, Bo"}).json["workbooks"]
    with client.get(f"/exports/{ana}") as download:
        book = openpyxl.load_workbook(BytesIO(download.data))
    sheet = book.worksheets[0]
    sheet.cell(2, [cell.value for cell in sheet[1]].index("decision") + 1, "1")
    book.save(filled := BytesIO())
    assert import_(ana, filled.getvalue())["said"][0] == "Lines imported: 1 (their rows are now: 1 linked)."
    assert "no header" in import_("other.csv", TABLE)["error"]
