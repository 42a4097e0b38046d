// The engine's sentences in German, as a language model translated them. `#` stands for a number.

/** @type {Record<string, string>} */
export const phrases = {
  // Sides and games
  White: "Weiß",
  Black: "Schwarz",
  "Nine Men's Morris": "Mühle",
  "Twelve Men's Morris": "Zwölfermühle",
  "Lasker Morris": "Lasker-Mühle",
  "Six Men's Morris": "Sechsermühle",
  "Three Men's Morris": "Dreiermühle",
  "Tic-tac-toe": "Tic-Tac-Toe",
  "Russian Mill (One-Time Mill)": "Russische Mühle",

  // The house rules
  "Stones for each side": "Steine je Seite",
  "Diagonal lines": "Diagonalen",
  "Flying with three stones": "Springen mit drei Steinen",
  "Flying with stones still in hand": "Springen mit Steinen in der Hand",
  "Take from mills always": "Immer aus Mühlen nehmen",
  "Take from mills when there is no other stone": "Aus Mühlen nehmen, wenn kein anderer Stein da ist",
  "A stone for each mill closed": "Ein Stein je geschlossener Mühle",
  "A mill while placing": "Eine Mühle beim Setzen",
  "Black slides first": "Schwarz zieht zuerst",
  "A full board": "Ein volles Brett",
  "No swinging straight back": "Kein sofortiges Zurückziehen",
  "Each mill counts once": "Jede Mühle zählt einmal",
  "Capture by intervention": "Schlagen durch Dazwischentreten",
  "Quiet plies that draw (# for no limit)": "Ruhige Halbzüge bis zum Remis (# für kein Limit)",
  "Quiet plies that draw at three stones (# for the same)":
    "Ruhige Halbzüge bis zum Remis bei drei Steinen (# für ebenso viele)",
  "Threefold repetition draws": "Dreifache Wiederholung ist remis",

  // The rules in words
  "X and O mark empty points in turn, X first.": "X und O markieren abwechselnd freie Felder, X beginnt.",
  "Three in a row wins, and a full board draws.": "Drei in einer Reihe gewinnen, ein volles Brett ist remis.",
  "The sides place three stones each in turn, White first, and then slide them along a line to the next empty point.":
    "Beide setzen abwechselnd je drei Steine, Weiß zuerst, und ziehen sie dann entlang einer Linie auf den nächsten freien Punkt.",
  "Three in a row wins.": "Drei in einer Reihe gewinnen.",
  "A side that cannot move loses.": "Wer nicht ziehen kann, verliert.",
  "# plies without a placement or a capture draw.": "Nach # Halbzügen ohne Setzen oder Schlagen ist die Partie remis.",
  "While a side has just three stones on the board, # plies without a placement or a capture draw.":
    "Hat eine Seite nur drei Steine auf dem Brett, genügen # Halbzüge ohne Setzen oder Schlagen zum Remis.",
  "The third occurrence of a position draws.": "Kommt eine Stellung zum dritten Mal vor, ist die Partie remis.",
  "Each side has # stones, the board has two rings, and White begins.":
    "Jede Seite hat # Steine, das Brett hat zwei Ringe, und Weiß beginnt.",
  "Each side has # stones, the board has three rings, and White begins.":
    "Jede Seite hat # Steine, das Brett hat drei Ringe, und Weiß beginnt.",
  "Each side has # stones, the board has three rings with diagonals, and White begins.":
    "Jede Seite hat # Steine, das Brett hat drei Ringe mit Diagonalen, und Weiß beginnt.",
  "A turn places one, or slides one along a line to the next empty point.":
    "Ein Zug setzt einen Stein oder zieht einen entlang einer Linie auf den nächsten freien Punkt.",
  "The sides place them all, then slide them along a line to the next empty point.":
    "Erst werden alle gesetzt, dann ziehen sie entlang einer Linie auf den nächsten freien Punkt.",
  "Three in a row are a mill.": "Drei in einer Reihe sind eine Mühle.",
  "Each mill that a move closes takes an enemy stone.":
    "Jede Mühle, die ein Zug schließt, nimmt einen gegnerischen Stein.",
  "Closing one, or several, takes one enemy stone.": "Wer eine oder mehrere schließt, nimmt einen gegnerischen Stein.",
  "Any stone may be taken, even from a mill.": "Jeder Stein darf genommen werden, auch aus einer Mühle.",
  "Stones in mills are safe, unless all are in mills.":
    "Steine in Mühlen sind geschützt, außer wenn alle in Mühlen stehen.",
  "Stones in mills are always safe.": "Steine in Mühlen sind immer geschützt.",
  "A mill closed by a placement takes from the opponent's hand, while that has stones.":
    "Eine gesetzte Mühle nimmt aus der Hand des Gegners, solange dort Steine sind.",
  "A mill closed by a placement takes from the opponent's hand, while that has stones, and its maker then moves again.":
    "Eine gesetzte Mühle nimmt aus der Hand des Gegners, solange dort Steine sind, und man ist noch einmal am Zug.",
  "A stone taken while placing leaves a mark, and nothing enters there until the placing ends.":
    "Ein beim Setzen genommener Stein hinterlässt eine Marke, und der Punkt bleibt bis zum Ende des Setzens gesperrt.",
  "A mill closed by a placement takes nothing at once.": "Eine gesetzte Mühle nimmt zunächst nichts.",
  "When the placing ends, the side with fewer mills takes a stone for each, or one if it has none, and the other takes one more.":
    "Nach dem Setzen nimmt die Seite mit weniger Mühlen für jede einen Stein, ohne Mühle einen, und die andere einen mehr.",
  "With equal mills each takes that many, and with none each gives up a stone of its own.":
    "Bei gleich vielen Mühlen nehmen beide so viele Steine, und ohne Mühlen gibt jede Seite einen eigenen ab.",
  "A mill counts once: a line whose points have all been in your mills takes nothing.":
    "Eine Mühle zählt einmal: Eine Linie, deren Punkte alle schon in deinen Mühlen waren, nimmt nichts.",
  "A stone that arrives between two enemy stones on a line takes both.":
    "Ein Stein, der auf einer Linie zwischen zwei gegnerische tritt, nimmt beide.",
  "A full board draws.": "Ein volles Brett ist remis.",
  "On a full board White loses.": "Bei vollem Brett verliert Weiß.",
  "On a full board White takes a stone, then Black does.":
    "Bei vollem Brett nimmt erst Weiß einen Stein, dann Schwarz.",
  "On a full board Black takes a stone, then White does.":
    "Bei vollem Brett nimmt erst Schwarz einen Stein, dann Weiß.",
  "On a full board the side that would slide first takes a stone, and the other slides.":
    "Bei vollem Brett nimmt die Seite, die zuerst zöge, einen Stein, und die andere zieht.",
  "No stone flies.": "Es wird nicht gesprungen.",
  "A side with three stones, none in hand, flies to any empty point.":
    "Wer drei Steine hat und keinen in der Hand, springt auf jeden freien Punkt.",
  "A side with three stones, the hand included, flies to any empty point.":
    "Wer samt Hand drei Steine hat, springt auf jeden freien Punkt.",
  "A side with three stones flies to any empty point.": "Wer drei Steine hat, springt auf jeden freien Punkt.",
  "A stone that has closed a mill by moving may not move straight back to close another.":
    "Ein Stein, der ziehend eine Mühle geschlossen hat, darf nicht sofort zurückziehen, um eine andere zu schließen.",
  "When the placing ends, Black moves first.": "Nach dem Setzen zieht Schwarz zuerst.",
  "A side with fewer than three stones, or with no move, loses.":
    "Wer weniger als drei Steine oder keinen Zug hat, verliert.",
};
