"""A seeded random walk over the page's controls, with double clicks and reloads."""

import os
import random

from board import Board, check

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
        return { x, y, kind };
    });
}"""

# Compares the screen with the stored games, as the engine reads them afresh.
AUDIT = """async (entered) => {
    while (document.body.ariaBusy !== "false") await new Promise((resolve) => setTimeout(resolve, 5));
    const stored = (key) => JSON.parse(localStorage.getItem(`moara.${key}`));
    const tab = JSON.parse(sessionStorage.getItem("moara.tab"));
    const entry = stored(tab.training ? "puzzle" : `game.${tab.id}`);
    const stones = [...document.querySelectorAll("#stones .stone")].map(({ dataset }) => dataset.stone + dataset.side).sort();
    const current = document.querySelector("#moves [aria-current]")?.dataset.move ?? "";
    const trouble = document.getElementById("trouble-text").textContent;
    const records = Object.keys(entered).map((id) => [id, stored(`game.${id}`)?.record]);

    const view = async (edit) => (await fetch("api/board", { method: "POST", body: JSON.stringify({ edit }) })).json();
    const paths = ({ nodes }) => nodes.reduce((all, { parent, move }, index) => [...all, index ? `${all[parent]} ${move}`.trim() : ""], []);
    const truth = await view({ record: entry.record, path: entry.path, change: { play: entry.pending ?? "" } });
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
    return { faults, id: entry.id, path: entry.path, paths: paths(truth) };
}"""


@check()
def random_walk(board: Board) -> None:
    rng, page = random.Random(SEED), board.page
    entered: dict[str, list[str]] = {}
    done: list[str] = []
    before = page.evaluate(AUDIT, entered)
    for _ in range(STEPS):
        chance = rng.random()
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
            page.mouse.click(target["x"], target["y"], click_count=rng.choice([1, 1, 1, 2]), delay=rng.choice([0, 20]))
        done.append(kind)
        now = page.evaluate(AUDIT, entered)
        assert not now["faults"], (now["faults"], done[-12:])
        is_new = now["id"] == before["id"] != "puzzle" and now["path"] not in before["paths"]
        if is_new and kind in ("move", "values", "best-lines"):
            entered.setdefault(now["id"], []).append(now["path"])
        before = now
    assert done.count("move") > STEPS / 20, done
