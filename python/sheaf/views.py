"""The lists and structs inside objects, as scripts see them."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping, MutableSequence, Set
from contextlib import suppress
from functools import total_ordering
from itertools import chain, islice
from numbers import Complex, Number, Real
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core
from .arrays import FORMATS, Numbers, copy_numbers
from .edits import are_all_single, is_single, items_of, length_of
from .errors import Code, FieldError, raise_unfit
from .places import Key, Place, has_numbers, numbers_at, place_of
from .spots import Many

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Struct:
    """A struct in an object. Its members are its attributes, and struct[name] reaches any."""

    __slots__ = ("_sheaf_place",)
    _sheaf_place: Place
    __iter__ = None  # or Python would try struct[0]

    def __init__(self, place: Place) -> None:
        object.__setattr__(self, "_sheaf_place", place)

    def __getitem__(self, name: str) -> Any:
        place = self._sheaf_place
        with place.table.lock:
            if place.copy is not None and name not in place.copy:
                raise FieldError(f'the struct has no member "{name}"', Code.NOT_FOUND)
            return _view(place.get(name))

    def __setitem__(self, name: str, value: Any) -> None:
        place = self._sheaf_place
        if _is_view_of(value, place, name):
            return
        given = copy_given(value)
        with place.table.lock:
            place.assign({name: given})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "_sheaf_place":
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __dir__(self) -> list[str]:
        with self._sheaf_place.table.lock:
            return list(self._sheaf_place.spot().tree)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Struct, dict)):
            return NotImplemented
        return bool(plain(self) == plain(other))

    def __repr__(self) -> str:
        return repr(plain(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (plain(self),)


@total_ordering
class List(MutableSequence[Any]):
    """A list or a C array in an object, or a row of a matrix. Each edit is made whole or not at all."""

    __slots__ = ("_sheaf_place",)

    def __init__(self, place: Place) -> None:
        self._sheaf_place = place

    def __len__(self) -> int:
        with self._sheaf_place.table.lock:
            return self._sheaf_place.length()

    def _position(self, index: int) -> int:
        length = self._sheaf_place.length()
        if not -length <= index < length:
            raise IndexError(f"index {index} is out of range for {length} items")
        return index % length

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        place, at = self._sheaf_place, _settled(index)
        with place.table.lock:
            if isinstance(at, slice):
                return [_view(place.get(each)) for each in range(place.length())[at]]
            return _view(place.get(self._position(at)))

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self._runs())

    def _runs(self) -> Iterator[Iterable[Any]]:
        """The extension goes through a list of single values by itself, until the next edit that might move it."""
        place, index = self._sheaf_place, 0
        while True:
            with place.table.lock:
                if index >= place.length():
                    return
                item, spot = _view(place.get(index)), place.spot()
                index += 1
                is_plain = place.copy is None and not spot.extents and not spot.field.items
                run = _core.Run(place.object, spot.path, index) if is_plain else None
            yield (item,)
            if run:
                yield run
                index = run.index

    def __setitem__(self, index: SupportsIndex | slice, value: Any) -> None:
        place, at = self._sheaf_place, _settled(index)
        given = copy_given(value)
        with place.table.lock:
            if not isinstance(at, slice):
                at = self._position(at)
                if not _is_view_of(value, place, at):
                    place.assign({at: given})
                return
            span, items = range(place.length())[at], items_of(place.spot(), given)
            if span.step == 1:
                place.splice(span.start, len(span), items)
            elif len(span) == length_of(items):
                place.assign(dict(zip(span, items.tolist() if isinstance(items, Numbers) else items)))
            else:
                raise_unfit(f"{length_of(items)} items cannot fill a slice of {len(span)} that has a step")

    def __delitem__(self, index: SupportsIndex | slice) -> None:
        place, at = self._sheaf_place, _settled(index)
        with place.table.lock:
            if not isinstance(at, slice):
                place.splice(self._position(at), 1, [])
                return
            whole = range(place.length())
            span = whole[at]
            if span.step == 1:
                place.splice(span.start, len(span), [])
            else:
                place.rearrange([each for each in whole if each not in span])

    def insert(self, index: SupportsIndex, value: Any) -> None:
        at = operator.index(index)
        self[at:at] = [value]

    def append(self, value: Any) -> None:
        self.extend([value])

    def extend(self, values: Iterable[Any]) -> None:
        place, given = self._sheaf_place, copy_given(values)
        with place.table.lock:
            place.splice(place.length(), 0, items_of(place.spot(), given))

    def pop(self, index: SupportsIndex = -1) -> Any:
        at = operator.index(index)
        with self._sheaf_place.table.lock:
            item = self[at]
            del self[at]
            return item

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        span = range(len(self))[start:stop]
        if span.start > 0:
            return super().index(value, span.start, span.stop)
        return operator.indexOf(islice(self, span.stop), value)  # iterating is much quicker than indexing

    def remove(self, value: Any) -> None:
        with self._sheaf_place.table.lock:
            super().remove(value)

    def clear(self) -> None:
        del self[:]

    def reverse(self) -> None:
        with self._sheaf_place.table.lock:
            self._sheaf_place.rearrange(list(reversed(range(len(self)))))

    def sort(self, *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        keys = [key(item) if key else plain(item) for item in self]
        order = sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)
        with self._sheaf_place.table.lock:
            if len(self) != len(order):
                raise ValueError("the list changed during the sort")
            self._sheaf_place.rearrange(order)

    def to_numpy(self) -> NDArray[Any]:
        """A copy. Numbers keep their type, and a matrix its dimensions; other items come as objects."""
        import numpy

        place = self._sheaf_place
        with place.table.lock:
            spot: Many = place.spot()
            if not has_numbers(spot) or place.copy is not None:
                return numpy.array(place.values(), FORMATS[spot.field.type] if has_numbers(spot) else object)
            type, shape, data = numbers_at(place.object, spot)
        return numpy.frombuffer(data, FORMATS[type]).reshape(shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("NumPy always gets a copy of a document's values")
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        if not isinstance(other, (List, list)):
            return NotImplemented
        return [*self, *other]

    def __radd__(self, other: list[Any]) -> list[Any]:
        if not isinstance(other, list):
            return NotImplemented
        return [*other, *self]

    def __mul__(self, count: int) -> list[Any]:
        if not isinstance(count, int):
            return NotImplemented
        return [*self] * count

    __rmul__ = __mul__

    def copy(self) -> list[Any]:
        return [*self]

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, (List, list)):
            return NotImplemented
        return bool(plain(self) < plain(other))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (List, list)):
            return NotImplemented
        return bool(plain(self) == plain(other))

    def __repr__(self) -> str:
        return repr(plain(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (plain(self),)


def _view(found: Any) -> Any:
    if not isinstance(found, Place):
        return found
    return List(found) if isinstance(found.spot(), Many) else Struct(found)


def _settled(index: SupportsIndex | slice) -> int | slice:
    """Runs any __index__ now, before the length is looked at."""
    if not isinstance(index, slice):
        return operator.index(index)
    return slice(*(None if end is None else operator.index(end) for end in (index.start, index.stop, index.step)))


def plain(value: Any) -> Any:
    """A copy of a List or a Struct in Python's own lists and dicts. Anything else is given back."""
    if not isinstance(value, (List, Struct)):
        return value
    with value._sheaf_place.table.lock:
        return value._sheaf_place.values()


def fields(obj: _core.Object) -> dict[str, Any]:
    """A copy of all of an object's fields. References stay objects."""
    copy: dict[str, Any] = plain(Struct(place_of(obj)))
    return copy


def copy_given(value: Any) -> Any:
    """A copy of what a script assigns. All of the script's own code runs here, before anything is locked."""
    if is_single(value) or isinstance(value, Numbers):
        return value
    if type(value) in (list, tuple):
        items = list(value)
        return items if are_all_single(items) else [copy_given(item) for item in items]
    if type(value) is dict:  # before the abstract classes, which are slow to test
        return _copy_members(value)
    if isinstance(value, (List, Struct)):
        return plain(value)
    if isinstance(value, Mapping):
        return _copy_members(value)
    if isinstance(value, Set) and not isinstance(value, KeysView):
        return frozenset(map(copy_given, value))
    numbers = None if isinstance(value, (list, tuple)) else copy_numbers(value)
    if numbers:
        return numbers if numbers.shape else numbers.tolist()
    if isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0:
        return [copy_given(item) for item in value]
    return _exact_number(value)


def _copy_members(value: Mapping[Any, Any]) -> dict[str, Any]:
    return {f"{name}": copy_given(member) for name, member in value.items()}


def _exact_number(value: Any) -> int | float:
    """Of a Fraction, a Decimal, a long double and their like."""
    with suppress(TypeError):
        return operator.index(value)
    if not hasattr(value, "__float__") or (isinstance(value, Complex) and not isinstance(value, Real)):
        raise_unfit(f"no field can hold {type(value).__name__}")
    is_comparable = isinstance(value, Number)
    with suppress(TypeError, ValueError, OverflowError):
        real = float(value)
        if not is_comparable or real == value or math.isnan(real):
            return real
        if int(value) == value:
            return int(value)
    raise_unfit(f"no field can hold {value!r} exactly; float() rounds it")


def _is_view_of(value: Any, place: Place, key: Key) -> bool:
    """Then assigning it there does nothing, as at the end of `obj.items += more`."""
    return isinstance(value, (List, Struct)) and place.holds(key, value._sheaf_place)


# ---- For the extension, which sees to single values itself ----

def _follow(obj: _core.Object, path: str) -> tuple[Any, Key]:
    """The view that holds what a path leads to, and its key there."""
    if not re.fullmatch(r"[^.\[\]]+(\.[^.\[\]]+|\[[0-9]+\])*", path):
        return Struct(place_of(obj)), path
    *outer, last = [int(index) if index else name for index, name in re.findall(r"\[([0-9]+)\]|([^.\[]+)", path)]
    view: Any = Struct(place_of(obj))
    for key in outer:
        view = view[key]
        if not isinstance(view, (List, Struct)):
            raise FieldError(f'"{path}" goes on past a single value', Code.NOT_FOUND)
    return view, last


def read_path(obj: _core.Object, path: str) -> Any:
    if not path:
        return Struct(place_of(obj))
    view, key = (Struct(place_of(obj)), path) if path.isidentifier() else _follow(obj, path)
    return view[key]


def assign_path(obj: _core.Object, path: str, value: Any) -> None:
    if not isinstance(value, (List, Struct)):
        given = copy_given(value)
        if is_single(given):
            _core.Object.__setitem__(obj, path, given)
            return
        value = given
    view, key = _follow(obj, path)
    view[key] = value
