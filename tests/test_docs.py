"""Every command and example in the docs is run, and the rules reference is the registry's."""

import json
import re
import shlex
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import LocalCluster

from roundkeeper import Fight, Refused
from roundkeeper.cli import serve
from roundkeeper.engine.orders.order import creature_verbs
from roundkeeper.reading.document import parse_yaml
from roundkeeper.rules import FOLDERS, ruleset
from roundkeeper.saves.shelf import new_save_path
from roundkeeper.web import network
from roundkeeper.web.server import Server
from scripts.write_rules_reference import reference
from tests.cli import kit
from tests.simulation.kit import SCHEDULER_ON_LOOPBACK
from tests.support import of, play, scene

ROOT = Path(__file__).parent.parent
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")

run = kit.run


def blocks(*languages):
    return [
        (page, text)
        for page, whole in PAGES.items()
        for language, text in BLOCK.findall(whole)
        if language in languages
    ]


def each(examples):
    return pytest.mark.parametrize(
        ("page", "text"), examples, ids=[f"{page}: {text[:40]}" for page, text in examples]
    )


def spans(text):
    return [" ".join(span.split()) for span in re.findall("`([^`]+)`", BLOCK.sub("", text))]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The files that the examples speak of."""
    monkeypatch.chdir(tmp_path)
    room = {"resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 12}}}
    Path("cellar.dd2vtt").write_text(json.dumps(room | {"line_of_sight": [], "portals": []}))
    Path("newts.txt").write_text("Newts (3): AC 6; MV 9; HD 2; #AT 1; D 1-4")
    Path("orders.txt").write_text("orcs: attack nearest\nnext\n")
    with Fight.open("ford-2e") as fight:
        fight.write_party("friday.yaml")
        fight.save(new_save_path("ford"))
    return tmp_path


# Commands


def shell_lines(page):
    lines = [
        re.sub(r"^[$>] | {2,}.*", "", line)
        for language, text in BLOCK.findall(PAGES[page])
        for line in text.splitlines()
        if language in ("sh", "console") or line.startswith("roundkeeper ")
    ]
    inline = [span for span in spans(PAGES[page]) if span.startswith(("roundkeeper ", "make "))]
    return [line.removeprefix(".venv\\Scripts\\") for line in lines + inline]


def filled_in(line):
    """A usage line, with everything optional given."""
    file = "newts.txt" if " import " in line else "ford-2e"
    given = {"FILE": file, "OPTION": "deaths-door", "NAME": "ford-1", "WORDS": "troll", "R": "2e"}
    return [given.get(word, word) for word in shlex.split(re.sub(r"[][]", "", line))]


@pytest.mark.parametrize("page", [page for page in PAGES if shell_lines(page)])
def test_the_commands_run(page, run, folder, monkeypatch):
    # The server opens its fight and prints its links, on loopback whatever is asked.
    listen = network.listen
    monkeypatch.setattr(network, "listen", lambda port, lan: listen(0, lan=False))
    monkeypatch.setattr(Server, "run", lambda self: (self.room.close(), self.listener.close()))
    monkeypatch.setattr(serve, "_open_browser", lambda link: None)

    for line in shell_lines(page):
        program, *words = filled_in(line)
        if program == "make":
            assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text(encoding="utf-8")
        elif program == "roundkeeper":
            assert run_briefly(run, words), line
        else:
            # scripts/check_install.sh installs, `make bench` measures, and the cluster is below.
            assert re.match(r"py -m venv|pip install|\S*python -m benchmarks|dask ", line)


def run_briefly(run, words):
    typed = ""
    if words[-2:-1] in (["<"], [">"]):
        *words, arrow, file = words
        typed = Path(file).read_text() if arrow == "<" else ""
    if words[0] in ("simulate", "compare"):
        words += ["-n", "1"]
    with ExitStack() as stack:
        if any(word.startswith("--scheduler") for word in words):
            cluster = LocalCluster(1, processes=False, protocol="tcp://", **SCHEDULER_ON_LOOPBACK)
            words[words.index("--scheduler") + 1] = stack.enter_context(cluster).scheduler_address
        return run(*words, typed=typed)


# Examples


def test_every_kind_of_example_is_one_that_is_run():
    kinds = {language for page in PAGES.values() for language, _ in BLOCK.findall(page)}
    assert kinds <= {"sh", "console", "python", "yaml", "csv", "orders", "text"}


@each(blocks("python"))
def test_the_python_runs(page, text):
    few_fights = text.replace(", 40,", ", 3,")
    exec(compile(few_fights, page, "exec"), {"__name__": "__main__"})


def as_an_encounter(page, text):
    """An example may be a whole file, some of its keys, a list of entries or an entry's keys."""
    given = parse_yaml(text).plain()
    game = "4e" if page in ("4e.md", "powers.md", "house-rules.md") else "2e"
    plain = {"level": 1, "role": "brute"} if game == "4e" else {"hd": 1}
    if isinstance(given, list):
        given = {"sides": {"foes": given}}
    elif "powers" in given:
        given = {
            "sides": {"foes": [{"name": "Ogre", "weapon": {"damage": "1d8"}, **plain, **given}]}
        }
    sides = given.get("sides", {"foes": [{"name": "Ogre", **plain}]})
    if len(sides) == 1:
        sides["others"] = [{"name": "Other", **plain}]
    return json.dumps({"ruleset": game, **given, "sides": sides})


@each(blocks("yaml") + [(page, text) for page, text in blocks("text") if text.startswith("sides")])
def test_the_encounters_open_and_play(page, text, folder):
    Path("example.yaml").write_text(as_an_encounter(page, text), encoding="utf-8")

    events = play(Fight.open("example.yaml", seed=1, auto=True), "next", "next")

    assert not [event for event in events if event["text"].startswith("Not read")]


@each(blocks("csv"))
def test_the_spreadsheets_are_read_in_full(page, text, run):
    found = json.loads(run("import", "-", "--json", typed=text))
    assert (len(found["creatures"]), found["unread"]) == (len(text.splitlines()) - 1, [])


def blocks_of_orders():
    return [(page, text) for page, text in blocks("orders", "text") if "\nnext\n" in text]


@each(blocks_of_orders())
def test_the_rounds_play(page, text):
    example = re.search(r"roundkeeper play (\S+-\de)", PAGES[page])[1]
    fight = Fight.open(example, seed=1)
    if page == "4e.md":
        # The example's turns are those of the two who are named.
        groups = {token.group: 1 for token in fight.view().creatures} | {"Ann": 20, "Cutthroat": 16}
        play(fight, *(f"roll {group} initiative {face}" for group, face in groups.items()))

    assert of(play(fight, *text.splitlines()), "attack")


# Orders quoted in the text and its tables

MISREAD = re.compile(r"Unknown (order|command|creature)|Write it as|is no order|program failed")


def stage(game):
    """Everybody whom the pages name, with room for every square."""
    heroes = ("Ann", "Bo", "Eli", "Brenna", "Osk", "Wren", "Hild", "Fenn")
    hero = {"class": "fighter", "level": 3, "hp": 30}
    monster = {"level": 1, "role": "brute"} if game == "4e" else {"hd": 1}
    foes = [{"name": name, **monster} for name in ("Grukk", "Imp", "Ogre")]
    foes += [{"name": name, "count": 4, **monster} for name in ("Orc", "Archer")]
    party = [{"name": name, **hero} for name in heroes]
    party += [{"name": "Courser", **monster}]
    if game == "4e":
        cut = {"name": "Low Cut", "range": "melee 1", "attack": "+5 vs AC", "hit": "1d8 damage"}
        party[heroes.index("Bo")]["powers"] = [cut]
    else:
        party[heroes.index("Osk")] |= {"class": "wizard", "spells": ["sleep"]}
    return scene(game, {"party": party, "orcs": foes}, map="20x12")


def quoted_orders(page, game):
    """Those with a subject anywhere on the page, and those in a column headed Order."""
    subjects = ("gm", "party", "Ann", "Bo", "Brenna", "Osk", "Wren", "Orc")
    orders = [span for span in spans(PAGES[page]) if span.partition(": ")[0] in subjects]
    verbs = creature_verbs(ruleset(game))
    for table in re.findall(r"(?m)^\| Order \|.*\n(?:\|.*\n)+", PAGES[page]):
        for row in table.splitlines():
            cell = re.split(r"(?<!\\)\|", row)[1]
            orders += [f"Ann: {span}" for span in spans(cell) if verbs.spelt(span)]
    with_every_part = (re.sub(r"\\\|[^]]*|\[(?!\w+,)|]$|](?= )", "", order) for order in orders)
    # A word in capitals stands for others, and a verb alone may only be its name.
    return [o for o in with_every_part if not re.search(r"[A-Z]{3}|\.\.\.|^\w+(: [\w-]+)?$", o)]


@pytest.mark.parametrize(
    ("page", "game"),
    [
        ("running.md", "2e"),
        ("browser.md", "2e"),
        ("importing.md", "2e"),
        ("1e.md", "1e"),
        ("4e.md", "4e"),
        ("house-rules.md", "4e"),
    ],
)
def test_quoted_orders_are_understood(page, game):
    """The scene is not made for each, so a rule may refuse one. None may be misread."""
    fight, orders, misread = stage(game), quoted_orders(page, game), {}
    if game == "4e":
        play(fight, "begin", "gm: initiative Ann 99")
        while fight.prompt.actors != ("Ann",):
            play(fight, "next")
    for order in orders:
        try:
            fight.order(order)
            fight.order("undo")
        except Refused as refused:
            if MISREAD.search(refused.message):
                misread[order] = refused.message

    assert orders
    assert misread == {}


# The pages themselves


@pytest.mark.parametrize("game", FOLDERS)
def test_the_rules_reference_is_up_to_date(game):
    written = (ROOT / "docs" / "rules" / f"{game}.md").read_text(encoding="utf-8")
    assert written == reference(game), "run `make docs`"


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", PAGES[page])
    assert [link for link in links if not (folder / link).exists()] == []
