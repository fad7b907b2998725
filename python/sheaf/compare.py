"""Differences between documents, and merges."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _core
from .descriptions import Described
from .documents import Document

_KINDS = ("added", "removed", "class", "value", "content", "root", "item-inserted", "item-removed", "item-moved")


@dataclass(frozen=True)
class Change:
    """A sheaf_change, which <sheaf/value.h> explains."""

    kind: str
    id: int  # of the object; 0 for "root"
    class_name: str
    path: str  # or ""
    key: str | None  # of a dictionary's entry
    old: Any  # the value on each side, or None
    new: Any
    old_index: int  # of a list's item
    new_index: int


@dataclass(frozen=True)
class Conflict:
    """A sheaf_conflict, which <sheaf/merge.h> explains."""

    kind: str
    id: int
    class_name: str
    name: str | None  # of the field, the key, the preview's text or the file
    reason: str
    theirs_won: bool


def _named(value: Any, field: Described | None) -> Any:
    """A change set has a choice as a number of its own field."""
    if not field or not isinstance(value, int):
        return value
    names = {number: name for name, number in reversed(field["choices"])}
    if not field["is_flags"]:
        return names.get(value, value)
    return frozenset(names.get(1 << bit, 1 << bit) for bit in range(64) if value >> bit & 1)


def diff(before: Document, after: Document) -> list[Change]:
    """Every difference, in the order of ids. Objects pair up by id."""
    return [Change(**each | {"kind": _KINDS[each["kind"]], "old": _named(*each["old"]), "new": _named(*each["new"])})
            for each in _core.diff(before, after)]


def merge(base: Document | None, ours: Document, theirs: Document, *,
          theirs_win: bool = False) -> tuple[Document, list[Conflict]]:
    """A new document with the changes of both sides and the path of `ours`. It is sound also if there are conflicts."""
    result = Document()
    conflicts = _core.merge(result, int(theirs_win), ours, theirs, *([] if base is None else [base]))
    result._path = ours._path
    return result, [Conflict(**conflict) for conflict in conflicts]
