"""The targets. One whose figures were not all measured is left out."""

from collections.abc import Iterator
from typing import NamedTuple

from .figures import ratio
from .results import Case, Results

FASTEST = ["capnproto", "flatbuffers"]
PEERS = [*FASTEST, "protobuf-bare", "cereal"]
FINDERS = ["libpeas", "gstreamer", "dlopen", "lilv"]
SMALL_SIZE = 100
STEEP_GROWTH = 13  # for ten times the size

# How many times as fast as the baseline, by shape and measure. The baseline that is meant is Sheaf 0.1.0.
SPEEDUPS: dict[str, dict[str, float]] = {
    "meshes": {"save": 10, "open": 5},
    "tree": {"save": 3, "open": 1.5},
    "structs": {"save": 4, "open": 3},
    "classes": {"save": 4, "open": 3},
    "get": {"get": 4},
    "delete": {"delete": 6, "collect": 3},
}


class Verdict(NamedTuple):
    what: str
    goal: str
    reached: float
    is_met: bool


def verdicts(results: Results) -> Iterator[Verdict]:
    for case in results.cases.values():
        if case.part == "scene":
            yield from _scene_targets(results, case)
        elif case.part == "shapes":
            yield from _shape_targets(case)
        elif case.part == "text":
            yield from _faster(case, "sheaf-text", "save", ["boost-xml"], 3)
            yield from _faster(case, "sheaf-text", "open", ["boost-xml"], 3)
        elif case.part == "editing":
            yield from _editing_targets(case)
        elif case.part == "discovery":
            yield from _discovery_targets(results, case)
        elif case.part == "python":
            for measure in case.units:
                yield from _faster(case, "sheaf", measure, ["protobuf"], 1)
        elif case.workload == "check-one":
            yield from _check_targets(results, case)
        elif case.workload == "calls":
            yield from _call_targets(case)
    yield from _growth_target(results)


# ---- The targets of each part ----

def _scene_targets(results: Results, case: Case) -> Iterator[Verdict]:
    yield from _speed_targets(results, case, "save")
    yield from _speed_targets(results, case, "open")
    yield from _smallest(case, "file")
    if case.size == results.large_size:
        yield from _memory_targets(case)
    elif case.size > results.large_size:
        yield from _grows(results, case, "sheaf", "open peak", 10.5)
        yield from _grows(results, case, "sheaf", "save peak", 10.5)


def _speed_targets(results: Results, case: Case, measure: str) -> Iterator[Verdict]:
    if case.size == SMALL_SIZE:
        yield from _faster(case, "sheaf", measure, ["cereal"], 1)
    elif case.size == results.medium_size:
        yield from _faster(case, "sheaf", measure, FASTEST, 1)
        yield from _faster(case, "sheaf", measure, ["cereal"], 4)
    elif case.size == results.large_size:
        yield from _faster(case, "sheaf", measure, FASTEST, 3 if measure == "open" else 2)
        yield from _faster(case, "sheaf", measure, ["cereal"], 10)
        yield from _faster(case, "sheaf++", measure, ["cereal"], 5)
        yield from _faster(case, "sheaf-uncompressed", measure, ["protobuf-bare"], 2 if measure == "open" else 1)
    else:
        yield from _grows(results, case, "sheaf", measure, 12)


def _memory_targets(case: Case) -> Iterator[Verdict]:
    yield from _smallest(case, "open peak")
    yield from _smallest(case, "save peak")
    # The live objects are taken to need the lesser of what they hold when built and when opened.
    live = min(case.value("sheaf", "built") or 0, case.value("sheaf", "opened") or 0)
    for peak in ("open peak", "save peak"):
        what = f"{case.title}: {peak}, against the live objects"
        yield from _at_most(what, ratio(case.value("sheaf", peak), live), 1.15)


def _shape_targets(case: Case) -> Iterator[Verdict]:
    for measure, bound in SPEEDUPS.get(case.workload, {}).items():
        yield from _faster(case, "sheaf", measure, ["baseline"], bound)
    for measure in ("open", "open peak"):
        reached = ratio(case.value("sheaf", measure), case.value("sheaf", f"plain {measure}"))
        yield from _at_most(f"{case.title}: {measure}, against the plain {measure}", reached, 1.25)
    # A hundredth is allowed for the parts' feet where the target is "the same".
    reached = ratio(case.value("sheaf", "smallest file"), case.value("baseline", "smallest file"))
    yield from _at_most(f"{case.title}: smallest file, size against baseline", reached, 1.01)
    if case.workload == "tree":
        reached = ratio(case.value("sheaf", "opened"), case.value("sheaf", "built"))
        yield from _at_most(f"{case.title}: memory when opened, against that before the save", reached, 1)
        reached = ratio(case.value("sheaf", "file"), case.value("baseline", "file"))
        yield from _at_most(f"{case.title}: file, size against baseline", reached, 1.5)


def _editing_targets(case: Case) -> Iterator[Verdict]:
    reached = ratio(case.value("sheaf", "full commit"), case.value("memcmp", "full commit"))
    yield from _at_most(f"{case.title}: full commit, time against memcmp", reached, 1.5)
    for measure in ("commit of one", "synced commit of one"):
        yield from _faster(case, "sheaf", measure, ["sqlite"], 2)
        yield from _faster(case, "sheaf", measure, ["sqlite-wal"], 1)
    reached = ratio(case.value("sheaf", "step for an append"), 1000)
    yield from _at_most(f"{case.title}: step for an append, against 1 kB", reached, 1)
    # A tenth is allowed for noise where the target is "flat".
    for measure, other, bound in (("memory with a history", "memory without a history", 2.5),
                                  ("memory after 10,000 commits", "memory after 1,000 commits", 1.1)):
        reached = ratio(case.value("sheaf", measure), case.value("sheaf", other))
        yield from _at_most(f"{case.title}: {measure}, against {other.removeprefix('memory ')}", reached, bound)


def _discovery_targets(results: Results, case: Case) -> Iterator[Verdict]:
    measure = "first instance"
    yield from _faster(case, "sheaf", measure, FINDERS, 10)
    yield from _faster(case, "sheaf-no-index", measure, FINDERS, 2)
    if results.resized(case, case.size * 10):
        reached = ratio(case.value("sheaf", measure), case.value("floor", measure))
        yield from _at_most(f"{case.title}: time against the floor", reached, 1.5)
    yield from _grows(results, case, "sheaf", measure, 11)
    yield from _grows(results, case, "sheaf-no-index", measure, 11)


def _check_targets(results: Results, case: Case) -> Iterator[Verdict]:
    small = results.resized(case, SMALL_SIZE)
    if small and case.size > SMALL_SIZE:
        reached = ratio(case.value("sheaf", "sheaf check"), small.value("sheaf", "sheaf check"))
        yield from _at_most(f"`sheaf check` on {case.size:,} objects, time against {SMALL_SIZE}", reached, 2)


def _call_targets(case: Case) -> Iterator[Verdict]:
    # A tenth is allowed for noise where the target is "the same".
    for way, bound in (("protocol", 1.1), ("imported table", 1.1), ("SHEAF_AS and protocol", 4)):
        reached = ratio(case.value(way, "call"), case.value("function pointer", "call"))
        yield from _at_most(f"Call through {way}, time against a function pointer", reached, bound)


def _growth_target(results: Results) -> Iterator[Verdict]:
    growths = [(ratio(median, tenth.value("sheaf", measure)) or 0, f"{case.workload}, {measure}")
               for case in results.of_part("wide") if (tenth := results.tenth_of(case))
               for measure, median in case.medians.get("sheaf", {}).items()]
    if growths:
        steepest, name = max(growths)
        yield from _at_most(f"Every feature: the steepest growth ({name})", steepest, STEEP_GROWTH)


# ---- The kinds of target. Each yields one verdict, or none. ----

def _faster(case: Case, contender: str, measure: str, rivals: list[str], bound: float) -> Iterator[Verdict]:
    rival = _best(case, rivals, measure)
    if rival is None:
        return
    reached = ratio(case.value(rival, measure), case.value(contender, measure))
    if reached is not None:
        what = f"{case.title}: {measure}{_variant(contender)}, speed against {case.label(rival)}"
        yield Verdict(what, f"at least {bound}×", reached, reached >= bound)


def _smallest(case: Case, measure: str) -> Iterator[Verdict]:
    rival = _best(case, PEERS, measure)
    if rival is None:
        return
    reached = ratio(case.value("sheaf", measure), case.value(rival, measure))
    if reached is not None:
        yield Verdict(f"{case.title}: {measure}, size against {case.label(rival)}", "below 1×", reached, reached < 1)


def _grows(results: Results, case: Case, contender: str, measure: str, bound: float) -> Iterator[Verdict]:
    tenth = results.tenth_of(case)
    if tenth:
        reached = ratio(case.value(contender, measure), tenth.value(contender, measure))
        yield from _at_most(f"{case.title}: {measure}{_variant(contender)}, against a tenth as many", reached, bound)


def _at_most(what: str, reached: float | None, bound: float) -> Iterator[Verdict]:
    if reached is not None:
        yield Verdict(what, f"at most {bound}×", reached, reached <= bound)


def _best(case: Case, rivals: list[str], measure: str) -> str | None:
    """The rival with the least; None unless all of them were measured."""
    values = {rival: case.value(rival, measure) or 0 for rival in rivals}
    return min(rivals, key=lambda rival: values[rival]) if all(values.values()) else None


def _variant(contender: str) -> str:
    """How a contender of Sheaf's differs from its defaults. A case's title already tells of the text form."""
    return "" if contender in ("sheaf", "sheaf-text") else f" ({contender.removeprefix('sheaf-')})"
