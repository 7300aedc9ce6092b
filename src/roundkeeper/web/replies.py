"""Reading the bodies of the GM's requests, and answering them."""

from typing import Any, TypeVar

import msgspec
from fastapi import Request, Response

from roundkeeper.errors import InputError
from roundkeeper.reading.document import LARGEST_FILE

T = TypeVar("T")

MEGABYTE = 1024 * 1024


def as_json(data: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


async def refusal(_: Request, error: Exception) -> Response:
    return as_json({"detail": str(error)}, 400)


async def body(request: Request, limit: int = LARGEST_FILE) -> bytes:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise InputError(f"this is over the limit of {limit // MEGABYTE} MB")
    return bytes(data)


async def json_body(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await body(request), type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"that request is malformed: {str(error)[:200]}") from None
