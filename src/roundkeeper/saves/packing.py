"""The bytes of a save: MessagePack in Zstandard frames.

Each frame carries a checksum, since SQLite does not notice a changed byte.
"""

from collections.abc import Iterable
from typing import TypeVar

import msgspec
import zstandard
from zstandard import ZstdCompressionDict, ZstdCompressor, ZstdDecompressor, ZstdError

T = TypeVar("T")

LARGEST_RECORD = 256 * 1024 * 1024
UNREADABLE = (ZstdError, msgspec.DecodeError)

# Every record is read when a save opens, and this level is the quickest to read.
_RECORD_LEVEL = -1


def pack(record: object) -> bytes:
    compressor = ZstdCompressor(_RECORD_LEVEL, write_checksum=True)
    return compressor.compress(msgspec.msgpack.encode(record))


def unpack(frames: Iterable[bytes], kind: type[T]) -> list[T]:
    decompressor, decoder = ZstdDecompressor(), msgspec.msgpack.Decoder(kind)
    return [decoder.decode(_opened(decompressor, frame)) for frame in frames]


def difference(checkpoint: bytes, base: bytes) -> bytes:
    """A frame that leaves out what the checkpoint shares with `base`, which may be empty."""
    return ZstdCompressor(dict_data=_dictionary(base), write_checksum=True).compress(checkpoint)


def restored(frame: bytes, base: bytes) -> bytes:
    return _opened(ZstdDecompressor(_dictionary(base)), frame)


def _dictionary(base: bytes) -> ZstdCompressionDict | None:
    return ZstdCompressionDict(base, zstandard.DICT_TYPE_RAWCONTENT) if base else None


def _opened(decompressor: ZstdDecompressor, frame: bytes) -> bytes:
    # The library allocates whatever size a frame claims.
    if zstandard.frame_content_size(frame) > LARGEST_RECORD:
        raise ZstdError("a record is too large")
    return decompressor.decompress(frame)
