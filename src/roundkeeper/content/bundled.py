"""The example encounters that come with the program."""

import re
from importlib.resources import files

from roundkeeper.names import lookup

_FOLDER = files("roundkeeper.content") / "examples"


def example_names() -> list[str]:
    return sorted(file.name.removesuffix(".yaml") for file in _FOLDER.iterdir())


def example_text(name: str) -> str:
    file = _FOLDER / f"{lookup(name, example_names(), 'example')}.yaml"
    return file.read_text(encoding="utf-8")


def example_titles() -> dict[str, str]:
    titles = {name: re.search(r"(?m)^title: (.+)", example_text(name)) for name in example_names()}
    return {name: title[1].strip("\"'") if title else name for name, title in titles.items()}
