# Five heroes force a bridge. The ogre can overrun whoever holds it, which brings oversize and
# group flanking into play, and the chasm waits for anyone who is pushed.
ruleset: 4e
title: The toll bridge
map: |
  ..~....vvvv.......
  .......vvvv..#....
  ..#....vvvv.......
  ..................
  ..................
  ..................
  .......vvvv...~~..
  .~~....vvvv.......
  .~.....vvvv..#....
legend:
  v: [pit 20]
sides:
  party:
    - name: Ann
      class: fighter
      level: 3
      hp: 43
      surges: 11
      defenses: {ac: 20, fortitude: 17, reflex: 15, will: 13}
      speed: 5
      initiative: 2
      str: 18
      skills: {athletics: 9}
      at: F5
      powers:
        - {name: Longsword, basic: true, range: melee 1, attack: +10 vs AC, hit: 1d8+5 damage,
           effect: The target is marked until the end of your next turn}
        - {name: Shield Shove, range: melee 1, attack: +10 vs AC,
           hit: "1d8+4 damage, and you push the target 1 square"}
        - {name: Hamstring, usage: encounter, level: 1, range: melee 1, attack: +10 vs AC,
           hit: "2d8+5 damage, and the target is slowed and marked until the end of your next turn"}
        - {name: Wide Swing, usage: encounter, level: 3, range: close burst 1,
           target: each enemy in the burst, attack: +10 vs AC, hit: 1d8+5 damage}
        - {name: Felling Stroke, usage: daily, level: 1, keywords: [reliable], range: melee 1,
           attack: +10 vs AC, hit: "3d8+5 damage, and the target falls prone"}
        - name: Eyes on Me
          action: immediate interrupt
          trigger: An enemy marked by you makes an attack that does not include you
          range: melee 1
          attack: +10 vs AC
          hit: 1d8+5 damage
    - name: Bo
      class: rogue
      level: 3
      hp: 35
      surges: 7
      defenses: {ac: 18, fortitude: 14, reflex: 18, will: 14}
      initiative: 5
      skills: {acrobatics: 10, athletics: 7}
      at: E6
      powers:
        - {name: Short Sword, basic: true, range: melee 1, attack: +9 vs AC, hit: 1d6+5 damage}
        - {name: Thrown Knife, basic: true, range: ranged 5/10, attack: +9 vs AC, hit: 1d4+4 damage}
        - {name: Low Cut, usage: encounter, level: 1, range: melee 1, attack: +9 vs Reflex,
           hit: "2d6+5 damage, and the target is dazed until the end of your next turn"}
        - {name: Open Vein, usage: daily, level: 1, range: melee 1, attack: +9 vs AC,
           hit: "2d6+5 damage, and ongoing 5 damage (save ends)", miss: half damage}
        - {name: Slip Away, usage: encounter, level: 2, action: move, effect: You shift 3 squares}
        - name: Cheap Shot
          action: trait
          effect: Once per round, you deal 2d6 extra damage against a target you have combat
            advantage against
    - name: Cy
      class: ranger
      level: 3
      hp: 34
      surges: 7
      defenses: {ac: 18, fortitude: 14, reflex: 17, will: 14}
      initiative: 5
      at: C6
      powers:
        - {name: Longbow, basic: true, range: ranged 20/40, attack: +8 vs AC, hit: 1d10+5 damage}
        - {name: Hatchet, basic: true, range: melee 1, attack: +5 vs AC, hit: 1d6+2 damage}
        - {name: Split Flight, usage: encounter, level: 1, range: ranged 20/40,
           target: one or two creatures, attack: +8 vs AC, hit: 1d10+5 damage}
        - {name: Pinning Arrow, usage: daily, level: 1, range: ranged 20/40, attack: +8 vs AC,
           hit: "2d10+5 damage, and the target is immobilized (save ends)", miss: half damage,
           aftereffect: The target is slowed (save ends)}
    - name: Dara
      class: cleric
      level: 3
      hp: 36
      surges: 8
      defenses: {ac: 18, fortitude: 15, reflex: 13, will: 17}
      speed: 5
      initiative: 1
      skills: {heal: 10}
      at: E4
      powers:
        - {name: Mace, basic: true, range: melee 1, attack: +7 vs AC, hit: 1d8+3 damage}
        - {name: Dawn Spark, range: ranged 5, attack: +6 vs Reflex, hit: 1d8+5 radiant damage}
        - {name: Rebuke, usage: encounter, level: 1, range: ranged 5, attack: +6 vs Will,
           hit: "2d8+5 radiant damage, and the target takes a -2 penalty to attack rolls until the
             end of your next turn"}
        - name: Healing Word
          usage: 2/encounter, once per round
          level: 1
          action: minor
          range: close burst 5
          target: you or one ally in the burst
          effect: The target spends a healing surge and regains 1d6+4 additional hit points
        - {name: Steady Heart, usage: encounter, level: 2, action: minor,
           effect: You gain 5 temporary hit points}
    - name: Eli
      class: wizard
      level: 3
      hp: 30
      surges: 7
      defenses: {ac: 16, fortitude: 13, reflex: 16, will: 16}
      initiative: 2
      skills: {arcana: 10}
      at: C4
      powers:
        - {name: Frost Needle, range: ranged 10, attack: +6 vs Fortitude,
           hit: "1d6+5 cold damage, and the target is slowed until the end of your next turn"}
        - {name: Cinder Burst, range: area burst 1 within 10, attack: +6 vs Reflex,
           hit: 1d6+5 fire damage}
        - {name: Staff, basic: true, range: melee 1, attack: +3 vs AC, hit: 1d8 damage}
        - {name: Thunderclap, usage: encounter, level: 1, range: close blast 3,
           attack: +6 vs Fortitude, hit: "1d6+5 thunder damage, and you push the target 2 squares"}
        - name: Biting Fog
          usage: daily
          level: 1
          range: area burst 1 within 10
          attack: +6 vs Fortitude
          hit: 2d6+5 acid damage
          miss: half damage
          effect: The burst creates a zone that lasts until the end of your next turn. Any enemy
            that starts its turn in the zone takes 5 acid damage.
          sustain-minor: The zone persists.
        - name: Ward
          usage: encounter
          level: 2
          action: immediate interrupt
          trigger: You are hit by an attack
          effect: You gain a +4 power bonus to AC and Reflex until the end of your next turn
  raiders:
    - name: Ogre
      level: 4
      role: brute
      rank: elite
      size: large
      con: 14
      str: 21
      speed: 8
      at: L4
      powers:
        - {name: Club, basic: true, range: melee 1, attack: +9 vs AC, hit: 2d8+6 damage}
        - {name: Swat, usage: recharge 5, range: close burst 1, target: enemies in the burst,
           attack: +7 vs Fortitude, hit: "2d6+5 damage, and the ogre pushes the target 1 square"}
    - name: Guard
      count: 2
      level: 2
      role: soldier
      con: 13
      speed: 5
      at: [L6, N5]
      powers:
        - {name: Spear, basic: true, range: melee 1, attack: +7 vs AC,
           hit: "1d8+5 damage, and the target is marked until the end of the guard's next turn"}
    - name: Slinger
      level: 3
      role: artillery
      con: 13
      at: P3
      powers:
        - {name: Sling, basic: true, range: ranged 10/20, attack: +10 vs AC, hit: 1d8+6 damage}
        - {name: Knife, basic: true, range: melee 1, attack: +8 vs AC, hit: 1d4+4 damage}
        - {name: Fire Pot, usage: encounter, range: area burst 1 within 10, attack: +6 vs Reflex,
           hit: "1d6+3 fire damage, and ongoing 5 fire damage (save ends)"}
    - name: Cutthroat
      count: 4
      level: 3
      role: skirmisher
      rank: minion
      at: [M7, M3, O4, O6]
      powers:
        - {name: Cleaver, basic: true, range: melee 1, attack: +8 vs AC, hit: 5 damage}
