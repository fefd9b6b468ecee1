"""Reads a dump from a file, standard input or an address as a stream of whole lines, and notices if it is cut."""

import bz2
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from isal import igzip, isal_zlib

from workspace.errors import InputError
lazy from entities.index.download import Download

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

STANDARD_INPUT = "-"
CHUNK_BYTES = 1 << 20
LONGEST_LINE = 64 << 20  # Wikidata's largest items are under 10 MB
_READ_BYTES = 1 << 18
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive",
    b"\xfd7zXZ": "packed with xz",
    b"\x28\xb5\x2f\xfd": "packed with zstd",
    b"7z\xbc\xaf": "a 7z archive",
    b"\xff\xfe": "UTF-16 text, as PowerShell's > writes it",
    b"\xfe\xff": "UTF-16 text",
    b"SQLite format": "a database or an index",
}
_OPENS_ARRAY = re.compile(rb"\s*\[")


class BadDumpError(InputError):
    def __init__(self, name: str, problem: str, remedy: str = "Download it again.") -> None:
        super().__init__(f"{name} {problem}. {remedy} No index was written or replaced.")


def is_address(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


class Dump(io.RawIOBase):
    """The bytes of a dump as they are stored, counted as they are read."""

    def __init__(self, name: str, read: Callable[[int], bytes], size: int | None, saved: date) -> None:
        self.name, self.size, self.saved = name, size, saved
        self._read = read
        self.done = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer) -> int:
        """Fills the buffer unless the dump ends, so that one peek shows how it is packed."""
        view, filled = memoryview(buffer), 0
        while filled < len(view) and (data := self._read(len(view) - filled)):
            view[filled : filled + len(data)] = data
            filled += len(data)
        self.done += filled
        return filled

    def chunks(self) -> Iterator[bytes]:
        """Whole lines, about `CHUNK_BYTES` at a time."""
        is_array, last = None, b""
        for chunk in self._lines(self._unpacked()):
            if is_array is None:
                chunk = chunk.removeprefix(b"\xef\xbb\xbf")
                self._refuse_other_formats(chunk)
                is_array = bool(_OPENS_ARRAY.match(chunk))
            last = chunk[-4096:].rstrip() or last
            yield chunk
        if is_array and not last.endswith(b"]"):
            remedy = "Download it again. To index part of a dump on purpose, leave out its first line, the '['."
            raise BadDumpError(self.name, "is cut: its array is never closed", remedy)

    def _unpacked(self) -> Iterator[bytes]:
        stream = io.BufferedReader(self, _READ_BYTES)
        start = stream.peek(3)
        try:
            if start.startswith(b"BZh"):
                yield from _unpack_bz2(stream)
            else:
                read = igzip.open(stream).read if start.startswith(b"\x1f\x8b") else stream.read  # type: ignore[no-untyped-call]
                while block := read(CHUNK_BYTES):
                    yield block
        except EOFError as error:
            raise BadDumpError(self.name, "is cut: it ends in the middle of its compressed data") from error
        except (OSError, isal_zlib.error) as error:  # type: ignore[misc]
            if getattr(error, "errno", None):  # the disk's fault, not the dump's
                raise
            raise BadDumpError(self.name, f"is corrupt ({error})") from error

    def _lines(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        held: list[bytes | memoryview] = []
        size = 0
        for block in blocks:
            size += len(block)
            if size >= CHUNK_BYTES and (end := block.rfind(b"\n") + 1):
                yield b"".join([*held, memoryview(block)[:end]])
                held, size = [block[end:]], len(block) - end
            elif size > LONGEST_LINE:
                self._refuse_other_formats(bytes(held[0]))
                raise BadDumpError(self.name, "has a line of over 64 MB", "Give JSON with one entity a line.")
            else:
                held.append(block)
        if size:
            yield b"".join(held)

    def _refuse_other_formats(self, start: bytes) -> None:
        for magic, what in _OTHER_FORMATS.items():
            if start.startswith(magic):
                raise BadDumpError(self.name, f"is {what}", "Give Wikidata's JSON in UTF-8: plain, gz or bz2.")


def _unpack_bz2(stream: BinaryIO) -> Iterator[bytes]:
    """`bz2.open` would take a member with a corrupt start for padding, and drop the rest in silence."""
    data = b""
    while data := data or stream.read(_READ_BYTES):
        member = bz2.BZ2Decompressor()
        while not member.eof:
            if member.needs_input and not (data := data or stream.read(_READ_BYTES)):
                raise EOFError
            yield member.decompress(data, CHUNK_BYTES)
            data = b""
        data = member.unused_data


@contextmanager
def open_dump(name: str, user_agent: Callable[[], str]) -> Iterator[Dump]:
    if is_address(name):
        with Download(name, user_agent()) as download:
            yield Dump(name, download.read, download.size, download.saved)
    elif name == STANDARD_INPUT:
        yield Dump("Standard input", sys.stdin.buffer.read, None, date.today())
    else:
        status = Path(name).stat()
        with Path(name).open("rb") as file:
            yield Dump(name, file.read, status.st_size or None, date.fromtimestamp(status.st_mtime))
