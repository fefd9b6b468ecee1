"""Finds rows by a text that few of them have: an identifier, an article or a whole name.

A bitmap for each such text would triple their cost. They are stored as sorted pairs of a row and a hash, in buckets
by the hash's first bits. Hashes collide, so the reader checks each hit on the entity.
"""

import struct
from array import array
from collections.abc import Iterable, Iterator
from itertools import pairwise
from zlib import crc32

lazy import numpy as np

_BUCKET_BITS = 16
_NUMBER = struct.Struct("<I")


def hashes_of(texts: Iterable[str]) -> list[int]:
    return list(map(crc32, map(str.encode, texts)))


def bucket_of(hashed: int) -> int:
    return hashed >> 32 - _BUCKET_BITS


def rows_in(bucket: bytes, hashed: int) -> list[int]:
    rows = []
    wanted = _NUMBER.pack(hashed)
    at = bucket.find(wanted)
    while at >= 0:
        if at % 8 == 4:
            rows.append(_NUMBER.unpack_from(bucket, at - 4)[0])
        at = bucket.find(wanted, at + 1)
    return rows


class Lookups:
    """Gathers the pairs in memory, at 8 bytes each."""

    def __init__(self) -> None:
        self._pairs = array("I")

    def add(self, row: int, hashes: list[int]) -> None:
        pairs = array("I", [row]) * (2 * len(hashes))
        pairs[1::2] = array("I", hashes)
        self._pairs += pairs

    def buckets(self) -> Iterator[tuple[int, bytearray]]:
        pairs = np.frombuffer(self._pairs, np.uint32).astype("<u4", copy=False).view("<u8")
        self._pairs = array("I")
        pairs.sort()
        starts = pairs.searchsorted(np.arange(1 << _BUCKET_BITS, dtype="<u8") << np.uint64(64 - _BUCKET_BITS))
        stored = pairs.data
        for bucket, (start, end) in enumerate(pairwise([*starts.tolist(), len(pairs)])):
            if start < end:
                yield bucket, bytearray(stored[start:end])  # sqlite3 binds this type quicker than bytes
