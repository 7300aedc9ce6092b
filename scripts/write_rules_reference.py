"""Writes docs/rules from the registry that the engine itself uses."""

from itertools import groupby
from pathlib import Path

from roundkeeper.engine.rule import rules_of
from roundkeeper.rules import FOLDERS, ruleset

FOLDER = Path(__file__).parent.parent / "docs" / "rules"
MARKS = {"game": "", "house rule": "**House rule.** ", "ruling": "**Our ruling.** "}


def reference(name: str) -> str:
    game = ruleset(name)
    lines = [
        f"# {game.title}",
        "",
        f"Written by `make docs`; `roundkeeper rules {name}` prints the same. *Our ruling* marks"
        " a decision of ours, where the game is silent or contradicts itself.",
        *("", "## Options", ""),
        *("| Option | Default | Other values | Effect | Rule |", "|---|---|---|---|---|"),
        *(
            f"| `{option.name}` | {option.values[0]} | {', '.join(option.values[1:])} "
            f"| {option.help or 'Switches its rule.'} | `{option.rule}` |"
            for option in game.options
        ),
    ]
    for topic, rules in groupby(rules_of(name), lambda rule: topic_of(name, rule.id)):
        lines += ["", f"## {topic}", "", "| Rule | Says |", "|---|---|"]
        lines += [f"| `{rule.id}` | {MARKS[rule.source]}{rule.text} |" for rule in rules]
    return "\n".join(lines) + "\n"


def topic_of(game: str, rule_id: str) -> str:
    return f"`{rule_id.split('.')[1]}`" if rule_id.startswith(game) else "At any table"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for each in FOLDERS:
        (FOLDER / f"{each}.md").write_text(reference(each), encoding="utf-8")
