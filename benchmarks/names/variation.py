"""Counts how words, spellings and countries vary in people's names. Each function gives the lines of one table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log

from benchmarks.names.pairs import WordPair
from entities.entity import Entity
from entities.names.name import name_words, without_qualifier
from entities.names.sound import skeleton
from entities.names.spelling import LATIN, Change, changes, differences

type Line = tuple[object, ...]

_FEWEST_BEARERS = 20
_GIVEN_NAME_ENDS = 0.15  # the largest share of its bearers' names that a given name may end
_FEWEST_WORDS, _FEWEST_PEOPLE, _FEWEST_IN_A_SCRIPT = 4, 2, 300
_LONGEST_CHANGE = 3
_DEAREST_CHANGE, _DEAREST_FORM = 6.0, 4.0
_WORTH_LISTING = 0.7  # how much less a change must cost than the line that it would refine
_WORTH_A_LOOK_UP = 0.02
_UNSEEN = 5  # imagined cases without the variation, so that a small count proves little
_SCRIPTS_OF_FORMS = {LATIN, "Cyrillic", "Greek", "Arabic"}  # the others mostly transcribe famous foreigners


def words(people: Sequence[Entity]) -> Iterator[Line]:
    bearers, in_label, last = Counter[str](), Counter[str](), Counter[str]()
    for person in people:
        names = [name_words(without_qualifier(name)) for name in person.names]
        bearers.update({word for name in names for word in name})
        if names and len(names[0]) > 1 and "," not in person.label:
            in_label.update(names[0])
            last[names[0][-1]] += 1
    for word, count in sorted(bearers.items(), key=lambda pair: (-pair[1], pair[0])):
        if count >= _FEWEST_BEARERS:
            is_given = last[word] + 1 < _GIVEN_NAME_ENDS * in_label[word]
            yield word, round(len(people) / count), "given" if is_given else "any"


def letters(pairs: Sequence[set[WordPair]]) -> Iterator[Line]:
    """Each distinct pair of spellings counts once, or a few given names would decide."""
    by_script: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for own in pairs:
        for pair in own:
            if pair.is_alike and pair.one != pair.other and not _is_shortened(pair):
                by_script[pair.script].add((pair.one, pair.other))
    latin = _costs(by_script.pop(LATIN))
    yield from ((LATIN, *change, cost) for change, cost in sorted(latin.items()))
    for script, spellings in sorted(by_script.items()):
        if len(spellings) >= _FEWEST_IN_A_SCRIPT:
            for change, cost in sorted(_costs(spellings).items()):
                if cost < latin.get(change, _DEAREST_CHANGE) - _WORTH_LISTING:
                    yield script, *change, cost


def respellings(pairs: Sequence[set[WordPair]]) -> Iterator[Line]:
    """The changes that most often give a word other consonants, likeliest first. Each is counted one way."""
    spellings = {(pair.one, pair.other) for own in pairs for pair in own if _is_respelled(pair)}
    made = Counter[tuple[str, str]]()
    for one, other in spellings:
        for word, wanted in ((one, other), (other, one)):
            whole, aim = f"^{word}$", skeleton(wanted)
            options = {change for difference in differences(word, wanted) for change in changes(*difference)}
            made.update([
                (letters, others)
                for change in options
                for letters, others in (change, change[::-1])
                if letters.strip("^$") and skeleton(word) != aim == skeleton(whole.replace(letters, others).strip("^$"))
            ])  # fmt: skip
    chances = _stretches(spellings)
    shares = {change: count / (chances[change[0]] + 10 * _UNSEEN) for change, count in made.items() if count >= 10}
    kept: list[tuple[str, str]] = []
    for letters, others in sorted(shares, key=lambda change: (-shares[change], change)):
        if shares[letters, others] >= _WORTH_A_LOOK_UP and not any(letters.replace(*one) == others for one in kept):
            kept.append((letters, others))
            yield letters, others, round(shares[letters, others], 2)


def forms(pairs: Sequence[set[WordPair]]) -> Iterator[Line]:
    people, bearers = Counter[tuple[str, str]](), Counter[str]()
    for own in pairs:
        seen = {(pair.one, pair.other) for pair in own if pair.script in _SCRIPTS_OF_FORMS}
        people.update([(one, other) for one, other in seen if one != other])
        bearers.update({word for both in seen for word in both})
    for (one, other), count in sorted(people.items()):
        cost = log((min(bearers[one], bearers[other]) + _UNSEEN) / count)
        if count >= _FEWEST_PEOPLE and cost <= _DEAREST_FORM:
            yield one, other, round(cost, 1)


def countries(people: Sequence[Entity], pairs: Sequence[set[WordPair]]) -> Iterator[Line]:
    compared, respelled = Counter[str](), Counter[str]()
    for person, own in zip(people, pairs, strict=True):
        if latin := [pair for pair in own if pair.script == LATIN and pair.is_alike]:
            compared.update([*person.citizenships, ""])
            if any(pair.one != pair.other and not _is_shortened(pair) for pair in latin):
                respelled.update([*person.citizenships, ""])
    usual = respelled.pop("") / compared.pop("")
    for country, count in sorted(compared.items()):
        if count >= 2 * _UNSEEN:
            yield country, round(log((respelled[country] + usual * _UNSEEN) / (count + _UNSEEN) / usual), 1)


def _is_respelled(pair: WordPair) -> bool:
    return pair.is_alike and pair.one != pair.other and pair.script in {LATIN, "Cyrillic"} and not _is_shortened(pair)


def _stretches(spellings: set[tuple[str, str]]) -> Counter[str]:
    """How often each run of letters stands in the words."""
    words = [f"^{word}$" for both in spellings for word in both]
    sizes = range(1, _LONGEST_CHANGE + 2)
    return Counter(word[at : at + size] for word in words for size in sizes for at in range(len(word) - size + 1))


def _is_shortened(pair: WordPair) -> bool:
    return abs(len(pair.one) - len(pair.other)) > 2 and (pair.one in pair.other or pair.other in pair.one)


def _costs(spellings: set[tuple[str, str]]) -> dict[Change, float]:
    """How seldom each change is made, among the words that have the rarer of its two spellings."""
    made, chances = Counter[Change](), _stretches(spellings)
    alone: dict[Change, Change] = {}
    for both in spellings:
        for difference in differences(*both):
            if max(map(len, difference)) <= _LONGEST_CHANGE:
                made.update(options := changes(*difference))
                alone |= dict.fromkeys(options[1:], options[0])
    costs = {
        change: max(log((min([chances[side] for side in change if side]) + _UNSEEN) / count), 0.5)
        for change, count in made.items()
        if count >= _FEWEST_WORDS
    }
    return {
        change: round(cost, 1)
        for change, cost in costs.items()
        if cost < min(costs.get(alone.get(change, ("", "")), 99) - _WORTH_LISTING, _DEAREST_CHANGE)
    }
