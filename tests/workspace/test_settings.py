from pathlib import Path

import pytest

from workspace.errors import InputError
from workspace.folder import Workspace
from workspace.settings import Settings

CLEAN = "# Ours\ncontact: José <jose@example.org>\nwiki: test\nmax_edits: 12\nid_map:\n  P31: P82\n"


@pytest.fixture
def read(tmp_path):
    def settings(content):
        (tmp_path / "minoritybot.yaml").write_bytes(content.encode() if isinstance(content, str) else content)
        return Workspace(tmp_path).settings

    return settings


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", " \r\n"),
        CLEAN.replace("test", "Test").replace("12", "'12'"),
        f"---\n{CLEAN}index:\naccount: null\nstop_page: ~\n",
    ],
)
def test_a_file_as_editors_save_it(read, saved):
    assert read(saved) == Settings(contact="José <jose@example.org>", wiki="test", max_edits=12, id_map={"P31": "P82"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Contact: a@example.org", "Did you mean 'contact'?"),
        ("contact:a@example.org", "a space after the colon"),
        ("contact: nobody", "an email address"),
        ("contact: [[User:Ana]]", "'single quotes'"),
        ('contact: "a@example.org\\r\\nCookie: x"', "on one line"),
        ("wiki: test\nwiki: wikidata", "line 2: 'wiki' is given twice"),
        ("wiki: https://wiki.example.org", "ends in /api.php"),
        ("wiki: https://[wiki/api.php", "ends in /api.php"),
        ("wikipedia: https://{language}.example.org/w/api.php", "such as https://{lang}"),
        ("sparql: qlever", "give an address"),
        ("edits_per_minute: 0", "greater than 0"),
        ("edits_per_minute: inf", "finite"),
        ("max_edits: 1,000", "found '1,000'"),
        ("wiki: test\nid_map:\n  P31: Q5", "two property ids or two item ids"),
        ("wiki: test\nid_map:\n\tP31: P82", "line 3.*Indent with spaces"),
        ("id_map:\n  P31: P82", "Take it out before you work on Wikidata"),
        ('index: "C:\\Users\\ana\\people.index"', "a backslash"),
        ("contact: José@example.org".encode("cp1252"), "Save it again as UTF-8"),
    ],
)
def test_a_fault_names_the_file_and_its_remedy(read, content, message):
    with pytest.raises(InputError, match=f"minoritybot.yaml.*{message}"):
        read(content)


def test_all_faults_come_together_and_a_misplaced_password_is_not_echoed(read):
    with pytest.raises(InputError) as refused:
        read("password: hunter2\nmax_edits: -1\nwiki: x")
    assert len(str(refused.value).splitlines()) == 3
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("https://www.wikidata.org/w/api.php", "wikidata"),
        ("HTTP://M.Wikidata.org.:443/w/api.php", "wikidata"),
        ("https://wikidata.org", "wikidata"),
        ("https://test.m.wikidata.org/w/api.php", "test"),
        ("https://wikidata.org.example.org/w/api.php", "https://wikidata.org.example.org/w/api.php"),
    ],
)
def test_a_wiki_has_one_name(read, address, name):
    assert read(f"wiki: {address}").wiki == name


def test_the_index_may_lie_in_the_home_folder(read):
    assert read("index: ~/people.index").index == Path.home() / "people.index"


@pytest.mark.parametrize("name", ["minoritybot.yml", "minoritybot.yaml.txt"])
def test_misnamed_settings_do_not_silently_mean_the_real_wiki(tmp_path, name):
    (tmp_path / name).write_text("wiki: test")
    with pytest.raises(InputError, match="Rename it"):
        _ = Workspace(tmp_path).settings


def test_no_user_agent_without_a_contact():
    with pytest.raises(InputError, match="contact"):
        Settings().user_agent()
    agent = Settings(contact="José@example.org").user_agent()
    assert agent.isascii() and "(Jos%C3%A9@example.org)" in agent


@pytest.mark.parametrize("before", ["# Ours\nwiki: test", "# Ours\r\n---\r\ncontact:\r\nwiki: test\r\n"])
def test_saving_the_contact_keeps_the_rest(read, tmp_path, before):
    read(before)
    folder = Workspace(tmp_path)
    folder.save_contact("User:Ana # 1")
    assert folder.settings == Settings(contact="User:Ana # 1", wiki="test")
    assert "# Ours" in folder.settings_file.read_text()


@pytest.mark.parametrize("before", [b'{"wiki": "test"}', b"  wiki: test", "wiki: test".encode("utf-16")])
def test_a_file_that_cannot_take_the_contact_is_left_as_it_is(read, tmp_path, before):
    read(before)
    with pytest.raises(InputError, match="yourself"):
        Workspace(tmp_path).save_contact("ana@example.org")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


USER_PAGE = "https://www.wikidata.org/wiki/User%3A"


@pytest.mark.parametrize(
    ("contact", "sent"),
    [
        ("User:Ada", f"{USER_PAGE}Ada"),
        ("[[User:Ada Oke (UI)|Ada]]", f"{USER_PAGE}Ada_Oke_%28UI%29"),
        ("[[d:User:李]]", f"{USER_PAGE}%E6%9D%8E"),
        ("https://www.wikidata.org/wiki/User:Ada", f"{USER_PAGE}Ada"),
        ("HTTPS://www.wikidata.org/wiki/User%3AAda#top", f"{USER_PAGE}Ada"),
        ("https://www.wikidata.org/w/index.php?title=User:Ada&action=edit", f"{USER_PAGE}Ada"),
        ("https://example.org/~ada", "https://example.org/%7Eada"),
        ("li@163.com; User:Li", f"li@163.com; {USER_PAGE}Li"),
        ("ada@cs.example.org", "ada@cs.example.org"),
    ],
)
def test_the_contact_is_sent_so_that_the_gateway_reads_all_of_it(contact, sent):
    assert f" ({sent}) " in Settings(contact=contact).user_agent()


@pytest.mark.parametrize(
    "contact", ["li@163.com", "li@vip.126.com", "ada@localhost", "https://example.org/?user=ada", "User:" + "李" * 60]
)
def test_a_contact_that_the_gateway_cannot_read_is_refused_only_for_going_online(tmp_path, contact):
    settings = Settings(contact=contact)
    with pytest.raises(InputError, match="gateway"):
        settings.user_agent()
    with pytest.raises(InputError, match="gateway"):
        Workspace(tmp_path).save_contact(contact)


def anchors(count, uses):
    return "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * uses)}]\n" for n in range(count))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("contact: " + "[" * 600 + "]" * 600, "nested more than"),
        ("".join(" " * depth + "a:\n" for depth in range(600)), "nested more than"),
        (anchors(600, uses=1), "nested more than"),
        (anchors(10, uses=9), "more than 100,000 values"),
        ("contact: &self [*self]", "recursive"),
    ],
    ids=["brackets", "indents", "chain of anchors", "nested anchors", "loop"],
)
def test_a_file_that_unfolds_without_bound_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_an_anchor_may_be_used(read):
    assert read("contact: &me User:Ada\nstop_page: *me").stop_page == "User:Ada"
