"""How fast stat blocks and maps are read, and whether awkward text slows the readers down."""

import base64
import json
import random
import time
import tracemalloc
from contextlib import suppress

from roundkeeper.content.importing.formats import read_import
from roundkeeper.errors import InputError

MEGABYTE = 1024 * 1024

ONE_LINE = """In the next cave are {n} raiders (AC {ac}; MV 9; HD {hd}+1; hp {hp} each; THAC0 17;
#AT 3; Dmg 1-4/1-4/2-8; SA poison bite; SZ M; ML 12; XP 65). They fight to the last.
"""
COLUMNS = """Cave Beast {number}
FREQUENCY: Rare
NO. APPEARING: 1-{n}
ARMOR CLASS: {ac}
MOVE: 12"
HIT DICE: {hd}
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 1-4/1-4/2-12
SPECIAL ATTACKS: Hug
SPECIAL DEFENSES: +1 or better weapon to hit
SIZE: L
"""
FOURTH = """Raider {number} Level {hd} Skirmisher
Medium natural humanoid XP 150
Initiative +5 Senses Perception +3; low-light vision
HP {hp}; Bloodied 20
AC 17; Fortitude 15, Reflex 16, Will 13
Speed 6
m Axe (standard; at-will) * Weapon
+8 vs. AC; 1d8 + {ac} damage.
M Trip (standard; recharge 5)
+6 vs. Reflex; 2d6 + {hd} damage, and the target is slowed (save ends).
Alignment Evil
"""
AWKWARD = (
    "(",
    " ",
    "\n",
    "1",
    "AC 5 ",
    "AC 5; D (",
    "HD ",
    "SIZE: M\n",
    "Level 1 Brute\n",
    "a,b\t",
)


def blocks(template: str, count: int) -> str:
    dice = random.Random(1)
    return "\n".join(
        template.format(
            number=number,
            n=dice.randint(2, 6),
            ac=dice.randint(1, 9),
            hd=dice.randint(1, 9),
            hp=dice.randint(5, 60),
        )
        for number in range(count)
    )


def big_map(megabytes: int) -> bytes:
    """The largest grid, in rooms of five squares by five, and a picture for the rest."""
    lines = [[(at, 0), (at, 200)] for at in range(0, 201, 5)]
    lines += [[point[::-1] for point in line] for line in lines]
    image = b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(megabytes * MEGABYTE * 3 // 4)
    export = {
        "resolution": {"map_size": {"x": 200, "y": 200}},
        "line_of_sight": [[{"x": x, "y": y} for x, y in line] for line in lines],
        "image": base64.b64encode(image).decode(),
    }
    return json.dumps(export).encode()


def seconds(data: str | bytes, creatures: int = 0) -> float:
    start = time.process_time()
    found = read_import(data)
    found.as_yaml()
    assert len(found.creatures) == creatures
    return time.process_time() - start


def seconds_or_refusal(text: str) -> float:
    start = time.process_time()
    with suppress(InputError):
        read_import(text)
    return time.process_time() - start


def main() -> None:
    for style, template in (("one-line", ONE_LINE), ("column", COLUMNS), ("4e", FOURTH)):
        first, more = (seconds(blocks(template, count), count) for count in (1000, 4000))
        print(f"import, {style} blocks: 1,000 in {first:.2f} s, 4,000 in {more:.2f} s")

    def repeated(piece: str, size: int) -> float:
        return seconds_or_refusal("x" + piece * (size // len(piece)))

    worst = max(AWKWARD, key=lambda piece: repeated(piece, MEGABYTE // 8))
    small, large = (repeated(worst, size) for size in (MEGABYTE // 4, MEGABYTE))
    print(
        f"import, slowest awkward text ({worst!r}): 0.25 MB in {small:.2f} s, 1 MB in {large:.2f} s"
    )

    data = big_map(50)
    taken = seconds(data)
    tracemalloc.start()
    read_import(data)
    peak = (len(data) + tracemalloc.get_traced_memory()[1]) / MEGABYTE
    tracemalloc.stop()
    print(f"import, a 50 MB map of 200x200: {taken:.2f} s, {peak:.0f} MB with the file itself")


if __name__ == "__main__":
    main()
