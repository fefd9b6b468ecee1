"""Measures as Shaik et al. did: all eras, whole statements, and only the commonest values, rescaled to 100%."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from bias.census import Census, Counts, Facet, Selection
from bias.measure import Survey
from bias.paper_groups import RACE, REGION, printed_table
from bias.populations import item_names
from bias.results import Breakdown, Coverage, Cut, Headcount, Measurement, Method, PaperRow, Row
from bias.tally import count_statements
from workspace.database import now
from workspace.output.shares import Share

VALUES_KEPT = 50
PAPER_COUNTING = "paper"
NOT_GROUPED = "Not grouped"
_BASELINE = 'the paper\'s "real" column'
_CREDIT = 'As printed in Shaik et al., "Analyzing Race and Country of Citizenship Bias in Wikidata".'
_FACETS = {RACE: Facet.ETHNIC_GROUP, REGION: Facet.CITIZENSHIP}


def measure_as_paper(survey: Survey, mappings: Mapping[str, Mapping[str, str]]) -> Measurement:
    census, headcounts, breakdowns = survey.census, {}, []
    for population in survey.populations():
        name, occupations = population.name, sorted(population.occupations or ())
        for dimension, facet in _FACETS.items():
            with survey.attempt(name, dimension):
                counts = census.count(Selection(population.occupations), (facet,))
                breakdowns.append(_named(census, paper_breakdown(name, dimension, counts, mappings[dimension])))
                total = counts.total()
                headcounts[name] = Headcount(name, total, total, 0, occupations, sorted(population.excluded))
    if not breakdowns:
        raise survey.unavailable(survey.failures[0].reason)
    method = Method(census.description, census.as_of, now(), "people of all eras", PAPER_COUNTING)
    method = replace(method, baselines={_BASELINE: _CREDIT}, queries=list(census.queries))
    return Measurement(method, list(headcounts.values()), breakdowns)


def paper_breakdown(population: str, dimension: str, counts: Counts, mapping: Mapping[str, str]) -> Breakdown:
    statements = count_statements(counts)
    kept = sorted(statements, key=lambda qid: (-statements[qid], int(qid[1:])))[:VALUES_KEPT]
    cut, uncut = Counter[str](), Counter[str]()
    for grouped, values in ((cut, kept), (uncut, list(statements))):
        for qid in values:
            grouped[mapping.get(qid, NOT_GROUPED)] += statements[qid]
    printed = printed_table(dimension)
    rows: list[Row] = []
    for group in [*printed, NOT_GROUPED]:
        real, shares = printed.get(group, (None, {}))
        share = Share(cut[group], cut.total()).value
        ratio = share / real if real and share is not None else None
        rows.append(
            PaperRow(
                *(population, dimension, group, cut[group], share, real, ratio),
                count_uncut=uncut[group],
                share_uncut=Share(uncut[group], uncut.total()).value,
                paper_share=shares.get(population),
            )
        )
    dropped = (len(statements) - len(kept), uncut.total() - cut.total())
    what_was_cut = Cut(len(statements), uncut.total(), *dropped, [qid for qid in kept if qid not in mapping])
    total, missing = counts.total(), counts[((),)]
    return Breakdown(
        Coverage(population, dimension, _BASELINE, total, total - missing, missing, 0, cut=what_was_cut), rows
    )


def _named(census: Census, breakdown: Breakdown) -> Breakdown:
    cut = breakdown.coverage.cut
    if cut:
        cut = replace(cut, ungrouped=list(item_names(census, cut.ungrouped).values()))
    return replace(breakdown, coverage=replace(breakdown.coverage, cut=cut))
