# Our own monsters. Hit points, defenses, initiative and XP follow from level, role, rank and
# Constitution; attacks and damage are from the same tables (`roundkeeper rules 4e monster`).

- {name: Goblin, level: 1, role: skirmisher, con: 12, size: small, senses: [low-light vision],
   powers: [
    {name: Notched Blade, range: melee 1, attack: +6 vs AC, hit: 1d8+4 damage},
    {name: Scuttle, action: minor, effect: You shift 1 square}]}
- {name: Goblin Runt, level: 1, role: skirmisher, rank: minion, size: small,
   senses: [low-light vision], powers: [
    {name: Shiv, range: melee 1, attack: +6 vs AC, hit: 4 damage}]}
- {name: Goblin Archer, level: 1, role: artillery, con: 12, size: small,
   senses: [low-light vision], powers: [
    {name: Knife, range: melee 1, attack: +6 vs AC, hit: 1d8+4 damage},
    {name: Short Bow, basic: true, range: ranged 15/30, attack: +6 vs AC, hit: 1d8+4 damage}]}
- {name: Kobold, level: 1, role: lurker, con: 11, size: small, senses: [darkvision], powers: [
    {name: Flint Knife, range: melee 1, attack: +6 vs AC, hit: 1d8+4 damage},
    {name: Soot in the Eyes, usage: encounter, range: melee 1, attack: +4 vs Reflex,
     hit: "1d8+6 damage, and the target is blinded until the end of your next turn"}]}
- {name: Giant Rat, level: 1, role: brute, rank: minion, size: small, senses: [low-light vision],
   powers: [
    {name: Gnaw, range: melee 1, attack: +6 vs AC, hit: 5 damage}]}
- {name: Bandit, level: 2, role: skirmisher, con: 12, powers: [
    {name: Cudgel, range: melee 1, attack: +7 vs AC, hit: 1d8+5 damage},
    {name: Thrown Knife, basic: true, range: ranged 5/10, attack: +7 vs AC, hit: 1d8+5 damage},
    {name: Low Blow, usage: encounter, range: melee 1, attack: +5 vs Fortitude,
     hit: "1d8+7 damage, and the target is dazed until the end of your next turn"}]}
- {name: Wolf, level: 2, role: skirmisher, con: 14, speed: 8, senses: [low-light vision], powers: [
    {name: Bite, range: melee 1, attack: +7 vs AC, hit: 1d8+5 damage},
    {name: Hamstring, usage: recharge 5, range: melee 1, attack: +5 vs Reflex,
     hit: "1d8+7 damage, and the target is knocked prone"}]}
- {name: Zombie, level: 2, role: brute, con: 16, speed: 4, keywords: [undead], immune: [disease, poison],
   resist: {necrotic: 5}, vulnerable: {radiant: 5}, senses: [darkvision], powers: [
    {name: Clutch, range: melee 1, attack: +7 vs AC,
     hit: "1d8+7 damage, and the target is grabbed"}]}
- {name: Goblin Mudcaller, level: 2, role: controller, con: 12, size: small,
   senses: [low-light vision], powers: [
    {name: Crooked Stick, range: melee 1, attack: +7 vs AC, hit: 1d8+5 damage},
    {name: Sucking Mud, range: ranged 10, attack: +5 vs Reflex,
     hit: "1d8+5 damage, and the target is slowed (save ends)"},
    {name: Mire, usage: encounter, range: area burst 1 within 10, attack: +5 vs Reflex,
     hit: "1d8+5 damage, and the target is immobilized (save ends)"}]}
- {name: Skeleton, level: 3, role: soldier, con: 12, speed: 5, keywords: [undead], immune: [disease, poison],
   resist: {necrotic: 5}, vulnerable: {radiant: 5}, senses: [darkvision], powers: [
    {name: Pitted Sword, range: melee 1, attack: +8 vs AC,
     hit: "1d8+6 damage, and the target is marked until the end of your next turn"}]}
- {name: Skeleton Archer, level: 3, role: artillery, con: 12, keywords: [undead], immune: [disease, poison],
   resist: {necrotic: 5}, vulnerable: {radiant: 5}, senses: [darkvision], powers: [
    {name: Bony Fist, range: melee 1, attack: +8 vs AC, hit: 1d8+6 damage},
    {name: Black Arrow, basic: true, range: ranged 20/40, attack: +8 vs AC, hit: 1d8+6 damage}]}
- {name: Guard, level: 3, role: soldier, con: 14, speed: 5, powers: [
    {name: Halberd, range: melee 2, attack: +8 vs AC,
     hit: "1d8+6 damage, and the target is marked until the end of your next turn"},
    {name: Hook the Ankle, usage: recharge 5, range: melee 2, attack: +6 vs Reflex,
     hit: "1d8+8 damage, and the target is knocked prone"}]}
- {name: Orc, level: 3, role: brute, con: 16, senses: [low-light vision], powers: [
    {name: Cleaver, range: melee 1, attack: +8 vs AC, hit: 1d8+8 damage},
    {name: Wild Swing, usage: encounter, range: close burst 1, attack: +8 vs AC,
     hit: 1d8+8 damage}]}
- {name: Young Frost Drake, level: 3, role: brute, rank: solo, con: 16, size: large,
   resist: {cold: 10}, senses: [darkvision], powers: [
    {name: Bite, range: melee 2, attack: +8 vs AC, hit: 1d8+8 damage},
    {name: Frenzy, effect: You make two Bite attacks},
    {name: Rime Breath, usage: recharge 5, range: close blast 5, attack: +6 vs Reflex,
     hit: "1d8+8 cold damage, and the target is slowed (save ends)", miss: half damage}]}
- {name: Orc Rabble, level: 4, role: brute, rank: minion, senses: [low-light vision], powers: [
    {name: Club, range: melee 1, attack: +9 vs AC, hit: 7 damage}]}
- {name: Hobgoblin, level: 4, role: soldier, con: 14, speed: 5, senses: [low-light vision],
   powers: [
    {name: Flail, range: melee 1, attack: +9 vs AC,
     hit: "2d6+5 damage, and the target is marked until the end of your next turn"},
    {name: Shield Rim, usage: recharge 5, range: melee 1, attack: +7 vs Fortitude,
     hit: "2d6+8 damage, and you push the target 2 squares"}]}
- {name: Giant Spider, level: 4, role: lurker, con: 13, senses: [darkvision], powers: [
    {name: Fangs, range: melee 1, attack: +9 vs AC,
     hit: "2d6+5 damage, and the target takes ongoing 5 poison damage (save ends)"},
    {name: Web, usage: recharge 5, range: ranged 5, attack: +7 vs Reflex,
     hit: "2d6+8 damage, and the target is restrained (save ends)"}]}
- {name: Hedge Wizard, level: 4, role: artillery, con: 11, powers: [
    {name: Staff, range: melee 1, attack: +9 vs AC, hit: 2d6+5 damage},
    {name: Spark, basic: true, range: ranged 20, attack: +7 vs Reflex,
     hit: 2d6+5 lightning damage},
    {name: Cinder Cloud, usage: encounter, range: area burst 1 within 10, attack: +7 vs Reflex,
     hit: 2d6+5 fire damage, miss: half damage}]}
- {name: Ghoul, level: 5, role: soldier, con: 13, speed: 7, keywords: [undead], immune: [disease, poison],
   resist: {necrotic: 5}, vulnerable: {radiant: 5}, senses: [darkvision], powers: [
    {name: Numbing Claw, range: melee 1, attack: +10 vs AC,
     hit: "2d6+6 damage, and the target is immobilized (save ends)"}]}
- {name: Bugbear, level: 5, role: lurker, con: 15, speed: 7, senses: [low-light vision], powers: [
    {name: Spiked Club, range: melee 1, attack: +10 vs AC, hit: 2d6+6 damage},
    {name: Throttle, usage: recharge 5, range: melee 1, attack: +8 vs Fortitude,
     hit: "2d6+9 damage, and the target is grabbed"}]}
- {name: Gnoll, level: 5, role: skirmisher, con: 14, speed: 8, senses: [low-light vision],
   powers: [
    {name: Barbed Spear, range: melee 1, attack: +10 vs AC, hit: 2d6+6 damage},
    {name: Lope, action: move, usage: recharge 4, effect: You shift 3 squares}]}
- {name: Orc Chief, level: 5, role: soldier, rank: elite, con: 17, senses: [low-light vision],
   powers: [
    {name: Great Axe, range: melee 1, attack: +10 vs AC,
     hit: "2d6+6 damage, and the target is marked until the end of your next turn"},
    {name: Hew Twice, effect: You make two Great Axe attacks},
    {name: Bellow, target: each enemy in the burst, usage: encounter, range: close burst 2,
     attack: +8 vs Will, hit: "2d6+6 thunder damage, and you push the target 1 square"}]}
- {name: Cultist, level: 6, role: controller, rank: minion, powers: [
    {name: Curved Knife, range: melee 1, attack: +11 vs AC,
     hit: "7 damage, and you slide the target 1 square"}]}
- {name: Ogre, level: 6, role: brute, con: 20, size: large, speed: 8, powers: [
    {name: Tree Limb, range: melee 2, attack: +11 vs AC, hit: 2d6+10 damage},
    {name: Flatten, usage: recharge 6, range: melee 2, attack: +9 vs Fortitude,
     hit: "2d6+14 damage, and the target is knocked prone"}]}
- {name: Harpy, level: 6, role: controller, con: 14, fly: 8, powers: [
    {name: Talons, range: melee 1, attack: +11 vs AC, hit: 2d6+7 damage},
    {name: Luring Song, target: each enemy in the burst, range: close burst 5, attack: +9 vs Will,
     hit: "2d6+3 psychic damage, and you pull the target 3 squares"}]}
- {name: Hell Hound, level: 7, role: brute, con: 17, speed: 7, resist: {fire: 10},
   senses: [darkvision], powers: [
    {name: Searing Bite, range: melee 1, attack: +12 vs AC, hit: 2d8+9 fire damage},
    {name: Gout of Flame, usage: recharge 5, range: close blast 3, attack: +10 vs Reflex,
     hit: 2d8+9 fire damage}]}
- {name: Wraith, level: 7, role: lurker, con: 13, fly: 6, hover: true, keywords: [undead], immune: [disease, poison],
   resist: {necrotic: 5}, vulnerable: {radiant: 5}, senses: [darkvision], powers: [
    {name: Grave Touch, range: melee 1, attack: +10 vs Fortitude,
     hit: "2d8+6 necrotic damage, and the target is weakened (save ends)"}]}
- {name: Owlbear, level: 7, role: brute, rank: elite, con: 20, size: large, speed: 7,
   senses: [low-light vision], powers: [
    {name: Claw, range: melee 2, attack: +12 vs AC, hit: 2d8+9 damage},
    {name: Maul, effect: You make two Claw attacks},
    {name: Shriek, usage: encounter, range: close burst 1, attack: +10 vs Fortitude,
     hit: "2d8+9 thunder damage, and the target is dazed until the end of your next turn"}]}
- {name: Necromancer, level: 8, role: controller, rank: elite, con: 14, resist: {necrotic: 10},
   powers: [
    {name: Sickle, range: melee 1, attack: +13 vs AC, hit: 2d8+7 damage},
    {name: Wither, basic: true, range: ranged 10, attack: +11 vs Fortitude,
     hit: "2d8+7 necrotic damage, and the target is slowed until the end of your next turn"},
    {name: Twin Curse, effect: You make two Wither attacks},
    {name: Hands from Below, usage: recharge 5, range: area burst 1 within 10,
     attack: +11 vs Reflex,
     hit: "2d8+7 necrotic damage, and the target is immobilized (save ends)"}]}
- {name: Gargoyle, level: 8, role: skirmisher, con: 17, fly: 8, senses: [darkvision], powers: [
    {name: Stone Claw, range: melee 1, attack: +13 vs AC, hit: 2d8+7 damage},
    {name: Plummet, usage: recharge 5, range: melee 1, attack: +11 vs Fortitude,
     hit: "2d8+11 damage, and the target is knocked prone"}]}
- {name: Troll, level: 9, role: brute, con: 20, size: large, speed: 8, regeneration: 10,
   notes: Fire or acid stops its regeneration for a turn, powers: [
    {name: Raking Claw, range: melee 2, attack: +14 vs AC, hit: 2d8+12 damage}]}
- {name: Manticore, level: 9, role: artillery, con: 17, size: large, fly: 8, powers: [
    {name: Claw, range: melee 1, attack: +14 vs AC, hit: 2d8+8 damage},
    {name: Tail Spike, basic: true, range: ranged 15, attack: +14 vs AC, hit: 2d8+8 damage},
    {name: Volley, usage: recharge 5, range: area burst 1 within 15, attack: +14 vs AC,
     hit: 2d8+8 damage}]}
- {name: Minotaur, level: 10, role: soldier, con: 18, powers: [
    {name: Double Axe, range: melee 1, attack: +15 vs AC,
     hit: "2d8+9 damage, and the target is marked until the end of your next turn"},
    {name: Toss, usage: recharge 5, range: melee 1, attack: +13 vs Fortitude,
     hit: "2d8+13 damage, and you push the target 2 squares and the target is knocked prone"}]}
- {name: Medusa, level: 10, role: controller, rank: elite, con: 16, immune: [petrified],
   resist: {poison: 10}, powers: [
    {name: Serpent Locks, range: melee 1, attack: +15 vs AC,
     hit: "2d8+9 damage, and the target takes ongoing 5 poison damage (save ends)"},
    {name: Long Bow, basic: true, range: ranged 20/40, attack: +15 vs AC, hit: 2d8+9 damage},
    {name: Quick Draw, effect: You make two Long Bow attacks},
    {name: Stiffening Stare, usage: recharge 5, range: close blast 5, attack: +13 vs Fortitude,
     hit: "2d8+9 damage, and the target is immobilized (save ends)"}]}
- {name: Ember Dragon, level: 10, role: soldier, rank: solo, con: 20, size: large, fly: 8,
   resist: {fire: 15}, senses: [darkvision], powers: [
    {name: Bite, range: melee 2, attack: +15 vs AC,
     hit: "2d8+9 damage, and the target is marked until the end of your next turn"},
    {name: Rend, effect: You make two Bite attacks},
    {name: Tail Sweep, action: minor, usage: recharge 4, range: close burst 1,
     attack: +13 vs Reflex, hit: "2d8+9 damage, and the target is knocked prone"},
    {name: Furnace Breath, usage: recharge 5, range: close blast 5, attack: +13 vs Reflex,
     hit: "2d8+9 fire damage, and the target takes ongoing 5 fire damage (save ends)",
     miss: half damage}]}
