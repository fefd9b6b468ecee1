"""How one name differs from another: the model's features, and a verdict."""

import unicodedata
from collections import defaultdict
from itertools import pairwise
from math import inf

from entities.names.name import Name, script_name, script_of
from entities.names.spelling import LATIN, spelling_cost
from entities.names.variants import forms_of
from linker.model import Features
from linker.people.alignment import Alignment, Pair, align
from linker.people.likeness import LOOSE, VOWELS, Likeness, shared_letters
from linker.people.rarity import Rarity, Shared
from linker.people.subject import ROMANISED
from linker.results import Verdict

_INITIAL_SURPRISE = 2.5
_LETTER_SURPRISE = 1.6
_ORDINAL_SURPRISE = 4.0
_NUMERAL_SURPRISE = 7.5  # of a ruler, who has one name
_DEAREST = 12.0  # of the costs of a spelling
_RARE = 6.0  # beyond this, more rarity adds little
_COMMON_WORD = 9.0  # the surprise of a word that about one person in 8,000 bears
_KNOWN_WORD = 11.0  # one in 60,000: enough where a consonant differs, as in Hiroshi and Hitoshi
_SPELLINGS = {Likeness.RESPELLED, Likeness.TRANSLATED}
_SPARE_WORDS = {"row_has_more", "item_has_more", "spare_honorific", "spare_byname"}
_CONTRADICTIONS = {"other_ordinal", "replaced_word", "replaced_initial"}
_FLAW_OF_COMMON = 0.25  # a faint likeness of common words comes about by chance
# A name with more than two flaws, counted so, is another name.
_FLAWS = {
    Likeness.OTHER_VOWELS: 1,
    Likeness.FAR_VOWELS: 2,
    "romanised_other_vowels": 0.5,
    "romanised_far_vowels": 0.75,
    "replaced_byname": 1,
    Likeness.MISTYPED: 1,
    Likeness.CUT_SHORT: 1,
    Likeness.PET_FORM: 1,
    Likeness.OTHER_ENDING: 2,
    Likeness.FAINT: 2,
    "other_native_spelling": 1,
    "other_accents": 1.5,
    "replaced_honorific": 1,
    "one_word_only": 1,
    "words_shuffled": 1,
    "surname_moved": 0.5,
    "spare_first_word": 0.5,
    "spare_last_word": 0.5,
}


def compare_name(ours: Name, theirs: Name, rarity: Rarity, respelling: float) -> tuple[Features, Verdict, Shared]:
    alignment = align(ours, theirs)
    features: Features = defaultdict(float)
    full = [
        pair
        for pair in alignment.pairs
        if pair.likeness is not Likeness.INITIAL and not _is_particle(pair, ours, theirs)
    ]
    if not full:
        return {"common_name": -rarity.of([]), "other_name": 1.0}, Verdict.CONFLICTS, ()
    surprises = [_note_pair(features, pair, ours, theirs, rarity) for pair in alignment.pairs]
    if ours.ordinal and ours.ordinal == theirs.ordinal:
        surprises.append(_NUMERAL_SURPRISE if len(ours.core) == 1 else _ORDINAL_SURPRISE)
    elif ours.ordinal or theirs.ordinal:
        features["other_ordinal" if ours.ordinal and theirs.ordinal else "lone_ordinal"] = 1
    note_rarity(features, rarity.of(surprises))
    if ours.doubtful or theirs.doubtful:
        features["doubtful_reading"] = 1
    if len(full) == 1 and len(full[0].ours) + len(full[0].theirs) == 2 and not (ours.ordinal and theirs.ordinal):
        features["one_word_only"] = 1
    _note_leftovers(features, alignment, ours, theirs)
    _note_order(features, alignment)
    if "one_word_only" in features and len(theirs.words) == 1 and _SPARE_WORDS.isdisjoint(features):
        features["both_single_names"] = 1
    if "spelling_cost" in features:
        features["respelled_at_home"] = respelling * features["spelling_cost"]
    if respelling >= ROMANISED:
        for vowels in VOWELS & features.keys():
            features[f"romanised_{vowels}"] = features.pop(vowels)
            features["both_spellings_common"] /= 2
        for spelling in _SPELLINGS & features.keys():
            features["romanised_respelled"] += features.pop(spelling)
    words = [theirs.words[pair.theirs[0]] if len(pair.theirs) == 1 and pair in full else "" for pair in alignment.pairs]
    shared = tuple(zip([*words, ""], surprises, strict=False))  # a shared numeral has a surprise, but no word
    return features, _verdict(features, alignment), shared


def note_rarity(features: Features, rareness: float) -> None:
    features["common_name"] = max(-rareness, 0)
    features["rare_name"] = min(max(rareness, 0), _RARE)
    features["very_rare_name"] = min(max(rareness - _RARE, 0), _RARE)


def _is_particle(pair: Pair, ours: Name, theirs: Name) -> bool:
    return bool(ours.optional) and ours.is_particle(pair.ours[-1]) and theirs.is_particle(pair.theirs[-1])


def _note_pair(features: Features, pair: Pair, ours: Name, theirs: Name, rarity: Rarity) -> float:
    """Notes how the words differ, and returns how surprising it is that they answer each other."""
    if pair.likeness is Likeness.INITIAL:
        return _INITIAL_SURPRISE
    if _is_particle(pair, ours, theirs):
        return min(rarity.surprise(ours.words[pair.ours[0]]), rarity.surprise(theirs.words[pair.theirs[0]])) / 2
    runs = (ours, pair.ours), (theirs, pair.theirs)
    if len(pair.ours) + len(pair.theirs) > 2:
        features["joined_words"] += 1
        surprises = [
            sum([rarity.surprise(name.words[at]) for at in run]) * (1 if len(run) == 1 else 0.7) for name, run in runs
        ]
    else:
        surprises = [rarity.surprise(ours.words[pair.ours[0]]), rarity.surprise(theirs.words[pair.theirs[0]])]
        if not (ours.text.isascii() and theirs.text.isascii()):
            _note_spelling(features, pair, ours, theirs)
    if pair.likeness is not Likeness.SAME:
        features[pair.likeness] += 1
        one, other = ["".join(name.words[run[0] : run[-1] + 1]) for name, run in runs]
        features["spelling_cost"] += _cost(one, other, ours, theirs)
        if pair.likeness in LOOSE:
            # A misspelling is rare. Two spellings that are both common are two names.
            common = _COMMON_WORD if pair.likeness in VOWELS else _KNOWN_WORD
            features["both_spellings_common"] += max(0.0, common - max(surprises))
            # Many words are near a short one, however rare it is itself.
            surprises.append(_LETTER_SURPRISE * shared_letters(one, other))
    return min(surprises)


def _cost(one: str, other: str, ours: Name, theirs: Name) -> float:
    """How seldom one person bears both words, from 0 to 1."""
    script = min({script_name(ours.text), script_name(theirs.text)} - {LATIN}, default=LATIN)
    return min(spelling_cost(one, other, script), forms_of(one).get(other, inf), _DEAREST) / _DEAREST


def _note_spelling(features: Features, pair: Pair, ours: Name, theirs: Name) -> None:
    """What accents and native scripts add to the folded words."""
    one, other = ours.spelled[pair.ours[0]], theirs.spelled[pair.theirs[0]]
    if one == other:
        if not one.isascii():
            features["same_accents"] += 1
    elif script_of(one) is not script_of(other):
        return
    elif ours.text.isascii() or theirs.text.isascii():
        if pair.likeness is Likeness.SAME:
            features["accents_left_out"] = 1
    elif pair.likeness in LOOSE or pair.likeness is Likeness.RESPELLED:
        # Neither side was romanised, so this is no matter of romanisation.
        features["other_native_spelling"] += 1
    elif pair.likeness is Likeness.SAME:
        if one.isascii() or other.isascii():
            features["accent_on_one_side"] += 1
        elif sorted(unicodedata.normalize("NFD", one)) != sorted(unicodedata.normalize("NFD", other)):
            features["other_accents"] += 1  # sorted, since a Vietnamese tone may sit on either vowel of a pair


def _note_leftovers(features: Features, alignment: Alignment, ours: Name, theirs: Name) -> None:
    our_spare = [place for place in alignment.ours_left if place not in ours.optional]
    their_spare = [place for place in alignment.theirs_left if place not in theirs.optional]
    ours_lacks, theirs_lacks = (
        _optional_kinds(alignment.ours_left, ours),
        _optional_kinds(alignment.theirs_left, theirs),
    )
    for kind in ours_lacks | theirs_lacks:
        features[f"spare_{kind}"] = 1
    if "byname" in ours_lacks & theirs_lacks:
        features["replaced_byname"] = 1
    if our_spare and their_spare:
        our_places = {_position(place, ours) for place in our_spare}
        their_places = {_position(place, theirs) for place in their_spare}
        only_initials = all(len(ours.words[at]) == 1 for at in our_spare) or all(
            len(theirs.words[at]) == 1 for at in their_spare
        )
        features["replaced_initial" if only_initials else "replaced_word"] = 1
        for position in our_places & their_places:
            features[f"replaced_{position}"] = 1
    elif (our_spare or "honorific" in ours_lacks) and (their_spare or "honorific" in theirs_lacks):
        features["replaced_honorific"] = 1
    for side, name, spare in (("row", ours, our_spare), ("item", theirs, their_spare)):
        whole_words = [place for place in spare if len(name.words[place]) > 1]
        if whole_words:
            features[f"{side}_has_more"] = 1 + (len(whole_words) - 1) / 3
            for place in whole_words:
                if (position := _position(place, name)) != "middle":
                    features[f"spare_{position}_word"] = 1
        if len(whole_words) < len(spare):
            features["spare_initial"] = 1


def _optional_kinds(places: list[int], name: Name) -> set[str]:
    return {
        "particle" if name.is_particle(place) else "byname" if place >= name.byname else "honorific"
        for place in places
        if place in name.optional
    }


def _position(place: int, name: Name) -> str:
    if name.optional.issuperset(range(place + 1, len(name.words))):
        return "last"
    return "first" if place == 0 or (name.optional and name.optional.issuperset(range(place))) else "middle"


def _note_order(features: Features, alignment: Alignment) -> None:
    places = [pair.theirs[0] for pair in alignment.pairs]
    descents = sum([before > after for before, after in pairwise(places)])
    if not descents:
        return
    # Moving the surname from one end to the other keeps the rest in order.
    features["surname_moved" if descents == 1 and places[-1] < places[0] else "words_shuffled"] = 1
    if "row_has_more" in features or "item_has_more" in features:
        features["reordered_and_shortened"] = 1


def _verdict(features: Features, alignment: Alignment) -> Verdict:
    flaws = sum([_FLAWS.get(name, 0) * value for name, value in features.items()])
    if not LOOSE.isdisjoint(features) or Likeness.PET_FORM in features:
        flaws += features.get("common_name", 0) * _FLAW_OF_COMMON
    if flaws > 2 or not _CONTRADICTIONS.isdisjoint(features):
        return Verdict.CONFLICTS
    has_spare = "row_has_more" in features or "item_has_more" in features
    if "one_word_only" in features and len(alignment.pairs) > 1 and "spare_last_word" in features:
        return Verdict.CONFLICTS  # Mary Lucier is not Mary L. Walker
    if "one_word_only" in features and len(alignment.pairs) == 1 and has_spare:
        # One shared word makes a short form of a name only if few people bear it.
        return Verdict.CLOSE if features.get("common_name", 0) < 2 else Verdict.CONFLICTS
    is_exact = all(pair.likeness is Likeness.SAME for pair in alignment.pairs) and "other_accents" not in features
    is_whole = not has_spare and "spare_initial" not in features and "lone_ordinal" not in features
    return Verdict.AGREES if is_exact and is_whole else Verdict.CLOSE
