"""Maps' pictures. Each is kept once, under a name made from its bytes, for every fight to share."""

import hashlib
import re
from pathlib import Path

from roundkeeper.content.home import home, keep_file

_KINDS = {"png": rb"\x89PNG\r\n", "webp": rb"(?s)RIFF....WEBP", "jpg": rb"\xff\xd8\xff"}
_KEY = re.compile(rf"[0-9a-f]{{24}}\.(?:{'|'.join(_KINDS)})")


def key_of(image: bytes) -> str | None:
    """None for anything but a PNG, WebP or JPEG: an SVG could hold a script."""
    kind = next((kind for kind, magic in _KINDS.items() if re.match(magic, image)), None)
    return kind and f"{hashlib.sha256(image).hexdigest()[:24]}.{kind}"


def picture_file(key: str) -> Path | None:
    path = home() / "pictures" / key
    return path if _KEY.fullmatch(key) and path.is_file() else None


def keep_picture(image: bytes) -> None:
    key = key_of(image)
    if key and not picture_file(key):
        keep_file(home() / "pictures" / key, image)
