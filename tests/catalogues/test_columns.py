import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalogues.load import catalogue_from_rows, load_catalogue
from catalogues.summary import describe
from catalogues.values.facts import read_name
from entities.dates import Date
from entities.entity import Article
from workspace.errors import InputError


def read_column(header, *cells):
    return catalogue_from_rows(["name", header], [[f"Ada Oke {at}", cell] for at, cell in enumerate(cells)])


@pytest.mark.parametrize(
    "header",
    [
        "First Name,SURNAME,Date of birth (YYYY-MM-DD),Profession",
        "Nombre,Apellidos,Fecha de nacimiento,Ocupación",
        "Nome,Sobrenome,Data de Nascimento,Profissão",
        "Prénom,Nom,Date de naissance,Métier",
        "Vorname,Name,Geburtsdatum,Beruf",
        "Name,Surname,DOB,job_title",
    ],
)
def test_headers_in_five_languages(load, header):
    (record,) = load(f"{header}\nAda,Oke,1921,chemist\n").records
    assert (record.name, record.family_name, record.birth, record.occupation) == (
        "Ada Oke",
        "Oke",
        Date(1921),
        "chemist",
    )


def test_two_surnames(load):
    assert load("Nombre,Apellido paterno,Apellido materno\nAda,Ruiz,Peña\n").records[0].name == "Ada Ruiz Peña"


def test_the_benchmarks_tables_need_no_yaml_for_names_and_dates(shared, tmp_path):
    described = sorted((shared / "linking/catalogues").glob("*.yaml"))
    assert len(described) == 15
    for path in described:
        bare = shutil.copyfile(path.with_suffix(".csv"), tmp_path / f"{path.stem}.csv")
        told, guessed = (
            [(r.row, r.key, r.name, r.aliases, r.birth, r.death, r.active) for r in load_catalogue(one).records]
            for one in (path, bare)
        )
        assert guessed == told, path.stem
        assert [row for row, *_ in told] == list(range(1, len(told) + 1))


def test_spans_that_may_be_careers_need_the_users_word(load):
    table = "name,years\nAda Oke,1918–2003\n"
    assert load(table).records[0].birth is None
    assert "lifespan: years" in load(table).notices[0]
    assert load(table, "columns: {name: name, lifespan: years}").records[0].death == Date(2003)


@pytest.mark.parametrize(("end", "birth"), [(1999, Date(1920)), (1928, None)])
def test_begin_and_end_are_a_life_only_if_they_last_like_one(load, end, birth):
    assert load(f"name,BeginDate,EndDate\nAda Oke,1920,{end}\n").records[0].birth == birth


@pytest.mark.parametrize("header", ["pronouns", "gender"])
def test_pronouns_never_become_a_gender(header):
    assert ["".join(record.texts("P21")) for record in read_column(header, "she/her", "They / Them", "he").records] == [
        ""
    ] * 3


@pytest.mark.parametrize(("other", "meant"), [("F", "male"), ("H", "female")])
def test_the_column_tells_what_m_stands_for(other, meant):
    assert "".join(read_column("sexo", "M", other).records[0].texts("P21")) == meant


@pytest.mark.parametrize("others", [(), ("F", "H"), ("F", "Mujer"), ("H", "masculino")])
def test_an_m_that_the_column_leaves_open_is_set_aside(others):
    catalogue = read_column("sexo", "M", *others)
    assert "".join(catalogue.records[0].texts("P21")) == ""
    assert [(fault.row, fault.remedy) for fault in catalogue.faults] == [(1, "Write the whole word.")]


@pytest.mark.parametrize("header", ["gender", "ethnicity"])
def test_a_refusal_to_answer_is_no_value(header):
    catalogue = read_column(header, "Prefer not to say", "prefiero no decirlo", "Não declarado", "keine Angabe")
    assert not any("".join(record.texts("P21")) or record.texts("P172") for record in catalogue.records)


@pytest.mark.parametrize("yaml", [None, "columns: {name: name}"])
@pytest.mark.parametrize("header", ["Consent", "Consentimiento", "Publish?"])
def test_a_person_who_has_not_consented_is_held(load, header, yaml):
    cells = ("yes", "Sí", "x", "✓", "", "N/A", "-", "yes?", "no", "FALSE", "pending")
    table = f"name,{header}\n" + "".join(f"Ada Oke {at},{cell}\n" for at, cell in enumerate(cells))
    assert [record.do_not_publish for record in load(table, yaml).records] == [False] * 4 + [True] * 7


@pytest.mark.parametrize(
    "header", ["Fecha de nac.", "F. Nacimiento", "Año de nac", "Data de nasc.", "Date of the birth"]
)
def test_a_header_is_known_when_cut_short_or_with_other_small_words(header):
    assert read_column(header, "1921").records[0].birth == Date(1921)


@pytest.mark.parametrize("yaml", [None, "columns: {name: name}"])
def test_unused_dates_are_pointed_out_where_no_birth_is_read(load, yaml):
    (notice,) = load("name,Urodzona,No.\nAda Oke,2.04.1921,1\nBo Eze,1930,2\n", yaml).notices
    assert "'birth: Urodzona'" in notice
    assert not load("name,born,Elected\nAda Oke,1921,1960\n", yaml and "columns: {name: name, birth: born}").notices


@pytest.mark.parametrize(
    ("cell", "parts"),
    [
        ("Trinidad and Tobago", ["Trinidad and Tobago"]),
        ("Korea, Republic of", ["Korea, Republic of"]),
        ("Korea, Republic of, Trinidad and Tobago and UK", ["Korea, Republic of", "Trinidad and Tobago", "UK"]),
        ("Nigerian/British; Atlantis", ["Nigerian", "British", "Atlantis"]),
        ("Mu and Lemuria", ["Mu and Lemuria"]),
        ("(American)", ["American"]),
        ("NA", ["NA"]),
        ("N/A", []),
    ],
)
def test_countries_are_split_but_never_broken(cell, parts):
    assert list(read_column("nationality", cell).records[0].texts("P27")) == parts


def test_na_is_namibia_among_codes_and_in_doubt_among_names():
    assert read_column("country", "NA", "ZA").records[0].texts("P27") == ("NA",)
    doubtful = read_column("country", "NA", "Ghana")
    assert doubtful.records[0].texts("P27") == ()
    assert "Namibia" in doubtful.faults[0].problem


def test_names_that_look_missing(load):
    records = load("first,middle,last\nAda,NA,Null\nNan,,Na\nYOUNG,,NA\nNA,NA,NA\n").records
    assert [record.name for record in records] == ["Ada Null", "Nan Na", "YOUNG NA"]


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("ORCID iD", "https://orcid.org/0000-0002-1825-0097", "identifiers", {"P496": "0000-0002-1825-0097"}),
        ("URL", "http://viaf.org/viaf/113230702/", "identifiers", {"P214": "113230702"}),
        ("link", "https://fr.m.wikipedia.org/wiki/Ada_Ok%C3%A9", "wikipedia", Article("fr", "Ada Oké")),
        ("wikipedia", "Ada_Oke", "wikipedia", Article("en", "Ada Oke")),
        ("wikipedia", "https://en.wikipedia.org/wiki/List_of_chemists#Oke", "wikipedia", None),
        ("item", "http://www.wikidata.org/entity/Q42", "qid", "Q42"),
        ("party_id", "Q42", "qid", ""),
        ("Source", "Obituary (https://example.org/a)", "source_url", "https://example.org/a"),
        ("website", "https://example.org/a", "source_url", ""),
    ],
)
def test_addresses(header, cell, field, value):
    assert getattr(read_column(header, cell).records[0], field) == value


def test_faults_come_together_and_their_rows_stay(load):
    catalogue = load(
        "Title\nname,born,died,orcid,qid\n"
        "A One,1950,1940,,\nB Two,1921-02-30,,,\nC Three,2951,,0000-0002-1825-0098,42\n"
        ",1900,,,\nFive, E,1900,1950,,,x\nF Six,1900,1900,,\n"
    )
    assert [(r.row, r.birth) for r in catalogue.records] == [(1, None), (2, None), (3, None), (6, Date(1900))]
    told = "\n".join(describe(catalogue))
    for part in (
        "row 1 (line 3), column 'died': '1940' gives a death before the birth (1950)",
        "row 2 (line 4), column 'born': '1921-02-30' is no day",
        "'2951' is in the future",
        "fails the ORCID check digit",
        "'42' is not a Q-id",
        "row 4 (line 6), column 'name': '' is no name",
        "more cells than the header",
    ):
        assert part in told


@pytest.mark.parametrize("header", ["Do not publish", "do_not_publsh", "No publicar"])
def test_do_not_publish_holds_though_the_yaml_is_older_than_the_column(load, header):
    table = f"name,{header}\nA One,x\nB Two,no\nC Three,\nD Four,asked in May\nE Five,?\nF Six,✓\nG Seven,FALSE\n"
    flags = [record.do_not_publish for record in load(table, "columns: {name: name}").records]
    assert flags == [True, False, False, True, True, True, False]


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("columns: {nmae: name}\nhint: {}", "(?s)Did you mean 'name'.*Did you mean 'hints'"),
        ("columns: {name: name, birth: bron, death: x}", "(?s)Did you mean 'born'.*no column 'x'"),
        ("source: {url: example.org, retrieved: 03/04/2020}", "(?s)https://.*like 2020-06-09"),
        ("columns: {name: name, identifiers: {shoe: born}}", "such as P214"),
        ("date_order: dmy", "day-first"),
    ],
)
def test_faults_of_the_yaml(load, yaml, message):
    with pytest.raises(InputError, match=message):
        load("name,born\nAda Oke,1921\n", yaml)


def test_a_bare_table_is_read_through_the_yaml_that_names_it(load, tmp_path):
    (tmp_path / "minoritybot.yaml").write_text("contact: a@example.org\n", encoding="utf-8")
    (tmp_path / "mine.yml").write_text("file: people.csv\ncolumns: {name: 'WHO?'}\n", encoding="utf-8")
    catalogue = load("name,who?\nx,Ada Oke\n")
    assert (catalogue.info.name, catalogue.records[0].name) == ("mine", "Ada Oke")


WORDS = st.text(st.characters(categories=["Lu", "Ll", "Lo"], max_codepoint=0x6FF), min_size=2, max_size=8)


@given(
    st.lists(WORDS, min_size=2, max_size=4),
    st.sampled_from([" ", "  ", "\u00a0", "\t", "\n", " \u200b"]),
    st.sampled_from(["", "[1]", " [note 2]", "*", " †", "²", "[3][4]"]),
)
def test_a_name_keeps_its_words_and_loses_the_rest(words, space, mark):
    name = read_name(space + space.join(words) + mark)
    assert name == read_name(" ".join(words)) == read_name(name)
    assert len(name.split(" ")) == len(words)


def test_years_that_were_padded_to_1_january_are_years(load):
    padded = load("name,birth\nA,1901-01-01\nB,01/01/1902\nC,1903-01-01\nD,1904-05-06\n")
    assert [str(record.birth) for record in padded.records] == ["1901", "1902", "1903", "1904-05-06"]
    assert "1 January" in padded.notices[0]
    assert str(load("name,birth\nA,1902-01-01\nD,1904-05-06\n").records[0].birth) == "1902-01-01"


def test_a_review_file_is_no_catalogue(load):
    with pytest.raises(InputError, match="review import"):
        load("id,row,kind,mention,suggestion,candidate_1\np1,1,person,Ada,match,Ada Oke\n")


def test_early_day_numbers_do_not_pass_for_years(load):
    read = load("name,birth\nA,6835\nB,-15496\nC,20745\nD,1950\nE,-384\n")
    assert [fault.problem for fault in read.faults] == ["looks like a spreadsheet's day number"] * 5


@pytest.mark.parametrize("jobs", [("chemist", "engineer"), ("artist", "poet"), ("poet", "poet")])
def test_a_persons_row_is_never_the_header(load, jobs):
    with pytest.raises(InputError, match="no header"):
        load("Ada Oke,1899,{}\nBo Lin,25/03/1956,{}\n".format(*jobs))


def test_a_column_that_says_whether_there_is_an_article_is_ignored(load):
    read = load("Artist,2019,Wikipedia article?,Wikidata\nAda Oke,3,Yes,no\nBo Lin,5,No,x\n")
    assert (read.ignored_columns, read.faults) == (("2019", "Wikipedia article?", "Wikidata"), ())
