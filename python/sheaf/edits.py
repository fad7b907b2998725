"""From an assignment to the edits that sheaf_edit_fields makes as one change."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from . import _core
from .arrays import FORMATS, TYPE_NUMBERS, Numbers
from .errors import raise_unfit
from .spots import Many, Members, One, Spot

SET, INSERT, REMOVE, NUMBERS = range(4)  # sheaf_edit_kind

Edit = tuple[int, str, int, int, int, Any]


def is_single(value: Any) -> bool:
    return value is None or isinstance(value, (int, float, str, _core.Object))


_SINGLE_TYPES = frozenset((type(None), bool, int, float, str, _core.Object))


def are_all_single(values: Iterable[Any]) -> bool:
    """Quick for a long list. It says no to subclasses, which is_single takes."""
    return _SINGLE_TYPES.issuperset(map(type, values))


def items_of(spot: Many, value: Any) -> list[Any] | Numbers:
    if isinstance(value, (list, Numbers)):
        return value
    if isinstance(value, frozenset):
        raise_unfit(f"{spot.path} takes its items in an order, which a set does not have")
    raise_unfit(f"{spot.path} takes a sequence, and not {type(value).__name__}")


def length_of(items: list[Any] | Numbers) -> int:
    return items.shape[0] if isinstance(items, Numbers) else len(items)


def _flags_value(spot: One, flags: frozenset[Any]) -> str | int:
    if not spot.field or not spot.field.is_flags:
        raise_unfit(f"{spot.path} is no set of flags")
    if all(isinstance(flag, str) for flag in flags):
        return " ".join(flags)
    bits = [spot.field.choices.get(flag) if isinstance(flag, str) else flag for flag in flags]
    if not all(isinstance(bit, int) for bit in bits):
        raise_unfit(f"{spot.path} does not have all of these flags: {set(flags)}")
    return reduce(or_, bits, 0)


class Plan:
    """Edits of one object. The values are copies, so that nothing here runs a script's code."""

    def __init__(self, obj: _core.Object) -> None:
        self._object = obj
        self._edits: list[Edit] = []

    def carry_out(self) -> None:
        _core.edit(self._object, tuple(self._edits))

    def assign(self, spot: Spot, value: Any, is_new: bool = False) -> None:
        """With `is_new`, the spot lies in an item that this plan inserts."""
        if isinstance(spot, One):
            self._assign_one(spot, value)
        elif isinstance(spot, Members):
            self._assign_members(spot, value, is_new)
        elif spot.extents:
            self.splice(spot, 0, spot.extents[0], items_of(spot, value), is_new)
        else:
            self.splice(spot, 0, 0 if is_new else _core.count_items(self._object, spot.path), items_of(spot, value))

    def splice(self, spot: Many, index: int, removed: int, items: list[Any] | Numbers, is_new: bool = False) -> None:
        inserted = length_of(items)
        if spot.extents:
            if inserted != removed:
                raise_unfit(f"{spot.path} has a fixed length, so {removed} of its items cannot become {inserted}")
            self._fill(spot, index, items, is_new)
            return
        if removed:
            self._edits.append((REMOVE, spot.path, index, removed, 0, None))
        if inserted:
            self._edits.append((INSERT, spot.path, index, inserted, 0, None))
            self._fill(spot, index, items, is_new=True)

    def _assign_one(self, spot: One, value: Any) -> None:
        if isinstance(value, frozenset):
            value = _flags_value(spot, value)
        if not is_single(value):
            raise_unfit(f"{spot.path} takes one value")
        self._edits.append((SET, spot.path, 0, 0, TYPE_NUMBERS[spot.field.type] if spot.field else 0, value))

    def _assign_members(self, spot: Members, value: Any, is_new: bool) -> None:
        if not isinstance(value, dict):
            raise_unfit(f"{spot.prefix.rstrip('.')} takes a struct or a dict, and not {type(value).__name__}")
        for name, member in value.items():
            self.assign(spot.member(name), member, is_new)

    def _fill(self, spot: Many, index: int, items: list[Any] | Numbers, is_new: bool) -> None:
        if isinstance(items, Numbers) and spot.field.type in FORMATS and items.shape[1:] == spot.extents[1:]:
            first, count = spot.first + index * spot.stride, length_of(items) * spot.stride
            self._edits.append((NUMBERS, spot.path, first, count, TYPE_NUMBERS[items.type], items.data))
            return
        values = items.tolist() if isinstance(items, Numbers) else items
        if spot.has_single_items and are_all_single(values):
            path, kind = spot.path, TYPE_NUMBERS[spot.field.type]
            self._edits += [(SET, f"{path}[{at}]", 0, 0, kind, value)
                            for at, value in enumerate(values, spot.first + index)]
            return
        kinds = {name: TYPE_NUMBERS[field.type] for name, field in spot.single_members().items()}
        for at, item in enumerate(values, index):
            if kinds and isinstance(item, dict) and item.keys() <= kinds.keys() and are_all_single(item.values()):
                prefix = f"{spot.path}[{spot.first + at}]."
                self._edits += [(SET, prefix + name, 0, 0, kinds[name], value) for name, value in item.items()]
            else:
                self.assign(spot.item(at), item, is_new)
