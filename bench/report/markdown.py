"""Markdown tables whose columns line up, so that they also serve on a terminal."""

from collections.abc import Iterator, Sequence

Row = Sequence[str]


def table(heading: str, note: str, columns: Row, sides: str, rows: Sequence[Row]) -> Iterator[str]:
    """The lines of a section, or none if it has no rows. `sides` has an l or an r for each column."""
    if not rows:
        return
    widths = [max(map(len, column)) for column in zip(columns, *rows, strict=True)]
    rules = ["-" * (width + 1) + (":" if side == "r" else "-") for width, side in zip(widths, sides)]
    yield from (f"### {heading}", "", note, "")
    yield _line(columns, widths, sides)
    yield f"|{'|'.join(rules)}|"
    for row in rows:
        yield _line(row, widths, sides)
    yield ""


def _line(row: Row, widths: list[int], sides: str) -> str:
    cells = [cell.rjust(width) if side == "r" else cell.ljust(width) for cell, width, side in zip(row, widths, sides)]
    return f"| {' | '.join(cells)} |"
