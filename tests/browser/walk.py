"""A seeded random walk over the page's controls, with double clicks and reloads.

It keeps its own model of each game's score sheet, which the stored sheet, the record and the move list must all match.
"""

import os
import random
from dataclasses import dataclass, field

from board import Board, check, points_of

STEPS = int(os.environ.get("WALK_STEPS", "220"))
SEED = int(os.environ.get("WALK_SEED", "1"))
KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "Escape"]

# The middle of each control that a pointer can reach, with what it is.
TARGETS = """() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    return [...scope.querySelectorAll("button:enabled, [type=radio], [type=checkbox], summary, .point, #graph")].flatMap((element) => {
        const box = element.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        if (!element.contains(document.elementFromPoint(x, y))) return [];
        const kind = element.matches(".point") ? (element.matches(".target, .movable, .capturable, .editable") ? "move" : "point")
            : element.closest("#values, #best-lines, #moves")?.id ?? (element.matches(".bin") ? "bin" : element.id || element.name || element.textContent);
        return { x, y, kind, point: element.dataset.point };
    });
}"""

# Compares the screen with the stored games, as the engine reads them afresh.
AUDIT = """async (entered) => {
    const isThinking = () => /thinking|Looking for/.test(document.getElementById("status").textContent);
    while (document.body.ariaBusy !== "false" || isThinking()) await new Promise((resolve) => setTimeout(resolve, 5));
    const stored = (key) => JSON.parse(localStorage.getItem(`moara.${key}`));
    const tab = JSON.parse(sessionStorage.getItem("moara.tab"));
    const entry = stored(tab.training ? "puzzle" : `game.${tab.id}`);
    const stones = [...document.querySelectorAll("#board .stone")].map(({ dataset }) => dataset.stone + dataset.side).sort();
    const current = document.querySelector("#moves [aria-current]")?.dataset.move ?? "";
    const trouble = document.getElementById("trouble-text").textContent;
    const records = Object.keys(entered).map((id) => [id, stored(`game.${id}`)?.record]);

    const listed = [...document.querySelectorAll("#moves .turn > button")].map(({ dataset }) => dataset.move).join(" ");
    const games = Object.keys(localStorage).filter((key) => key.startsWith("moara.game.")).map((key) => JSON.parse(localStorage[key]));
    const sheets = Object.fromEntries(games.map(({ id, sheet }) => [id, [sheet.moves, sheet.ending?.reason ?? null]]));

    const view = async (edit) => (await fetch("api/board", { method: "POST", body: JSON.stringify({ edit }) })).json();
    const paths = ({ nodes }) => nodes.reduce((all, { parent, move }, index) => [...all, index ? `${all[parent]} ${move}`.trim() : ""], []);
    const truth = await view({ record: entry.record, path: entry.path, change: { try: entry.pending ?? "" } });
    const cells = [...truth.position.split(" ")[0].replaceAll("/", "")].map((cell) => truth.board.symbols.indexOf(cell));
    const wanted = entry.draft ? Object.entries(entry.draft.stones).map((stone) => stone.join(""))
        : truth.board.points.flatMap((point, index) => (cells[index] < 0 ? [] : point + cells[index]));
    const faults = trouble ? [trouble] : [];
    if (`${wanted.sort()}` !== `${stones}`) faults.push(`the board has ${stones}, and the tree ${wanted}`);
    if (current !== entry.path.split(" ").at(-1)) faults.push(`the list is at ${current}, and the tree at ${entry.path}`);
    for (const [id, record] of records) {
        const kept = record ? paths(await view({ record, path: "" })) : [];
        faults.push(...entered[id].filter((path) => !kept.includes(path)).map((path) => `${id} has lost ${path}`));
    }
    const written = [truth.sheet.moves, truth.sheet.ending];
    if (JSON.stringify(written) !== JSON.stringify([entry.sheet.moves, entry.sheet.ending])) faults.push(`the record has ${written}`);
    if (listed !== entry.sheet.moves) faults.push(`the list has ${listed}`);
    const plies = truth.nodes.slice(1, truth.summary.plies + 1).map(({ move, mover }) => [move, mover === entry.opponent?.side]);
    const { id, path, mode, pending } = entry;
    return { faults, id, path, mode, pending, plies, sheets, paths: paths(truth) };
}"""


@dataclass
class Sheet:
    """The model. A ply is its move, and whether the engine made it."""

    plies: list = field(default_factory=list)
    ending: str | None = None
    undone: tuple[list, str | None] | None = None
    offered: bool = False

    def moves(self) -> str:
        return " ".join(move for move, _ in self.plies)

    def undo(self) -> None:
        self.undone = self.undone or (self.plies.copy(), self.ending)
        while not self.ending and self.plies.pop()[1]:
            pass
        self.ending = None

    def redo(self) -> None:
        plies, ending = self.undone
        if self.plies == plies:
            self.ending, self.undone = ending, None
            return
        self.plies.append(plies[len(self.plies)])
        while len(self.plies) < len(plies) and plies[len(self.plies)][1]:
            self.plies.append(plies[len(self.plies)])

    def take(self, plies: list, point: str | None) -> None:
        """Accepts a move that ends on the point that was pressed, and then the engine's."""
        for move, is_engines in plies[len(self.plies) :]:
            assert is_engines or point in points_of(move), f"nobody played {move}"
            self.plies.append([move, is_engines])
            self.undone, self.offered, point = None, False, None


def follow(sheets: dict[str, Sheet], kind: str, point: str | None, before: dict, now: dict) -> None:
    """Makes in the model the changes that a step may make, and no others."""
    if now["id"] == "puzzle":
        return
    is_played = kind == "move" and before["mode"] == "play"
    if now["id"] not in sheets:
        inherited = len(before["path"].split()) if is_played else len(before["plies"]) * (kind == "puzzle-analyse")
        sheets[now["id"]] = Sheet(now["plies"][:inherited])
        assert not is_played or sheets[now["id"]].moves() == before["path"], (before, now)
    sheet = sheets[now["id"]]
    if kind == "undo" and not before["pending"]:
        sheet.undo()
    elif kind == "redo":
        sheet.redo()
    elif kind == "resign":
        sheet.ending = "resignation"
    # The answer to an offer may take some steps to come.
    sheet.offered |= kind == "offer-draw"
    if sheet.offered and now["sheets"][now["id"]][1] == "agreement":
        sheet.ending = "agreement"
    if now["mode"] == "play":
        sheet.take(now["plies"], point if is_played and before["path"] == sheet.moves() else None)


@check()
def random_walk(board: Board) -> None:
    rng, page = random.Random(SEED), board.page
    entered: dict[str, list[str]] = {}
    done: list[str] = []
    before = page.evaluate(AUDIT, entered)
    sheets = {before["id"]: Sheet()}
    for _ in range(STEPS):
        chance, point = rng.random(), None
        if chance < 0.04:
            kind = "reload"
            page.reload()
        elif chance < 0.12:
            kind = rng.choice(KEYS)
            page.keyboard.press(kind)
        else:
            targets = page.evaluate(TARGETS)
            kinds = sorted({target["kind"] for target in targets})
            kind = "move" if "move" in kinds and rng.random() < 0.4 else rng.choice(kinds)
            target = rng.choice([target for target in targets if target["kind"] == kind])
            # Only these may lose a move: one from the current move on, or whole games.
            if kind == "delete":
                start = before["path"].split()
                entered[before["id"]] = [path for path in entered.get(before["id"], []) if path.split()[: len(start)] != start]
            elif kind == "bin":
                entered.clear()
            point = target.get("point")
            # These two are meant to act twice on a double click.
            clicks = 1 if kind in ("undo", "redo") else rng.choice([1, 1, 1, 2])
            page.mouse.click(target["x"], target["y"], click_count=clicks, delay=rng.choice([0, 20]))
        done.append(kind)
        now = page.evaluate(AUDIT, entered)
        assert not now["faults"], (now["faults"], done[-12:])
        follow(sheets, kind, point, before, now)
        for game, stored in now["sheets"].items():
            assert stored == [sheets[game].moves(), sheets[game].ending], (stored, sheets[game], done[-12:])
        is_new = now["id"] == before["id"] != "puzzle" and now["path"] not in before["paths"]
        if is_new and kind in ("move", "values", "best-lines"):
            entered.setdefault(now["id"], []).append(now["path"])
        before = now
    assert done.count("move") > STEPS / 20, done
