// The engine's sentences in Romanian, as a language model translated them. `#` stands for a number.

/** @type {Record<string, string>} */
export const phrases = {
  // Sides and games
  White: "Alb",
  Black: "Negru",
  "Nine Men's Morris": "Moară (Țintar)",
  "Twelve Men's Morris": "Moară cu 12 piese",
  "Lasker Morris": "Moara Lasker",
  "Six Men's Morris": "Moară cu 6 piese",
  "Three Men's Morris": "Moară cu 3 piese",
  "Tic-tac-toe": "X și 0",
  "Russian Mill (One-Time Mill)": "Moara rusească",

  // The house rules
  "Stones for each side": "Piese de fiecare parte",
  "Diagonal lines": "Linii diagonale",
  "Flying with three stones": "Sărituri cu trei piese",
  "Flying with stones still in hand": "Sărituri cu piese încă în mână",
  "Take from mills always": "Se ia oricând din mori",
  "Take from mills when there is no other stone": "Se ia din mori când nu există altă piesă",
  "A stone for each mill closed": "O piesă pentru fiecare moară închisă",
  "A mill while placing": "O moară în timpul punerii",
  "Black slides first": "Negrul mută primul",
  "A full board": "Tabla plină",
  "No swinging straight back": "Fără întoarcere imediată",
  "Each mill counts once": "Fiecare moară contează o dată",
  "Capture by intervention": "Captură prin interpunere",
  "Quiet plies that draw (# for no limit)": "Semimutări liniștite până la remiză (# fără limită)",
  "Quiet plies that draw at three stones (# for the same)":
    "Semimutări liniștite până la remiză la trei piese (# pentru tot atâtea)",
  "Threefold repetition draws": "Tripla repetiție este remiză",

  // The rules in words
  "X and O mark empty points in turn, X first.": "X și O marchează pe rând căsuțe libere, începând cu X.",
  "Three in a row wins, and a full board draws.": "Trei în linie câștigă, iar tabla plină este remiză.",
  "The sides place three stones each in turn, White first, and then slide them along a line to the next empty point.":
    "Jucătorii pun pe rând câte trei piese, începând cu albul, apoi le mută de-a lungul unei linii pe punctul liber vecin.",
  "Three in a row wins.": "Trei în linie câștigă.",
  "A side that cannot move loses.": "Cine nu poate muta pierde.",
  "# plies without a placement or a capture draw.":
    "Partida este remiză când numărul semimutărilor fără punere sau captură ajunge la #.",
  "While a side has just three stones on the board, # plies without a placement or a capture draw.":
    "Cât timp o parte are doar trei piese pe tablă, limita semimutărilor fără punere sau captură este #.",
  "The third occurrence of a position draws.": "A treia apariție a unei poziții aduce remiza.",
  "Each side has # stones, the board has two rings, and White begins.":
    "Fiecare are # piese, tabla are două pătrate, iar albul începe.",
  "Each side has # stones, the board has three rings, and White begins.":
    "Fiecare are # piese, tabla are trei pătrate, iar albul începe.",
  "Each side has # stones, the board has three rings with diagonals, and White begins.":
    "Fiecare are # piese, tabla are trei pătrate cu diagonale, iar albul începe.",
  "A turn places one, or slides one along a line to the next empty point.":
    "La rândul tău pui o piesă sau muți una de-a lungul unei linii pe punctul liber vecin.",
  "The sides place them all, then slide them along a line to the next empty point.":
    "Întâi se pun toate, apoi se mută de-a lungul unei linii pe punctul liber vecin.",
  "Three in a row are a mill.": "Trei în linie fac o moară.",
  "Each mill that a move closes takes an enemy stone.": "Fiecare moară închisă de o mutare ia o piesă adversă.",
  "Closing one, or several, takes one enemy stone.": "Cine închide una sau mai multe ia o piesă adversă.",
  "Any stone may be taken, even from a mill.": "Orice piesă poate fi luată, chiar și dintr-o moară.",
  "Stones in mills are safe, unless all are in mills.":
    "Piesele din mori sunt apărate, în afară de cazul în care toate sunt în mori.",
  "Stones in mills are always safe.": "Piesele din mori sunt mereu apărate.",
  "A mill closed by a placement takes from the opponent's hand, while that has stones.":
    "O moară închisă prin punere ia din mâna adversarului, cât timp are piese în ea.",
  "A mill closed by a placement takes from the opponent's hand, while that has stones, and its maker then moves again.":
    "O moară închisă prin punere ia din mâna adversarului, cât timp are piese în ea, iar cine a închis-o mută din nou.",
  "A stone taken while placing leaves a mark, and nothing enters there until the placing ends.":
    "O piesă luată în timpul punerii lasă un semn, iar punctul rămâne blocat până la sfârșitul punerii.",
  "A mill closed by a placement takes nothing at once.": "O moară închisă prin punere nu ia nimic pe loc.",
  "When the placing ends, the side with fewer mills takes a stone for each, or one if it has none, and the other takes one more.":
    "La sfârșitul punerii, cine are mai puține mori ia câte o piesă pentru fiecare, sau una dacă nu are niciuna, iar celălalt ia cu una mai mult.",
  "With equal mills each takes that many, and with none each gives up a stone of its own.":
    "La număr egal de mori fiecare ia atâtea piese, iar fără nicio moară fiecare renunță la o piesă proprie.",
  "A mill counts once: a line whose points have all been in your mills takes nothing.":
    "O moară contează o dată: o linie ale cărei puncte au fost toate în morile tale nu ia nimic.",
  "A stone that arrives between two enemy stones on a line takes both.":
    "O piesă care ajunge pe o linie între două piese adverse le ia pe amândouă.",
  "A full board draws.": "Tabla plină este remiză.",
  "On a full board White loses.": "La tablă plină albul pierde.",
  "On a full board White takes a stone, then Black does.": "La tablă plină ia o piesă întâi albul, apoi negrul.",
  "On a full board Black takes a stone, then White does.": "La tablă plină ia o piesă întâi negrul, apoi albul.",
  "On a full board the side that would slide first takes a stone, and the other slides.":
    "La tablă plină, cine ar muta primul ia o piesă, iar celălalt mută.",
  "No stone flies.": "Nu se sare.",
  "A side with three stones, none in hand, flies to any empty point.":
    "Cine are trei piese, niciuna în mână, sare pe orice punct liber.",
  "A side with three stones, the hand included, flies to any empty point.":
    "Cine are trei piese, cu tot cu cele din mână, sare pe orice punct liber.",
  "A side with three stones flies to any empty point.": "Cine are trei piese sare pe orice punct liber.",
  "A stone that has closed a mill by moving may not move straight back to close another.":
    "O piesă care a închis o moară prin mutare nu se poate întoarce imediat ca să închidă alta.",
  "When the placing ends, Black moves first.": "La sfârșitul punerii negrul mută primul.",
  "A side with fewer than three stones, or with no move, loses.":
    "Cine are mai puțin de trei piese, sau nicio mutare, pierde.",
};
