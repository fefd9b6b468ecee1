import pytest
from lxml import html

from workspace.errors import InputError
from workspace.output.charts import Bar, BarChart, LineChart, Series
from workspace.output.html import Figures, Heading, Notice, Points, render_page, write_page
from workspace.output.table import Table

MARKUP = '"><img src=x>{{1}}$x$ 李'


def test_every_text_stays_text(tmp_path):
    blocks = [
        MARKUP,
        *[Heading(MARKUP)] * 3,
        Notice(MARKUP),
        Points([(MARKUP, MARKUP)]),
        Figures([(MARKUP, MARKUP)]),
        Table(MARKUP, [MARKUP], [[MARKUP]], [MARKUP], [MARKUP]),
        BarChart(MARKUP, [Bar(MARKUP, 0.5, MARKUP, [0.2]), Bar(MARKUP * 3, None)], MARKUP, [MARKUP], MARKUP),
        LineChart(MARKUP, [Series(MARKUP, [(0, 0.5)])], MARKUP, MARKUP, [(0, MARKUP)], MARKUP, MARKUP),
    ]
    write_page(tmp_path / "page.html", MARKUP, blocks, MARKUP)
    page = html.fromstring((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert not page.xpath("//img | //script | //link | //@src")
    assert page.xpath("//td/text()") == [MARKUP]
    assert page.xpath("//svg/@aria-label") == [MARKUP]
    assert MARKUP in page.xpath("//svg/text/text()")
    assert MARKUP in page.xpath("//figure//span/text()")


def test_bars_are_as_long_as_their_values():
    page = html.fromstring(render_page("", [BarChart("", [Bar("a", 0.6), Bar("b", 0.15), Bar("c", None)])]))
    first, second = (float(width.removesuffix("%")) for width in page.xpath("//rect/@width"))
    assert first == pytest.approx(4 * second, rel=0.001)


@pytest.mark.parametrize(("mark", "top"), [(0.003, 0.003), (0.17, 0.2), (0.6, 0.6), (0.61, 0.8), (1, 1)])
def test_the_axis_reaches_every_mark(mark, top):
    assert BarChart("", [Bar("", 0.001, marks=[mark, None])]).ticks[-1] == pytest.approx(top)


def test_empty_charts_are_drawn():
    assert render_page("", [BarChart("", []), LineChart("", [Series("", [])])]).count("<figure") == 2


def test_a_page_replaces_only_an_earlier_page(tmp_path):
    for title in ("First", "Second"):
        write_page(tmp_path / "page.html", title, [])
    assert "Second" in (tmp_path / "page.html").read_text(encoding="utf-8")
    (tmp_path / "list.html").write_bytes(b"<!doctype html><table>")
    with pytest.raises(InputError, match="not an earlier report page"):
        write_page(tmp_path / "list.html", "Third", [])
    with pytest.raises(InputError, match="not a file"):
        write_page(tmp_path, "Third", [])
    assert (tmp_path / "list.html").read_bytes() == b"<!doctype html><table>"
