# `scroll of SPELL` and `ring of protection +1` need no entry.
- {name: potion of healing, also: [healing potion], kind: potion, range: touch, heal: 2d4+2}
- {name: potion of extra-healing, also: [extra-healing potion], kind: potion, range: touch, heal: 3d8+3}
- {name: oil of warding, kind: oil, range: touch, affects: allies, condition: warded, rounds: 10}
