from contextlib import closing

import pytest

from catalogues.record import Hints
from entities.index.source import IndexSource
from linker.linking import Linker
from tests.entities.index.items import index_of, item
from tests.facts import record_of

OCCUPATIONS = [item("Q593644", "chemist", P31="Q28640"), item("Q49757", "poet", P31="Q28640")]


@pytest.fixture
def rank(tmp_path):
    """Ranks the items for one row, through a real index."""

    def ranked(items, hints=None, **row):
        with closing(index_of(tmp_path, [*items, *OCCUPATIONS])) as index, closing(IndexSource(index.path)) as source:
            return Linker(source).rank_people([record_of(1, **row)], hints or Hints())[0]

    return ranked
