"""A download read as a stream, which carries on from the same byte when the connection breaks."""

from contextlib import suppress
from datetime import date
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Self

import requests
import urllib3
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from entities.live.http import retry_after
from workspace.errors import InputError, MinorityBotError

# Once bytes have come, hours of work may be at stake: a break is then waited out for about half an hour.
_TRIES_TO_START, _TRIES_TO_RESUME = 3, 16
_LONGEST_WAIT = 300
_TIMEOUT = (20, 120)
_SKIP_BYTES = 1 << 20


class _BrokenError(Exception):
    def __init__(self, cause: str, seconds: float = 0) -> None:
        super().__init__(cause)
        self.seconds = seconds


def _seconds_to_wait(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked = error.seconds if isinstance(error, _BrokenError) else 0
    return float(min(_LONGEST_WAIT, max(asked, 2 ** (state.attempt_number - 1) - 1)))


class Download:
    def __init__(self, url: str, user_agent: str) -> None:
        self._url = url
        self._session = requests.Session()
        # Positions count the stored bytes, so the server must not pack them again.
        self._session.headers.update({"User-Agent": user_agent, "Accept-Encoding": "identity"})
        self._reply: requests.Response | None = None
        self._version: tuple[str | None, ...] | None = None
        self._position = 0
        self._to_skip = 0
        self.size: int | None = None
        self.saved = date.today()

    def __enter__(self) -> Self:
        self.read(0)
        return self

    def __exit__(self, *_: object) -> None:
        self._hang_up()
        self._session.close()

    def read(self, most: int) -> bytes:
        """The next bytes; none only at the end."""
        retrying = Retrying(
            retry=retry_if_exception_type(_BrokenError),
            stop=stop_after_attempt(_TRIES_TO_RESUME if self._position else _TRIES_TO_START),
            wait=_seconds_to_wait,
            reraise=True,
        )
        try:
            return retrying(self._read_once, most)
        except _BrokenError as error:
            raise MinorityBotError(
                f"{self._url} could not be read after {self._position:,} bytes ({error}). Check the address and "
                "your connection, and run the command again. No index was written or replaced."
            ) from error

    def _read_once(self, most: int) -> bytes:
        if self._position == self.size:
            return b""
        try:
            self._reply = self._reply or self._connect()
            while self._to_skip:
                self._to_skip -= len(self._received(self._reply, min(self._to_skip, _SKIP_BYTES)))
            data = self._received(self._reply, most) if most else b""
        except (requests.RequestException, urllib3.exceptions.HTTPError, _BrokenError) as error:
            self._hang_up()
            if isinstance(error, ValueError):
                raise InputError(f"{self._url} is not a valid address. Check it.") from error
            if isinstance(error, _BrokenError):
                raise
            raise _BrokenError(f"the connection failed: {type(error).__name__}") from error
        self._position += len(data)
        return data

    def _received(self, reply: requests.Response, most: int) -> bytes:
        data = reply.raw.read(most)
        if not data and (self.size is not None or self._to_skip):
            raise _BrokenError("the server stopped early")
        return bytes(data)

    def _connect(self) -> requests.Response:
        headers = {"Range": f"bytes={self._position}-"} if self._position else {}
        reply = self._reply = self._session.get(self._url, headers=headers, stream=True, timeout=_TIMEOUT)
        status = f"HTTP {reply.status_code} {reply.reason}"
        if reply.status_code in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS) or reply.status_code >= 500:
            raise _BrokenError(status, retry_after(reply.headers) or 0)
        if reply.status_code not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
            self._hang_up()
            raise InputError(
                f"{self._url} answered {status}. Check the address. Wikidata's 'latest' dump is sometimes "
                "missing for days; a dated one beside it serves as well."
            )
        first, size = _extent(reply)
        if first > self._position:
            raise _BrokenError("the server sent another part of the file than was asked for")
        self._check_version(reply, size)
        self._to_skip = self._position - first  # a server without ranges starts again from the top
        return reply

    def _check_version(self, reply: requests.Response, size: int | None) -> None:
        version = (reply.headers.get("ETag"), reply.headers.get("Last-Modified"))
        if not self._position:
            self._version, self.size = version, size
            with suppress(ValueError):
                self.saved = parsedate_to_datetime(version[1] or "").date()
        elif version != self._version or (self.size is not None and size not in (None, self.size)):
            raise MinorityBotError(
                f"{self._url} was replaced by another file during the download. Run the command again, best with "
                "the address of a dated dump. No index was written or replaced."
            )

    def _hang_up(self) -> None:
        if self._reply is not None:
            self._reply.close()
            self._reply = None


def _extent(reply: requests.Response) -> tuple[int, int | None]:
    """Where in the file the reply starts, and the size of the whole file if the server tells it."""
    first, size = "0", reply.headers.get("Content-Length", "")
    if reply.status_code == HTTPStatus.PARTIAL_CONTENT:
        span, _, size = reply.headers.get("Content-Range", "").removeprefix("bytes ").partition("/")
        first = span.partition("-")[0]
    if not first.isdecimal():
        raise _BrokenError("the server did not say which part of the file it sent")
    return int(first), int(size) if size.isdecimal() else None
