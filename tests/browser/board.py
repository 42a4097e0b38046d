"""The page as a player handles it, and the list of checks that play.py runs."""

import re
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Locator, Page, expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}

# White wins at once by flying from c5 to g7.
ENDGAME = "WW....../BB....../W...B... w 0,0"
# O's first move loses.
BLUNDERED = '[Variant "tictactoe"]\n1. b2 b3 2. a3 c1 3. a1 a2 4. c3'
# Two taps on one spot that come closer than this are a double tap.
DOUBLE_TAP_SECONDS = 0.6


def points_of(move: str) -> list[str]:
    """The points to choose for a move: `a4-b4xe4` is a4, b4 and e4."""
    return re.findall(r"[a-g]\d", move)


class Board:
    def __init__(self, page: Page, touch: bool) -> None:
        self.page = page
        self.touch = touch
        self.last_tap = (0.0, 0j)

    def __getitem__(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def settle(self) -> None:
        expect(self["body"]).to_have_attribute("aria-busy", "false")

    def press(self, target: Locator) -> None:
        if self.touch:
            target.scroll_into_view_if_needed()
            box = target.bounding_box()
            spot = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            if abs(spot - self.last_tap[1]) < 40:
                time.sleep(max(0, self.last_tap[0] + DOUBLE_TAP_SECONDS - time.monotonic()))
            target.tap()
            self.last_tap = (time.monotonic(), spot)
        else:
            target.click()
        self.settle()

    def button(self, name: str) -> None:
        if name in ("Open", "Save PGN", "Share") and self["#more"].is_visible():
            self.press(self["#more"])
        self.press(self.page.get_by_role("button", name=name, exact=True))

    def tab(self, name: str) -> None:
        tab = self.page.get_by_role("tab", name=name)
        self.press(tab)
        expect(tab).to_have_attribute("aria-selected", "true")

    def reload(self) -> None:
        self.page.reload()
        self.settle()

    def follow(self, **fields: str) -> None:
        """Opens a link in the running page."""
        self.page.evaluate("hash => { location.hash = hash }", urlencode(fields))
        expect(self.page).not_to_have_url(re.compile("#"))
        self.settle()

    def point(self, name: str, role: str = "") -> Locator:
        return self[f'{role}[data-point="{name}"]']

    def choose(self, name: str) -> None:
        """Waits until the point is highlighted as a choice, and presses it."""
        self.press(self.point(name, ":is(.target, .movable, .capturable)"))

    def enter(self, move: str) -> None:
        for name in points_of(move):
            self.choose(name)

    def play(self, moves: str) -> None:
        for move in moves.split():
            self.enter(move)
            self.shows_move(move)

    def shows_move(self, move: str) -> None:
        expect(self["#moves [aria-current]"]).to_have_attribute("data-move", move)

    def moves(self, selector: str = ".turn") -> str:
        """The moves of the score sheet, or with ".variation" the others."""
        return " ".join(self[f"#moves {selector} > button"].evaluate_all("all => all.map(it => it.dataset.move)"))

    def says(self, text: str) -> None:
        expect(self["#status"]).to_contain_text(text)

    def highlighted(self, role: str) -> list[str]:
        return sorted(self[f".point.{role}"].evaluate_all("points => points.map(point => point.dataset.point)"))

    def stored(self, key: str) -> Any:
        return self.page.evaluate("key => JSON.parse(localStorage.getItem('moara.' + key))", key)

    def new_game(self, game: str, side: str = "both", level: int = 0, clock: str = "", **rules: str) -> None:
        self.button("New game")
        self["#new-form [name=game]"].select_option(game)
        if rules:
            self["#house-rules"].evaluate("details => { details.open = true }")
        for name, value in rules.items():
            field = self[f"#rule-fields [name={name}]"]
            if value in ("true", "false"):
                field.set_checked(value == "true")
            elif value.isdigit():
                field.fill(value)
            else:
                field.select_option(value)
        self["#new-form [name=timeControl]"].select_option(clock)
        self[f'#new-form [name=side][value="{side}"]'].check()
        if side != "both":
            self["#new-form [name=level]"].fill(str(level))
            # The level's own limits then end each search, however slow the machine is.
            self["#new-form [name=movetime]"].select_option("30000")
        self.button("Start")

    def paste_record(self, text: str) -> None:
        self.button("Open")
        self["#record-text"].fill(text)
        self.button("Read")

    def open_file(self, content: bytes) -> None:
        self.button("Open")
        self["#record-file"].set_input_files({"name": "club.pgn", "mimeType": "text/plain", "buffer": content})
        self.settle()

    def set_up(self, position: str) -> None:
        self.tab("Analyse")
        self.button("Set up position")
        self["#setup [name=position]"].fill(position)
        self.button("Analyse it")

    def review(self, record: str) -> None:
        self.paste_record(record)
        self["#review-time"].select_option("50")
        self.button("Start review")
        expect(self["#findings"]).to_be_visible()

    def downloaded(self, button: str) -> str:
        with self.page.expect_download() as download:
            self.button(button)
        return download.value.path().read_text(encoding="utf-8")

    def saved_pgn(self) -> str:
        return self.downloaded("Save PGN")

    def listed(self) -> list[str]:
        self.button("Games")
        rows = self["#games-list [data-game]"].all_inner_texts()
        self.button("Close")
        return rows

    def go_to(self, move: str) -> None:
        self.press(self[f'#moves [data-move="{move}"]'].last)

    def reload_with(self, items: dict[str, str]) -> None:
        script = "items => { localStorage.clear(); sessionStorage.clear(); Object.assign(localStorage, items) }"
        self.page.evaluate(script, items)
        self.reload()


Check = Callable[[Board], None]
CHECKS: list[tuple[Check, dict]] = []


def check(device: dict = DESKTOP) -> Callable[[Check], Check]:
    """Lists a check. It starts on a first visit, with the player to move."""

    def register(function: Check) -> Check:
        CHECKS.append((function, device))
        return function

    return register
