"""What a funder asks first: what was added, how often the linker was right, and whether it treats groups alike."""

from collections.abc import Sequence

from entities.properties import PERSON
from review.report.achieved import Achieved
from review.report.build import MODEL, Audit, Report
from review.report.fairness import FOUR_FIFTHS, Finding, GroupAudit
from review.report.groups import NAME_KIND, PLAIN_NAME
from review.report.layout.achieved import period
from review.report.layout.cells import counted, interval
from workspace.output import plurals
from workspace.output.html import Points
from workspace.output.shares import FEWEST_FOR_A_VERDICT, percent

Point = tuple[str, str]  # an answer, and what it rests on


def opening(report: Report) -> Points:
    """Reviewers' decisions speak for the linker. A model's do only where there are no others, and are marked."""
    points = [_added(report.achieved)]
    if audit := next((one for one in report.audits if one.suggestions.settled.total), None):
        mark = "Model-labelled, and checked by no person. " if audit.labelled_by == MODEL else ""
        points += [(answer, mark + basis) for answer, basis in (_right(audit), _alike(audit.fairness))]
    else:
        points.append(("It is not yet known how often the linker is right, or whether it treats groups alike.", ""))
    return Points(points)


def _added(work: Achieved) -> Point:
    totals = work.totals
    lost = f"Not counted, since taken back: {plurals.counted(totals.edits_taken_back, 'edit')}."
    basis = lost if totals.edits_taken_back else ""
    if not (totals.people_created or totals.people_improved):
        return f"Nothing has been added to the wiki{period(work) or ' yet'}.", basis
    people = f"{_people(totals.people_created)} added and {totals.people_improved:,} improved{period(work)}"
    facts = f"{plurals.counted(totals.statements, 'statement')} and {plurals.counted(totals.references, 'reference')}"
    return f"{people}, with {facts}.", basis


def _right(audit: Audit) -> Point:
    correct = next(table.correct for table in audit.accuracy if table.kind == PERSON)
    suggestions = audit.suggestions
    errors = {"Wrong among its matches": suggestions.wrong_links, "Duplicates among its new": suggestions.duplicates}
    harm = [f"{name}: {counted(rate)}." for name, rate in errors.items() if rate.total]
    if not correct.total:
        answer = f"Nobody who was checked has an item ({_people(suggestions.settled.total)}), so none could be found."
        return answer, " ".join(harm)
    weighted = ", weighted for the rows accepted in bulk" if audit.weighted else ""
    trust = ", too few to be sure" if correct.too_few else ""
    basis = f"{counted(correct)} checked{weighted}{trust}; 95% interval: {interval(correct)}."
    answer = f"The linker put the right item first for {percent(correct.share)} of the people who have one."
    return answer, " ".join([basis, *harm])


def _alike(groups: Sequence[GroupAudit]) -> Point:
    compared = [group for group in groups if group.finding in (Finding.WITHIN, Finding.WARNING)]
    harms = {
        "finds the item less often": [group for group in compared if group.finding == Finding.WARNING],
        "links the wrong person more often": [group for group in groups if _is_linked_worse(group, groups)],
    }
    basis = f"Compared: {_named(compared)}." if compared else ""
    if found := [f"{harm} for {_named(worse)}" for harm, worse in harms.items() if worse]:
        return f"The linker does not treat groups alike: it {', and '.join(found)}.", basis
    if not compared:
        needed = f"A comparison takes two groups, each with {FEWEST_FOR_A_VERDICT} checked people who have an item."
        return "These decisions cannot tell whether the linker treats groups alike.", needed
    rule = f"For each, it finds the item at least {FOUR_FIFTHS:.0%} as often as for the best served."
    others = f" Not compared: {_named(left)}." if (left := [one for one in groups if one not in compared]) else ""
    return "The linker treats alike the groups that are large enough to compare.", f"{basis} {rule}{others}"


def _is_linked_worse(group: GroupAudit, groups: Sequence[GroupAudit]) -> bool:
    """Whether its interval of wrong links lies wholly above another group's."""
    own = group.wrong_links
    rivals = [one.wrong_links for one in groups if one.dimension == group.dimension and not one.wrong_links.too_few]
    return not own.too_few and any((own.low or 0) > (rival.high or 0) for rival in rivals)


def _named(groups: Sequence[GroupAudit]) -> str:
    return ", ".join(map(_name, groups))


def _name(group: GroupAudit) -> str:
    if group.dimension == NAME_KIND:
        return "plain names" if group.group == PLAIN_NAME else f"names marked '{group.group}'"
    return f"people of unknown {group.dimension}" if group.group == "unknown" else group.group


def _people(number: int) -> str:
    return "1 person" if number == 1 else f"{number:,} people"
