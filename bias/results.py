"""A measurement. Field names are the keys of the JSON and the CSV, and are stored: add fields, never rename one."""

from msgspec import Struct

UNDER, OVER, NEAR_PARITY, TOO_FEW = "under", "over", "near parity", "too few"


class Row(Struct, frozen=True):
    population: str
    dimension: str
    group: str
    count: float
    share: float | None  # of the people whose group is known
    baseline_share: float | None = None
    ratio: float | None = None
    missing_to_parity: int | None = None
    verdict: str = ""
    certain: bool = False  # the verdict holds whatever the unknown people are
    per_million: float | None = None
    share_at_least: float | None = None  # if none of the unknown belong here
    share_at_most: float | None = None  # if all of them do
    interval_low: float | None = None
    interval_high: float | None = None
    researchers_share: float | None = None
    researchers_ratio: float | None = None  # among the countries that report their researchers
    qid: str = ""  # of an ethnic group or an occupation
    out_of: int | None = None  # in a ranking: the people of this row whose gender, or citizenship, is known


class PaperRow(Row, frozen=True):
    """`count` and `share` are of statements with one of the commonest values; the baseline is the paper's own."""

    count_uncut: int = 0
    share_uncut: float | None = None
    paper_share: float | None = None


class Cut(Struct, frozen=True):
    """What keeping only the commonest values did."""

    values: int
    statements: int
    dropped_values: int
    dropped_statements: int
    ungrouped: list[str]  # kept, but in no group of the mapping file


class Coverage(Struct, frozen=True):
    """`total` is `known`, `missing`, `unplaced` and those `without_baseline` together."""

    population: str
    dimension: str
    baseline: str
    total: int
    known: float
    missing: int
    unplaced: int
    without_baseline: dict[str, float] = {}
    without_researchers: dict[str, float] = {}
    cut: Cut | None = None


class Breakdown(Struct, frozen=True):
    coverage: Coverage
    rows: list[Row]


class Headcount(Struct, frozen=True):
    """Who of a population was counted."""

    population: str
    everyone: int
    counted: int
    undated: int
    occupations: list[str] = []  # all that count, subclasses included
    excluded: list[str] = []
    largest_occupations: dict[str, int] = {}


class Method(Struct, frozen=True):
    source: str
    as_of: str
    measured_at: str
    cohort: str
    counting: str
    baselines: dict[str, str] = {}  # name -> credit
    placed_by: dict[str, str] = {}  # each value that is not one of today's countries -> the rule that placed it
    queries: list[str] = []


class Failure(Struct, frozen=True):
    """Something that the source did not answer."""

    population: str
    table: str  # empty: all of the population's
    reason: str


class Measurement(Struct, frozen=True):
    method: Method
    headcounts: list[Headcount]
    breakdowns: list[Breakdown]

    @property
    def rows(self) -> list[Row]:
        return [row for breakdown in self.breakdowns for row in breakdown.rows]
