"""Turns the items found for one term into a ranking."""

import math

from entities.properties import may_match_unseen
from entities.roles import singular
from linker.results import CANDIDATES_SHOWN, Candidate, Evidence, Ranking, Suggestion, Verdict, rounded
from linker.terms.inquiry import Inquiry
from linker.terms.measures import Comparer, Overlap
from linker.terms.profiles import ALIAS, FITTING, LABEL, Fit, Profile, name_key
from linker.terms.readings import TRANSLATED
from linker.terms.vocabulary import word_set

MATCH_FROM = 0.9
_UNRELATED_FROM = 0.02  # the least probability at which an item is shown whose name has only some letters of the text
_OUTNUMBERING = 20  # a namesake held so many times less is no rival
_FIT_VERDICTS = {Fit.SURE: Verdict.AGREES, Fit.LIKELY: Verdict.AGREES, Fit.OTHER: Verdict.CONFLICTS}


def rank(term: Inquiry) -> Ranking:
    if term.failure:
        return Ranking(term.kind, term.text, Suggestion.NOT_SEARCHED, note=term.failure)
    comparer = Comparer(term)
    likeness = comparer.compare_all()
    odds = {profile: math.exp(comparer.score(like.measures)) for profile, like in likeness.items()}
    total = sum(odds.values()) + math.exp(comparer.score({"none of these": 1}))
    worth_showing = [one for one in odds if likeness[one].is_related or odds[one] >= _UNRELATED_FROM * total]
    best = sorted(worth_showing, key=odds.__getitem__, reverse=True)[:CANDIDATES_SHOWN]
    candidates = tuple(_candidate(term, profile, likeness[profile], odds[profile] / total) for profile in best)
    if not best or candidates[0].probability < MATCH_FROM:
        return Ranking(term.kind, term.text, Suggestion.UNSURE, candidates)
    doubt = _doubt(term, best[0], likeness)
    return Ranking(term.kind, term.text, Suggestion.UNSURE if doubt else Suggestion.MATCH, candidates, doubt)


def _doubt(term: Inquiry, first: Profile, likeness: dict[Profile, Overlap]) -> str:
    """Why a likely first candidate is still no match; empty if it is one."""
    own = likeness[first]
    if not may_match_unseen(term.kind):
        return "A fact of this kind is always reviewed."
    if not own.is_literal or own.sort == ALIAS:
        return "The text is not this item's label, so it needs confirming."
    if first.fit not in (Fit.SURE, Fit.LIKELY):
        return "The item may be of another kind, so it needs confirming."
    rivals = [
        profile
        for profile, like in likeness.items()
        if (like.is_literal or like.how == TRANSLATED)
        and like.sort != ALIAS
        and profile.fit in FITTING
        and profile is not first
    ]
    is_unrivalled = all(own.sort == LABEL and first.holders > _OUTNUMBERING * (rival.holders + 1) for rival in rivals)
    if not is_unrivalled or singular(name_key(term.text)) in word_set("ambiguous"):
        return "The text has several senses, so it needs confirming."
    return ""


def _candidate(term: Inquiry, profile: Profile, likeness: Overlap, probability: float) -> Candidate:
    item = profile.item
    verdict = Verdict.AGREES if likeness.is_literal else Verdict.CLOSE if likeness.is_related else Verdict.CONFLICTS
    fit = _FIT_VERDICTS.get(profile.fit, Verdict.UNKNOWN)
    kind = term.kind.replace("_", " ")
    evidence = [
        Evidence("alias" if likeness.sort == ALIAS else "name", verdict, term.text, likeness.name or item.label)
    ]
    if likeness.how or fit != Verdict.AGREES:  # being some occupation is no sign of being this one
        evidence.append(
            Evidence("kind", fit, kind, {Verdict.AGREES: kind, Verdict.CONFLICTS: "something else"}.get(fit, ""))
        )
    return Candidate(item.qid, item.label, rounded(probability), item.description, tuple(evidence))
