"""The example encounters that come with the program."""

from importlib.resources import files

from roundkeeper.names import lookup

_FOLDER = files("roundkeeper.content") / "examples"


def example_names() -> list[str]:
    return sorted(file.name.removesuffix(".yaml") for file in _FOLDER.iterdir())


def example_text(name: str) -> str:
    file = _FOLDER / f"{lookup(name, example_names(), 'example')}.yaml"
    return file.read_text(encoding="utf-8")
