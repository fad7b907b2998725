"""Spots: what a path leads to in an object, and which paths lead on from there."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from .descriptions import Field, MemberTree


class One(NamedTuple):
    """A single value."""

    path: str
    field: Field | None  # None where only the library can tell, as for a name that a field once had


class Many(NamedTuple):
    """A list, a C array, or a row of a matrix."""

    path: str  # of the whole field
    field: Field
    extents: tuple[int, ...]  # none for a list
    first: int = 0  # among the cells of the whole field

    @property
    def stride(self) -> int:
        return prod(self.extents[1:])

    @property
    def has_single_items(self) -> bool:
        return len(self.extents) <= 1 and not self.field.items

    def single_members(self) -> dict[str, Field]:
        """Those members of its items that are one value each; none unless the items are structs."""
        if len(self.extents) > 1 or not self.field.items:
            return {}
        return {name: found for name, found in self.field.items.members.items()
                if not isinstance(found, dict) and not _has_many(found)}

    def item(self, index: int) -> Spot:
        if len(self.extents) > 1:
            return Many(self.path, self.field, self.extents[1:], self.first + index * self.stride)
        path = f"{self.path}[{self.first + index}]"
        return Members(f"{path}.", self.field.items.members) if self.field.items else One(path, self.field)


class Members(NamedTuple):
    """A struct, or a whole object."""

    prefix: str
    tree: MemberTree

    def member(self, name: str) -> Spot:
        found = self.tree.get(name)
        if isinstance(found, dict):
            return Members(f"{self.prefix}{name}.", found)
        return spot_of(self.prefix + name, found) if found else One(self.prefix + name, None)


Spot = One | Many | Members


def _has_many(field: Field) -> bool:
    return field.is_list or bool(field.extents and not field.is_text)


def spot_of(path: str, field: Field) -> Spot:
    if _has_many(field):
        return Many(path, field, field.extents)
    return One(path, field)
