"""Places: where the lists and structs that a script holds are now.

A place has no address, only the place that it lies in and its name or index there. It fares as an item of a Python list
would: it follows its item when that moves, and once the item is removed or written over it keeps a copy of the values.
So `a[0], a[1] = a[1], a[0]` swaps two structs.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from typing import Any
from weakref import ReferenceType, WeakSet, WeakValueDictionary, ref

from . import _core
from .arrays import FORMATS, Numbers
from .descriptions import Shape, to_field, to_shape
from .edits import Plan, is_single, length_of
from .errors import raise_gone
from .spots import Many, Members, One, Spot, spot_of

Key = Any  # a member's name, or an item's index


class PlaceTable:
    """One document's places, and what they share."""

    def __init__(self) -> None:
        self.lock = threading.RLock()  # makes the several calls of one edit a single step for other threads
        self.moves = 0  # rises whenever a place's spot may have changed
        self._shapes: dict[int, Shape] = {}
        self._objects: WeakValueDictionary[int, Place] = WeakValueDictionary()
        _tables.add(self)

    def shape_of(self, obj: _core.Object) -> Shape:
        with self.lock:
            shapes, key = self._shapes, _core.shape_key(obj)
            if key not in shapes:
                shapes[key] = to_shape(_core.shape(obj))
            return shapes[key]

    def forget_shapes(self) -> None:
        self._shapes = {}
        self.moves += 1

    def place_of(self, obj: _core.Object, id: int) -> Place:
        with self.lock:
            place = self._objects.get(id)
            if place is None:
                place = self._objects[id] = Place(self, obj, None, "", Members("", self.shape_of(obj).members))
            return place


_tables: WeakSet[PlaceTable] = WeakSet()


def _unlock_in_child() -> None:
    for table in _tables:
        table.lock = threading.RLock()


os.register_at_fork(after_in_child=_unlock_in_child)


def table_of(obj: _core.Object) -> PlaceTable:
    table: PlaceTable = _core.identify(obj)[0]._places
    return table


def place_of(obj: _core.Object) -> Place:
    """That of a whole object."""
    return table_of(obj).place_of(obj, _core.identify(obj)[1])


def length_at(obj: _core.Object, spot: Many) -> int:
    return spot.extents[0] if spot.extents else _core.count_items(obj, spot.path)


def numbers_at(obj: _core.Object, spot: Many) -> tuple[str, tuple[int, ...], bytearray]:
    length = length_at(obj, spot)
    type, data = _core.numbers(obj, spot.path, spot.first, length * spot.stride)
    return type, (length, *spot.extents[1:]), data


def has_numbers(spot: Many) -> bool:
    return spot.field.type in FORMATS and not spot.field.choices


def copy_at(obj: _core.Object, spot: Spot) -> Any:
    """The values in Python's own lists and dicts."""
    if isinstance(spot, Members):
        return {name: copy_at(obj, spot.member(name)) for name in spot.tree}
    if isinstance(spot, Many) and has_numbers(spot):
        return Numbers(*numbers_at(obj, spot)).tolist()
    if isinstance(spot, Many):
        return _copy_items(obj, spot)
    return _core.get(obj, spot.path)


def _copy_items(obj: _core.Object, spot: Many) -> list[Any]:
    """A spot for each single value would take longer than reading it."""
    length, path, names = length_at(obj, spot), spot.path, spot.single_members()
    cells = range(spot.first, spot.first + length)
    if spot.has_single_items:
        return [_core.get(obj, f"{path}[{cell}]") for cell in cells]
    if names and spot.field.items and len(names) == len(spot.field.items.members):
        return [{name: _core.get(obj, f"{path}[{cell}].{name}") for name in names} for cell in cells]
    return [copy_at(obj, spot.item(index)) for index in range(length)]


class Place:
    """A list, an array or a struct. Hold the table's lock around all of its methods."""

    __slots__ = ("table", "object", "copy", "_parent", "_key", "_spot", "_moves", "_inner", "__weakref__")

    def __init__(self, table: PlaceTable, obj: _core.Object, parent: Place | None, key: Key, spot: Spot) -> None:
        self.table = table
        self.object = obj
        self.copy: Any = None  # its values, once it is no longer in the document
        self._parent = parent
        self._key = key
        self._spot = spot
        self._moves = table.moves
        self._inner: dict[Key, ReferenceType[Place]] = {}

    def spot(self) -> Any:
        """A Many for a list or an array, and Members for a struct."""
        if self._moves != self.table.moves and self.copy is None:
            spot = (self._parent._spot_at(self._key) if self._parent
                    else Members("", self.table.shape_of(self.object).members))
            if not isinstance(spot, type(self._spot)):
                raise_gone("the object's class has changed, and the field is of another kind now")
            self._spot, self._moves = spot, self.table.moves
        return self._spot

    def _spot_at(self, key: Key) -> Spot:
        outer: Many | Members = self.spot()
        if isinstance(outer, Many):
            return outer.item(key)
        spot = outer.member(key)
        if isinstance(spot, One) and not spot.field:
            return spot_of(spot.path, to_field(_core.field_at(self.object, spot.path)))
        return spot

    # ---- Reading ----

    def length(self) -> int:
        return length_at(self.object, self.spot()) if self.copy is None else len(self.copy)

    def values(self) -> Any:
        return copy_at(self.object, self.spot()) if self.copy is None else _duplicate(self.copy)

    def get(self, key: Key) -> Any:
        """A single value, or a place."""
        spot = self._spot_at(key)
        if isinstance(spot, One):
            return copy_at(self.object, spot) if self.copy is None else self.copy[key]
        place = self._place_at(key)
        if place is None:
            place = Place(self.table, self.object, self, key, spot)
            place.copy = None if self.copy is None else self.copy[key]
            self._inner[key] = ref(place)
        return place

    def _place_at(self, key: Key) -> Place | None:
        reference = self._inner.get(key)
        return reference() if reference else None

    def _places(self) -> dict[Key, Place]:
        return {key: place for key, reference in list(self._inner.items()) if (place := reference())}

    # ---- Editing ----

    def holds(self, key: Key, place: Place) -> bool:
        return self._place_at(key) is place

    def assign(self, values: dict[Key, Any]) -> None:
        plan = self._plan()
        for key, value in values.items():
            plan.assign(self._spot_at(key), value)
        leaving = {key: place for key in values if (place := self._place_at(key))}
        self._carry_out(plan, leaving)

    def splice(self, index: int, removed: int, items: list[Any] | Numbers) -> None:
        plan = self._plan()
        plan.splice(self.spot(), index, removed, items)
        if index == self.length():
            plan.carry_out()
            return
        shift = length_of(items) - removed
        self._move(plan, lambda old: old if old < index else old + shift if old >= index + removed else None)

    def rearrange(self, order: list[int]) -> None:
        """Leaves the items that have those indices now, in that order."""
        plan, values = self._plan(), self.values()
        plan.splice(self.spot(), 0, len(values), [values[index] for index in order])
        self._move(plan, {old: new for new, old in enumerate(order)}.get)

    def _plan(self) -> Plan:
        if self.copy is not None:
            raise_gone("this list or struct was removed or written over, and only a copy of it is left")
        return Plan(self.object)

    def _move(self, plan: Plan, new_index: Callable[[int], int | None]) -> None:
        places = self._places()
        self._carry_out(plan, {index: place for index, place in places.items() if new_index(index) is None})
        staying = [place for place in places.values() if place.copy is None]
        for place in staying:
            place._key = new_index(place._key)
        self._inner = {place._key: ref(place) for place in staying}
        self.table.moves += bool(staying)

    def _carry_out(self, plan: Plan, leaving: dict[Key, Place]) -> None:
        copies = {key: place.values() for key, place in leaving.items()}
        plan.carry_out()
        for key, place in leaving.items():
            self._inner.pop(key, None)
            place._leave(copies[key])

    def _leave(self, copy: Any) -> None:
        self.copy, self._parent = copy, None
        self.table.moves += 1
        for key, place in self._places().items():
            is_there = key in copy if isinstance(copy, dict) else key < len(copy)
            if is_there and not is_single(copy[key]):
                place._leave(copy[key])


def _duplicate(copy: Any) -> Any:
    if isinstance(copy, dict):
        return {name: _duplicate(value) for name, value in copy.items()}
    return [_duplicate(item) for item in copy] if isinstance(copy, list) else copy
