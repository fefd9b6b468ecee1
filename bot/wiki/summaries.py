"""Edit summaries. The marker comes first and the EditGroups link last."""


def editgroups_link(batch: str) -> str:
    return f"([[:toolforge:editgroups/b/CB/{batch}|details]])"


def editgroups_url(batch: str) -> str:
    return f"https://editgroups.toolforge.org/b/CB/{batch}/"


def summary(marker: str, batch: str, is_create: bool) -> str:
    """It never names the catalogue: a title such as "Black chemists" is a sensitive claim about everyone in it."""
    action = "create a person" if is_create else "add missing facts and references"
    return f"{marker} {action} from a reviewed catalogue {editgroups_link(batch)}"
