import pytest

from catalogues.editing import add_constant, remove_statement, set_role, set_value
from catalogues.load import load_catalogue

YAML = """\
# Checked with the archivist.
file: a.csv
title: 'NO'
columns:
  name: Name   # as on the index cards
  notes: [Bio, Extra]
  # The prizes still need a look.
statements:
  - {property: P166, column: Prize, qualifiers: {P585: {column: Year}}}   # medals only
hints: {citizenship: NO}
"""


@pytest.fixture
def path(tmp_path):
    table = "Name,Bio,Extra,Prize,Year,ID\nAda Oke,a poet,Aba,Gold Medal,1901,113230702\n"
    (tmp_path / "a.csv").write_text(table, encoding="utf-8")
    (tmp_path / "a.yaml").write_text(YAML, encoding="utf-8")
    return tmp_path / "a.yaml"


def test_a_change_keeps_comments_and_other_keys(path):
    set_role(path, "Extra", "birthplace")
    set_role(path, "ID", "P214")
    set_value(path, ["source", "url"], "https://example.org/#a")
    assert set(YAML.splitlines()) - set(path.read_text(encoding="utf-8").splitlines()) == {"  notes: [Bio, Extra]"}
    catalogue = load_catalogue(path)
    assert (catalogue.used_columns["Extra"], catalogue.used_columns["ID"]) == ("birthplace", "P214")
    assert (catalogue.info.source.url, catalogue.info.hints.citizenship) == ("https://example.org/#a", ("NO",))


def test_a_column_has_one_role_at_a_time(path):
    set_role(path, "Prize", "")
    set_role(path, "Bio", "description")
    set_role(path, "Bio", "P106")
    assert load_catalogue(path).used_columns == {"Name": "name", "Bio": "occupation", "Extra": "notes"}


@pytest.mark.parametrize("text", ["yes", "007", "a: b", "#1", "{x}", "*a", "it's", "1e3"])
def test_a_constant_stays_text(path, text):
    add_constant(path, "P166", text)
    assert text in load_catalogue(path).records[0].texts("P166")
    remove_statement(path, 0)
    assert load_catalogue(path).records[0].texts("P166") == ("Gold Medal",)
