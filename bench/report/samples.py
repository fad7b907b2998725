"""The samples that the benchmark's programs print, and their medians.

A sample is a line of fields between tabs: part, workload, size, contender, measure, unit and value.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import median
from typing import NamedTuple

from .figures import figure


class Subject(NamedTuple):
    """What a sample is of."""

    part: str
    workload: str
    size: int
    contender: str
    measure: str
    unit: str


Samples = dict[Subject, list[float]]


def read_samples(lines: Iterable[str]) -> Samples:
    samples: Samples = {}
    for number, line in enumerate(lines, 1):
        try:
            part, workload, size, contender, measure, unit, value = line.split("\t")
            samples.setdefault(Subject(part, workload, int(size), contender, measure, unit), []).append(float(value))
        except ValueError:
            raise ValueError(f"line {number} is no sample: {line!r}") from None
    return samples


def medians(samples: Samples) -> Iterator[str]:
    """The lines of results.tsv: one for each subject, with its median and the number of its samples."""
    for subject, values in samples.items():
        yield "\t".join([*map(str, subject), f"{median(values):.6f}", str(len(values)), "measured"])


def progress(samples: Samples) -> Iterator[str]:
    """One line for each contender's medians, to show while the benchmark runs."""
    for title, subjects in groupby(samples, _title):
        figures = [f"{each.measure} {figure(median(samples[each]))} {each.unit}" for each in subjects]
        yield f"{title} {', '.join(figures)}"


def _title(subject: Subject) -> str:
    return f"{subject.part:<9} {subject.workload:<13} {subject.size:>11,}  {subject.contender:<21}"
