"""Opens the census that a measurement reads."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bias.census import Census
from workspace.settings import Settings
lazy from bias.sources.index import IndexCensus
lazy from bias.sources.sparql import SparqlCensus
lazy from entities.index.reader import Index
lazy from entities.live.http import HttpClient


@contextmanager
def open_census(index: Path | None, settings: Settings) -> Iterator[Census]:
    """That index, or with None the SPARQL endpoint of the settings."""
    if index:
        with closing(Index(index)) as opened:
            yield IndexCensus(opened)
    else:
        with closing(HttpClient(settings)) as http:
            yield SparqlCensus(http, settings.sparql)
