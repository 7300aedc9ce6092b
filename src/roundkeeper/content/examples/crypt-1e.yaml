# The door at H5 is shut: `Hild: open H5` and the dead see the light.
ruleset: 1e
title: The crypt of the pale abbot
map: |
  ####################
  #......#...........#
  #......#..#..~..#..#
  .......#...........#
  .......+...........#
  .......#...........#
  #......#..#.~~..#..#
  #......#...........#
  ####################
sides:
  party:
    - {name: Hild, class: fighter, level: 3, hp: 22, armor: banded mail, shield: true, str: 17,
       weapons: [long sword, spear], items: [potion of healing], at: G5, facing: east}
    - {name: Anselm, class: cleric, level: 2, hp: 14, armor: chain mail, shield: true,
       weapons: [mace], spells: [cure light wounds, bless], items: [oil of warding], at: F5,
       facing: east}
    - {name: Fenn, class: ranger, level: 2, hp: 16, armor: studded leather, dex: 17,
       weapons: [long bow, short sword], items: [flask of oil], at: E5, facing: east}
    - {name: Ysolde, class: magic-user, level: 3, hp: 8, dex: 15, weapons: [dart, dagger],
       spells: [magic missile, sleep], items: [potion of healing], at: D5, facing: east}
  crypt:
    - {name: Skeleton, count: 3, hd: 1, ac: 7, weapons: [short sword], at: [M4, M5, M6]}
    - {name: Zombie, count: 2, hd: 2, ac: 8, move: 6, attacks: [{name: fists, damage: 1d8}],
       at: [P4, P6]}
    - {name: Ghoul, hd: 2, hp: 10, ac: 6, move: 9, xp: 85, at: R5,
       attacks: [{name: claw, damage: 1d3, count: 2},
                 {name: bite, damage: 1d6, effect: {name: paralysis, condition: held, rounds: 3d4}}]}
    - {name: Abbot, class: cleric, level: 3, hp: 14, armor: chain mail, weapons: [mace],
       spells: [hold person], leader: true, xp: 130, at: S5}
