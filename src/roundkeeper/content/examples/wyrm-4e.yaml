# A solo with an aura, a recharge power and reactions. The heroes are written by their abilities
# and weapons, as in a player's book, and they blunder in: everybody starts flat-footed.
ruleset: 4e
title: The kiln wyrm
start: unprepared
map: |
  ####......####
  ##....~~....##
  #..#......#..#
  /.......ff...#
  /............#
  #..#......#..#
  ##....~~....##
  ####......####
legend:
  f: [fire]
sides:
  party:
    - name: Garrick
      class: paladin
      level: 4
      hp: 47
      surges: 11
      str: 18
      con: 14
      cha: 15
      armor: 8
      heavy-armor: true
      shield: 2
      speed: 5
      weapon: {name: longsword, damage: 1d8, proficiency: 3, crit: 1d6}
      at: C4
      powers:
        - {name: Sworn Blow, range: melee weapon, attack: Strength + 1 vs AC,
           hit: "1[W] + Strength modifier radiant damage",
           effect: The target is marked until the end of your next turn}
        - {name: Oathkeeper, usage: daily, level: 1, range: melee weapon, attack: Strength + 1 vs AC,
           hit: "3[W] + Strength modifier radiant damage, and the target is weakened (save ends)",
           miss: half damage}
        - {name: Mending Touch, usage: 2/day, action: minor, range: melee touch,
           target: you or one ally, effect: The target spends a healing surge}
    - name: Isolde
      class: warlord
      level: 4
      hp: 41
      surges: 8
      str: 18
      con: 13
      int: 16
      armor: 4
      weapon: {name: glaive, damage: 2d4, proficiency: 2, reach: 2}
      at: B5
      powers:
        - {name: Make an Opening, range: melee weapon, attack: Strength + 1 vs AC,
           hit: "1[W] + Strength modifier damage, and the target grants combat advantage until the
             end of your next turn"}
        - {name: All Together, usage: encounter, level: 3, range: melee weapon,
           attack: Strength + 1 vs AC,
           hit: "2[W] + Strength modifier damage, and one ally adjacent to the target makes a melee
             basic attack as a free action"}
        - {name: On Your Feet, usage: "2/encounter, once per round", level: 1, action: minor,
           range: close burst 5, target: you or one ally in the burst,
           effect: The target spends a healing surge and regains 1d6 additional hit points}
    - name: Jun
      class: ranger
      level: 4
      hp: 40
      surges: 7
      dex: 19
      con: 13
      wis: 14
      armor: 3
      weapon: {name: longbow, damage: 1d10, proficiency: 2, range: 20/40}
      at: A4
      powers:
        - {name: Quick Shot, range: ranged weapon, attack: Dexterity + 1 vs AC, hit: "1[W] + 1 damage"}
        - {name: Two Arrows, effect: You make two Quick Shot attacks}
        - {name: Step Back, usage: encounter, level: 2, action: immediate reaction,
           trigger: An enemy moves adjacent to you, effect: You shift 2 squares}
    - name: Kest
      class: sorcerer
      level: 4
      hp: 39
      surges: 7
      cha: 19
      dex: 16
      con: 12
      armor: 1
      resist: {fire: 5}
      at: A5
      powers:
        - {name: Hailstone, range: ranged 10, attack: Charisma + 1 vs Reflex,
           hit: 1d10 + Charisma modifier + 3 cold damage}
        - name: Creeping Rime
          usage: daily
          level: 1
          range: ranged 10
          attack: Charisma + 1 vs Fortitude
          hit: 3d8 + Charisma modifier cold damage, and the target is slowed (save ends)
          failed-save: The target is instead immobilized (save ends)
          miss: half damage
  lair:
    - name: Kiln Wyrm
      level: 4
      role: brute
      rank: solo
      size: large
      con: 14
      str: 20
      fly: 8
      resist: {fire: 10}
      vulnerable: {cold: 3}
      senses: [darkvision]
      at: K4
      powers:
        - {name: Furnace Heat, range: aura 1,
           effect: Any enemy that ends its turn in the aura takes 3 fire damage}
        - {name: Bite, basic: true, range: melee 2, attack: +9 vs AC, hit: 2d6+6 damage}
        - {name: Claw, range: melee 2, attack: +9 vs AC, hit: 1d8+6 damage}
        - {name: Rend, effect: The wyrm makes a bite attack and a claw attack}
        - name: Ash Breath
          usage: recharge 5
          range: close blast 5
          attack: +7 vs Reflex
          hit: 2d6+5 fire damage, and the target takes ongoing 5 fire damage (save ends)
          miss: half damage
        - name: Tail Lash
          action: immediate reaction
          trigger: An enemy hits the wyrm with a melee attack
          range: melee 2
          target: the triggering enemy
          attack: +7 vs Fortitude
          hit: 1d6+3 damage, and the target is knocked prone
        - name: Stoked
          action: free
          usage: encounter
          trigger: The wyrm is first bloodied
          effect: Ash Breath recharges, and the wyrm uses it
