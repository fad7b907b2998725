"""The few figures that the project's README gives."""

from collections.abc import Iterator

from .figures import figure
from .results import Case, Results

LIBRARIES = {
    "sheaf": "Sheaf",
    "sheaf-one-thread": "Sheaf on one thread, as the others are",
    "capnproto": "Cap'n Proto, to and from real objects",
    "flatbuffers": "FlatBuffers, to and from real objects",
    "protobuf-bare": "Protocol Buffers, bare messages with indices for references",
}


def headline(results: Results) -> Iterator[str]:
    scene = results.cases.get(("scene", "random", results.large_size))
    discoveries = results.of_part("discovery")
    if not scene or not discoveries:
        raise ValueError("the results lack the large scene or the discovery")
    yield from ("| | Save | Open | File |", "|---|---:|---:|---:|")
    for contender, name in LIBRARIES.items():
        figures = [_with_unit(scene, contender, measure) for measure in ("save", "open", "file")]
        yield f"| {name} | {' | '.join(figures)} |"
    found = discoveries[0]
    indexed, unindexed = (_with_unit(found, way, "first instance") for way in ("sheaf", "sheaf-no-index"))
    yield ""
    yield (f"Finding one class among {found.title} and making its first object takes {indexed}, "
           f"or {unindexed} the first time,")
    yield "when there is no index yet."


def _with_unit(case: Case, contender: str, measure: str) -> str:
    value = case.value(contender, measure)
    if value is None:
        raise ValueError(f"the results lack {contender}'s {measure} for {case.title}")
    return f"{figure(value)} {case.units[measure]}"
