"""Setting a scene and reading what happened, through the public API alone."""

import json

import pytest

from roundkeeper import Fight, Refused


def scene(ruleset, sides, *, seed=1, ask=False, auto=False, **keys):
    """A fight made from the keys of an encounter file. JSON is YAML."""
    keys = {key.replace("_", "-"): value for key, value in keys.items()}
    text = json.dumps({"ruleset": ruleset, **keys, "sides": sides})
    return Fight.from_text(text, seed=seed, ask=ask, auto=auto)


def play(fight, *lines):
    """The events that came of these lines. None may be refused, even in part."""
    events = [event for line in lines for event in fight.order(line).events]
    assert not of(events, "failure") + of(events, "refused")
    return events


def of(events, kind, **fields):
    return [
        event
        for event in events
        if event["type"] == kind and all(event.get(key) == fields[key] for key in fields)
    ]


def the(events, kind, **fields):
    found = of(events, kind, **fields)
    assert len(found) == 1, "\n".join(event["text"] for event in events)
    return found[0]


def modifiers(event, field="modifiers"):
    """What each rule added to a roll."""
    sums = {}
    for modifier in event[field]:
        sums[modifier["rule"]] = sums.get(modifier["rule"], 0) + modifier["value"]
    return sums


def refusal(fight, line, **keys):
    """Give an order that must be refused, and check that it changed nothing."""
    before = fight.events(), fight.view()
    with pytest.raises(Refused) as caught:
        fight.order(line, **keys)
    assert (fight.events(), fight.view()) == before
    return caught.value
