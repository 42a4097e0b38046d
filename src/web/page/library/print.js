// A position as a diagram, and the game on paper. print.css lays the page out for that.

import { gameOnBoard } from "../analysis/setup.js";
import { enqueue } from "../core/actions.js";
import { ask } from "../core/api.js";
import { dialog, download, onClick } from "../core/dom.js";
import { sideName } from "../core/names.js";
import { pathTo } from "../core/tree.js";
import { t } from "../language/language.js";

onClick("save-diagram", () =>
  enqueue(async () => {
    const view = await gameOnBoard();
    if (!view) return;
    const hands = view.hands.flatMap((n, side) =>
      n && !view.board.paper ? `${sideName(side)}: ${t("inHand", { n })}` : [],
    );
    const caption = view.ending ? "" : [t("toMove", { side: sideName(view.side) }), ...hands].join(" · ");
    const { text } = await ask("diagram", { record: view.record, path: pathTo(view, view.node), caption });
    download([text], `${view.summary.game}.svg`);
  }),
);

onClick("print", () => {
  dialog("share-dialog").close();
  print();
});
