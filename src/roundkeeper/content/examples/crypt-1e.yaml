# The dead guard the hall. Their master waits behind the door at P5.
ruleset: 1e
title: The crypt of the pale abbot
map: |
  ####################
  #..............#...#
  #.....#....#...#...#
  ...............#...#
  ...............+...#
  ...............#...#
  #.....#..~~#...#...#
  #........~.....#...#
  ####################
sides:
  party:
    - {name: Hild, class: fighter, level: 5, hp: 30/36, armor: banded mail, shield: true, str: 18,
       weapons: [long sword +1, spear], items: [potion of healing], at: F5}
    - {name: Anselm, class: cleric, level: 3, hp: 18, armor: chain mail, shield: true,
       weapons: [mace], spells: [cure light wounds, bless], items: [oil of warding], at: E6}
    - {name: Fenn, class: ranger, level: 4, hp: 26, armor: studded leather, dex: 17,
       weapons: [long bow, short sword], items: [flask of oil], at: C4}
    - {name: Ysolde, class: magic-user, level: 4, hp: 11, dex: 15, weapons: [dart, dagger],
       spells: [magic missile x2, sleep], items: [potion of healing], at: C5}
  crypt:
    - {name: Skeleton, count: 3, hd: 1, ac: 7, weapons: [short sword], at: [L4, L5, L6]}
    - {name: Zombie, count: 2, hd: 2, ac: 8, move: 6, attacks: [{name: fists, damage: 1d8}],
       at: [N3, N7]}
    - {name: Ghoul, hd: 2, hp: 10, ac: 6, move: 9, xp: 85, at: O4,
       attacks: [{name: claw, damage: 1d3, count: 2},
                 {name: bite, damage: 1d6, effect: {name: paralysis, condition: held, rounds: 3d4}}]}
    - {name: Abbot, class: cleric, level: 3, hp: 14, armor: chain mail, weapons: [mace],
       spells: [hold person], leader: true, xp: 130, at: Q5}
