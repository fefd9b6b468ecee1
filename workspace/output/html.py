"""One report page that needs no other file, runs no script and prints well. Every text in it is escaped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

lazy from jinja2 import Environment, PackageLoader, StrictUndefined

from workspace.output.charts import BarChart, LineChart
from workspace.output.files import replacing, require_own
from workspace.output.shares import percent
from workspace.output.table import Table


@dataclass(frozen=True)
class Heading:
    """Starts a section. Three or more get a list of contents, which stands before the first."""

    text: str


@dataclass(frozen=True)
class Notice:
    """A paragraph that must not be missed."""

    text: str


@dataclass(frozen=True)
class Figures:
    """Headline numbers side by side, as (figure, what it counts)."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Points:
    """Numbered findings, as (what was found, what it rests on)."""

    items: Sequence[tuple[str, str]]


# A plain string is a paragraph.
Block = str | Heading | Notice | Figures | Points | Table | BarChart | LineChart


def render_page(title: str, blocks: Iterable[Block], subtitle: str = "") -> str:
    templates = Environment(
        loader=PackageLoader("workspace.output"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = percent
    named = [(type(block).__name__, block) for block in blocks]
    return templates.get_template("page.html").render(title=title, subtitle=subtitle, blocks=named)


def require_page(path: Path) -> None:
    require_own(path, b'name="generator" content="MinorityBot"', "an earlier report page")


def write_page(path: Path, title: str, blocks: Iterable[Block], subtitle: str = "") -> None:
    require_page(path)
    with replacing(path) as draft:
        draft.write_text(render_page(title, blocks, subtitle), encoding="utf-8")
