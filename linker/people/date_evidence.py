"""Compares dates by their precision."""

from collections.abc import Sequence
from functools import lru_cache

from catalogues.record import Record
from entities.dates import PRESUMED_LIFE, WELL_RECORDED_FROM, Date, Precision
from entities.entity import Entity
from linker.model import Features
from linker.results import Evidence, Verdict

_YOUNGEST_AT_WORK = 8
_HONOURED_AFTER_DEATH = 5
_CALENDARS_APART = 14  # days between Julian and Gregorian dates, at most

date_text = lru_cache(maxsize=1 << 16)(Date.__str__)


def compare_dates(record: Record, person: Entity, features: Features) -> list[Evidence]:
    evidence = [
        _compare_event(event, ours, theirs, features)
        for event, ours, theirs in (("birth", record.birth, person.births), ("death", record.death, person.deaths))
        if ours or theirs
    ]
    if record.birth and record.death and _same_year("birth", features) and _same_year("death", features):
        features["both_years"] = 1
        features["both_early_years"] = features.get("early_date", 0)
    if person.births or person.deaths:
        _check_lifetime(record, person, features, evidence)
    return evidence


def lifespan_text(person: Entity) -> str:
    birth, death = (date_text(dates[0]) if dates else "" for dates in (person.births, person.deaths))
    if birth and death:
        return f"{birth} – {death}"
    return f"born {birth}" if birth else f"died {death}" if death else ""


def _same_year(event: str, features: Features) -> bool:
    return f"{event}_year" in features or f"{event}_day" in features


def _compare_event(event: str, ours: Date | None, theirs: Sequence[Date], features: Features) -> Evidence:
    if not ours or not theirs:
        return Evidence(event, Verdict.UNKNOWN, date_text(ours) if ours else "", date_text(theirs[0]) if theirs else "")
    (_, outcome, verdict), nearest = min([(_grade(ours, date), place) for place, date in enumerate(theirs)])
    features[f"{event}_{outcome}"] = 1
    if verdict is not Verdict.CONFLICTS and ours.year < WELL_RECORDED_FROM and outcome != "era":
        # Far fewer people of earlier centuries have an item, so a shared year says more.
        features["early_date"] = min((WELL_RECORDED_FROM - ours.year) / 400, 1)
    return Evidence(event, verdict, date_text(ours), date_text(theirs[nearest]))


def _grade(ours: Date, theirs: Date) -> tuple[int, str, Verdict]:
    """A rank, the name of the outcome, and its verdict."""
    gap = ours.years_from(theirs)
    is_vague = min(ours.precision, theirs.precision) < Precision.YEAR
    if gap == 0:
        return (4, "era", Verdict.AGREES) if is_vague else _grade_within_year(ours, theirs)
    if _has_day(ours) and (ours.month, ours.day) == (theirs.month, theirs.day) and gap <= 10:
        return 2, "day_in_other_year", Verdict.CLOSE
    # An estimate, or a date from before civil registers, is often some years out.
    slack = (
        3 if is_vague or ours.circa or theirs.circa or ours.year < 1700 else 2 if ours.year < WELL_RECORDED_FROM else 1
    )
    if gap <= slack:
        return 5, "year_off", Verdict.CLOSE
    if gap <= 4 * slack:
        return 6, "few_years_off", Verdict.CLOSE if gap <= 2 * slack else Verdict.CONFLICTS
    if gap <= 8 + 4 * slack:
        return 7, "decade_off", Verdict.CONFLICTS
    # A slip of one digit is common. Another century with other last digits is another person.
    return (8, "far_off", Verdict.CONFLICTS) if gap <= 40 or gap == 100 else (9, "other_age", Verdict.CONFLICTS)


def _grade_within_year(ours: Date, theirs: Date) -> tuple[int, str, Verdict]:
    if not (_has_day(ours) and _has_day(theirs)):
        return 1, "year", Verdict.AGREES if ours.agrees_with(theirs) else Verdict.CLOSE
    if ours.agrees_with(theirs):
        return 0, "day", Verdict.AGREES
    days_apart = abs((ours.month - theirs.month) * 30 + ours.day - theirs.day)
    if days_apart <= _CALENDARS_APART or ours.day == theirs.day or (ours.month, ours.day) == (theirs.day, theirs.month):
        return 2, "day_near", Verdict.CLOSE
    return 3, "other_day", Verdict.CLOSE


def _has_day(date: Date) -> bool:
    # 1 January stands in for an unknown day in many registers.
    return date.day > 0 and (date.month, date.day) != (1, 1)


def _check_lifetime(record: Record, person: Entity, features: Features, evidence: list[Evidence]) -> None:
    """Sets dates of one kind against the item's dates of another."""
    born = min([date.years[0] for date in person.births], default=None)
    died = max([date.years[1] for date in person.deaths], default=None)
    first = born if born is not None else min(date.years[0] for date in person.deaths) - PRESUMED_LIFE
    last = died if died is not None else max(date.years[1] for date in person.births) + PRESUMED_LIFE
    if active := record.active or record.flourished:
        fits = active.years[1] >= first + _YOUNGEST_AT_WORK and active.years[0] <= last + _HONOURED_AFTER_DEATH
        features["active_in_lifetime" if fits else "outside_lifetime"] = 1
        verdict = Verdict.AGREES if fits else Verdict.CONFLICTS
        evidence.append(Evidence("active", verdict, date_text(active), lifespan_text(person)))
    if (
        (record.birth and person.births)
        or (record.death and person.deaths)
        or not (date := record.birth or record.death)
    ):
        return
    if date.years[1] < first or date.years[0] > last:
        features["outside_lifetime"] = 1
        evidence.append(Evidence("lifetime", Verdict.CONFLICTS, date_text(date), lifespan_text(person)))
