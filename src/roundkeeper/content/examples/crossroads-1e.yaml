# A running fight of three sides, each the enemy of both others, with a weapon of the GM's own.
ruleset: 1e
title: Three ways to the crossroads
start: unprepared
legend:
  w: water
  _: gap
  h: [obstructed, cover 50]
map: |
  ..........ww................
  ...##.....ww.....hh.........
  ...##.....ww.....hh....##...
  .......................##...
  ............................
  ............................
  ..hh......ww................
  ..........ww....___.........
  ..........ww................
  ......~~..ww..........hh....
  ......~~..ww................
  ..........ww................
weapons:
  - {name: boar spear, speed: 6, length: 6, damage: 1d6+1, large: 2d6, set: true}
sides:
  party:
    - {name: Garrick, class: fighter, level: 7, hp: 41, armor: chain mail, shield: true, str: 16,
       move: 9, weapons: [long sword +1], items: [potion of extra-healing], at: D5}
    - {name: Nessa, class: fighter/thief, race: elf, level: 3/4, hp: 17, armor: leather, dex: 17,
       weapons: [short bow, short sword], at: B6}
    - {name: Orrin, class: magic-user, level: 5, hp: 13, weapons: [staff, dart],
       spells: [magic missile, sleep, lightning bolt], at: A5}
  raiders:
    - {name: Hobgoblin, count: 5, hd: 1+1, ac: 5, move: 9, weapons: [boar spear],
       at: [Y5, Y6, Z4, Z7, AA6]}
    - {name: Marksman, count: 2, hd: 1+1, ac: 6, move: 9, weapons: [heavy crossbow, short sword],
       at: [AB3, AB8]}
    - {name: Vosk, hd: 4, hp: 22, ac: 3, move: 9, weapons: [morning star], leader: true, at: AB5}
  pack:
    - {name: Wolf, count: 4, hd: 2+2, ac: 7, move: 18, size: S, at: [N12, O11, P12, R12],
       attacks: [{name: bite, damage: 1d4+1}]}
    - {name: Ogre, hd: 4+1, hp: 24, ac: 5, move: 9, size: L, leader: true, at: S10,
       attacks: [{name: tree limb, damage: 1d10}]}
