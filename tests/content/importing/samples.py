"""Something of our own in each format that is read."""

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
LINE = (
    'Bog Newts (3): AC 6; MV 9"; HD 2+1; hp 9, 8, 7; THAC0 19; #AT 2; D 1-4/2-7; SZ S; ML 11; '
    "XP 1,200"
)
COLUMN = """FEN STALKER
FREQUENCY: Rare
NO. APPEARING: 1-3
ARMOR CLASS: \u20132
MOVE: 12\u201d/18\u201d//6\u201d
HIT DICE: 4 + 1
% IN LAIR: 10%
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 1-3/1-3/
2-8
SPECIAL ATTACKS: Nil
SPECIAL DEFENSES: +2 or better
weapon to hit
SIZE: L (9' tall)
"""
TABBED = (
    "Crab\n\tShore\tKing Crab\nArmour Class:\t5\t2\nHit Dice:\t1d4 hp\t6\n"
    "Attacks:\t1\t3\nDamage:\t1d2\t1d6/1d6/\n\t\t2d4\nSize:\tSmall\tLarge\n"
)
OSRIC_3 = (
    "MOSS APE\nSIZE Large\nMOVE 90ft; 60ft climbing\nARMOUR CLASS 6 [14]\nHIT DICE 5\n"
    "MELEE ATTACKS 2 fists (1d6 blunt) and 1 bite (1d8 \npiercing + poison)\nMORALE 70\n"
)
NPC = "Marn: AC 4; C3/F2; hp 3 (normally 19); #AT 1; D 2-7; S 16, I 9, D 13, C 15; AL N"
PARTY = 'Name,Class,Lvl,HP,Armour Class,Weapons\nEdda,Fighter,3,22,4,"long sword +1, dagger"\n'
WATABOU = """{"title": "Well", "water": [{"x": -3, "y": 0}],
"rects": [{"x": -5, "y": -2, "w": 5, "h": 5, "rotunda": true}, {"x": 0, "y": 0, "w": 1, "h": 1},
          {"x": 1, "y": 0, "w": 2, "h": 1}, {"x": 3, "y": 0, "w": 1, "h": 1}],
"doors": [{"x": 0, "y": 0, "type": 1}, {"x": 3, "y": 0, "type": 6}],
"notes": [{"text": "A bucket", "pos": {"x": 1.5, "y": 0.5}}]}"""
DONJON_GRID = "\t\t\t\t\r\n\tF\tDL\tF\t\r\n\tDST\t\tDPB\t\r\n\tSU\t\tF\t\r\n"
DONJON = """{"cells":
[[16, 16, 16, 16, 16], [16, 2, 36, 4, 0], [0, 68, 0, 132, 0], [0, 4, 0, 4, 0]],
"cell_bit":
{"room": 2, "corridor": 4, "perimeter": 16, "door": 32, "secret": 64, "portcullis": 128}}"""
