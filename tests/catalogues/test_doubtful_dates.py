import random
from datetime import date

import openpyxl
import pytest

from catalogues.load import catalogue_from_rows, load_catalogue
from catalogues.values.openings import read_opening
from review.model.sensitive import may_be_alive

USUAL = [
    (f"Person {letter}", f"19{40 + 3 * number}-03-{13 + number}", "") for number, letter in enumerate("ABCDEFGHIJ")
]


def read(*rows, header=("name", "birth", "death"), **settings):
    return catalogue_from_rows(header, rows, **settings)


@pytest.mark.parametrize("others", [[], USUAL], ids=["alone", "among others"])
@pytest.mark.parametrize(
    "birth",
    [
        *("۱۳۴۵/۰۶/۱۲", "1358/02/21", "1358", "1345 SH", "1390 A.H.", "1345 ه.ش", "2510 BE", "2030 B.S.", "1965 E.C."),
        *("昭和45年", "民國60年", "5730 AM", "1130 M.E.", "1900-01-01", "01/01/1900", "1899-12-30", "0001-01-01"),
        *("1900-01-00", "1753-01-01", "9999-12-31", "195", "1095", "alive in 1850"),
    ],
)
def test_a_doubtful_birth_is_no_fact_and_leaves_the_person_protected(birth, others):
    catalogue = read(("Shirin Vaziri", birth, ""), *others)
    record = catalogue.records[0]
    assert record.birth is None
    assert may_be_alive(record)
    assert [(fault.row, fault.column) for fault in catalogue.faults] == [(1, "birth")]
    assert [doubt.text for doubt in record.date_doubts] == [birth]


@pytest.mark.parametrize("death", ["alive in 1950", "living 1950", "1950+", "vivo en 1950", "after 1950", "1900-01-01"])
def test_being_alive_is_no_death(death):
    record = read(("Ada Oke", "1890", death)).records[0]
    assert (str(record.birth), record.death) == ("1890", None)


def test_another_calendar_is_evidence_for_the_linker():
    record = read(("Shirin Vaziri", "1345 SH", "")).records[0]
    assert str(record.with_likely_dates().birth) == "c. 1966"
    assert record.statements == ()


def test_a_header_or_the_yaml_can_name_the_calendar():
    assert read(("Sita Rai", "2010"), header=("name", "Born (B.S.)")).records[0].birth is None
    assert str(read(("Sita Rai", "2010", ""), calendar="bikram-sambat").records[0].likely_birth) == "c. 1953"
    assert str(read(("Ibn Khaldun", "1332", "1406"), calendar="gregorian").records[0].birth) == "1332"


def test_a_table_of_the_middle_ages_is_read_as_it_stands():
    lives = [("A", "1364", "1430"), ("B", "1342", "1416"), ("C", "1492", "1549"), ("D", "1515", "1582")]
    assert read(*lives).faults == ()


def test_a_far_year_stands_if_the_other_date_bears_it_out():
    assert read(("Maria Merian", "1647", "1717"), *USUAL).faults == ()
    assert read(("Maria Merian", "1647", ""), *USUAL).records[0].birth is None


def test_confirming_a_date_makes_it_a_fact_and_keeps_the_key():
    doubted, confirmed = (read(("Ada Oke", cell, "")).records[0] for cell in ("1900-01-01", "1900-01-01 confirmed"))
    assert str(confirmed.birth) == "1900-01-01"
    assert confirmed.key == doubted.key


def test_a_year_typed_into_a_date_cell_is_not_a_day_of_1905(tmp_path):
    book = openpyxl.Workbook()
    for row in (("name", "birth"), ("Ada Oke", 1901), ("Bo Li", date(1931, 5, 17))):
        book.active.append(row)
    book.active["B2"].number_format = "yyyy-mm-dd"
    book.save(tmp_path / "people.xlsx")
    catalogue = load_catalogue(tmp_path / "people.xlsx")
    assert [str(record.birth) for record in catalogue.records] == ["None", "1931-05-17"]
    assert "the year 1901" in catalogue.faults[0].problem


@pytest.mark.parametrize("added", ["12/25/1950", "1900-01-01", "195", "1358/02/21", "1750", "nonsense"])
def test_a_row_added_changes_no_other_row(added):
    dice = random.Random(5)
    days = [f"{dice.randint(2, 28):02}/{dice.randint(1, 12):02}/{dice.randint(1920, 1990)}" for _ in range(300)]
    rows = [(f"Person {number}", day, "") for number, day in enumerate(days)]
    after = read(*rows, ("Ada Oke", added, ""))
    assert after.records[:-1] == read(*rows).records
    assert [fault.row for fault in after.faults] == [301]


@pytest.mark.parametrize(
    ("text", "life"),
    [
        ("Ana Paz (Caracas, 21 de julio de 1945) es una poeta.", ("1945-07-21", "None")),
        ("Ana María Paz (Lima, 3 de mayo de 1901-Quito, 1980) fue una poeta.", ("1901-05-03", "1980")),
        ("Ana Paz (March 18, 1868 – September 2, 1940) was a chemist.", ("1868-03-18", "1940-09-02")),
        ("Ana Paz (born 1950) is a chemist.", ("1950", "None")),
        ("Ana Paz won the prize (1950) for her work.", ("None", "None")),
        ("Ana Paz was dean (1950–1962) of the school.", ("None", "None")),
        ("Her father, Luis Soto (1850–1920), was a chemist.", ("None", "None")),
    ],
)
def test_the_dates_that_open_a_biography(text, life):
    assert tuple(map(str, read_opening(text, "Ana Paz"))) == life


def test_the_dates_of_a_biography_are_never_facts():
    record = read(("Ana Paz", "Ana Paz (1801–1880) fue poeta."), header=("name", "biography")).records[0]
    assert record.statements == ()
    assert may_be_alive(record)
    assert str(record.with_likely_dates().death) == "1880"
