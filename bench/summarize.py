#!/usr/bin/env -S python3 -B
"""Prints the benchmark's samples or results in another form."""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from report.chart import chart
from report.headline import headline
from report.results import read_results
from report.samples import medians, progress, read_samples
from report.tables import tables

FORMS: dict[str, Callable[[list[str]], Iterator[str]]] = {
    "progress": lambda lines: progress(read_samples(lines)),
    "medians": lambda lines: medians(read_samples(lines)),
    "tables": lambda lines: tables(read_results(lines)),
    "chart": lambda lines: chart(read_results(lines)),
    "headline": lambda lines: headline(read_results(lines)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", choices=FORMS)
    parser.add_argument("file", type=Path, help="samples for progress and medians; results.tsv for the others")
    arguments = parser.parse_args()
    try:
        lines = arguments.file.read_text(encoding="utf-8").splitlines()
        output = "".join(f"{line}\n" for line in FORMS[arguments.form](lines))
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {arguments.file}: {error}")
    sys.stdout.buffer.write(output.encode("utf-8"))


if __name__ == "__main__":
    main()
