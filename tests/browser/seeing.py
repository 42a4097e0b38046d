"""What the page shows: on any screen, in each language, and when something fails."""

from board import BLUNDERED, DESKTOP, PHONE, Board, check
from playwright.sync_api import Route, expect

SCREENS = [(320, 568), (360, 640), (568, 320), (844, 390), (768, 1024), (1024, 700), (1366, 650)]
CUT_OFF = "all => all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent)"


def is_on_screen(board: Board, selector: str) -> bool:
    """Whether all of it is in sight, with nothing on top."""
    return board[selector].evaluate("""(element) => {
        const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
        const isInside = Math.min(left, top, innerWidth - right, innerHeight - bottom) >= 0;
        return isInside && element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    }""")


def scrolls_sideways(board: Board) -> bool:
    return board.page.evaluate("document.documentElement.scrollWidth") > board.page.viewport_size["width"]


@check(DESKTOP | {"locale": "de-AT"})
def every_screen_fits(board: Board) -> None:
    """In German, whose words are the longest."""
    board.follow(pgn=BLUNDERED, moves="b2 b3")
    board.press(board["#start-review"])
    board.says("Patzer")
    for tab in ("review", "analyse", "train", "play"):
        board.press(board[f"#tab-{tab}"])
        for width, height in SCREENS:
            board.page.set_viewport_size({"width": width, "height": height})
            board.page.evaluate("scrollTo(0, 0); document.getElementById('panel').scrollTop = 0")
            unseen = [part for part in ("#board", "#status", "#game-title", "#new-game") if not is_on_screen(board, part)]
            assert not unseen and not scrolls_sideways(board), (tab, width, height, unseen)
            assert board["#panel button"].evaluate_all(CUT_OFF) == [], (tab, width, height)
        assert board["#moves"].bounding_box()["height"] > 300


@check(PHONE)
def a_phone_shows_the_board_with_what_is_said_of_it(board: Board) -> None:
    def in_sight(*parts: str) -> None:
        assert [part for part in ("#board", "#status", *parts) if not is_on_screen(board, part)] == []

    in_sight("#undo", "#previous")
    board.follow(pgn="1. d6 {the cross} f4", moves="d6")
    board.says("the cross")
    board.tab("Analyse")
    in_sight("#previous", "#best-lines li:first-child")
    board["#values button"].last.scroll_into_view_if_needed()
    in_sight()


@check()
def the_page_speaks_three_languages(board: Board) -> None:
    board.page.locator("#language").select_option("ro")
    board.says("E rândul tău")
    board.reload()
    expect(board["html"]).to_have_attribute("lang", "ro")
    board.follow(moves="d6 d6")
    expect(board["#notice"]).to_contain_text("d6 nu se poate juca: punctul e ocupat")
    untranslated = board.page.evaluate("""async () => {
        const [{ ask }, { phrase, speak }] = await Promise.all([import("./core/api.js"), import("./language/language.js")]);
        const { games, rules } = await ask("catalogue", {});
        const choices = games.map(({ name }) => ({ game: name }));
        for (const game of ["twelve", "lasker"]) {
            for (const { name, words } of rules) choices.push(...words.map((word) => ({ game, rules: `${name}=${word}` })));
        }
        const texts = new Set(rules.map(({ label }) => label));
        for (const choice of choices) {
            const { description } = await ask("new", choice).catch(() => ({ description: [] }));
            for (const sentence of description.flatMap((text) => text.split(/(?<=\\.) /))) texts.add(sentence);
        }
        const left = [];
        for (const language of ["de", "ro"]) {
            await speak(language);
            left.push(...[...texts].filter((text) => phrase(text) === text));
        }
        return left;
    }""")
    assert untranslated == [], untranslated


@check()
def a_lost_server_is_said(board: Board) -> None:
    def cut_searches(route: Route) -> None:
        is_search = route.request.post_data.startswith(('{"move"', '{"analyse"'))
        route.abort() if is_search else route.fallback()

    board.page.route("**/api/board", cut_searches)
    board.choose("d6")
    board.says("moara could not move")
    board.tab("Analyse")
    expect(board["#trouble"]).to_contain_text("The engine does not answer")
    expect(board["#depth"]).to_be_empty()
    board.page.route("**/api/board", lambda route: route.abort())
    board.reload()
    expect(board["#trouble"]).to_contain_text("The engine does not answer")
    board.page.unroute("**/api/board")
    board.button("Try again")
    board.tab("Play")
    expect(board[".stone"]).to_have_count(2)


@check(PHONE)
def a_records_text_stays_text(board: Board) -> None:
    name, comment = "<img src=x onerror=alert(1)>Jürgen", "</p><script>alert(2)</script>&amp;" + "W" * 200
    text = f'[White "{name}"]\n[Black "</bdi><h1>"]\n\n{{{comment}}} 1. d6 {{{comment}}} f4 *\n\n' * 2
    board.open_file(text.encode("utf-16"))
    board.press(board["#games-list [data-game]"].filter(has_text=name).last)
    expect(board["#near-seat .name"]).to_have_text(name)
    expect(board[".comment"]).to_have_text([comment, comment])
    expect(board[":is(main, dialog) :is(img, script, h1)"]).to_have_count(0)
    assert not scrolls_sideways(board)
    saved = board.saved_pgn()
    assert name in saved and saved.count(comment) == 2
