ruleset: 2e
title: Orcs at the ford
legend:
  "~": knee-deep
  w: waist-deep
  b: [light brush, concealment 50]
map: |
  .......www...bb...
  ..#....www...b..^^
  ..#....~~~......^^
  .......~~~........
  .......~~~........
  .b.....~~~....#...
  .bb....www....#...
  ......wwww.....b..
sides:
  party:
    - {name: Brenna, class: fighter, level: 3, hp: 24, ac: 4, shield: true, str: 17,
       weapons: [long sword +1, long bow], items: [potion of healing], points: 2, at: E4}
    - {name: Tobin, class: cleric, race: dwarf, level: 3, hp: 20, ac: 4, shield: true, con: 15, wis: 16,
       weapons: [mace, sling], spells: [bless, cure light wounds x2, hold person], at: E5}
    - {name: Wren, class: thief, race: elf, level: 3, hp: 13, ac: 5, dex: 17,
       weapons: [short bow, short sword, dagger], items: [flask of oil x2], at: D6}
    - {name: Osk, class: wizard, level: 3, hp: 9, ac: 9, dex: 15,
       weapons: [dart, quarterstaff], spells: [sleep, magic missile], at: C4}
  orcs:
    - {name: Orc, count: 6, hd: 1, hp: 5, ac: 6, move: 9, weapons: [spear],
       at: [L3, L4, L5, L6, N4, N5]}
    - {name: Archer, count: 2, hd: 1, hp: 5, ac: 7, move: 9, weapons: [short bow, short sword],
       at: [Q2, Q3]}
    - {name: Grukk, hd: 3, hp: 18, ac: 4, shield: true, move: 9, weapons: [battle axe],
       leader: true, morale: elite, xp: 120, at: P5}
