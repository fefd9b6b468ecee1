"""A label and aliases as reviewers see them, and as they type them. Pure."""

from collections.abc import Sequence

from catalogues.names.label import plain_text, why_no_label
from catalogues.names.naming import Corrections, Naming
from catalogues.names.repair import repaired
from catalogues.names.scripts import label_languages
from catalogues.names.style import Style
from catalogues.record import Record
from entities.names.folding import words
from review.model.facts import Facts, changed_fields
from review.model.log import Decision, not_undone
from workspace.errors import InputError

IN_DOUBT = "(?)"  # after a name. Taking it away is the answer that the name is right.
_ALIAS_FACTS = ("aliases", "nickname")


def label_cell(naming: Naming) -> str:
    return f"{naming.label} {IN_DOUBT}".strip() if naming.doubts else naming.label


def aliases_cell(naming: Naming) -> str:
    return "; ".join(f"{alias.text} {IN_DOUBT}" if alias.doubt else alias.text for alias in naming.aliases)


def typed_label(field: str | None, shown: Naming) -> str | None:
    """None if the field was left as it was shown."""
    return None if field == label_cell(shown) else field


def typed_aliases(field: str | None, shown: Naming) -> str | None:
    return None if field == aliases_cell(shown) else field


def name_doubts(naming: Naming) -> list[str]:
    """As sentences."""
    aliases = [f"The alias '{alias.text}' is in doubt: {alias.doubt}." for alias in naming.aliases if alias.doubt]
    return [f"T{naming.doubt[1:]}.", *aliases] if naming.doubts else aliases


def corrections_in(log: Sequence[Decision], facts: Facts) -> Corrections:
    """The latest of each. One lapses when the cells that it corrects change."""
    label = aliases = None
    for one in not_undone(log):
        if one.new_label is None and one.aliases is None:
            continue
        changed = changed_fields(one.facts or {}, facts)
        if one.new_label is not None:
            label = None if "name" in changed else one.new_label or None
        if one.aliases is not None:
            stands = "name" not in changed and all((one.facts or {}).get(key) == facts.get(key) for key in _ALIAS_FACTS)
            aliases = _listed(one.aliases) if stands else None
    return Corrections(label, aliases)


def read_label(typed: str, style: Style) -> str:
    """A reviewer's label. Empty leaves it to the table again."""
    label = _read_name("label", typed)
    if label and not label_languages(label, style):
        raise InputError(
            f"label: '{label}' is not in the script of the catalogue's language ({style.language}). Give the name in "
            "Latin letters, or set 'language:' in the catalogue's YAML and link again."
        )
    return label


def read_aliases(typed: str, record: Record) -> str:
    """A reviewer's aliases, with '; ' between. One that is still marked as in doubt is left out.

    They hold only the table's words, so that the approval of a living person's aliases covers them.
    """
    names = (_read_name("aliases", part) for part in typed.split(";") if IN_DOUBT not in part)
    aliases = "; ".join(dict.fromkeys(filter(None, names)))
    allowed = words(" ".join((record.name, *record.also_called))) if record.also_called else ()
    if added := [word for word in words(aliases) if word not in allowed]:
        raise InputError(f"aliases: the row has no alias with '{added[0]}'. Add it to the table, and link it again.")
    return aliases


def _listed(aliases: str) -> tuple[str, ...]:
    return tuple(filter(None, aliases.split("; ")))


def _read_name(column: str, typed: str) -> str:
    name = plain_text(repaired(typed))
    if IN_DOUBT in name:
        raise InputError(f"{column}: '{name[:80]}' is still marked as in doubt. If it is right, take {IN_DOUBT} away.")
    if name and (fault := why_no_label(name)):
        is_garbled = "?" in name or "\N{REPLACEMENT CHARACTER}" in name
        remedy = "If letters were lost, save the file as 'CSV UTF-8' or XLSX." if is_garbled else "Type the name alone."
        raise InputError(f"{column}: '{name[:80]}' cannot be written, as {fault}. {remedy}")
    return name
