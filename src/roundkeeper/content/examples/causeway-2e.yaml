# Mounts, water and spells, with a weapon, a spell and an item of the GM's own.
ruleset: 2e
title: The drowned causeway
options: {critical-hits: on}
legend:
  "~": knee-deep
  w: waist-deep
  W: shoulder-deep
  r: [rough, cover 50]
map: |
  ....~wwWWWWww~...#######
  ....~wwWWWWww~...#.....#
  .....~wwwwww~..r.#.....#
  ......~~~~~~.....+.....#
  .................#.....#
  .................#######
  ......~~~~~~...r.....^^^
  .....~wwwwww~........^^^
  ....~wwWWWWww~..........
  ....~wwWWWWww~..........
weapons:
  - {name: trident, size: L, phase: 3, damage: 1d6+1, large: 3d4, set: true, range: 3/6/9}
spells:
  - {name: marsh chill, class: priest, level: 2, time: 5, range: 18, area: radius 1,
     damage: 1d6+n, save: half, nature: [physical]}
items:
  - {name: potion of speed, kind: potion, range: touch, affects: allies, condition: hasted, rounds: 5}
sides:
  party:
    - {name: Aldous, class: paladin, level: 7, hp: 52, armor: plate mail, shield: true, str: 17,
       weapons: [medium lance, long sword +2], items: [potion of speed], mount: Courser}
    - {name: Courser, hd: 3+3, hp: 20, ac: 7, size: L, move: 18, at: C5,
       attacks: [{name: hoof, damage: 1d6, count: 2}]}
    - {name: Maud, class: cleric, level: 6, hp: 33, armor: chain mail +1, shield: true, wis: 17,
       weapons: [warhammer], spells: [bless, cure light wounds x2, hold person], at: C6}
    - {name: Ilvane, class: fighter/mage, race: elf, level: 4/5, hp: 22, ac: 6, dex: 16,
       weapons: [long bow, long sword], spells: [magic missile x2, fireball],
       items: [scroll of haste, ring of protection +1], points: 3, at: A5}
  marsh:
    - {name: Lizard Man, count: 6, hd: 2+1, ac: 5, move: 6, weapons: [trident], morale: elite,
       home: true, at: [J3, K3, J8, K8, P5, P6]}
    - {name: Shaman, hd: 5, hp: 26, ac: 5, move: 6, weapons: [club], leader: true, morale: elite,
       home: true, spells: [marsh chill x2, hold person], xp: 650, at: V7}
    - {name: Crocodile, hd: 3, ac: 5, size: L, move: 6, morale: none, hidden: true, at: H8,
       attacks: [{name: bite, damage: 2d4}, {name: tail, damage: 1d12}]}
    - {name: Zombie, count: 4, hd: 2, ac: 8, move: 6, mindless: true, morale: none, at: U3,
       attacks: [{name: fists, damage: 1d8}]}
