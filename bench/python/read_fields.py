"""read_fields.py sheaf|protobuf COUNT FILE: times reading one field of each of the scene's parts, as bench/run asks."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Parts = Callable[[], Any]


def open_sheaf(path: str) -> tuple[Parts, Parts]:
    import sheaf

    doc = sheaf.open(path)
    return lambda: doc.root.parts, lambda: doc.objects("Part")


def open_protobuf(path: str) -> tuple[Parts, Parts]:
    import scene_pb2  # type: ignore[import]
    from google.protobuf.internal import api_implementation  # type: ignore[import]

    if api_implementation.Type() == "python":
        sys.exit("bench: this Protocol Buffers is pure Python, and no fair peer")
    scene = scene_pb2.Scene.FromString(Path(path).read_bytes())
    return lambda: scene.parts, lambda: scene.parts


def timed_sum(parts: Parts) -> tuple[float, int]:
    start = time.process_time()
    total = 0
    for part in parts():
        total += part.group
    return (time.process_time() - start) * 1e3, total


def main() -> None:
    contender, count, path = sys.argv[1:]
    listed, of_class = {"sheaf": open_sheaf, "protobuf": open_protobuf}[contender](path)
    samples = {"through the root's list": timed_sum(listed), "by class": timed_sum(of_class)}
    held = list(listed())
    samples["of objects already held"] = timed_sum(lambda: held)
    for measure, (milliseconds, total) in samples.items():
        if total != sum(index % 17 for index in range(int(count))):
            sys.exit(f"bench: {contender} gave other values {measure} than were saved")
        print("python", "random", count, contender, f"read {measure}", "ms", f"{milliseconds:.6f}", sep="\t")


if __name__ == "__main__":
    main()
