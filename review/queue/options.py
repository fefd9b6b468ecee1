"""Reads and checks what an organiser types about the queue."""

import re
from collections.abc import Collection

from entities.properties import TERM_ROLES
from review.queue.order import DIMENSIONS, UNKNOWN, Shares, gender_name, group_of, save_targets, saved_targets
from review.store.catalogues import known_catalogues
from review.store.entries import unpack_record
from workspace.errors import InputError
from workspace.folder import Workspace


def read_share(text: str, option: str) -> float:
    """10%, 10 and 0.1 are the same. A bare 1 could be either, and is refused."""
    found = re.fullmatch(r"(\d+(?:[.,]\d+)?|[.,]\d+)\s*(%?)", text.strip())
    number = float(found[1].replace(",", ".")) if found else -1
    if not found or number > 100 or (number == 1 and not found[2]):
        raise InputError(f"{option}: '{text}' is not a clear share. Give one from 0% to 100%, such as 10%.")
    return number / 100 if found[2] or number > 1 else number


def require_catalogue(workspace: Workspace, name: str) -> None:
    names = [info.name for info in known_catalogues(workspace)]
    if name and name not in names:
        raise InputError(f"No catalogue is called '{name}' here. Use: {', '.join(names)}.")


def balance_queue(workspace: Workspace, dimension: str, shares: str) -> None:
    """`dimension` may be `none`, or empty for the saved one. `shares` is equal, pool, or "women=60%, men=40%"."""
    if dimension.lower() == "none":
        save_targets(workspace, "", "equal")
        return
    saved = saved_targets(workspace)
    if not (dimension or saved):
        raise InputError("--shares needs --balance, which names what to balance: gender, region or a column.")
    stored = workspace.db.execute("SELECT record FROM records WHERE NOT retired").fetchall()
    records = [unpack_record(record, 0) for (record,) in stored]
    known = dict.fromkeys([*DIMENSIONS, *(column for record in records for column in record.cells), *TERM_ROLES])
    dimension = _among(dimension or (saved.dimension if saved else ""), known, "--balance")
    groups = {group_of(record, dimension) for record in records}
    if groups == {UNKNOWN}:
        column = "citizenship" if dimension in ("region", "country") else dimension
        raise InputError(f"--balance: no row has a known {column}. Add that column, or balance by another.")
    save_targets(workspace, dimension, _read_shares(shares, dimension, sorted(groups)))


def _read_shares(text: str, dimension: str, groups: Collection[str]) -> Shares:
    if text.lower() in ("", "equal"):
        return "equal"
    if text.lower() == "pool":
        return "pool"
    pairs = re.findall(r"\s*([^=]+?)\s*=\s*([\d.]+\s*%?)\s*(?:[,;]|$)", text)
    if not pairs or len(pairs) != text.count("="):
        raise InputError(f"--shares: give equal, pool, or targets such as 'women=60%, men=40%' (found '{text}').")
    shares = {
        _among(gender_name(name) if dimension == "gender" else name, groups, "--shares"): read_share(share, "--shares")
        for name, share in pairs
    }
    if sum(shares.values()) > 1.01:
        raise InputError(f"--shares: the targets add up to {sum(shares.values()):.0%}. They may reach 100%.")
    return shares


def _among(name: str, known: Collection[str], option: str) -> str:
    for one in known:
        if one.casefold() == name.strip().casefold():
            return one
    raise InputError(f"{option}: no row has '{name}'. Use: {', '.join(list(known)[:30])}.")
