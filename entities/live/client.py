"""Asks a MediaWiki Action API, and notices when a whole service is down rather than one request."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from entities.live.http import HttpClient, Json, Params, Patience, RequestError
from entities.source import SourceUnavailableError
from workspace.settings import Settings

PROBE_PATIENCE = Patience(attempts=1, timeout=4.0)
SECONDS_BEFORE_ASKING_AGAIN = 60.0
_PASSING_ERRORS = re.compile(r"maxlag|ratelimited|readonly|internal_api_error|.*(too-busy|backend-error)")
_ANSWER_KEYS = {"wbgetentities": "entities", "wbsearchentities": "search", "query": "query"}


class RefusedError(RequestError):
    """The wiki answered with an API error."""

    def __init__(self, code: str, info: str) -> None:
        super().__init__(f"the wiki refused: {info} ({code})", passing=bool(_PASSING_ERRORS.match(code)))
        self.code = code


class _Service(NamedTuple):
    """Search runs on servers of its own, and can be down while the rest of a wiki works."""

    url: str
    is_search: bool = False

    @property
    def probe(self) -> Params:
        if self.is_search:
            return {"action": "query", "list": "search", "srsearch": "human", "srlimit": 1, "srprop": ""}
        return {"action": "query", "meta": "siteinfo"}


class ActionClient:
    def __init__(self, settings: Settings) -> None:
        self._http = HttpClient(settings)
        self._wiki = _Service(settings.api_url)
        self._outages: dict[_Service, tuple[float, str]] = {}

    def get(self, params: Params, url: str | None = None) -> Json:
        """One read from the wiki, or from the API at `url`. Raises `SourceUnavailableError`."""
        service = _Service(url or self._wiki.url, params.get("list") == "search")
        self._refuse_if_down(service)
        try:
            return self._ask(service.url, params)
        except RequestError as error:
            if error.passing or not isinstance(error, RefusedError):
                self._look_for_outage(service, error)
            raise

    def close(self) -> None:
        self._http.close()

    def _ask(self, url: str, params: Params, patience: Patience | None = None) -> Json:
        is_search = "search" in (params.get("list"), params.get("generator")) or "search" in params
        return self._http.get_json(
            url, {"format": "json", **params}, patience=patience, is_search=is_search, check=partial(_check, params)
        )

    def _refuse_if_down(self, service: _Service) -> None:
        for part in (self._wiki, service):
            until, reason = self._outages.get(part, (0.0, ""))
            if time.monotonic() < until:
                raise SourceUnavailableError(reason)

    def _look_for_outage(self, service: _Service, error: RequestError) -> None:
        """If the simplest question fails too, later ones are refused at once instead of each waiting in turn."""
        self._refuse_if_down(service)
        services = list({self._wiki, service})
        with ThreadPoolExecutor() as pool:
            for part, answers in zip(services, pool.map(self._answers, services), strict=True):
                if not answers:
                    reason = f"{'The search of ' if part.is_search else ''}{part.url} cannot be asked: {error}."
                    remedy = "Check your connection and the wiki's address, or try again later."
                    self._outages[part] = (time.monotonic() + SECONDS_BEFORE_ASKING_AGAIN, f"{reason} {remedy}")
        self._refuse_if_down(service)

    def _answers(self, service: _Service) -> bool:
        try:
            self._ask(service.url, service.probe, PROBE_PATIENCE)
        except RequestError:
            return False
        return True


def _check(params: Params, reply: Json) -> None:
    """Rejects every reply that could be mistaken for "nothing found"."""
    if "error" in reply:
        error = reply["error"] if isinstance(reply["error"], dict) else {"info": reply["error"]}
        raise RefusedError(str(error.get("code", "unknown")), str(error.get("info", "")))
    key = _ANSWER_KEYS.get(str(params.get("action")))
    if not reply or (key and key not in reply and "generator" not in params):
        raise RequestError("the wiki's answer was empty")
    if params.get("list") == "search":
        if "search" not in reply["query"]:
            raise RequestError("the wiki's answer was empty")
        if "timed out" in str(reply.get("warnings", "")):
            raise RequestError("the wiki's search timed out")
