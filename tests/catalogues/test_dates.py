import contextlib
import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalogues.values.cells import BadValueError
from catalogues.values.dates import read_date
from catalogues.values.spans import read_span
from entities.dates import Date, Precision

WRITTEN = {
    "1921": "1921|1.921|1.921E+03|1921.0|1921,0|1,921|1921-00-00|1921-??-??|00/00/1921"
    "|AD 1921|1921 n. Chr.|١٩٢١|1921年|(1921)|'1921",
    "1921-04": "1921-04|1921-04-00|April 1921|04/1921|abril de 1921|Apr-1921|1921年4月|1921/4|1921-04-XX",
    "1921-04-02": "1921-04-02|1921/4/2|19210402|1921-04-02 00:00:00|1921-04-02T00:00:00Z|+1921-04-02T00:00:00Z"
    "|2 April 1921|April 2nd, 1921|Saturday, April 2, 1921|2 de abril de 1921|2 avr. 1921|2. April 1921|02-Apr-1921"
    "|1921年4月2日|1921년 4월 2일|April 2, 1921 (age 99)|2.IV.1921|1921. 4. 2.|April 2, 1921, Lagos, Nigeria",
    "1921-08-01": "1er août 1921|1º de agosto de 1921",
    "1921-03-25": "25/03/1921|3/25/1921|25.3.1921|25. März 1921|25 de março de 1921|3/25/1921 12:00:00 AM",
    "c. 1840": "c. 1840|c.1840|ca 1840|circa 1840|~1840|1840?|um 1840|vers 1840|hacia 1840|1840/41|1840/1|1840 or 1841",
    "c. 1905": "1905/06|1905 or 06",
    "1840s": "1840s|1840's|184?|184X|1840er|années 1840|década de 1840|1842-1847|early 1840s",
    "19th century": "19th century|19th c.|siglo XIX|s. XIX|século XIX|XIXe siècle|19. Jahrhundert|18??|1800s",
    "980": "980|0980|980 CE",
    "79": "0079|AD 79|79 CE",
    "384 BCE": "384 BC|384 B.C.E.|-384|384 a. C.|384 av. J.-C.|384 v. Chr.",
    "c. 69 BCE": "c. 69 BC",
    "5th century BCE": "5th century BC",
}


@pytest.mark.parametrize(("meant", "text"), [(meant, text) for meant in WRITTEN for text in WRITTEN[meant].split("|")])
def test_a_date_is_read_as_it_was_meant(meant, text):
    reading = read_date(text)
    assert (str(reading.date), reading.swapped) == (meant, None)


@pytest.mark.parametrize("text", ["", "NA", "n/a", "?", "0", "0.0", "0000-00-00", "unknown", "—", "living", "s.d."])
def test_no_date(text):
    assert read_date(text) is None


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1921-02-30", "no day of the calendar"),
        ("29 February 1900", "no day of the calendar"),
        ("1921-13-01", "no day of the calendar"),
        ("3/4/21", "century"),
        ("12-Mar-45", "century"),
        ("18264", "day number"),
        ("1918-2003", "spans many years"),
        ("before 1850", "can be read"),
        ("1850 (or later)", "can be read"),
        ("1350 AH", "Hijri"),
        ("2 April 1350, AH", "Hijri"),
    ],
)
def test_a_bad_date_names_its_fault(text, problem):
    with pytest.raises(BadValueError, match=problem):
        read_date(text)


def test_calendars():
    assert read_date("1500-02-29").date == Date(1500, 2, 29, Precision.DAY, julian=True)
    assert read_date("11 February 1731 O.S.").date.julian
    assert not read_date("1582-10-15").date.julian


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("1918–2003", "born 1918, died 2003"),
        ("(1918 - 2003)", "born 1918, died 2003"),
        ("1918–93", "born 1918, died 1993"),
        ("1918-09-07 - 2003-02-26", "born 1918-09-07, died 2003-02-26"),
        ("7 September 1918 – 26 February 2003", "born 1918-09-07, died 2003-02-26"),
        ("September 7, 1918 – February 26, 2003", "born 1918-09-07, died 2003-02-26"),
        ("c. 1840/41–1900?", "born c. 1840, died c. 1900"),
        ("b. 1940", "born 1940"),
        ("born September 7, 1940", "born 1940-09-07"),
        ("1940–", "born 1940"),
        ("1940–present", "born 1940"),
        ("?–1900", "died 1900"),
        ("† 1900", "died 1900"),
        ("b. 1840, d. 1900", "born 1840, died 1900"),
        ("* 1840 † 1900", "born 1840, died 1900"),
        ("fl. 1870", "flourished 1870"),
        ("fl. 1870–1890", "flourished 1870"),
        ("19th century", "flourished 19th century"),
        ("384–322 BC", "born 384 BCE, died 322 BCE"),
        ("63 BC – AD 14", "born 63 BCE, died 14"),
    ],
)
def test_spans(text, meant):
    assert ", ".join(f"{one.event} {one.date}" for one in read_span(text)) == meant


@pytest.mark.parametrize("text", ["1940", "1940-03-25", "March 25, 1940"])
def test_a_lone_date_is_no_lifespan(text):
    with pytest.raises(BadValueError):
        read_span(text)


@given(
    st.dates(datetime.date(1583, 1, 1), datetime.date(2020, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%Y%m%d", "%d/%m/%Y", "%d.%m.%Y", "%m/%d/%Y"]),
)
def test_any_day_is_read_back(day, form):
    reading = read_date(day.strftime(form))
    exact = Date(day.year, day.month, day.day, Precision.DAY)
    assert reading.settled("month-first" if form.startswith("%m") else "day-first") == exact
    assert reading.settled(None).agrees_with(exact)


@given(st.integers(100, 2020), st.sampled_from([Precision.YEAR, Precision.DECADE]), st.booleans(), st.booleans())
def test_a_printed_date_still_covers_its_year(year, precision, circa, bce):
    date = Date(-year if bce else year, precision=precision, circa=circa)
    again = read_date(str(date)).date
    assert again.agrees_with(date)
    assert again.circa == circa


PIECES = ["1921", "0", "12", "31", "000", "-", "/", ".", " ", ",", "c.", "BC", "May", "century", "s", "XIX", "²", "or"]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=7).map("".join)))
def test_any_text_gives_a_real_date_or_a_named_fault(text):
    for read in (read_span, lambda text: filter(None, [read_date(text)])):
        with contextlib.suppress(BadValueError):
            assert all(one.date.year and one.date.month <= 12 and one.date.day <= 31 for one in read(text))


@pytest.mark.parametrize(
    ("other", "yaml", "meant"),
    [
        ("25/12/1950", None, "1950-04-03"),
        ("12/25/1950", None, "1950-03-04"),
        ("1950", "date_order: month-first", "1950-03-04"),
    ],
)
def test_the_column_or_the_user_settles_the_order(load, other, yaml, meant):
    catalogue = load(f"name,born\nAda Oke,03/04/1950\nBo Lin,{other}\n", yaml)
    assert (str(catalogue.records[0].birth), catalogue.notices) == (meant, ())


@pytest.mark.parametrize("others", ["", "Bo Lin,25/12/1950\nCy Roe,12/25/1950\n"])
def test_an_unsettled_order_keeps_the_year_and_names_the_setting(load, others):
    catalogue = load(f"name,born\nAda Oke,03/04/1950\n{others}")
    assert catalogue.records[0].birth == Date(1950)
    assert "date_order" in catalogue.notices[0]


def test_a_word_in_the_cell_outranks_its_column(load):
    flourished, died = load("name,born\nAda Oke,fl. 1870\nBo Lin,d. 1900\n").records
    assert (flourished.birth, flourished.flourished, died.birth, died.death) == (None, Date(1870), None, Date(1900))


@pytest.mark.parametrize(("others", "meant"), [(("129", "-384"), Date(46)), (("1929", "1950"), None)])
def test_two_digits_are_a_year_only_among_ancient_ones(load, others, meant):
    assert load("name,born\nAda,46\nBo,{}\nCy,{}\n".format(*others)).records[0].birth == meant


def test_among_day_numbers_none_passes_for_a_year(load):
    catalogue = load("name,born\nAda,1950\nBo,18264\nCy,20001\n")
    assert [record.birth for record in catalogue.records] == [None] * 3
    assert "day number" in catalogue.faults[0].problem
