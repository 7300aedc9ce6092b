from roundkeeper.content.importing.formats import read_import
from tests.content.importing.helpers import BEAST, block, damage, unread
from tests.content.importing.samples import LINE


def test_what_is_not_understood_is_a_note_and_is_listed():
    found = read_import(block(SA="drowns in 2-8 rounds", AC="as worn", MR="25%"), "2e")
    (creature,) = found.creatures
    assert "ac" not in creature
    assert damage(creature) == ["1d6"]
    for words in ("drowns in 2-8 rounds", "as worn", "25%"):
        assert words in creature["notes"]
        assert any(words in line for line in found.unread)


def test_one_bad_block_does_not_lose_the_rest():
    found = read_import(f"Stump: AC 3; MV 6; #AT 1\n\n{block(HD='0')}\n\n{LINE}", "2e")
    assert [each["name"] for each in found.creatures] == ["Thing", "Bog Newt"]
    assert any("Stump" in line and "cut off" in line for line in found.unread)
    assert any(line.startswith("Thing: hd 0") for line in found.unread)


def test_a_block_that_is_cut_off_after_two_fields_is_named():
    assert "Ogre has no hit dice" in unread(f"Rat: {BEAST}\n\nOgre: AC 5; MV 9")
