// Words in Romanian for the rules, and for the engine's typed reasons and refusals, as a language model translated them.

/** @type {import("../form.js").Words<typeof import("../en/engine.js").words>} */
export const words = {
  // The rules in brief
  "brief.mill": "Trei în linie fac o moară, care ia o piesă adversă.",
  "brief.hand": "În timpul punerii ia din mâna adversarului.",
  "brief.hand-and-again": "În timpul punerii ia din mâna adversarului, iar tu muți din nou.",
  "brief.mark": "În timpul punerii, punctul eliberat rămâne blocat.",
  "brief.count": "În timpul punerii nu ia nimic: morile se numără la sfârșitul ei.",
  "brief.fly": "Cu trei piese poți sări oriunde.",
  "brief.win": "Câștigi când adversarul rămâne cu două piese sau fără mutare.",

  // What the rules do by themselves
  "effect.taken_from_hand": "Moara a luat o piesă din mână de la {side}.",
  "effect.moves_again": "{side} mută din nou.",
  "effect.mill_counts_later": "Moara se numără la sfârșitul punerii.",
  "effect.mill_takes_nothing": "După aceste reguli moara nu ia nimic.",
  "effect.mills_counted": "Punerea s-a încheiat, iar numărul morilor hotărăște cine ia.",
  "effect.full_board": "Tabla e plină, deci o piesă trebuie luată.",
  "effect.swing_ban": "{from} abia a închis o moară și nu se poate întoarce imediat la {to}.",

  // Why a move is good or bad
  "why.achieves": "Mutarea {tactic}.",
  "why.prevents": "Oprește {threat}, care {tactic}.",
  "why.allows": "Permite {reply}, care {tactic}.",
  "why.misses": "Ratează {better}, care {tactic}.",
  "why.leaves_mill_open": "Lasă deschisă moara adversarului de la {point}.",
  "why.out_of_time": "Câștigul durează acum prea mult: limita de mutări vine prima.",
  "why.scatters": "Lasă piesele proprii la {slides} mutări de o moară, pe când {better} le lasă la {better_slides}.",
  "why.cramps":
    "Cedează spațiu: mutările libere sunt {own} la {other}, pe când după {better} ar fi {betterOwn} la {betterOther}.",
  "tactic.decisive_stone": {
    one: "câștigă o piesă, și cu ea partida",
    other: "câștigă o piesă în cel mult {n} mutări, și cu ea partida",
  },
  "tactic.win": {
    one: "câștigă partida",
    few: "forțează câștigul în cel mult {n} mutări",
    other: "forțează câștigul în cel mult {n} de mutări",
  },
  "tactic.blockade": {
    one: "lasă cealaltă parte fără mutare",
    few: "forțează blocada în cel mult {n} mutări",
    other: "forțează blocada în cel mult {n} de mutări",
  },
  "tactic.mill": "închide o moară la {point}",
  "tactic.double_mill": "face o moară dublă între {a} și {b}",
  "tactic.double_threat": "amenință mori și la {a}, și la {b}",
  "tactic.wins_stone": "câștigă forțat o piesă în cel mult {n} mutări",
  "tactic.repetition": "face remiză prin repetiție",
  "tactic.move_limit": "face remiză prin limita de mutări",

  // Refusals. `detail` is the engine's own English
  "refusal.bad_request": "Motorul refuză: {detail}",
  "refusal.busy": "Motorul e ocupat cu căutări pentru alte file.",
  "refusal.unknown_game": "Jocul este necunoscut: {detail}",
  "refusal.unknown_rule": "Regula este necunoscută: {detail}",
  "refusal.bad_rule_value": "„{rules}” nu poate avea această valoare.",
  "refusal.rules_conflict": "Aceste reguli nu se potrivesc între ele sau cu jocul: {rules}.",
  "refusal.stone_count": "Fiecare joacă cu {most} piese, dar o parte are {total}, cu tot cu cele din mână.",
  "refusal.both_below_three": "Ambele părți au mai puțin de trei piese.",
  "refusal.line_already": "Partea la mutare are deja trei în linie.",
  "refusal.counts_off": "X începe și se joacă pe rând, deci numerele nu se potrivesc.",
  "refusal.marks_after_placing": "Punctele sunt blocate doar cât timp sunt piese în mână.",
  "refusal.bad_position": "Aceasta nu e o poziție a jocului: {detail}",
  "refusal.unreadable_move": "„{text}” nu e o mutare pe această tablă. O mutare arată ca d6, d6xb4 sau d6-d5.",
  "refusal.occupied": "{text} nu se poate juca: punctul e ocupat.",
  "refusal.capture_missing": "{text} trebuie să ia și o piesă.",
  "refusal.protected": "{text} ia o piesă dintr-o moară.",
  "refusal.game_over": "Partida se încheie înainte de {text}.",
  "refusal.illegal_move": "Regulile interzic aici {text}: {detail}",
  "refusal.bad_record": "Rândul {line} nu poate fi citit: {detail}",
  "refusal.no_game": "Nu conține nicio partidă.",
  "refusal.no_moves": "Nu are nicio mutare.",
  "refusal.game_too_large": "Partida ar fi prea mare pentru a fi păstrată.",
  "refusal.no_tables": "Tabelele de final lipsesc.",
};
