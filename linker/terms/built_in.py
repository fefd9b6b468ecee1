"""Countries and genders that the built-in lists settle, or narrow down, without asking the source."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from catalogues.record import Record
from entities.countries import Polity, polity, polity_options, sovereign, years_of_state
from entities.genders import find_gender, gender
from entities.properties import CITIZENSHIP, GENDER, Kind
from linker.results import CANDIDATES_SHOWN, Candidate, Evidence, Ranking, Suggestion, Verdict, rounded

_SOME_OPTION_IS_RIGHT = 0.9
_LIKELY_LIFE, _YEARS_AT_WORK = 60, 30  # most people of past centuries lived no longer


def rank_gender(text: str) -> Ranking | None:
    found = find_gender(text) or gender(text)
    return _resolved(GENDER.kind, text, found.qid, found.label) if found else None


def rank_citizenship(text: str) -> Ranking | None:
    if given := polity(text):
        return _resolved(CITIZENSHIP.kind, text, given.qid, given.name)
    options = polity_options(text)
    if len(options) > 1:
        return _choice(text, options, "This names more than one state. If rows differ, write each one's in the table.")
    if not options:
        halves = [place for half in re.split(r"[-–/(),]", text) for place in polity_options(half.strip())]
        return _choice(text, halves, "Only a part of this names a state. Separate several with a semicolon.")
    if state := _state_of(options[0]):
        return _choice(text, [state, options[0]], f"{options[0].name} has no citizenship of its own today.")
    return _resolved(CITIZENSHIP.kind, text, options[0].qid, options[0].name)


def at_time_of(ranking: Ranking, record: Record) -> Ranking:
    """Sends a citizenship to review if the state may not have existed in the person's life."""
    if not ranking.resolved or ranking.kind != CITIZENSHIP.kind:
        return ranking
    state = ranking.candidates[0]
    record, (began, ended) = record.with_likely_dates(), years_of_state(state.qid)
    at_work = record.flourished or record.active
    first_year = record.birth.year if record.birth else at_work.year - _YEARS_AT_WORK if at_work else None
    if record.death:
        last_year: int | None = record.death.year
    elif at_work:
        last_year = at_work.year + _YEARS_AT_WORK
    else:
        last_year = record.birth.year + _LIKELY_LIFE if record.birth else None
    if began and last_year is not None and last_year < began:
        note = f"Some rows are of people who lived before {state.label} began as a state, in {began}."
    elif ended and first_year is not None and first_year > ended:
        note = f"Some rows are of people who were born after {state.label} ended, in {ended}."
    else:
        return ranking
    # It stays likely, since it is still good evidence of who the person is.
    candidates = (replace(state, probability=_SOME_OPTION_IS_RIGHT),)
    return replace(ranking, suggestion=Suggestion.UNSURE, candidates=candidates, note=note, resolved=False)


def _state_of(place: Polity) -> Polity | None:
    if place.kind == "part":
        return polity(place.countries[0].qid)
    state = sovereign(place.countries[0]) if place.kind == "country" else None
    return polity(state.qid) if state else None


def _resolved(kind: Kind, text: str, qid: str, label: str) -> Ranking:
    candidate = Candidate(qid, label, 1.0, evidence=(Evidence("name", Verdict.AGREES, text, label),))
    return Ranking(kind, text, Suggestion.MATCH, (candidate,), resolved=True)


def _choice(text: str, places: Collection[Polity], note: str) -> Ranking | None:
    labels = {place.qid: place.name for place in places}
    candidates = tuple(
        Candidate(
            qid,
            label,
            rounded(_SOME_OPTION_IS_RIGHT / len(labels)),
            evidence=(Evidence("name", Verdict.CLOSE, text, label),),
        )
        for qid, label in labels.items()
    )
    shown = candidates[:CANDIDATES_SHOWN]
    return Ranking(CITIZENSHIP.kind, text, Suggestion.UNSURE, shown, note) if shown else None
