"""The results as Markdown."""

from collections.abc import Iterator

from .figures import figure, ratio, times
from .markdown import Row, table
from .results import Case, Results
from .targets import STEEP_GROWTH, verdicts


def tables(results: Results) -> Iterator[str]:
    yield (f"From `{results.fact('command')}` on {results.fact('machine')}; {results.fact('compiler')}. "
           "Each figure is a median.")
    yield ""
    if "warning" in results.facts:
        yield f"**{results.facts['warning']}**"
        yield ""
    yield from _saving_and_opening(results)
    yield from _shapes(results)
    yield from _editing(results)
    yield from _discovery(results)
    yield from _checks_and_calls(results)
    yield from _python(results)
    yield from _every_feature(results)
    yield from _targets(results)


def _shown(case: Case, contender: str, measure: str) -> str:
    value = case.value(contender, measure)
    return "" if value is None else figure(value)


def _with_ratio(case: Case, contender: str, own: str, measure: str) -> list[str]:
    """A contender's figure, and its ratio to that of Sheaf's own contender."""
    factor = None if contender == own else ratio(case.value(contender, measure), case.value(own, measure))
    return [_shown(case, contender, measure), times(factor)]


def _saving_and_opening(results: Results) -> Iterator[str]:
    rows: list[Row] = []
    for case in results.of_part("scene") + results.of_part("text"):
        own = "sheaf-text" if case.part == "text" else "sheaf"
        for index, contender in enumerate(case.medians):
            row = [case.title if index == 0 else "", case.label(contender)]
            for measure in ("save", "open"):
                row += [*_with_ratio(case, contender, own, measure), _shown(case, contender, f"{measure} CPU")]
            row += [_shown(case, contender, measure) for measure in ("file", "built", "save peak", "open peak")]
            rows.append(row)
    columns = ["Scene", "Library", "Save", "Ratio", "CPU", "Open", "Ratio", "CPU",
               "File", "Live objects", "Save peak", "Open peak"]
    note = "Times are in ms, each followed by its ratio to Sheaf's and by its CPU time. Sizes are in MB."
    return table("Saving and opening", note, columns, "ll" + "r" * 10, rows)


def _shapes(results: Results) -> Iterator[str]:
    cases = results.of_part("shapes")
    others = [each for each in ("baseline", "floor") if any(each in case.medians for case in cases)]
    rows: list[Row] = []
    for case in cases:
        measures = [measure for measure in case.units if not measure.endswith(" CPU")]
        for index, measure in enumerate(measures):
            row = [case.workload, f"{case.size:,}"] if index == 0 else ["", ""]
            row += [f"{measure}, {case.units[measure]}"]
            row += [_shown(case, "sheaf", measure), _shown(case, "sheaf", f"{measure} CPU")]
            rows.append(row + [cell for other in others for cell in _with_ratio(case, other, "sheaf", measure)])
    columns = ["Shape", "Size", "Measure", "sheaf", "CPU", *(cell for other in others for cell in (other, "Ratio"))]
    note = "CPU is the time of all Sheaf's threads together. Each ratio is to Sheaf's figure."
    if "baseline" in results.facts:
        note += f" The baseline is Sheaf {results.facts['baseline']}."
    return table("Other shapes of document", note, columns, "lrlrr" + "rr" * len(others), rows)


def _editing(results: Results) -> Iterator[str]:
    for case in results.of_part("editing"):
        rows: list[Row] = [[f"{measure}, {unit}", *(_shown(case, contender, measure) for contender in case.medians)]
                           for measure, unit in case.units.items()]
        note = f"One changed value among {case.size:,} objects, with the journal."
        yield from table("Editing", note, ["Measure", *map(case.label, case.medians)], "l" + "r" * len(case.medians),
                         rows)


def _discovery(results: Results) -> Iterator[str]:
    rows: list[Row] = []
    for case in results.of_part("discovery"):
        for index, contender in enumerate(case.medians):
            figures = _with_ratio(case, contender, "sheaf", "first instance")
            rows.append([case.title if index == 0 else "", case.label(contender), *figures])
    note = "From nothing to one instance of a named class, among modules of ten classes each."
    return table("Discovery", note, ["Installed", "Way", "ms", "Ratio"], "llrr", rows)


def _checks_and_calls(results: Results) -> Iterator[str]:
    rows: list[Row] = []
    for case in results.of_part("fixed"):
        for contender, medians in case.medians.items():
            measure = next(iter(medians))
            what = f"Call through {contender}" if measure == "call" else f"`{measure}` on {case.size:,} objects"
            rows.append([what, f"{figure(medians[measure])} {case.units[measure]}"])
    return table("Checks and calls", "A check is timed as a whole process.", ["What", "Time"], "lr", rows)


def _python(results: Results) -> Iterator[str]:
    for case in results.of_part("python"):
        rows: list[Row] = [[measure, _shown(case, "sheaf", measure), *_with_ratio(case, "protobuf", "sheaf", measure)]
                           for measure in case.units]
        note = f"One field of each of {case.size:,} objects, in ms of CPU time."
        yield from table("Python", note, ["Measure", "sheaf", case.label("protobuf"), "Ratio"], "lrrr", rows)


def _beside_other(case: Case, measure: str) -> str:
    """Sheaf's ratio to the workload's second contender, if it has one."""
    if len(case.medians) < 2:
        return ""
    other = list(case.medians)[1]
    factor = ratio(case.value("sheaf", measure), case.value(other, measure))
    return "" if factor is None else f"{times(factor)} {other}"


def _every_feature(results: Results) -> Iterator[str]:
    rows: list[Row] = []
    steep_count = 0
    for case in results.of_part("wide"):
        tenth = results.tenth_of(case)
        if tenth is None:
            continue
        for index, measure in enumerate(case.medians.get("sheaf", {})):
            growth = ratio(case.value("sheaf", measure), tenth.value("sheaf", measure))
            is_steep = growth is not None and growth > STEEP_GROWTH
            steep_count += is_steep
            row = [case.workload, f"{case.size:,}"] if index == 0 else ["", ""]
            row += [f"{measure}, {case.units[measure]}"]
            row += [_shown(tenth, "sheaf", measure), _shown(case, "sheaf", measure)]
            row += [f"STEEP {times(growth)}" if is_steep else times(growth), _beside_other(case, measure)]
            rows.append(row)
    columns = ["Workload", "Size", "Measure", "At a tenth", "At that size", "Growth", "Beside"]
    note = f"Each at two sizes. Growth above {STEEP_GROWTH}× is marked STEEP, and {steep_count} are."
    return table("Every feature", note, columns, "lrlrrrl", rows)


def _targets(results: Results) -> Iterator[str]:
    judged = list(verdicts(results))
    rows = [[each.what, each.goal, times(each.reached), "met" if each.is_met else "MISSED"] for each in judged]
    note = (f"{sum(each.is_met for each in judged)} of {len(judged)} are met. "
            "Where there are several peers, Sheaf is held against the best.")
    return table("Targets", note, ["What", "Target", "Reached", "Verdict"], "lrrl", rows)
