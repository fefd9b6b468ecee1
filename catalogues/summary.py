"""Tells the user how a catalogue was read."""

from collections import Counter

from catalogues.record import Catalogue
from entities.identifiers import KNOWN
from workspace.output.plurals import counted

_MOST_SHOWN = 20


def describe(catalogue: Catalogue, most: int | None = _MOST_SHOWN) -> list[str]:
    """Past `most` faults, one of each further kind is still shown."""
    roles = {header: KNOWN[role].name if role in KNOWN else role for header, role in catalogue.used_columns.items()}
    used = [header if header.lower() == role.lower() else f"{header} (as {role})" for header, role in roles.items()]
    lines = [f"{catalogue.info.name}: {counted(len(catalogue.records), 'row')}", f"  Columns used: {', '.join(used)}"]
    if catalogue.ignored_columns:
        lines.append(f"  Columns ignored: {', '.join(catalogue.ignored_columns)}")
    lines += [f"  Note: {notice}" for notice in catalogue.notices]
    kinds: Counter[tuple[str, str]] = Counter()
    hidden = 0
    for number, fault in enumerate(catalogue.faults):
        kinds[fault.column, fault.remedy] += 1
        if most is None or number < most or kinds[fault.column, fault.remedy] == 1:
            lines.append(f"  Warning: {fault}")
        else:
            hidden += 1
    if hidden:
        lines.append(f"  ... and {hidden:,} more like these. To list them all: minoritybot init --check TABLE")
    return lines
