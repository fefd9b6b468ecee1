"""Reads JSON over HTTP as Wikimedia asks: with a contact, at a limited rate, and obeying Retry-After."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

import msgspec
import requests
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from entities.live.limiter import CancelledError, shared_limiter
from entities.source import SourceUnavailableError
from workspace.settings import Settings

Json = dict[str, Any]
Params = Mapping[str, str | int]

MAX_GET_LENGTH = 2000
# A longer Retry-After is obeyed by giving up, so that nobody watches a silent program.
LONGEST_PAUSE_WHEN_THROTTLED = 65.0
LONGEST_PAUSE_WHEN_FAILING = 6.0
PAUSE_WITHOUT_RETRY_AFTER = 5.0
# Wikimedia's search engine may queue a question for 15 seconds, and then take 40 to answer.
SEARCH_SLOWNESS = 6
_LONGEST_REASON = 300
_REASON_KEYS = ("exception", "message", "detail", "reason", "error", "httpReason")


@dataclass(frozen=True)
class Patience:
    attempts: int = 4
    timeout: float = 10.0  # seconds of silence
    time_outs: int = 2  # how many attempts may end that way
    first_wait: float = 0.5


DEFAULT_PATIENCE = Patience()


class Timeout(NamedTuple):
    connect: float
    read: float


class RequestError(SourceUnavailableError):
    """One request failed. `passing` says that the same request may work later."""

    def __init__(self, reason: str, *, passing: bool = True, status: int = 0) -> None:
        super().__init__(reason)
        self.passing = passing
        self.status = status


class TimedOutError(RequestError):
    """No answer came in time."""


class HttpClient:
    """Safe to use from several threads. Raises `MissingContactError` on construction, before any request."""

    def __init__(self, settings: Settings) -> None:
        self._session = requests.Session()
        self._session.headers["User-Agent"] = settings.user_agent()
        self._limiter = shared_limiter(settings.requests_per_minute)
        self._closed = threading.Event()
        self._turned_away: dict[str, tuple[float, str]] = {}

    def get_json(
        self,
        url: str,
        params: Params,
        *,
        patience: Patience | None = None,
        is_search: bool = False,
        accept: str = "application/json",
        check: Callable[[Json], None] = lambda reply: None,
    ) -> Json:
        """For reads only, since it retries. `check` may reject a reply by raising `RequestError`."""
        patience = patience or DEFAULT_PATIENCE
        timeout = Timeout(patience.timeout, patience.timeout * (SEARCH_SLOWNESS if is_search else 1))
        time_outs = 0

        def is_worth_retrying(error: BaseException) -> bool:
            nonlocal time_outs
            time_outs += isinstance(error, TimedOutError)
            return isinstance(error, RequestError) and error.passing and time_outs < patience.time_outs

        retrying = Retrying(
            retry=retry_if_exception(is_worth_retrying),
            stop=stop_after_attempt(patience.attempts),
            wait=wait_exponential(multiplier=patience.first_wait),
            sleep=self._sleep,
            reraise=True,
        )
        return retrying(self._attempt, url, params, timeout, accept, check)

    def close(self) -> None:
        self._closed.set()
        self._session.close()

    def _sleep(self, seconds: float) -> None:
        self._closed.wait(seconds)

    def _attempt(self, url: str, params: Params, timeout: Timeout, accept: str, check: Callable[[Json], None]) -> Json:
        host = urlsplit(url).netloc
        try:
            with self._limiter.turn(self._closed):
                until, reason = self._turned_away.get(host, (0.0, ""))
                if time.monotonic() < until:
                    raise RequestError(reason, passing=False)
                response = self._send(url, params, timeout, accept)
                self._obey_retry_after(host, response)
        except CancelledError:
            raise RequestError("the work was stopped", passing=False) from None
        except requests.Timeout as error:
            seconds = timeout.connect if isinstance(error, requests.ConnectTimeout) else timeout.read
            raise TimedOutError(f"{host} did not answer within {seconds:g} seconds") from None
        except requests.exceptions.SSLError as error:
            raise RequestError(f"no secure connection to {host} could be made: {error}") from None
        except requests.RequestException as error:
            if "timed out" in str(error):  # `requests` reports silence within a body as a connection error.
                raise TimedOutError(f"{host} stopped in the middle of its answer") from None
            raise RequestError(f"the connection to {host} failed") from None
        reply = _decoded(host, response)
        check(reply)
        return reply

    def _send(self, url: str, params: Params, timeout: Timeout, accept: str) -> requests.Response:
        if len(urlencode(params)) > MAX_GET_LENGTH:
            return self._session.post(url, data=params, timeout=timeout, headers={"Accept": accept})
        return self._session.get(url, params=params, timeout=timeout, headers={"Accept": accept})

    def _obey_retry_after(self, host: str, response: requests.Response) -> None:
        throttled = response.status_code == 429 and not _ran_out_of_time(response)
        seconds = retry_after(response.headers)
        if seconds is None:
            seconds = PAUSE_WITHOUT_RETRY_AFTER if throttled else 0
        if seconds > (LONGEST_PAUSE_WHEN_THROTTLED if throttled else LONGEST_PAUSE_WHEN_FAILING):
            reason = f"{host} answered with HTTP {response.status_code} and asks for a pause of {seconds:.0f} seconds"
            self._turned_away[host] = (time.monotonic() + seconds, reason)
            raise RequestError(reason, passing=False, status=response.status_code)
        self._limiter.pause(seconds)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a reply asks us to wait, whether it gives them as a number or as a date."""
    try:
        return Retry().parse_retry_after(headers["Retry-After"])
    except KeyError, InvalidHeader:
        return None


def _reason_given(response: requests.Response) -> str:
    """What the JSON of a failure says, on one line. Query services put it under "exception"."""
    try:
        body = msgspec.json.decode(response.content, type=Json)
    except msgspec.DecodeError, UnicodeDecodeError:
        return ""
    reason = next((body[key] for key in _REASON_KEYS if isinstance(body.get(key), str)), "")
    return " ".join("".join(c if c.isprintable() else " " for c in reason[:_LONGEST_REASON]).split()).rstrip(".")


def _ran_out_of_time(response: requests.Response) -> bool:
    """QLever reports that with HTTP 429 as well."""
    return response.status_code == 504 or "timed out" in _reason_given(response)


def _decoded(host: str, response: requests.Response) -> Json:
    if (status := response.status_code) != 200:
        passing = status >= 500 or status in (408, 429)
        reason = _reason_given(response)
        failure = TimedOutError if _ran_out_of_time(response) else RequestError
        message = f"{host} answered with HTTP {status}" + (f" ({reason})" if reason else "")
        raise failure(message, passing=passing, status=status)
    try:
        return msgspec.json.decode(response.content, type=Json)
    except msgspec.DecodeError, UnicodeDecodeError:
        raise RequestError(f"{host} answered with something other than JSON") from None
