"""The page as a player handles it, for the checks in play.py."""

from playwright.sync_api import Locator, Page, expect


def points_of(move: str) -> list[str]:
    """The points to choose for a move: `a4-b4xe4` is a4, b4 and e4."""
    return move.replace("x", "-").split("-")


class Board:
    def __init__(self, page: Page, touch: bool) -> None:
        self.page = page
        self.touch = touch

    def __getitem__(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def press(self, target: Locator) -> None:
        if self.touch:
            target.tap()
        else:
            target.click()

    def button(self, name: str) -> None:
        self.press(self.page.get_by_role("button", name=name, exact=True))

    def tab(self, name: str) -> None:
        tab = self.page.get_by_role("tab", name=name)
        self.press(tab)
        expect(tab).to_have_attribute("aria-selected", "true")

    def point(self, name: str, role: str = "") -> Locator:
        return self[f'{role}[data-point="{name}"]']

    def choose(self, name: str) -> None:
        """Waits until the point is highlighted as a choice, and presses it."""
        self.press(self.point(name, ":is(.target, .movable, .capturable)"))

    def play(self, moves: str) -> None:
        for move in moves.split():
            for name in points_of(move):
                self.choose(name)
            self.shows_move(move)

    def shows_move(self, move: str) -> None:
        expect(self["#moves [aria-current]"]).to_have_text(move)

    def says(self, text: str) -> None:
        expect(self["#status"]).to_contain_text(text)

    def highlighted(self, role: str) -> list[str]:
        return sorted(self[f".point.{role}"].evaluate_all("points => points.map(point => point.dataset.point)"))

    def new_game(self, game: str, side: str = "both", level: int = 0) -> None:
        self.button("New game")
        self["#new-form [name=game]"].select_option(game)
        self[f'#new-form [name=side][value="{side}"]'].check()
        if side != "both":
            self["#new-form [name=level]"].fill(str(level))
            # The level's own limits then end each search, however slow the machine is.
            self["#new-form [name=movetime]"].select_option("30 seconds")
        with self.page.expect_response("**/api/board"):
            self.button("Start")
        expect(self["#stones"]).to_have_attribute("data-game", game)
        expect(self["#table"]).to_contain_text({"both": "White" if game != "tictactoe" else "X"}.get(side, "level"))

    def paste_record(self, text: str) -> None:
        self.button("Open")
        self["#record-text"].fill(text)
        self.button("Read")

    def set_up(self, position: str) -> None:
        self.tab("Analyse")
        self.button("Set up position")
        self["#setup [name=position]"].fill(position)
        self.button("Analyse it")

    def saved_pgn(self) -> str:
        with self.page.expect_download() as download:
            self.button("Save PGN")
        return download.value.path().read_text(encoding="utf-8")
