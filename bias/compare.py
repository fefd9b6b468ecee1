"""Sets a tally against a baseline."""

from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from bias.baselines import Baseline
from bias.dimensions import Dimension
from bias.results import NEAR_PARITY, OVER, TOO_FEW, UNDER, Breakdown, Coverage, Row
from bias.tally import Tally
from workspace.output.shares import FEWEST_FOR_A_VERDICT, Share

PARITY_MARGIN = 0.1
# Sums of thirds differ in their last bits with the order of adding, which differs between sources.
_COUNT_DIGITS = 6


def compare(population: str, dimension: Dimension, tally: Tally, baseline: Baseline | None) -> Breakdown:
    """Every group of the baseline has a row, even with nobody in it. The largest come first."""
    sizes = baseline.sizes(dimension) if baseline else {}
    everyone = sum(sizes.values())
    known, unknown = round(tally.known, _COUNT_DIGITS), tally.missing + tally.unplaced
    rows = []
    for group, count in _largest_first(dict.fromkeys(sizes, 0.0) | tally.groups).items():
        row = counted_row(population, dimension.name, group, Share(count, known), unknown)
        if baseline and (size := sizes.get(group)):
            per_million = count / size * 1e6 if baseline.counts_people else None
            due = size / everyone
            # Nobody where thousands are due is a finding; one where three are due is not.
            is_thin = max(count, due * known) < FEWEST_FOR_A_VERDICT
            row = replace(judged(row, known, due, is_thin), per_million=per_million)
        rows.append(row)
    name = baseline.name if baseline else ""
    outside = _largest_first(tally.without_baseline)
    return Breakdown(
        Coverage(population, dimension.name, name, tally.total, known, tally.missing, tally.unplaced, outside), rows
    )


def beside_researchers(main: Breakdown, other: Breakdown) -> Breakdown:
    others = {row.group: row for row in other.rows}
    rows = [
        replace(row, researchers_share=twin.baseline_share, researchers_ratio=twin.ratio)
        if (twin := others.get(row.group))
        else row
        for row in main.rows
    ]
    return Breakdown(replace(main.coverage, without_researchers=other.coverage.without_baseline), rows)


def shortfall(breakdown: Breakdown) -> dict[str, float]:
    """Each group's part, from 0 to 1, in all that the groups below their baseline lack."""
    gaps = {
        row.group: max(0.0, row.baseline_share - row.share)
        for row in breakdown.rows
        if row.baseline_share is not None and row.share is not None
    }
    total = sum(gaps.values())
    return {group: gap / total for group, gap in gaps.items()} if total else {}


def counted_row(population: str, dimension: str, group: str, share: Share, unknown: int) -> Row:
    low, high = share.interval or (None, None)
    return Row(
        population,
        dimension,
        group,
        share.count,
        share.value,
        share_at_least=Share(share.count, share.total + unknown).value,
        share_at_most=Share(share.count + unknown, share.total + unknown).value,
        interval_low=low,
        interval_high=high,
    )


def judged(row: Row, known: float, due: float, is_thin: bool) -> Row:
    """Sets the row against the share that is `due` to it among `known` people."""
    if row.share is None:
        return replace(row, baseline_share=due, verdict=TOO_FEW)
    # Those added swell the total too, so it takes more than the plain difference.
    missing = max(0, ceil(round((due * known - row.count) / (1 - due), _COUNT_DIGITS))) if due < 1 else None
    verdict = TOO_FEW if is_thin else _verdict(row, known, due)
    certain = (verdict == UNDER and (row.share_at_most or 0) < due) or (
        verdict == OVER and (row.share_at_least or 0) > due
    )
    return replace(
        row, baseline_share=due, ratio=row.share / due, missing_to_parity=missing, verdict=verdict, certain=certain
    )


def _verdict(row: Row, known: float, due: float) -> str:
    ratio = row.count / known / due
    if abs(ratio - 1) <= PARITY_MARGIN or (row.interval_low or 0) <= due <= (row.interval_high or 0):
        return NEAR_PARITY
    return UNDER if ratio < 1 else OVER


def _largest_first(counts: Mapping[str, float]) -> dict[str, float]:
    rounded = ((name, round(count, _COUNT_DIGITS)) for name, count in counts.items())
    return dict(sorted(rounded, key=lambda pair: (-pair[1], pair[0])))
