from catalogues.draft import write_draft
from catalogues.load import load_catalogue

PAGE = """<html><head><link rel="canonical" href="https://en.wikipedia.org/wiki/List_of_chemists"></head><body>
<ul><li><a href="/wiki/Main_Page">Main page</a></li><li>Recent changes</li></ul>
<h2>A</h2><ul>
<li><a href="/wiki/Ada_Oke">Ada Oke</a> (1901–1980), Nigerian chemist<sup class="reference">[1]</sup></li>
<li>Lucius Varnado, Jr. (born 1950) – botanist at <a href="/wiki/Howard_University">Howard</a></li>
<li><a class="new" href="/w/index.php?title=Imani_Voss&amp;redlink=1">Imani Voss</a> (c. 1860–1940)</li>
<li>Selam Quillon, engineer (retired)</li>
</ul><h2>See also</h2><ul><li>List of physicists (1900–1950), by country</li></ul></body></html>"""


def test_a_bulleted_list_is_a_catalogue(tmp_path):
    (path := tmp_path / "list.html").write_text(PAGE, encoding="utf-8")
    records = load_catalogue(path).records
    assert [(one.name, str(one.birth or ""), str(one.death or "")) for one in records] == [
        ("Ada Oke", "1901", "1980"),
        ("Lucius Varnado, Jr.", "1950", ""),
        ("Imani Voss", "c. 1860", "1940"),
        ("Selam Quillon", "", ""),
    ]
    assert [one.wikipedia and one.wikipedia.title for one in records] == ["Ada Oke", None, None, None]
    assert records[0].notes == "Nigerian chemist"


def test_init_proposes_statements_and_doubts_delicate_guesses(tmp_path):
    (table := tmp_path / "a.csv").write_text(
        "name,id,id_type,photo,País,Race\n"
        "Ada Oke,113230702,VIAF,https://commons.wikimedia.org/wiki/File:Ada.jpg,Nigeria,Black\n"
        "Imani Voss,0000-0002-1825-0097,ORCID,,Ghana,\n",
        encoding="utf-8",
    )
    path, _ = write_draft(table, None, "")
    ada, imani = load_catalogue(path).records
    assert (ada.identifiers, imani.identifiers) == ({"P214": "113230702"}, {"P496": "0000-0002-1825-0097"})
    assert ada.texts("P18") == ("Ada.jpg",)
    text = path.read_text(encoding="utf-8")
    assert "País   # check that this is a citizenship" in text and "Race   # check this" in text
