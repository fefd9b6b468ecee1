"""A row's other names, as they are written."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from catalogues.names.asides import OtherName
from catalogues.names.label import Written, write_cell
from catalogues.names.style import Style
from catalogues.names.titles import is_suffix, split_suffix
from catalogues.names.words import is_given_name, is_particle
from entities.names.folding import words


class Alias(Struct, frozen=True):
    text: str
    doubt: str = ""


def from_cell(cell: str, label: Written, style: Style) -> Iterator[Alias]:
    """The aliases in one item of a cell. Its commas may part two names, or the two halves of one."""
    style = replace(style, is_inverted=False, rarely_capitals=False)
    whole = write_cell(cell, style)
    pieces = [piece for piece in map(str.split, cell.partition("(")[0].split(",")) if _is_name(piece)]
    if len(pieces) < 2 or (len(pieces) == 2 and _is_inverted(pieces[0], pieces[1], label)):
        yield from _aliases(whole)
        return
    is_list = all(len(piece) > 1 for piece in pieces) and not is_given_name(pieces[1][-1])
    doubt = "" if is_list else f"'{cell}' may be one name or several"
    for piece in pieces:
        for alias in _aliases(write_cell(" ".join(piece), style)):
            yield Alias(alias.text, alias.doubt or doubt)


def from_aside(other: OtherName, label: Written, style: Style) -> Iterator[Alias]:
    """A birth name that gives only the family name takes the label's given names."""
    tokens = other.text.split()
    style = replace(style, order="given-first", rarely_capitals=False)
    name = split_suffix(label.text.split())[0]
    given = label.given or " ".join(name[:-1])
    is_whole = len(tokens) > 1 and (is_given_name(tokens[0]) or tokens[0] in name[:1])
    if not other.is_birth_name or is_whole or not given:
        yield from _aliases(write_cell(other.text, style))
        return
    is_family_name = all(map(is_particle, tokens[:-1]))
    knows_given = bool(label.given) or all(map(is_given_name, name[1:-1]))
    is_sure = is_family_name and knows_given and not label.doubts and not label.is_eastern
    for alias in _aliases(write_cell(f"{given} {other.text}", style)):
        yield Alias(
            alias.text, alias.doubt or ("" if is_sure else f"the given names before '{other.text}' are a guess")
        )


def _aliases(written: Written) -> Iterator[Alias]:
    if written.text:
        yield Alias(written.text, ", and ".join(written.doubts))


def _is_name(piece: list[str]) -> bool:
    return bool(piece) and piece[0][0].isalpha() and not is_suffix(piece)


def _is_inverted(head: list[str], tail: list[str], label: Written) -> bool:
    """Whether a family name stands before the comma, going by the label."""
    name, before, after = words(label.text), words(" ".join(head)), words(" ".join(tail))
    if not (name and before and after):
        return False
    family = name[:1] if label.is_eastern else name[1:]
    given = name[1:] if label.is_eastern else name[:1]
    if set(before) <= set(family):
        return True
    is_given = after[0] in given or (is_given_name(after[0]) and not is_given_name(before[0]))
    return len(head) == 1 and is_given and after[-1] not in family
