"""Documents: opening, saving, and their objects as a whole."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal

from . import _core
from ._core import Object
from .catalog import Path, absolute, module_places
from .descriptions import Described, Finding, Report, to_findings, to_report
from .edits import SET, is_single
from .errors import Error, SaveWarning
from .objects import Attachment, Dictionary, id_of
from .places import PlaceTable, place_of
from .views import copy_given

Form = Literal["zip", "text", "folder", "text-folder"]

# As in <sheaf/archive.h>.
_OPEN_PARTIAL, _OPEN_NO_MODULES, _OPEN_EXACT = 1, 2, 4
_SAVE_UNCOMPRESSED, _SAVE_OVERWRITE, _SAVE_UNREACHABLE, _SAVE_AS, _SAVE_SMALLEST = 8, 32, 64, 512, 2048
_FORMS = {None: 0, "zip": 1, "text": 2, "folder": 4, "text-folder": 6}


def _warn_of(described: list[Described]) -> tuple[Finding, ...]:
    """Few scripts look at what a save returns."""
    findings = to_findings(described)
    for finding in findings:
        warnings.warn(finding.message, SaveWarning, stacklevel=3)
    return findings


class Document(_core.Handle):
    """What sheaf.open and sheaf.new give. It closes with its `with` block, or when nothing of it is held any more."""

    __slots__ = ("_places", "_path", "_strays", "__weakref__")

    def __init__(self) -> None:
        self._places = PlaceTable()
        self._path: bytes | None = None
        self._strays: set[int] = set()  # the ids of what its file held although the root did not reach it

    def __enter__(self) -> Document:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Saves nothing. Its objects raise GoneError from then on."""
        _core.close_document(self)

    @property
    def path(self) -> str | None:
        """Its own: the one that it was opened from, first saved to, or last saved as."""
        return None if self._path is None else os.fsdecode(self._path)

    @property
    def report(self) -> Report | None:
        """What the last opening or refresh found."""
        described = _core.report(self)
        return to_report(described) if described else None

    # ---- Saving ----

    def _save_flags(self, form: Form | None, compress: bool | None, unreachable: bool | None) -> int:
        if form not in _FORMS:
            raise ValueError(f'the form is "zip", "text", "folder" or "text-folder", not {form!r}')
        if unreachable is None and self._strays and self._strays & self._unreached_ids():
            raise Error("the document came with objects that its root does not reach; "
                        "say unreachable=True to keep them, or unreachable=False to drop them")
        compression = 0 if compress is None else _SAVE_SMALLEST if compress else _SAVE_UNCOMPRESSED
        return _FORMS[form] | compression | (_SAVE_UNREACHABLE if unreachable else 0)

    def _unreached_ids(self) -> set[int]:
        return set(map(id_of, _core.objects(self, False)))

    def save(self, path: Path | None = None, *, form: Form | None = None, compress: bool | None = None,
             overwrite: bool = False, unreachable: bool | None = None, save_as: bool = False) -> tuple[Finding, ...]:
        """Writes what the root reaches, and tells of attachments and files that it could not write whole."""
        target = None if path is None else absolute(path)
        flags = self._save_flags(form, compress, unreachable) | (_SAVE_OVERWRITE if overwrite else 0)
        with self._places.lock:
            target = self._path if target is None else target
            if target is None:
                raise Error("the document has no path of its own yet, so save needs one")
            findings = _core.save(self, target, flags | (_SAVE_AS if save_as else 0))
            if save_as or self._path is None:
                self._path = target
        return _warn_of(findings)

    def to_bytes(self, *, form: Literal["zip", "text"] = "zip", compress: bool | None = None,
                 unreachable: bool | None = None) -> bytes:
        saved, findings = _core.save_bytes(self, self._save_flags(form, compress, unreachable))
        _warn_of(findings)
        return saved

    # ---- Finding objects ----

    @property
    def root(self) -> Any:
        """An Object, or None in a new document."""
        return _core.root(self)

    @root.setter
    def root(self, obj: Object | None) -> None:
        _core.set_root(self, obj)

    def objects(self, class_name: str | None = None, *, unreachable: bool = False) -> list[Object]:
        """What the root reaches: all, or those of "Class", "Module/Class" or "vendor/Module/Class" and its subclasses.

        With `unreachable` also the others: new, removed or deleted ones, until they are collected."""
        names = [] if class_name is None else class_name.rsplit("/", 2)[::-1]
        with self._places.lock:
            reached = _core.objects(self, True, *names)
            return reached + _core.objects(self, False, *names) if unreachable else reached

    def find(self, id: int) -> Object | None:
        return _core.find(self, id) if 0 < id < 1 << 64 else None

    # ---- Making and deleting them ----

    def new(self, class_name: str, /, **values: Any) -> Any:
        """An Object of a module's class, with these fields set. Nothing refers to it yet."""
        given = {name: copy_given(value) for name, value in values.items()}
        first = {name: value for name, value in given.items() if is_single(value) and value is not None}
        obj = _core.new_object(self, class_name, tuple((SET, name, 0, 0, 0, value) for name, value in first.items()))
        if len(first) < len(given):
            with self._places.lock:
                place_of(obj).assign({name: value for name, value in given.items() if name not in first})
        return obj

    def new_dictionary(self, entries: Mapping[str, Object | None] | None = None) -> Dictionary:
        dictionary: Dictionary = self.new("sheaf/Sheaf/sheaf_dictionary")
        dictionary.update(entries or {})
        return dictionary

    def attach(self, source: Path | bytes | bytearray | memoryview, name: str | None = None) -> Attachment:
        """A new attachment with a copy of some bytes, or of a file."""
        attachment: Attachment
        if isinstance(source, (str, os.PathLike)):
            attachment = _core.attach(self, name, os.fsencode(source), True)
        else:
            attachment = _core.attach(self, name, bytes(memoryview(source)), False)
        return attachment

    def copy(self, obj: Object, *, deep: bool = False) -> Any:
        """A copy of an object of any document and of what it owns; with `deep`, of all that it reaches."""
        return _core.copy(self, obj, deep)

    def delete(self, *objects: Object) -> None:
        """Takes them out of every list and dictionary, and clears every other reference to them."""
        with self._places.lock:
            _core.detach(self, objects)

    def replace(self, old: str | Object | Iterable[Object], new: str | None, *,
                renamed: Mapping[str, str] | None = None, dropped: str | Iterable[str] = ()) -> tuple[Finding, ...]:
        """Turns a class's objects, or some objects, into the class `new`; None removes them. Tells what is lost."""
        objects = () if isinstance(old, str) else (old,) if isinstance(old, Object) else tuple(old)
        pairs = " ".join(f"{before}={after}" for before, after in (renamed or {}).items())
        lost = dropped if isinstance(dropped, str) else " ".join(dropped)
        with self._moving():
            return to_findings(_core.replace(self, old if isinstance(old, str) else None, objects, new, pairs, lost))

    def collect(self) -> None:
        """Frees what the root does not reach, whether or not the script holds it."""
        with self._moving():
            _core.collect(self)

    def refresh(self) -> None:
        """Brings the document up to the modules that are in its folders now."""
        with self._moving():
            _core.refresh(self)

    @contextmanager
    def _moving(self) -> Iterator[None]:
        with self._places.lock:
            try:
                yield
            finally:
                self._places.forget_shapes()


def open(source: Path | bytes, *, modules: Path | Iterable[Path] = (), app: str | None = None,
         host: Path | None = None, prefer: str | Iterable[str] = (), partial: bool = False,
         exact: bool = False) -> Document:
    """Opens a file, a folder, or the bytes of one. It runs no module unless `modules`, `app` or `host` is given."""
    places = module_places(modules, app, host, prefer)
    flags = (_OPEN_PARTIAL if partial else 0) | (_OPEN_EXACT if exact else 0)
    if not any(places[:3]):
        flags |= _OPEN_NO_MODULES
    doc = Document()
    if isinstance(source, (bytes, bytearray, memoryview)):
        _core.open_document(doc, places, flags, b"", bytes(source))
    else:
        doc._path = absolute(source)
        _core.open_document(doc, places, flags, os.fsencode(source))
    doc._strays = doc._unreached_ids()
    if doc._strays and any(places[:3]):  # a migration may have let go of them
        with open(source) as stored:
            doc._strays &= stored._strays
    return doc


def new(*, modules: Path | Iterable[Path] = (), app: str | None = None, host: Path | None = None,
        prefer: str | Iterable[str] = ()) -> Document:
    """An empty document. It can be saved once it has a root."""
    doc = Document()
    _core.open_document(doc, module_places(modules, app, host, prefer))
    return doc
