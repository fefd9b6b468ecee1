"""Reads a CSV, TSV, XLSX, XLS, ODS or HTML file as lines of text cells, and gives them no meaning."""

import re
from pathlib import Path

import webencodings

from catalogues.files.delimited import find_delimiter, read_delimited
from catalogues.files.lines import Grid, refuse_large
from workspace.errors import InputError
lazy from catalogues.files.web_page import read_page
lazy from catalogues.files.workbook import read_workbook

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PAGE_START = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|meta|body|div|table)", re.IGNORECASE)


def read_grid(path: Path, sheet: str | None = None, encoding: str = "", errors: str = "strict") -> Grid:
    """The content tells the format, since downloads often bear the wrong ending. `errors` is as for `bytes.decode`."""
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check the name and the folder.")
    refuse_large(path, path.stat().st_size)
    data = path.read_bytes()
    if is_workbook(data):
        return read_workbook(path, sheet)
    text = _decode(path, data, encoding, errors)
    if _PAGE_START.match(text) or path.suffix.lower() in (".html", ".htm"):
        return read_page(path, text, sheet)
    if sheet:
        raise InputError(f"{path} is plain text and has no sheets. Leave the sheet out.")
    if "\0" in text or text.startswith(("%PDF", "{", "[{")):
        raise InputError(f"{path} is not a table. Save it as XLSX or as 'CSV UTF-8'.")
    delimiter = find_delimiter(text)
    return Grid(read_delimited(path, text.removesuffix("\x1a"), delimiter), delimiter=delimiter)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_STARTS)


def _decode(path: Path, data: bytes, encoding: str, errors: str) -> str:
    """A code page is never guessed: the same bytes spell Ayşe in one and Ayþe in another."""
    try:
        return webencodings.decode(data, encoding or "utf-8", errors)[0]
    except UnicodeDecodeError, LookupError:
        if encoding:
            raise InputError(f"{path} cannot be read as {encoding}. Correct the encoding's name.") from None
        raise InputError(
            f"{path} is not in the UTF-8 encoding, so its accents could be misread. Save it again as 'CSV UTF-8' or "
            "XLSX. A catalogue can instead name its encoding, in its YAML or with 'minoritybot init TABLE "
            "--encoding windows-1252' (Excel's plain CSV in Western languages)."
        ) from None
