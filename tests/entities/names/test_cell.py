import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entities.names.cell import read_cell
from entities.names.name import MOST_WORDS

NAMES = st.sampled_from(["Imani Voss", "José Ñúñez Peña", "Nguyễn Thị Hạnh", "Зинаида Волконская", "Ada van der Berg"])


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Varnado, Lucius, Jr.", ["Lucius Varnado Jr."]),
        ("Prof. Dr. Imani Voss, Ph.D.", ["Imani Voss"]),
        ("Rao, Smt. Vara", ["Vara Rao"]),
        ("Eudora Pettiford, née Lassiter", ["Eudora Pettiford", "Eudora Lassiter"]),
        ('Cornelius "Buck" Tull', ["Cornelius Tull", "Buck Tull", "Buck"]),
        ("Imani Voss, Howard University", ["Imani Voss"]),
        ("Imani Voss of Ohio was elected", ["Imani Voss of Ohio"]),
        ("Imani Voss[12]", ["Imani Voss"]),
        ("Il´ja Voronkov", ["Il'ja Voronkov"]),
        ("Earl Warren", ["Earl Warren"]),
        ("?", []),
    ],
)
def test_the_names_in_a_cell(cell, names):
    assert [name.text for name in read_cell(cell)] == names


@pytest.mark.parametrize(
    ("cell", "ordinal"),
    [("Lucius Tull Jr.", 2), ("Rui Lobo Filho", 2), ("Sancho IV of Viguera", 4), ("Lucius V. Tull", 0), ("Xi Wei", 0)],
)
def test_generations_and_numerals(cell, ordinal):
    assert read_cell(cell)[0].ordinal == ordinal


@given(st.text(max_size=60) | st.text(" ,.()\"'-/;:[]AaIVdejr née Dr 3of", max_size=40))
def test_any_text_is_read_into_plain_words(text):
    for name in read_cell(text):
        assert 0 < len(name.words) == len(name.spelled) <= MOST_WORDS
        assert all(word.isascii() and word.isalnum() for word in name.words)


@given(
    NAMES, st.sampled_from(["NFC", "NFD"]), st.sampled_from([" ", "  ", "\u00a0"]), st.sampled_from([str, str.upper])
)
def test_case_spaces_and_composition_do_not_change_the_words(name, form, space, recase):
    untidy = recase(unicodedata.normalize(form, f" {name} ".replace(" ", space)))
    assert read_cell(untidy)[0].words == read_cell(name)[0].words
