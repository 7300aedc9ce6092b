import pytest

from roundkeeper.content.importing.formats import read_import
from roundkeeper.errors import InputError
from tests.importing.helpers import only

EARLY = """Reed Lurker Level 3 Elite Skirmisher (Leader)
Large fey beast XP 1,300
Initiative +6 Senses Perception +4; darkvision
Midges aura 1; enemies in the aura take a \u20132 penalty
to attack rolls.
HP 92; Bloodied 46
AC 17; Fortitude 15, Refl ex 16, Will 13
Immune poison; Resist 5 fi re; Vulnerable 5 cold
Saving Throws +2
Speed 7, fly 4 (hover)
Action Points 1
m Jab (standard; at-will)
Reach 2; +8 vs. AC; 1d8 + 4 damage.
C Spray (minor; recharge \u2684 \u2685) \u2726 Acid
Close blast 3; +6 vs. Refl ex; 1d6 + 3 acid damage, and the
target is slowed (save ends). Miss: Half damage.
Dart Off (immediate reaction, when first
bloodied; encounter)
The lurker shifts 2 squares.
Alignment Unaligned Languages \u2014
Str 14 (+3) Dex 17 (+4) Wis 12 (+2)
Con 14 (+3) Int 3 (\u20133) Cha 8 (+0)
Reed lurkers nest in pairs.
"""
LATE = """Reed Lurker
Large fey beast
Level 3 Elite Skirmisher XP 1300
HP 92; Bloodied 46\tInitiative +6
AC 17, Fortitude 15, Reflex 16, Will 13\tPerception+4
Speed 7, fly 4 (hover)\tDarkvision
Immune poison; Resist 5 fire; Vulnerable 5 cold
Saving Throws +2; Action Points 1
TRAITS
O Midges \u2022 Aura 1
Enemies in the aura take a -2 penalty to attack rolls.
STANDARD ACTIONS
m Jab \u2022 At-Will
Attack: Melee 2 (one creature); +8 vs. AC
Hit: 1d8 + 4 damage.
MINOR ACTIONS
Spray (acid) * Recharge 5, 6
Attack: Close blast 3 (creatures in the blast); +6 vs. Reflex
Hit: 1d6 + 3 acid damage, and the target is
slowed (save ends).
Miss: Half damage.
TRIGGERED ACTIONS
Dart Off \u2726 Encounter
Trigger: The lurker is first bloodied.
Effect (Immediate Reaction): The lurker shifts 2 squares.
Str 14 (+3) Dex 17 (+4) Wis 12 (+2)
"""
ORCUS = """> #### Reed Lurker
> **Level 3 Elite Striker** (1300 XP)
> Large Fey Beast (Unaligned)
> **Senses:** Perception +4, darkvision
> **Str:** 14 (+3), **Con:** 14 (+3), **Dex:** 17 (+4)
>
> **Initiative:** +6; **Speed:** 7, fly 4 (hover)
> **Action Points:** 1
> **AC:** 17; **Fort:** 15, **Ref:** 16, **Will:** 13; **Saving Throws:** +2
> **HP:** 92, **Staggered:** 46
> **Immune:**&nbsp;poison, **Resist:**&nbsp;fire 5, **Vulnerable:**&nbsp;cold 5
> *Midges aura 1:* Enemies in the aura take a -2 penalty to attack rolls.
>
> \u2021\t**Jab** (standard, at-will)
> Reach 2; +8 vs AC; 1d8 + 4 damage.
> \u2222\t**Spray** (swift, refresh 5, 6) \u25cf **Acid**
> Near arc 3; +6 vs Reflex; 1d6 + 3 acid damage, and the target is slowed (save ends).
> *Miss* Half damage.
> **Dart Off** (reaction, encounter)
> When first staggered: The lurker shifts 2 squares.
"""
FIGURES = {"name": "Reed Lurker", "level": 3, "role": "skirmisher", "rank": "elite", "hp": 92} | {
    **{"size": "large", "xp": 1300, "initiative": 6, "speed": 7, "fly": 4, "hover": True},
    **{"saves": 2, "action-points": 1, "immune": ["poison"], "senses": ["darkvision"]},
    **{"resist": {"fire": 5}, "vulnerable": {"cold": 5}, "dex": 17},
    "defenses": {"ac": 17, "fortitude": 15, "reflex": 16, "will": 13},
}
MONSTER = """<?xml version="1.0"?><Monster xmlns:xsi="urn:x"><Name>Slag Hound</Name><Level>2</Level>
<HitPoints FinalValue="40"/><LandSpeed><Speed FinalValue="7"/></LandSpeed>
<Role><ReferencedObject><Name>Brute</Name></ReferencedObject></Role>
<Resistances><C><ReferencedObject><Name>Fire</Name></ReferencedObject><Amount FinalValue="5"/></C>
</Resistances><Defenses><Values><N FinalValue="14"><Name>AC</Name></N>
<N FinalValue="15"><Name>Fortitude</Name></N><N FinalValue="13"><Name>Reflex</Name></N>
<N FinalValue="12"><Name>Will</Name></N></Values></Defenses>
<Powers><MonsterPower><Name>Bite</Name><Action>Standard</Action><Usage>Recharge</Usage>
<UsageDetails>4</UsageDetails><Attacks><MonsterAttack><AttackBonuses><B FinalValue="7"><Defense>
<ReferencedObject><DefenseName>AC</DefenseName></ReferencedObject></Defense></B></AttackBonuses>
<Hit><Damage><DamageConstant FinalValue="4,5"/><Expression>1d10 + 4</Expression></Damage>
<Description>fire damage</Description></Hit></MonsterAttack></Attacks></MonsterPower>
<MonsterPower><Name>Slink</Name><Action>Move</Action><Attacks><MonsterAttack>
<Hit><Damage><Expression>3d6</Expression></Damage></Hit>
<Effect><Description>The hound shifts 2 squares.</Description></Effect></MonsterAttack></Attacks>
</MonsterPower></Powers></Monster>"""
STATS = {"AC": 18, "Fortitude Defense": 15, "Reflex Defense": 12, "Will Defense": 13} | {
    **{"Hit Points": 35, "Healing Surges": 11, "Speed": 5, "Initiative": 2, "Strength": 18}
}
CHARACTER = f"""\ufeff<D20Character><CharacterSheet><Details>
<name> Ilsa </name><Level> 2 </Level></Details>
<AbilityScores><Strength score="16"/></AbilityScores><StatBlock>
{"".join(f'<Stat value="{v}"><alias name="{k}"/></Stat>' for k, v in STATS.items())}</StatBlock>
<RulesElementTally><RulesElement type="Class" name="Warden"/></RulesElementTally><PowerStats>
<Power name="Root Strike"><specific name="Power Usage"> Encounter </specific>
<specific name="Action Type"> Standard Action </specific>
<specific name="Attack Type"> Melee weapon </specific>
<specific name="Hit"> 2[W] + Strength modifier cold damage, and you knock the target prone.
Level 21: 3[W] + Strength modifier damage. </specific>
<Weapon name="Maul"><AttackBonus> 7 </AttackBonus><Damage> 4d6+4 </Damage>
<Defense> AC </Defense></Weapon>
<Weapon name="Unarmed"><AttackBonus> 5 </AttackBonus><Damage> 2d4+4 </Damage></Weapon></Power>
<Power name="Thorn Call"><specific name="Power Usage"> Daily </specific></Power>
</PowerStats></CharacterSheet></D20Character>"""


@pytest.mark.parametrize("text", [EARLY, LATE, ORCUS, LATE.replace("\n", "\r\n")])
def test_every_layout_gives_the_same_monster(text):
    found = read_import(text)
    (lurker,) = found.creatures
    assert {key: lurker[key] for key in FIGURES} == FIGURES
    midges, jab, spray, dart = lurker["powers"]
    assert (midges["name"], midges["range"]) == ("Midges", "aura 1")
    assert (jab["basic"], jab["attack"], jab["hit"]) == (True, "+8 vs AC", "1d8 + 4 damage.")
    assert [spray[key] for key in ("action", "range", "attack", "hit", "miss")] == [
        "minor",
        "close blast 3",
        "+6 vs Reflex",
        "1d6 + 3 acid damage, and the target is slowed (save ends).",
        "Half damage.",
    ]
    assert (dart["action"], dart["effect"]) == ("reaction", "The lurker shifts 2 squares.")
    assert found.unread + found.left_to_gm == []


def test_a_cut_off_block_is_named_and_the_rest_are_kept():
    found = read_import(EARLY + "\n" + LATE[: LATE.index("Reflex")].replace("Reed", "Sedge"))
    assert [each["name"] for each in found.creatures] == ["Reed Lurker"]
    assert found.unread == ["Sedge Lurker lacks its hit points or a defense: it may be cut off"]


def test_a_recharge_that_was_lost_in_the_paste_is_not_guessed():
    found = read_import(EARLY.replace("\u2684 \u2685", "? ?"))
    assert found.creatures[0]["powers"][2]["usage"] == "encounter"
    assert "recharge ? ?" in found.as_json()["unread"][0]


def test_the_damage_of_a_second_attack_is_not_dealt_by_the_first():
    text = EARLY.replace("1d8 + 4 damage.", "1d8 + 4 damage. Or else: +2 vs. Will; 9d6 damage.")
    jab = only(text, "4e")["powers"][1]
    assert jab["hit"] == "1d8 + 4 damage."
    assert "9d6" in jab["special"]


def test_an_adventure_tools_monster():
    hound = only(MONSTER, None)
    figures = [hound[key] for key in ("name", "level", "role", "hp", "speed", "resist")]
    assert figures == ["Slag Hound", 2, "brute", 40, 7, {"fire": 5}]
    assert hound["defenses"] == {"ac": 14, "fortitude": 15, "reflex": 13, "will": 12}
    assert hound["powers"] == [
        {
            "name": "Bite",
            "usage": "recharge 4",
            "attack": "+7 vs AC",
            "hit": "1d10 + 4 fire damage.",
        },
        {"name": "Slink", "action": "move", "effect": "The hound shifts 2 squares."},
    ]


def test_a_character_builder_file_gives_its_totals():
    found = read_import(CHARACTER)
    (ilsa,) = found.creatures
    figures = [ilsa[key] for key in ("name", "class", "level", "hp", "surges", "speed", "str")]
    assert figures == ["Ilsa", "warden", 2, 35, 11, 5, 18]
    assert ilsa["defenses"] == {"ac": 18, "fortitude": 15, "reflex": 12, "will": 13}
    strike = ilsa["powers"][0]
    assert strike["attack"] == "+7 vs AC"
    assert strike["hit"] == "4d6+4 cold damage, and you knock the target prone."
    assert found.left_to_gm == ["Ilsa: Thorn Call: The file has no range or text for this power"]


def test_xml_entities_are_never_expanded():
    bomb = '<!DOCTYPE Monster [<!ENTITY a "Slag">]><Monster><Name>&a;</Name></Monster>'
    with pytest.raises(InputError, match="entities"):
        read_import(bomb)


@pytest.mark.parametrize("text", [MONSTER, CHARACTER])
def test_cut_off_xml_is_named(text):
    with pytest.raises(InputError, match="cut off"):
        read_import(text[:300])


@pytest.mark.parametrize("text", [EARLY, MONSTER])
def test_a_4e_monster_is_refused_for_another_game(text):
    with pytest.raises(InputError, match="for 4e"):
        read_import(text, "2e")
