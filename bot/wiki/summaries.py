"""Edit summaries. The marker comes first and the EditGroups link last."""

from bot.plan.edit import Plan


def editgroups_link(batch: str) -> str:
    return f"([[:toolforge:editgroups/b/CB/{batch}|details]])"


def editgroups_url(batch: str) -> str:
    return f"https://editgroups.toolforge.org/b/CB/{batch}/"


def summary(marker: str, batch: str, plan: Plan) -> str:
    """It never names the catalogue: a title such as "Black chemists" is a sensitive claim about everyone in it."""
    if plan.removal:
        return f"{marker} take back the bot's own additions, which a review has corrected {editgroups_link(batch)}"
    action = "add missing facts and references" if plan.qid else "create a person"
    return f"{marker} {action} from a reviewed catalogue {editgroups_link(batch)}"
