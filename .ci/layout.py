#!/usr/bin/env -S python3 -B
"""layout.py FILE...: checks that the project's files, named from its top folder, lie as docs/architecture.md says.

A floor is a top folder of the library or the command, and a room is a folder inside one.
"""

import posixpath
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from c_source import functions, includes

FLOORS = ["base", "catalog", "loader", "object", "archive", "cli"]  # from the lowest
MOST_FILES_IN_A_FOLDER = 24
PUBLIC_HEADERS = PurePosixPath("include/sheaf")  # programs include them by these paths, so it has no rooms
C_SUFFIXES = {".c", ".h", ".cc", ".cpp", ".hpp"}

Tree = Mapping[PurePosixPath, str]  # every file, with its text if it is C source


def include_fault(source: PurePosixPath, header: PurePosixPath) -> str | None:
    """Why `source` may not include `header`, if it may not."""
    own, other = source.parts[0], header.parts[0]
    if other not in FLOORS or other == own:
        return None
    if own == "include":
        return "a public header includes only public headers"
    if own in FLOORS and FLOORS.index(other) > FLOORS.index(own):
        return f"{other}/ is above {own}/"
    if len(header.parts) > 2 and not source.is_relative_to("tests/fuzz"):
        return f"it lies in a room of {other}/, which offers only the headers at its top"
    if source.is_relative_to("cli/trial") and header == PurePosixPath("loader/trial_protocol.h"):
        return None
    if own == "cli" and header == PurePosixPath("loader/stand_in.h"):
        return None
    if own == "cli" and other != "base":
        return "the command uses only <sheaf/...> and the headers at the top of base/"
    return None


def check_includes(tree: Tree) -> Iterator[str]:
    for path, text in tree.items():
        for include in includes(text):
            # As the compiler searches: beside the file if the name is in quotes, and then from the top.
            header = PurePosixPath(posixpath.normpath(path.parent / include.name))
            if not include.is_quoted or header not in tree:
                header = PurePosixPath(posixpath.normpath(include.name))
            fault = include_fault(path, header)
            if fault:
                yield f"{path}:{include.line}: includes {header}, but {fault}"


def check_names(tree: Tree) -> Iterator[str]:
    paths_by_name = defaultdict(list)
    for path in tree:
        if path.parts[0] in FLOORS and path.suffix in C_SUFFIXES:
            paths_by_name[path.name].append(str(path))
    for first, *others in paths_by_name.values():
        if others:
            yield f"{first}: has the same name as {' and '.join(others)}"


def check_folders(tree: Tree) -> Iterator[str]:
    source_folders = {path.parent for path in tree if path.suffix in C_SUFFIXES}
    for folder, count in Counter(path.parent for path in tree).items():
        if folder in source_folders and folder != PUBLIC_HEADERS and count > MOST_FILES_IN_A_FOLDER:
            yield f"{folder}/: has {count} files, and a folder of source may have {MOST_FILES_IN_A_FOLDER}"


def check_comments(tree: Tree) -> Iterator[str]:
    for path, text in tree.items():
        if re.fullmatch(r"include/sheaf/[^/]*\.h", str(path)):
            for function in functions(text):
                if not function.has_comment:
                    yield f"{path}:{function.line}: {function.name} has no comment of its own, above it or at its end"


def faults(tree: Tree) -> list[str]:
    return [*check_includes(tree), *check_names(tree), *check_folders(tree), *check_comments(tree)]


def main() -> None:
    paths = [Path(name) for name in sorted(sys.argv[1:]) if Path(name).is_file()]
    if not paths:
        sys.exit(__doc__)
    tree = {PurePosixPath(path): path.read_text("utf-8") if path.suffix in C_SUFFIXES else "" for path in paths}
    found = faults(tree)
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
