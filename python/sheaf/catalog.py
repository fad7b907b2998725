"""What is installed. None of this runs a module's code."""

from __future__ import annotations

import os
from collections.abc import Iterable

from . import _core
from .descriptions import Class, Finding, Module, Report, to_class, to_findings, to_module, to_report

Path = str | os.PathLike[str]
ModulePlaces = tuple[bytes | None, bytes | None, tuple[bytes, ...], tuple[bytes, ...]]


def absolute(path: Path) -> bytes:
    """It must not change its meaning with the current folder. abspath would misread ".." after a symbolic link."""
    encoded = os.fsencode(path)
    return encoded if os.path.isabs(encoded) or not encoded else os.path.join(os.getcwdb(), encoded)


def module_places(modules: Path | Iterable[Path], app: str | None, host: Path | None,
                  prefer: str | Iterable[str]) -> ModulePlaces:
    folders = [modules] if isinstance(modules, (str, os.PathLike)) else modules
    preferred = [prefer] if isinstance(prefer, str) else prefer
    return (None if app is None else os.fsencode(app), None if host is None else absolute(host),
            tuple(map(absolute, folders)), tuple(map(os.fsencode, preferred)))


class Catalog:
    """The modules in some folders, as they are at each question. Without `host`, the application counts as present."""

    def __init__(self, modules: Path | Iterable[Path] = (), *, app: str | None = None, host: Path | None = None,
                 prefer: str | Iterable[str] = ()) -> None:
        self._places = module_places(modules, app, host, prefer)

    def modules(self) -> list[Module]:
        """All that was found, in the order of the search, with shadowed copies and faulty files."""
        return [to_module(module) for module in _core.list_modules(self._places)]

    def classes(self, *, subclass_of: str | None = None, implements: str | None = None,
                tag: str | None = None) -> list[Class]:
        """Those that could be loaded, by name."""
        return [to_class(each) for each in _core.list_classes(self._places, subclass_of, implements, tag)]

    def conflicts(self) -> tuple[Finding, ...]:
        """Names that two modules claim, imports that nothing satisfies, and what cannot be loaded."""
        return to_findings(_core.list_conflicts(self._places))

    def check(self, path: Path) -> Report:
        """Whether a document would open. It reads only the manifest."""
        return to_report(_core.check(self._places, os.fsencode(path)))
