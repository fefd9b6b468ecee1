"""Repairs names that a program has garbled on their way into the table."""

import re

lazy import ftfy
lazy import ftfy.badness

_EXCEL_ESCAPE = re.compile(r"_x(00[01][0-9A-F])_", re.IGNORECASE)


def repaired(cell: str) -> str:
    """Undoes a wrong decoding, as in JosÃ©, and the escapes that Excel writes for control characters."""
    if "_x" in cell:
        cell = _EXCEL_ESCAPE.sub(lambda found: chr(int(found[1], 16)), cell)
    # Guessing at a lost byte would turn the Ã of LÃ VAN AN into à.
    return cell if cell.isascii() else ftfy.fix_encoding(cell, restore_byte_a0=False)


def is_garbled(text: str) -> bool:
    return not text.isascii() and ftfy.badness.is_bad(text)
