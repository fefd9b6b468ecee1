import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.occupation_cells import cell_outcomes
from benchmarks.occupations import figures, outcomes
from entities.dates import Date
from entities.index.source import IndexSource
from entities.properties import OCCUPATION
from entities.source import NotSearched
from linker.results import Suggestion, Verdict
from linker.terms.linker import TermLinker
from tests.facts import entity_of, record_of


def ranked(source, remembered=None, **facts):
    return TermLinker(source, remembered).rank_records([record_of(1, **{"name": "Ada"} | facts)])[0]


def firsts(rankings):
    return [ranking.candidates[0].qid for ranking in rankings]


class Watched:
    """A source whose searches are noted, and fail on demand."""

    def __init__(self, source):
        self.source, self.asked, self.is_down = source, [], False

    def find_things(self, texts, kind):
        self.asked += texts
        return [NotSearched("down")] * len(texts) if self.is_down else self.source.find_things(texts, kind)

    def __getattr__(self, name):
        return getattr(self.source, name)


def test_each_kind_of_text_finds_its_occupation(source):
    expected = {
        "Glassblower": ("Q9001", Suggestion.MATCH),  # not the film or the journal
        "geologists": ("Q9004", Suggestion.MATCH),
        "Geologist, marine": ("Q9006", Suggestion.MATCH),
        "film actress": ("Q9011", Suggestion.MATCH),
        "fitter and turner": ("Q9009", Suggestion.MATCH),
        "Q9015": ("Q9015", Suggestion.MATCH),
        "Geology": ("Q9004", Suggestion.UNSURE),
        "horticulture": ("Q9008", Suggestion.UNSURE),
        "retired geologist": ("Q9004", Suggestion.UNSURE),
        "Kenyan marine geologist": ("Q9006", Suggestion.UNSURE),
        "geologist at Lakeside University": ("Q9004", Suggestion.UNSURE),
        "cordwainer": ("Q9015", Suggestion.UNSURE),
        "Master of Arts": ("Q9025", Suggestion.UNSURE),
        "geologist (marine, arctic)": ("Q9004", Suggestion.UNSURE),
        "pottery": ("Q9020", Suggestion.UNSURE),  # a craft is no kind of person, whatever its class
    }
    rankings = ranked(source, occupation="; ".join(expected))
    assert {one.mention: (one.candidates[0].qid, one.suggestion) for one in rankings} == expected


@pytest.mark.parametrize(
    ("text", "qid"),
    [
        ("Schuhmacherin a. D.", "Q9015"),
        ("zapateras", "Q9015"),
        ("сапожник", "Q9015"),
        ("geóloga marina", "Q9006"),
        ("Meeresgeologin", "Q9006"),
        ("Sr. marine geologist", "Q9006"),
        ("shoemkr", "Q9015"),
        ("works as a shoemaker", "Q9015"),
        ("actriz de cine", "Q9011"),
    ],
)
def test_a_translation_or_abbreviation_is_offered_first_but_reviewed(source, text, qid):
    (ranking,) = ranked(source, occupation=text)
    assert (ranking.candidates[0].qid, ranking.suggestion) == (qid, Suggestion.UNSURE)


@pytest.mark.parametrize("text", ["Cantor", "cantora", "conductor"])
def test_a_false_friend_or_a_word_of_several_senses_is_no_match(source, text):
    (ranking,) = ranked(source, occupation=text)
    assert ranking.suggestion is Suggestion.UNSURE
    assert ranking.candidates[0].probability < 0.9 or "several senses" in ranking.note


def test_only_a_bearer_of_the_text_is_said_to_be_of_the_right_kind(terms_index):
    (ranking,) = ranked(terms_index, occupation="actor")
    agreeing = [one.qid for one in ranking.candidates if any(e.verdict is Verdict.AGREES for e in one.evidence)]
    assert len(ranking.candidates) > 1
    assert agreeing == ["Q9010"]


def test_a_product_described_like_a_person_is_not_offered(terms_index):
    (ranking,) = ranked(terms_index, occupation="spreadsheet analyst")
    assert not ranking.candidates


def test_two_occupations_of_one_name_make_no_match(source):
    (ranking,) = ranked(source, occupation="pilot")
    assert (ranking.suggestion, {one.qid for one in ranking.candidates}) == (Suggestion.UNSURE, {"Q9013", "Q9014"})


def test_an_index_finds_misspellings_and_other_languages(terms_index):
    assert firsts(ranked(terms_index, occupation="geolgist; geóloga")) == ["Q9004", "Q9004"]


def test_a_phrase_that_no_item_bears_is_split(source):
    rankings = ranked(source, occupation="Geologist, film and stage actor; geologist")
    assert firsts(rankings) == ["Q9004", "Q9011", "Q9012"]


def test_the_persons_own_occupation_reorders_but_makes_no_match(terms_live):
    linker = TermLinker(terms_live)
    (before,) = linker.rank_texts(OCCUPATION.kind, ["pilot"])
    (after,) = linker.in_context([before], entity_of("Q9100", occupations=("Q9014",)))
    assert firsts([before, after]) == ["Q9013", "Q9014"]
    assert after.suggestion is Suggestion.UNSURE
    assert sum(one.probability for one in after.candidates) <= 1


def test_a_decision_is_remembered(terms_index):
    remembered = {(OCCUPATION.kind, "pilot"): "Q9013", (OCCUPATION.kind, "actor"): ""}
    pilot, actor = ranked(terms_index, remembered, occupation="PILOT; Actor")
    assert (pilot.suggestion, [one.qid for one in pilot.candidates]) == (Suggestion.MATCH, ["Q9013", "Q9014"])
    assert actor.suggestion is Suggestion.UNSURE


@pytest.mark.parametrize("text", ["zzzqqq", "Q9100", "Q77777", "x" * 300, "a and " * 5000])
def test_what_cannot_be_ranked_is_kept_for_review(terms_index, text):
    (ranking,) = ranked(terms_index, occupation=text)
    assert (ranking.mention, ranking.suggestion, ranking.candidates) == (text, Suggestion.UNSURE, ())


def test_a_text_is_asked_once_and_back_offs_only_while_open(terms_index):
    watched = Watched(terms_index)
    linker = TermLinker(watched)
    for _ in range(2):
        linker.rank_records([record_of(1, occupation="Marine geologist"), record_of(2, occupation="marine  GEOLOGIST")])
    assert watched.asked == ["marine geologist"]


def test_a_failed_search_is_passed_on_and_asked_again(terms_index):
    watched = Watched(terms_index)
    linker, records = TermLinker(watched), [record_of(1, occupation="geologist; film and stage actor")]
    watched.is_down = True
    assert {(one.suggestion, one.note) for one in linker.rank_records(records)[0]} == {
        (Suggestion.NOT_SEARCHED, "down")
    }
    watched.is_down = False
    assert firsts(linker.rank_records(records)[0]) == ["Q9004", "Q9011", "Q9012"]


def test_only_listed_countries_and_genders_need_no_review(source):
    facts = {"fields": ("geology",), "institutions": ("the Lakeside University",), "ethnic_groups": ("Igbo",)}
    rankings = ranked(source, citizenships=("Nigerian",), gender="woman", **facts)
    assert [(one.candidates[0].qid, one.suggestion, one.resolved) for one in rankings] == [
        ("Q9005", Suggestion.MATCH, False),
        ("Q9017", Suggestion.MATCH, False),
        ("Q6581072", Suggestion.MATCH, True),
        ("Q1033", Suggestion.MATCH, True),
        ("Q9018", Suggestion.UNSURE, False),
    ]


@pytest.mark.parametrize(
    ("facts", "options"),
    [
        ({"citizenships": ("Congo",)}, ["Q974", "Q971"]),
        ({"citizenships": ("Puerto Rican",)}, ["Q30", "Q1183"]),
        ({"citizenships": ("Atlantis",)}, []),
        ({"citizenships": ("Nigerian",), "death": Date(1891)}, ["Q1033"]),
        ({"gender": "she/her"}, []),
    ],
)
def test_a_doubtful_country_or_gender_goes_to_review(terms_index, facts, options):
    (ranking,) = ranked(terms_index, **facts)
    assert (ranking.resolved, ranking.suggestion) == (False, Suggestion.UNSURE)
    assert [one.qid for one in ranking.candidates] == options


@settings(max_examples=150)
@given(st.lists(st.sampled_from(["pilot", "Film ", " and ", "(", ")", ",", " of ", "the "]) | st.text(max_size=3)))
def test_any_text_gets_distinct_candidates_whose_probabilities_fit_in_one(terms_index, pieces):
    text = "".join(pieces)
    facts = {"occupation": text, "notes": text, "fields": (text,), "ethnic_groups": (text,), "citizenships": (text,)}
    for ranking in ranked(terms_index, name="", **facts):
        assert len({one.qid for one in ranking.candidates}) == len(ranking.candidates) <= 5
        assert sum(one.probability for one in ranking.candidates) <= 1
        assert all(one.probability == round(one.probability, 4) for one in ranking.candidates)


def test_the_benchmarks_figures_hold(snapshot_index):
    source = IndexSource(snapshot_index)
    titles, words = (figures(outcomes(source, name)[0]) for name in ("black_scientists", "wordnet_occupations"))
    cells = figures([outcome for _, _, outcome in cell_outcomes(source)])
    source.close()
    assert cells["correct"] >= 93
    assert cells["wrong matches"] == 0
    assert titles["correct"] >= 96
    assert titles["wrong matches"] == 0
    assert words["correct"] >= 78
