"""Opens the census that a measurement reads."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bias.census import Census
from workspace.settings import Settings
lazy from bias.sources.endpoint import Endpoint
lazy from bias.sources.index import IndexCensus
lazy from bias.sources.sparql import SparqlCensus
lazy from entities.index.reader import Index
lazy from entities.live.cache import Cache
lazy from entities.live.http import HttpClient

# A measurement bears the date of its run, so its answers must not be much older.
DAYS_REMEMBERED = 1


@contextmanager
def open_census(index: Path | None, settings: Settings, cache: Path | None = None, era: str = "") -> Iterator[Census]:
    """That index, or with None the SPARQL endpoint of the settings.

    The endpoint's answers are kept in the file `cache`, and used again only in the same `era`.
    """
    if index:
        with closing(Index(index)) as opened:
            yield IndexCensus(opened)
        return
    days = min(settings.cache_days, DAYS_REMEMBERED)
    with closing(HttpClient(settings)) as http, closing(Cache(cache, days, f"{settings.sparql} {era}")) as answers:
        yield SparqlCensus(Endpoint(http, settings.sparql, answers))
