"""Draws a board."""

from ._native import Game

WOOD, INK, LAST_MOVE = "#dfb878", "#5a3b1c", "#1f7a4d"
STONES = {True: "#fffaf0", False: "#26262b"}
STEP = 100


def draw(game: Game, size: int) -> str:
    """The board with its coordinates, its stones, and a ring around the one that moved last."""
    points = game.points()
    files, ranks = sorted({point[0] for point in points}), sorted({point[1] for point in points}, reverse=True)
    x = {file: STEP * (index + 1) for index, file in enumerate(files)}
    y = {rank: STEP * index + 60 for index, rank in enumerate(ranks)}
    width = STEP * len(files) + 60

    def circle(point: str, radius: int, paint: str) -> str:
        return f'<circle cx="{x[point[0]]}" cy="{y[point[1]]}" r="{radius}" {paint}><title>{point}</title></circle>'

    links = [(one, other) for one in points for other in game.neighbours(one) if one < other]
    path = "".join(f"M{x[one[0]]} {y[one[1]]}L{x[other[0]]} {y[other[1]]}" for one, other in links)
    parts = [f'<rect width="{width}" height="{width}" rx="20" fill="{WOOD}"/>', f'<path d="{path}" stroke="{INK}"/>']
    parts += [f'<text x="{x[file]}" y="{width - 20}">{file}</text>' for file in files]
    parts += [f'<text x="28" y="{y[rank] + 10}">{rank}</text>' for rank in ranks]
    parts += [circle(point, 9, "") for point in points]
    parts += [circle(point, 30, f'fill="none" stroke="{INK}" stroke-dasharray="10"') for point in game.marks()]
    moved = [move.partition("x")[0][-2:] for move in game.moves()[-1:]]
    for color, fill in STONES.items():
        for point in game.stones(color):
            edge = f'stroke="{LAST_MOVE}" stroke-width="10"' if point in moved else f'stroke="{INK}"'
            parts.append(circle(point, 34, f'fill="{fill}" {edge}'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {width}" width="{size}" height="{size}" '
        f'fill="{INK}" stroke-width="4" font-family="sans-serif" font-size="30" text-anchor="middle">'
        f"<desc>{game.fen()}</desc>{''.join(parts)}</svg>"
    )
