import pytest

from review.sheet.shown import reads_as


@pytest.mark.parametrize(
    ("cell", "text", "is_same"),
    [
        ("Xiao ??", "Xiao ??", True),
        ("Ay?e Y?lmaz", "Ayşe Yılmaz", True),
        ("Jos\ufffd Pe\ufffda", "José Peña", True),
        ("ADA OKE", "Ada Oke", True),
        ("Imani Voss", "Ayşe Yılmaz", False),
        ("Jos? Pe?a", "Ayşe Yılmaz", False),
        ("Ada", "Ada Oke", False),
    ],
)
def test_a_name_fits_its_row_whatever_a_spreadsheet_did_to_it(cell, text, is_same):
    assert reads_as(cell, text) == is_same
