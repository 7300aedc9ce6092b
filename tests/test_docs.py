"""The examples in the docs are run, and the rules reference is the registry's."""

import re
from pathlib import Path

import pytest

from roundkeeper import Fight
from roundkeeper.rules import FOLDERS
from scripts.write_rules_reference import reference
from tests.support import of, play

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(
        rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8")
    )
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_python_examples_run(page):
    for code in blocks(page, "python"):
        exec(compile(code, page, "exec"), {})


def test_the_encounters_open_and_play():
    for text in blocks("docs/encounters.md", "yaml"):
        assert Fight.from_text(text, seed=1, auto=True).play_out()


def test_the_first_round_of_the_guide_plays():
    (script,) = blocks("docs/running.md", "orders")
    assert of(play(Fight.open("ford-2e", seed=1), *script.splitlines()), "attack")


@pytest.mark.parametrize("game", FOLDERS)
def test_the_rules_reference_is_up_to_date(game):
    written = (ROOT / "docs" / "rules" / f"{game}.md").read_text(encoding="utf-8")
    assert written == reference(game), "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
