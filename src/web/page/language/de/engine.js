// Words in German for the rules, and for the engine's typed reasons and refusals, as a language model translated them.

/** @type {import("../form.js").Words<typeof import("../en/engine.js").words>} */
export const words = {
  // The rules in brief
  "brief.mill": "Drei in einer Reihe sind eine Mühle, und die nimmt einen gegnerischen Stein.",
  "brief.hand": "Beim Setzen nimmt sie aus der Hand des Gegners.",
  "brief.hand-and-again": "Beim Setzen nimmt sie aus der Hand des Gegners, und du ziehst noch einmal.",
  "brief.mark": "Beim Setzen bleibt der geräumte Punkt gesperrt.",
  "brief.count": "Beim Setzen nimmt sie nichts: Die Mühlen werden danach gezählt.",
  "brief.fly": "Mit drei Steinen darfst du springen.",
  "brief.win": "Du gewinnst, wenn der Gegner nur zwei Steine oder keinen Zug hat.",

  // What the rules do by themselves
  "effect.taken_from_hand": "Die Mühle nahm einen Stein aus der Hand von {side}.",
  "effect.moves_again": "{side} zieht noch einmal.",
  "effect.mill_counts_later": "Die Mühle wird nach dem Setzen gezählt.",
  "effect.mill_takes_nothing": "Nach diesen Regeln nimmt diese Mühle nichts.",
  "effect.mills_counted": "Das Setzen ist vorbei, und die Zahl der Mühlen bestimmt, wer nimmt.",
  "effect.full_board": "Das Brett ist voll, also muss ein Stein weichen.",
  "effect.swing_ban": "{from} hat eben eine Mühle geschlossen und darf nicht sofort nach {to} zurück.",

  // Why a move is good or bad
  "why.achieves": "Der Zug {tactic}.",
  "why.prevents": "Der Zug verhindert {threat}, denn das {tactic}.",
  "why.allows": "Der Zug erlaubt {reply}, und das {tactic}.",
  "why.misses": "Der Zug verpasst {better}, denn das {tactic}.",
  "why.leaves_mill_open": "Der Zug lässt die gegnerische Mühle auf {point} offen.",
  "why.out_of_time": "Der Gewinn dauert nun zu lange: Das Zuglimit kommt zuerst.",
  "why.scatters":
    "Danach brauchen die eigenen Steine {slides} Züge bis zu einer Mühle, nach {better} nur {better_slides}.",
  "why.cramps":
    "Der Zug gibt Raum auf: Die freien Züge stehen {own} zu {other}, nach {better} aber {betterOwn} zu {betterOther}.",
  "tactic.decisive_stone": {
    one: "erobert einen Stein und damit die Partie",
    other: "erobert in höchstens {n} Zügen einen Stein und damit die Partie",
  },
  "tactic.win": { one: "gewinnt die Partie", other: "erzwingt den Sieg in höchstens {n} Zügen" },
  "tactic.blockade": {
    one: "lässt der Gegenseite keinen Zug",
    other: "sperrt die Gegenseite in höchstens {n} Zügen ein",
  },
  "tactic.mill": "schließt eine Mühle auf {point}",
  "tactic.double_mill": "baut eine Zwickmühle zwischen {a} und {b}",
  "tactic.double_threat": "droht Mühlen auf {a} und {b} zugleich",
  "tactic.wins_stone": "erobert in höchstens {n} Zügen einen Stein",
  "tactic.repetition": "macht Remis durch Wiederholung",
  "tactic.move_limit": "macht Remis durch das Zuglimit",

  // Refusals. `detail` is the engine's own English
  "refusal.bad_request": "Die Engine lehnt ab: {detail}",
  "refusal.busy": "Die Engine rechnet gerade für andere Tabs.",
  "refusal.unknown_game": "Dieses Spiel ist unbekannt: {detail}",
  "refusal.unknown_rule": "Diese Hausregel ist unbekannt: {detail}",
  "refusal.bad_rule_value": "„{rules}“ kann diesen Wert nicht haben.",
  "refusal.rules_conflict": "Diese Hausregeln passen nicht zueinander oder zum Spiel: {rules}.",
  "refusal.stone_count": "Jede Seite spielt mit {most} Steinen, aber eine hat samt Hand {total}.",
  "refusal.both_below_three": "Beide Seiten haben weniger als drei Steine.",
  "refusal.line_already": "Die Seite am Zug hat schon drei in einer Reihe.",
  "refusal.counts_off": "X beginnt und man zieht abwechselnd, also stimmen die Anzahlen nicht.",
  "refusal.marks_after_placing": "Punkte sind nur gesperrt, solange Steine in der Hand sind.",
  "refusal.bad_position": "Das ist keine Stellung dieses Spiels: {detail}",
  "refusal.unreadable_move": "„{text}“ ist kein Zug auf diesem Brett. Ein Zug sieht aus wie d6, d6xb4 oder d6-d5.",
  "refusal.occupied": "{text} geht nicht: Der Punkt ist besetzt.",
  "refusal.capture_missing": "{text} muss auch einen Stein nehmen.",
  "refusal.protected": "{text} nimmt einen Stein aus einer Mühle.",
  "refusal.game_over": "Die Partie ist vor {text} zu Ende.",
  "refusal.illegal_move": "Die Regeln verbieten hier {text}: {detail}",
  "refusal.bad_record": "Zeile {line} ist nicht lesbar: {detail}",
  "refusal.no_game": "Darin steht keine Partie.",
  "refusal.no_moves": "Sie hat keine Züge.",
  "refusal.game_too_large": "Die Partie würde zu groß zum Speichern.",
  "refusal.no_tables": "Die Endspieldatenbank fehlt.",
};
