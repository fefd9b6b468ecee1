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
