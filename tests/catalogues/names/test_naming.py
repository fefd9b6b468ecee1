import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalogues.names.column import settle
from catalogues.names.naming import Corrections, NameCells, answered, name_row
from catalogues.names.repair import repaired
from catalogues.names.style import Style

seeded = settings(derandomize=True, deadline=None, max_examples=200)


def column(cells, **declared):
    style = settle(cells, Style(**declared))
    return [name_row(NameCells(cell, style=style)) for cell in cells]


def one(cell, **declared):
    return column([cell], **declared)[0]


def parts(given, family, **declared):
    return name_row(NameCells(f"{given} {family}", given=given, family=family, style=Style(**declared)))


SURE = [
    ("Hernández Rivera, Esperanza", "Esperanza Hernández Rivera"),
    ("Abdul Rahman, Siti", "Siti Abdul Rahman"),
    ("Arvieux, Jeanne d'", "Jeanne d'Arvieux"),
    ("Aachen, Hans von", "Hans von Aachen"),
    ("García Quispe, Eligio, 1847-1901", "Eligio García Quispe"),
    ("Voss, Imani, b. 1950", "Imani Voss"),
    ("Voss, Dr. Imani K.", "Imani K. Voss"),
    ("Motley, Archibald John Jr.", "Archibald John Motley Jr."),
    ("Walker, Arthur B. C., Jr.", "Arthur B. C. Walker Jr."),
    ("Hudnall, Jr., Earlie", "Earlie Hudnall Jr."),
    ("Eichler, Gottfried the Younger", "Gottfried Eichler the Younger"),
    ("Prof. Dr. Ada Voss, PhD", "Ada Voss"),
    ("Drs. AKBAR FAIZAL, M.Si.", "Akbar Faizal"),
    ("Mrs. Mary Tavistock", "Mary Tavistock"),
    ("Fergus McAllister (chemist)", "Fergus McAllister"),
    ("Harold NMN Amos", "Harold Amos"),
    ("NG'ANG'A", "Ng'ang'a"),
    ("MCBRIDE", "McBride"),
    ("O'NEILL, SEAN", "Sean O'Neill"),
    ("NGUYEN THI VI", "Nguyen Thi Vi"),
    ("NGUYỄN VĂN AN", "Nguyễn Văn An"),
    ("ÇELİK", "Çelik"),
    ("İLKER IŞIK", "İlker Işık"),
    ("JOSÉ DA SILVA", "José da Silva"),
    ("LUCIUS TULL III", "Lucius Tull III"),
    ("CHOI Kyung-hwan", "Choi Kyung-hwan"),
    ("Nguyễn, Thị Lan", "Nguyễn Thị Lan"),
    *(
        (name, name)
        for name in (
            *("Selvi Ramasamy", "Dame Ndiaye", "Mamadou Dame Diop", "Robert Barr Smith", "Gen Hoshino", "S.R. Rao"),
            *("Karonhiá:ke Thompson", "Isma'il 'Abd al-Rafi'", "Sancho IV", "Paul VI", "JK Voss", "Nan Null"),
        )
    ),
]


@pytest.mark.parametrize(("cell", "label"), SURE)
def test_a_label_is_the_whole_name(cell, label):
    naming = one(cell)
    assert (naming.label, naming.doubts) == (label, ())


@pytest.mark.parametrize(
    ("cell", "proposal", "doubt"),
    [
        ("Mrs. John Tavistock", "Mrs. John Tavistock", "husband"),
        ("Tavistock, John, Mrs.", "Mrs. John Tavistock", "husband"),
        ("Mme Pierre Aubel", "Mme Pierre Aubel", "husband"),
        ("Mrs. Moore", "Mrs. Moore", "husband"),
        ("Shri Thanedar", "Shri Thanedar", "one word"),
        ("Dame Orla Quill", "Dame Orla Quill", "title"),
        ("Imani Voss, Nigeria", "Imani Voss", "country"),
        ("Mary Voss, Lagos", "Mary Voss, Lagos", "no part"),
        ("Ada Voss, chemist", "Ada Voss, chemist", "no part"),
        ("Ada Voss and Orla Quill", "Ada Voss and Orla Quill", "no part"),
        ('Richard "Grass" Green', 'Richard "Grass" Green', "seldom"),
        ("Earl (Bertrand) Russell", "Earl (Bertrand) Russell", "seldom"),
        ("DUPONT Marie", "Marie Dupont", "family name"),
        ("Kim, Po-hyun", "Po-hyun Kim", "family name"),
        ("IAN MACDONALD", "Ian Macdonald", "small letters"),
        ("PIET VAN DAM", "Piet Van Dam", "small letters"),
        ("AYŞE YILDIZ", "Ayşe Yıldız", "small letters"),
        ("imani voss", "Imani Voss", "capitals"),
        ("Unknown Voss", "Voss", "missing"),
        ("Voss, FNU", "Voss", "missing"),
        ("Voss, ?", "Voss", "missing"),
        ("Im\ufffdni Voss", "Im\ufffdni Voss", "cannot hold"),
        ("Imani Vоss", "Imani Vоss", "mixes scripts"),
        *((cell, "", "no name") for cell in ("Vacant", "VACANTE", "Vacant seat", "TBD", "N.N.", "Anonymous")),
    ],
)
def test_a_doubt_is_asked_about(cell, proposal, doubt):
    naming = one(cell)
    assert naming.label == proposal and doubt in "; ".join(naming.doubts)
    assert not naming.given and not naming.family


def test_a_columns_commas_are_settled_once():
    inverted = ["Voss, Imani", "Quill, Orla", "Pech Canul, Itzayana"]
    natural = ["Imani Voss", "Orla Quill", "Odie Banks", "Pech Canul, Itzayana"]
    assert (column(inverted)[-1].label, column(inverted)[-1].doubts) == ("Itzayana Pech Canul", ())
    assert column(natural)[-1].doubts
    assert column([*inverted, "Imani Voss, Nigeria"])[-1].doubts
    assert all(naming.doubts for naming in column(["Mary Voss, Lagos", "John Quill, Accra", "Odie Banks, Kumasi"]))


def test_a_column_that_seems_family_name_first_is_asked_about_until_the_yaml_says():
    cells = ["VOLKOV MIKHAIL", "SHILOVA SVETLANA", "BERESNEVA ELENA", "ZUBOV VALERY MIKHAILOVICH"]
    labels = ["Mikhail Volkov", "Svetlana Shilova", "Elena Beresneva", "Valery Mikhailovich Zubov"]
    assert [(one.label, bool(one.doubts)) for one in column(cells)] == [(label, True) for label in labels]
    assert [(one.label, one.doubts) for one in column(cells, order="family-first")] == [(one, ()) for one in labels]
    assert column(cells, order="given-first")[0].label == "Volkov Mikhail"


@pytest.mark.parametrize("cells", [["Bùi, Thị An", "Phạm, Văn Tam"], ["An, Bùi Thị", "Tam, Phạm Văn", "Nga, Lê Thị"]])
def test_a_vietnamese_name_is_filed_under_either_end(cells):
    naming = column([*cells, "Trần, Thị Nga" if "Bùi," in cells[0] else "Nga, Trần Thị"], countries=("VN",))[-1]
    assert (naming.label, naming.doubts) == ("Trần Thị Nga", ())


@pytest.mark.parametrize(
    ("given", "family", "language", "label"),
    [
        ("秀兰", "王", "zh", "王秀兰"),
        ("花子", "山田", "ja", "山田花子"),
        ("재윤", "김", "ko", "김재윤"),
        ("Thị Lan", "Nguyễn", "vi", "Nguyễn Thị Lan"),
        ("Xiulan", "Wang", "zh-hans", "Wang Xiulan"),
        ("Ilona", "Kovács", "hu", "Kovács Ilona"),
        ("Esperanza", "Hernández Rivera", "es", "Esperanza Hernández Rivera"),
    ],
)
def test_separate_columns_are_joined_as_the_language_does(given, family, language, label):
    naming = parts(given, family, language=language)
    assert (naming.label, naming.doubts, naming.given, naming.family) == (label, (), given, family)


def test_given_and_family_name_are_never_guessed():
    assert (one("Voss, IMANI").given, one("Voss, IMANI").family) == ("Imani", "Voss")
    assert (one("Imani Voss").given, one("Imani Voss").family) == ("", "")


@pytest.mark.parametrize(
    ("cell", "declared", "languages"),
    [
        ("José Muñoz", {"language": "es"}, ("mul", "en", "es")),
        ("Nguyễn Thị Lan", {"language": "vi"}, ("mul", "en", "vi")),
        ("Wang Xiulan", {}, ("en",)),
        ("Anna Zvyagintseva", {"language": "fr"}, ("en", "fr")),
        ("Samira al-Rafi", {}, ("en",)),
        ("Nora Tal", {"countries": ("IL",)}, ("en",)),
        ("Nora Tal", {"language": "ru"}, ("en",)),
        ("سميرة موسى", {"language": "ar"}, ("ar",)),
        ("山田はな", {"language": "ja"}, ("ja",)),
        ("سميرة موسى", {"language": "fr"}, ()),
        ("山田はな", {"language": "zh"}, ()),
        ("Ольга Иванова", {}, ()),
    ],
)
def test_the_languages_of_a_label(cell, declared, languages):
    naming = one(cell, **declared)
    assert naming.languages == languages and bool(naming.doubts) == (not languages)


@pytest.mark.parametrize(
    ("name", "alias", "sure", "asked"),
    [
        ("Orla Vandersloot (née Quill)", "", ["Orla Quill"], []),
        ("Vandersloot, Orla Maeve, née de Quill", "", ["Orla Maeve de Quill"], []),
        ("Orla Vandersloot (born Mary Quill)", "", ["Mary Quill"], []),
        ("Orla Vandersloot (aka Odie Banks)", "", ["Odie Banks"], []),
        ("Orla Zandt Vandersloot (née Quill)", "", [], ["Orla Zandt Quill"]),
        ("Orla Vandersloot (born in Lagos)", "", [], []),
        ("Orla Vandersloot (Howard University)", "", [], []),
        ("Odessa Marchbank", "Dessa March, Odie Banks", ["Dessa March", "Odie Banks"], []),
        ("Odessa Marchbank", "Marchbank, Dessa", ["Dessa Marchbank"], []),
        ("Odessa Marchbank", "Quill, Odessa", ["Odessa Quill"], []),
        ("Odessa Marchbank", "Dessa, Odie", [], ["Dessa", "Odie"]),
        ("Odessa Marchbank", "Mrs. John Marchbank", [], ["Mrs. John Marchbank"]),
        ("Odessa Marchbank", "Unknown", [], []),
    ],
)
def test_aliases(name, alias, sure, asked):
    naming = name_row(NameCells(name, aliases=(alias,) if alias else ()))
    assert not naming.doubts and list(naming.sure_aliases) == sure
    assert [one.text for one in naming.aliases if one.doubt] == asked


def test_a_reviewers_answer_ends_the_doubt():
    cells = NameCells("Mrs. John Tavistock", aliases=("Dessa, Odie",))
    naming = answered(cells, Corrections("Orla Tavistock"))
    assert (naming.label, naming.doubts, naming.sure_aliases) == ("Orla Tavistock", (), ())
    assert answered(cells, Corrections(aliases=("Dessa",))).sure_aliases == ("Dessa",)


@pytest.mark.parametrize("name", ["José Muñoz", "Nguyễn Thị Lan", "Ольга Иванова", "LÃ VAN AN", "김재윤", "Łucja Żak"])
def test_a_wrong_decoding_is_undone(name):
    assert repaired(name) == repaired(name.encode().decode("latin-1")) == name
    assert repaired(f"{name}_x000D_").strip() == name


# Each alphabet with a language that is written in it.
ALPHABETS = {
    "es": "aeiolnrstñáéí",
    "yo": "abdeẹoọṣkwàáè",
    "pl": "aeiołżśćkwrz",
    "ru": "абвгдеиклморт",
    "hy": "աբգդեզէըթժիլ",
    "ka": "აბგდევზთიკლმ",
    "ar": "بتجحسعفقكلمن",
    "he": "אבגדהוזחטיכל",
    "hi": "कखगतनमरलािीु",
    "th": "กขคงจชดตทนบม",
    "am": "ሀለመሰረቀበተነከወዘ",
}


@st.composite
def people(draw):
    """A language, and the given and family names of some people."""
    language = draw(st.sampled_from(sorted(ALPHABETS)))
    letters = ALPHABETS[language]
    stem = st.text(letters, min_size=3, max_size=7).map(lambda text: (letters[0] + text).capitalize())
    word = stem | st.tuples(stem, st.sampled_from("-':"), stem).map("".join)
    words = st.lists(word, min_size=1, max_size=3).map(lambda found: unicodedata.normalize("NFC", " ".join(found)))
    return language, draw(st.lists(st.tuples(words, words), min_size=1, max_size=5))


FORMS = ["{0} {1}", "{1}, {0}", "{1}, {0}, 1850-1901", "{0} {1} (1850–1901)", "{1}, Dr. {0}", "Prof. {0} {1}, PhD"]


@seeded
@given(people(), st.sampled_from(FORMS), st.sampled_from([str, str.upper]), st.sampled_from(["NFC", "NFD"]))
def test_every_letter_of_a_name_is_kept_and_an_unasked_label_is_right(drawn, form, case, composition):
    language, names = drawn
    cells = [unicodedata.normalize(composition, form.format(case(given), case(family))) for given, family in names]
    for (given_name, family), naming in zip(names, column(cells, language=language), strict=True):
        right, found = f"{given_name} {family}".casefold(), naming.label.casefold()
        assert set(right.split()) <= set(found.replace(",", "").split())
        assert naming.doubts or (found == right and language in naming.languages)


CELLS = st.sampled_from(
    [
        *(cell for cell, _ in SURE),
        *("An, Bùi Thị", "Nga, Lê Thị", "Hoàng, Nguyễn Văn", "Lê, Hoàng Anh", "Mary Voss, Lagos", "DUPONT Marie"),
        *("Volkov Mikhail", "Shilova Svetlana", "Beresneva Elena", "Pech Canul, M.A.", "Pech Canul, Itzayana"),
    ]
)


@seeded
@given(st.lists(CELLS, min_size=1, max_size=8), CELLS)
def test_a_new_row_changes_no_label_that_is_written_unasked(cells, added):
    for before, after in zip(column(cells), column([*cells, added]), strict=False):
        assert before.doubts or after.doubts or before.label == after.label


@seeded
@given(
    st.text(max_size=40)
    | st.lists(st.sampled_from([*" ,.()\"'-?|İß", "Dr.", "née", "Jr", "AN", "de", "王"])).map("".join)
)
def test_any_text_gives_a_label_that_can_be_written_or_a_doubt(text):
    naming = name_row(NameCells(text, aliases=(text[::-1],), style=settle([text], Style())))
    for name in (*([] if naming.doubts else [naming.label]), *naming.sure_aliases):
        assert name == " ".join(name.split()) and re.search(r"[^\W\d_]", name) and "|" not in name
