"""Text and numbers in an XML file, any part of which may be missing."""

import re
from xml.etree.ElementTree import Element

from roundkeeper.content.importing.text import plain_text


def text_at(element: Element | None, path: str = ".") -> str:
    return plain_text(element.findtext(path) or "").strip() if element is not None else ""


def number_in(text: str | None) -> int | None:
    found = re.fullmatch(r"\s*([+-]?\d{1,7})(?:[.,]\d+)?\s*", text or "")
    return int(found[1]) if found else None
