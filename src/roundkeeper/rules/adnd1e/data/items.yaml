# `scroll of SPELL` and `ring of protection +1` need no entry.
- {name: potion of healing, also: [healing potion], kind: potion, range: touch, heal: 2d4+2}
- {name: potion of extra-healing, also: [extra-healing potion], kind: potion, range: touch, heal: 3d8+3}
- {name: wand of magic missiles, kind: wand, charges: 20, range: 60 ft, only: [seen], damage: 1d4+1}
- {name: oil of warding, kind: oil, range: touch, affects: allies, condition: warded, rounds: 10}
