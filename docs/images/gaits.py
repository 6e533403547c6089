"""Usage: gaits.py FOLDER. Draws the library's step patterns as timing diagrams, in SVG."""

import sys
from collections.abc import Iterator
from pathlib import Path

import hexa

PATTERNS = ("tripod", "tetrapod", "ripple", "wave", "classic")
COLUMNS, CELL_WIDTH = 3, 280
CYCLE_LEFT, CYCLE_WIDTH, ROW_TOP, ROW_HEIGHT = 50, 210, 36, 18
PLANTED, LIFTED = "#2f5d9e", "#e3e9f2"


def text(x: float, y: float, words: object, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{words}</text>'


def bar(x: float, y: float, width: float, color: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:g}" width="{width:.1f}" height="14" fill="{color}"/>'


def draw_timing(title: str, pattern: str, legs: int) -> Iterator[str]:
    table = hexa.c.hexa_pattern_table()
    number = getattr(hexa.c, f"HEXA_PATTERN_{pattern.upper()}")
    hexa.check(hexa.c.hexa_pattern_get_table(number, legs, table))
    yield text(CYCLE_LEFT + CYCLE_WIDTH / 2, 26, f"{title}, duty {table.duty:.2f}")
    for leg in range(legs):
        y = ROW_TOP + leg * ROW_HEIGHT
        yield text(CYCLE_LEFT - 6, y + 12, f"leg {leg}", "end")
        yield bar(CYCLE_LEFT, y, CYCLE_WIDTH, LIFTED)
        lifts = table.lift_off[leg]
        for shift in (-1, 0):  # a stance may wrap round the end of the cycle
            start, end = max(lifts + shift + 1 - table.duty, 0), min(lifts + shift + 1, 1)
            if end - start > 1e-9:
                yield bar(CYCLE_LEFT + start * CYCLE_WIDTH, y, (end - start) * CYCLE_WIDTH, PLANTED)
    yield text(CYCLE_LEFT + CYCLE_WIDTH / 2, ROW_TOP + legs * ROW_HEIGHT + 12, "one cycle →")


def draw_key(legs: int) -> Iterator[str]:
    """The robot from above, with its legs' numbers, and what the colours mean."""
    per_side, middle, spacing = legs // 2, 80, 2 * ROW_HEIGHT
    yield text(middle, 26, "↑ forward")
    for leg in range(legs):
        side, row = (-1, leg) if leg < per_side else (1, legs - 1 - leg)
        y = ROW_TOP + (row + 0.5) * spacing
        yield f'<path d="M{middle} {y:g}h{side * 45}" stroke="#666" stroke-width="4"/>'
        yield text(middle + side * 56, y + 5, leg)
    left, height = middle - 20, per_side * spacing
    yield f'<rect x="{left}" y="{ROW_TOP}" width="40" height="{height}" rx="12" fill="#aaa"/>'
    for y, color, meaning in ((50, PLANTED, "foot down"), (74, LIFTED, "foot up")):
        yield bar(170, y, 24, color)
        yield text(200, y + 12, meaning, "start")


def draw_sheet(legs: int) -> str:
    titles = {"crawl": "wave"} if legs == 4 else {pattern: pattern for pattern in PATTERNS}
    cells = [draw_key(legs), *(draw_timing(*named, legs) for named in titles.items())]
    cell_height = ROW_TOP + legs * ROW_HEIGHT + 24
    width, height = min(len(cells), COLUMNS) * CELL_WIDTH, -(-len(cells) // COLUMNS) * cell_height
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for i, cell in enumerate(cells):
        x, y = i % COLUMNS * CELL_WIDTH, i // COLUMNS * cell_height
        lines.append(f'<g transform="translate({x} {y})">{"".join(cell)}</g>')
    return "\n".join([*lines, "</svg>\n"])


if __name__ == "__main__":
    for count in (4, 6, 8):
        Path(sys.argv[1], f"gaits-{count}.svg").write_text(draw_sheet(count), encoding="utf-8")
