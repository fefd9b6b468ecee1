import gzip
import json

import pytest
from pyoxigraph import Store

import minoritybot
from bias.dimensions import DIMENSIONS
from bias.sources import endpoint as sparql
from entities.live.http import Patience
from entities.source import SourceUnavailableError
from tests.bias.endpoint import store_of
from tests.bias.world import index_of
from tests.standin.builders import thing


def representation_rows(index=None, settings=None, **question):
    given = settings.model_dump(exclude_defaults=True) if settings else None
    return minoritybot.representation(index, settings=given, **question).fillna(-1).to_dict("records")


def without_row(place):
    def spoil(body):
        reply = json.loads(body)
        rows = sorted(reply["results"]["bindings"], key=lambda row: "total" in row)
        del rows[place]
        return 200, json.dumps(reply | {"results": {"bindings": rows}}).encode()

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (without_row(0), "cut short"),
        (without_row(-1), "cut short"),
        (lambda body: (200, body[: len(body) // 2]), "other than JSON"),
        (lambda body: (200, b'{"exception": "Operation timed out"}'), "not a SPARQL result"),
        (lambda body: (206, body), "HTTP 206"),
        (lambda body: (504, b"Timed out"), "HTTP 504"),
    ],
)
def test_whichever_reply_is_spoilt_nothing_is_measured(endpoint, monkeypatch, spoil, cause):
    monkeypatch.setattr(sparql, "PATIENCE", Patience(attempts=1))
    question = {"settings": endpoint.settings, "occupations": ["physicist"], "by": ["region", "ethnic_group"]}
    representation_rows(**question)
    for spoilt in {query for query, _ in endpoint.requests}:
        endpoint.tamper = lambda query, body, spoilt=spoilt: spoil(body) if query == spoilt else (200, body)
        with pytest.raises(SourceUnavailableError, match=cause):
            representation_rows(**question)


@pytest.mark.parametrize("status", [504, 429])
def test_a_query_that_ran_out_of_time_is_sent_once_and_the_reason_is_shown(endpoint, status):
    endpoint.tamper = lambda query, body: (status, b'{"exception": "Operation timed out.\\nLast operation: Sort"}')
    with pytest.raises(SourceUnavailableError, match=r"Operation timed out\. Last operation: Sort"):
        representation_rows(settings=endpoint.settings)
    assert len(endpoint.requests) == len(set(endpoint.requests))


def test_an_endpoint_without_wikidata_is_an_error(endpoint):
    endpoint.store = Store()
    with pytest.raises(SourceUnavailableError, match="no people"):
        representation_rows(settings=endpoint.settings)


def test_queries_are_plain_and_carry_the_contact(endpoint):
    representation_rows(settings=endpoint.settings)
    assert 0 < len(endpoint.requests) <= 50
    for query, agent in endpoint.requests:
        assert "operator@example.org" in agent
        assert not any(extension in query for extension in ("SERVICE", "hint:", "bd:", "INCLUDE"))


def test_real_entities_give_the_same_rows_through_both(shared, endpoint, tmp_path):
    used = {f"P{number}" for number in (31, 21, 27, 172, 106, 569, 570, 279, 17, 19, 30, 1366, 297, 298)}
    with gzip.open(shared / "linking/real-entities.jsonl.gz") as dump:
        items = {
            item["id"]: thing(item["id"])
            | {"sitelinks": item.get("sitelinks") or {}}
            | {"claims": {prop: item["claims"][prop] for prop in used.intersection(item.get("claims") or ())}}
            for item in map(json.loads, dump)
            if item.get("type") == "item"
        }.values()
    endpoint.store = store_of(items)
    index = index_of(items, tmp_path / "real.index")
    for cohort in ({}, {"all_eras": True}, {"born": "1950-1999", "with_article": True}, {"gender": "men"}):
        question = {
            "by": [name for name in DIMENSIONS if name != "overall"],
            "occupations": ["all", "scientists"],
            **cohort,
        }
        from_index = representation_rows(index, **question)
        assert sum(row["count"] for row in from_index if row["dimension"] == "gender") > 20
        assert representation_rows(settings=endpoint.settings, **question) == from_index
