"""Checks a site with hosted tables, and measures what they cost: `tables.py SITE MOARA [GAME [RULE=VALUE]]`.

The tables must be a whole set for that game, which is `nine` unless given.
"""

import argparse
import os
import statistics
import subprocess
import sys
from pathlib import Path

from host import Host, launch, visit, wait_until_installed
from playwright.sync_api import Browser, Page, expect, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "browser"))
from board import Board

POSITION_BYTES = 500_000
REVIEW_BYTES = 10_000_000
MOST_PLIES = 80

ANALYSE = """async ([game, rules, path]) => {
  const { exchange } = await import("./transport.js");
  let record;
  for await (const view of exchange({ new: { game, rules } }, {})) record = view.record;
  const controller = new AbortController();
  for await (const reply of exchange({ analyse: { record, path } }, { signal: controller.signal })) {
    if (reply.values) return Object.fromEntries(reply.values.map((it) => [it.move, it.score?.kind]));
    if (reply.depth) return {};
  }
}"""
RESULTS = {
    "win": ("win", "won", "table_win"),
    "loss": ("loss", "lost", "table_loss"),
    "draw": ("draw", "cursed_win", "blessed_loss"),
}


class Subject:
    """The site, and a game between two low levels to ask it about."""

    def __init__(self, arguments: argparse.Namespace, browser: Browser) -> None:
        self.arguments = arguments
        self.browser = browser
        self.moves: list[str] = []
        while len(self.moves) < MOST_PLIES:
            level = "setoption name Skill Level value 5\nsetoption name Seed value 1"
            lines = self.native(len(self.moves), f"{level}\ngo nodes 1000\nquery gameover")
            if lines[-1] == "response true":
                break
            self.moves.append(lines[-2].split()[1])
        # The middle game begins with the first slide.
        self.middle = next(ply for ply, move in enumerate(self.moves) if "-" in move)

    def native(self, plies: int, commands: str, tables: str = "") -> list[str]:
        rule = ["--rule", self.arguments.rule] if self.arguments.rule else []
        said = subprocess.check_output(
            [self.arguments.moara, "--game", self.arguments.game, *rule],
            input=f"position startpos moves {' '.join(self.moves[:plies])}\n{commands}\n",
            env=os.environ | {"MOARA_TABLES": tables},
            text=True,
        )
        return said.splitlines()

    def kinds(self, page: Page, plies: int) -> dict[str, str | None]:
        return page.evaluate(ANALYSE, [self.arguments.game, self.arguments.rule, " ".join(self.moves[:plies])])

    def assert_exact(self, page: Page, plies: int) -> None:
        rows = self.native(plies, "probe", str(self.arguments.site / "tables"))
        expected = dict(row.split()[:2] for row in rows if not row.startswith("info"))
        found = self.kinds(page, plies)
        assert found.keys() == expected.keys(), (found, expected)
        assert all(found[move] in RESULTS[result] for move, result in expected.items()), (found, expected)


def the_cost(subject: Subject) -> None:
    host = Host(subject.arguments.site)
    costs = []
    for plies in range(subject.middle, len(subject.moves), 3)[:5]:
        page = visit(subject.browser, host)
        host.sent.clear()
        subject.assert_exact(page, plies)
        costs.append(host.bytes_sent("/tables/"))
        page.close()
    print(f"all the moves of a position, on a first visit: {sorted(costs)} bytes")
    assert 0 < statistics.median(costs) <= POSITION_BYTES

    board = Board(visit(subject.browser, host), touch=False)
    board.settle()
    host.sent.clear()
    name, _, value = subject.arguments.rule.partition("=")
    tags = f'[Variant "{subject.arguments.game}"]\n' + (f'[{name} "{value}"]\n' if name else "")
    board.review(f"{tags}\n{' '.join(subject.moves)}")
    print(f"a review of {len(subject.moves)} plies: {host.bytes_sent('/tables/')} bytes")
    assert 0 < host.bytes_sent("/tables/") <= REVIEW_BYTES
    board.page.close()


def parts_are_kept(subject: Subject) -> None:
    host = Host(subject.arguments.site)
    page = visit(subject.browser, host)
    subject.assert_exact(page, subject.middle)
    wait_until_installed(page)
    host.go_offline()
    page.reload()
    subject.assert_exact(page, subject.middle)
    subject.kinds(page, subject.middle - 4)
    expect(page.locator("body")).to_contain_text("cannot be reached")
    page.close()


def the_engine_plays_on_through_troubles(subject: Subject) -> None:
    messages = {"no ranges": "cannot send parts", "stall": "stalled", "fail": "cannot be reached", "damage": "damaged"}
    for trouble, message in messages.items():
        host = Host(subject.arguments.site)
        host.troubles = {"^/tables/": trouble}
        page = visit(subject.browser, host)
        if trouble == "damage":
            wait_until_installed(page)
        assert not any(subject.kinds(page, subject.middle).values()), trouble
        expect(page.locator("body")).to_contain_text(message)
        if trouble == "no ranges":
            assert all(path.endswith(".json") for path, _ in host.sent if path.startswith("/tables/")), host.sent
        elif trouble != "stall":
            host.troubles = {}
            subject.assert_exact(page, subject.middle)
        page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("moara")
    parser.add_argument("game", nargs="?", default="nine")
    parser.add_argument("rule", nargs="?", default="")
    parser.add_argument("--firefox", action="store_true", help="use Firefox in place of Chromium")
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        subject = Subject(arguments, launch(playwright, arguments.firefox))
        for check in (the_cost, parts_are_kept, the_engine_plays_on_through_troubles):
            check(subject)
            print(f"tables: {check.__name__.replace('_', ' ')}")


if __name__ == "__main__":
    main()
