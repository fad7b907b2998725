"""Reads results.tsv, whose lines are fields between tabs.

A fact is "#", its name and its text. A result is part, workload, size, contender, measure, unit, median,
number of samples, and "measured" or "reused".
"""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass
class Case:
    """One workload at one size, with all that was measured of it."""

    part: str
    workload: str
    size: int
    medians: dict[str, dict[str, float]] = field(default_factory=dict)  # by contender, then by measure
    units: dict[str, str] = field(default_factory=dict)  # by measure
    reused: set[str] = field(default_factory=set)  # the contenders whose figures are from an earlier run

    def value(self, contender: str, measure: str) -> float | None:
        return self.medians.get(contender, {}).get(measure)

    def label(self, contender: str) -> str:
        return f"{contender}*" if contender in self.reused else contender

    @property
    def title(self) -> str:
        if self.part == "discovery":
            return f"{self.size:,} modules"
        if self.part == "shapes":
            return f"Shape `{self.workload}`"
        if self.part == "python":
            return f"{self.size:,} objects from Python"
        if self.part == "text":
            return f"{self.size:,} objects as text"
        return f"{self.size:,} objects"


@dataclass
class Results:
    facts: dict[str, str] = field(default_factory=dict)
    cases: dict[tuple[str, str, int], Case] = field(default_factory=dict)  # by part, workload and size

    def fact(self, name: str) -> str:
        if name not in self.facts:
            raise ValueError(f"the results lack the fact '{name}'")
        return self.facts[name]

    @property
    def medium_size(self) -> int:
        return int(self.fact("medium"))

    @property
    def large_size(self) -> int:
        return int(self.fact("large"))

    def of_part(self, part: str) -> list[Case]:
        return [case for case in self.cases.values() if case.part == part]

    def resized(self, case: Case, size: int) -> Case | None:
        """The same workload at another size, if that was run."""
        return self.cases.get((case.part, case.workload, size))

    def tenth_of(self, case: Case) -> Case | None:
        return self.resized(case, round(case.size / 10))


def read_results(lines: Iterable[str]) -> Results:
    results = Results()
    for number, line in enumerate(lines, 1):
        fields = line.split("\t")
        try:
            if fields[0] == "#":
                _add_fact(results, fields)
            else:
                _add_result(results, fields)
        except ValueError:
            raise ValueError(f"line {number} is neither a fact nor a result: {line!r}") from None
    return results


def _add_fact(results: Results, fields: list[str]) -> None:
    _, name, text = fields
    results.facts[name] = f"{results.facts[name]} {text}" if name in results.facts else text


def _add_result(results: Results, fields: list[str]) -> None:
    part, workload, size, contender, measure, unit, median, _, source = fields
    key = (part, workload, int(size))
    case = results.cases.setdefault(key, Case(*key))
    case.medians.setdefault(contender, {})[measure] = float(median)
    case.units[measure] = unit
    if source == "reused":
        case.reused.add(contender)
