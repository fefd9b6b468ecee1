"""A new person's description."""

from bot.plan.edit import Plan
from bot.plan.values import year_of
from catalogues.names.label import LONGEST_TERM
from catalogues.record import Record
from entities.dates import Precision
from entities.names.name import Script, script_of
from entities.properties import BIRTH, DEATH, FLORUIT, OCCUPATION
from entities.values import ItemValue

OCCUPATIONS_DESCRIBED = 3


def describe(plan: Plan, record: Record) -> str:
    """From occupations and years alone, so that nothing sensitive or contested gets in."""
    values = [fact.value for fact in plan.statements if fact.prop == OCCUPATION.id]
    jobs = [value.label for value in values if isinstance(value, ItemValue)]
    jobs = [job for job in dict.fromkeys(jobs) if job and script_of(job) == Script.LATIN and not set(job) & set('"|*')]
    jobs = jobs[:OCCUPATIONS_DESCRIBED]
    work = " and ".join(filter(None, (", ".join(jobs[:-1]), *jobs[-1:])))
    years = _years(plan, record)
    text = f"{work or 'person'} ({years})" if years else work
    return text if len(text) <= LONGEST_TERM else ""


def _years(plan: Plan, record: Record) -> str:
    years = {
        fact.prop: str(year_of(fact.date))
        for fact in plan.statements
        if fact.date and fact.date.precision >= Precision.YEAR
    }
    birth, death = years.get(BIRTH.id), years.get(DEATH.id)
    if birth and death:
        return f"{birth}–{death}"
    if birth:
        # "born 1950" would say of someone whose death is held back that they are alive.
        return "" if record.death else f"born {birth}"
    return f"died {death}" if death else f"fl. {years[FLORUIT.id]}" if FLORUIT.id in years else ""
