"""All that is written of a row's names."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from catalogues.names.aliases import Alias, from_aside, from_cell
from catalogues.names.label import Written, other_names_in, write_cell, write_parts
from catalogues.names.scripts import label_languages
from catalogues.names.style import Style


class NameCells(Struct, frozen=True):
    """What a row says of its names."""

    name: str  # the name cell, else the parts joined
    given: str = ""
    middle: str = ""
    family: str = ""
    suffix: str = ""
    aliases: tuple[str, ...] = ()
    style: Style = Style()


class Naming(Struct, frozen=True):
    label: str  # with doubts, only a proposal; empty if the cell holds no name
    doubts: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()  # under which the label may be filed
    aliases: tuple[Alias, ...] = ()
    # Filled only where the table says which is which, and the label is not in doubt. `given` may be several names.
    given: str = ""
    family: str = ""

    @property
    def doubt(self) -> str:
        """Why the label is in doubt, as a clause. Empty if it is not."""
        label = f"the label '{self.label}'" if self.label else "the label"
        return f"{label} is in doubt: {'; '.join(self.doubts)}" if self.doubts else ""

    @property
    def sure_aliases(self) -> tuple[str, ...]:
        return tuple(alias.text for alias in self.aliases if not alias.doubt)


class Corrections(Struct, frozen=True):
    """What a reviewer has put in place of the table's names. None leaves the table's."""

    label: str | None = None
    aliases: tuple[str, ...] | None = None


@lru_cache(maxsize=1 << 12)
def name_row(cells: NameCells) -> Naming:
    written = _label(cells)
    languages = label_languages(written.text, cells.style, cells.aliases)
    doubts = written.doubts
    if written.text and not languages:
        doubts += (f"it is not in the script of the catalogue's language ({cells.style.language})",)
    aliases = {alias.text: alias for alias in _aliases(cells, written) if alias.text != written.text}
    naming = Naming(written.text, doubts, languages, tuple(aliases.values()))
    return naming if doubts else replace(naming, given=written.given, family=written.family)


def answered(cells: NameCells, corrections: Corrections) -> Naming:
    """The naming with a reviewer's label or aliases in place of the table's."""
    naming, label, aliases = name_row(cells), corrections.label, corrections.aliases
    if label is not None and (naming.doubts or label != naming.label):
        naming = Naming(label, (), label_languages(label, cells.style, cells.aliases), naming.aliases)
    others = naming.aliases if aliases is None else map(Alias, aliases)
    return replace(naming, aliases=tuple(alias for alias in others if alias.text != naming.label))


def _label(cells: NameCells) -> Written:
    given = " ".join(filter(None, (cells.given, cells.middle)))
    joined = " ".join(filter(None, (given, cells.family, cells.suffix)))
    if cells.name == joined:
        return write_parts(given, cells.family, cells.suffix, cells.style)
    whole = write_cell(cells.name, cells.style)
    if given and cells.family and not whole.family:
        parts = write_parts(given, cells.family, cells.suffix, cells.style)
        if not parts.doubts and {*parts.given.split(), *parts.family.split()} <= set(whole.text.split()):
            return replace(whole, given=parts.given, family=parts.family)
    return whole


def _aliases(cells: NameCells, label: Written) -> Iterator[Alias]:
    for cell in cells.aliases:
        yield from from_cell(cell, label, cells.style)
    for other in other_names_in(cells.name):
        yield from from_aside(other, label, cells.style)
