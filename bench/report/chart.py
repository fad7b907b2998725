"""The headline results as an SVG: panels of bars, two abreast, each on a linear scale of its own."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from .figures import figure
from .results import Case, Results

WIDTH = 880
MARGIN = 16
PANEL_WIDTH = 430
LABEL_WIDTH = 144
LONGEST_BAR = 220
HEADING_HEIGHT = 28
BAR_PITCH = 22
PANEL_GAP = 8
DWARFING = ("cereal", "gstreamer-no-index")  # beside these the other bars could not be told apart
FAINT = 'fill="#555"'


class Bar(NamedTuple):
    label: str
    value: float


class Panel(NamedTuple):
    heading: str
    bars: list[Bar]

    @property
    def height(self) -> int:
        return HEADING_HEIGHT + BAR_PITCH * len(self.bars) + PANEL_GAP


def chart(results: Results) -> Iterator[str]:
    panels = list(_panels(results))
    body: list[str] = []
    top = 0
    for first in range(0, len(panels), 2):
        abreast = panels[first:first + 2]
        for column, panel in enumerate(abreast):
            body += _draw(panel, MARGIN + column * PANEL_WIDTH, top)
        top += max(panel.height for panel in abreast)
    body.append(_text(MARGIN, top + 24, FAINT, f"Shorter is better. {results.facts.get('warning', '')}"))
    height = top + 38

    yield (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
           ' font-family="sans-serif" font-size="13">')
    yield "<title>Sheaf beside its peers</title>"
    yield '<rect width="100%" height="100%" fill="#fff"/>'
    yield from body
    yield "</svg>"


def _panels(results: Results) -> Iterator[Panel]:
    scene = results.cases.get(("scene", "random", results.large_size))
    if scene:
        yield Panel(f"Saving {scene.size:,} objects, ms", _bars(scene, "save"))
        yield Panel(f"Opening {scene.size:,} objects, ms", _bars(scene, "open"))
        yield Panel("Peak memory while opening, MB", _bars(scene, "open peak"))
    discoveries = results.of_part("discovery")
    if discoveries:
        yield Panel(f"Finding one class among {discoveries[0].title}, ms", _bars(discoveries[0], "first instance"))


def _bars(case: Case, measure: str) -> list[Bar]:
    """Shortest first."""
    contenders = [contender for contender in case.medians if contender not in DWARFING]
    bars = [Bar(case.label(contender), case.value(contender, measure) or 0) for contender in contenders]
    return sorted(bars, key=lambda bar: bar.value)


def _draw(panel: Panel, left: int, top: int) -> Iterator[str]:
    y = top + HEADING_HEIGHT
    yield _text(left, y, 'font-weight="bold"', panel.heading)
    start = left + LABEL_WIDTH
    greatest = panel.bars[-1].value or 1
    for bar in panel.bars:
        y += BAR_PITCH
        length = 1 + LONGEST_BAR * bar.value / greatest
        colour = "#c2570c" if bar.label.startswith("sheaf") else "#a3adb8"
        yield _text(start - 8, y, 'text-anchor="end"', bar.label)
        yield f'<rect x="{start}" y="{y - 12}" width="{length:.1f}" height="15" fill="{colour}"/>'
        yield _text(int(start + 6 + length), y, FAINT, figure(bar.value))


def _text(x: int, y: int, style: str, words: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words, quote=False)}</text>'
