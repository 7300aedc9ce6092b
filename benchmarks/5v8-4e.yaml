ruleset: 4e
title: Five against eight
map: |
  ....................
  ....................
  ......#......#......
  ......#......#......
  ......#......#......
  ....................
  ....................
  .........##.........
  .........##.........
  ....................
  ....................
  .........##.........
  .........##.........
  ....................
  ....................
  ......#......#......
  ......#......#......
  ......#......#......
  ....................
  ....................
sides:
  party:
    - name: Fighter
      count: 2
      class: fighter
      level: 3
      hp: 42
      surges: 11
      defenses: {ac: 20, fortitude: 17, reflex: 14, will: 13}
      speed: 5
      initiative: 2
      at: [E9, E11]
      powers:
        - {name: Sword, basic: true, range: melee 1, attack: +9 vs AC, hit: 1d8+5 damage,
           effect: The target is marked until the end of your next turn}
        - {name: Heavy Blow, usage: encounter, level: 1, range: melee 1, attack: +9 vs AC,
           hit: "2d8+5 damage, and you push the target 1 square"}
    - name: Cleric
      class: cleric
      level: 3
      hp: 36
      surges: 8
      defenses: {ac: 18, fortitude: 15, reflex: 13, will: 17}
      speed: 5
      initiative: 1
      at: D10
      powers:
        - {name: Mace, basic: true, range: melee 1, attack: +8 vs AC, hit: 1d8+4 damage}
        - {name: Healing Word, usage: "2/encounter, once per round", level: 1, action: minor,
           range: close burst 5, target: you or one ally in the burst,
           effect: The target spends a healing surge and regains 1d6+4 additional hit points}
    - name: Ranger
      class: ranger
      level: 3
      hp: 34
      surges: 7
      defenses: {ac: 18, fortitude: 14, reflex: 17, will: 14}
      initiative: 5
      at: C12
      powers:
        - {name: Bow, basic: true, range: ranged 20/40, attack: +8 vs AC, hit: 1d10+5 damage}
        - {name: Knife, basic: true, range: melee 1, attack: +6 vs AC, hit: 1d4+2 damage}
        - {name: Barbed Arrow, usage: daily, level: 1, range: ranged 20/40, attack: +8 vs AC,
           hit: "2d10+5 damage, and ongoing 5 damage (save ends)", miss: half damage}
    - name: Wizard
      class: wizard
      level: 3
      hp: 30
      surges: 7
      defenses: {ac: 16, fortitude: 13, reflex: 16, will: 16}
      initiative: 2
      at: B10
      powers:
        - {name: Frost Bolt, range: ranged 10, attack: +6 vs Fortitude,
           hit: "1d6+5 cold damage, and the target is slowed until the end of your next turn"}
        - {name: Staff, basic: true, range: melee 1, attack: +3 vs AC, hit: 1d8 damage}
        - {name: Fire Burst, usage: encounter, level: 1, range: area burst 1 within 10,
           attack: +6 vs Reflex, hit: 2d6+5 fire damage}
  foes:
    - name: Gnoll
      count: 6
      level: 1
      hp: 29
      defenses: {ac: 15, fortitude: 14, reflex: 13, will: 12}
      initiative: 2
      at: [P7, P8, P10, P11, P13, P14]
      powers:
        - {name: Axe, basic: true, range: melee 1, attack: +6 vs AC, hit: 1d8+4 damage}
    - name: Archer
      count: 2
      level: 1
      hp: 24
      defenses: {ac: 13, fortitude: 12, reflex: 14, will: 12}
      initiative: 3
      at: [S6, S15]
      powers:
        - {name: Bow, basic: true, range: ranged 15/30, attack: +8 vs AC, hit: 1d8+4 damage}
        - {name: Knife, basic: true, range: melee 1, attack: +6 vs AC, hit: 1d4+3 damage}
