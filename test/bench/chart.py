"""Draws translation times as bars, in SVG."""

from __future__ import annotations

from html import escape

WIDTH, LABELS, LONGEST_BAR, ROW = 720, 170, 490, 22


def bar(y: int, name: str, ratio: float, longest: float) -> str:
    length = max(1, LONGEST_BAR * ratio / longest)
    colour = "#2e8b57" if name.startswith("sprig") else "#8a94a0"
    return (
        f'<text x="{LABELS - 8}" y="{y}" text-anchor="end">{escape(name)}</text>'
        f'<rect x="{LABELS}" y="{y - 12}" width="{length:.0f}" height="15" fill="{colour}"/>'
        f'<text x="{LABELS + length + 6:.0f}" y="{y}">{ratio:.2f}</text>'
    )


def draw(panels: dict[str, dict[str, float]]) -> str:
    """A panel maps each command to its time, as a multiple of Sprig's."""
    parts, y = [], 0
    for title, ratios in panels.items():
        y += ROW + 8
        heading = f"{escape(title)}: CPU time, as a multiple of sprig's"
        parts.append(f'<text x="10" y="{y}" font-weight="bold">{heading}</text>')
        for name in sorted(ratios, key=ratios.__getitem__):
            y += ROW
            parts.append(bar(y, name, ratios[name], max(ratios.values())))
    size = f'width="{WIDTH}" height="{y + ROW}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} style="font: 13px sans-serif">'
    return "\n".join([start, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
