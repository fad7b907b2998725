"""What an object is, and the built-in classes. An Object's own attributes are all fields, so these are functions."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping

from . import _core
from ._core import Object
from .descriptions import Shape
from .places import table_of


def id_of(obj: Object) -> int:
    """Its id, which stays the same through every save."""
    return _core.identify(obj)[1]


def shape_of(obj: Object) -> Shape:
    """The class that it is saved as, with all its fields."""
    return table_of(obj).shape_of(obj)


def is_placeholder(obj: Object) -> bool:
    """Whether its class is not loaded. Its fields can be read and written all the same."""
    return _core.is_placeholder(obj)


def referrers(obj: Object) -> list[tuple[Object, str]]:
    """Each reference to it from an object that the root reaches, as the holder and the name of its field."""
    unreached = set(_core.objects(_core.identify(obj)[0], False))
    return [(holder, name) for holder, name in _core.referrers(obj) if holder not in unreached]


def _encoded(key: str) -> bytes:
    if not isinstance(key, str):
        raise TypeError(f"a dictionary's keys are str, not {type(key).__name__}")
    return key.encode("utf-8", "surrogateescape")


class Dictionary(Object, MutableMapping[str, "Object | None"]):
    """A sheaf_dictionary: objects by name."""

    __slots__ = ()

    def __getitem__(self, key: str) -> Object | None:
        is_key = isinstance(key, str) and "\0" not in key
        value: Object | None = _core.dictionary_get(self, _encoded(key)) if is_key else NotImplemented
        if value is NotImplemented:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: Object | None) -> None:
        _core.dictionary_set(self, _encoded(key), value)

    def __delitem__(self, key: str) -> None:
        if not _core.dictionary_remove(self, _encoded(key)):
            raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return iter(_core.dictionary_keys(self))

    def __len__(self) -> int:
        return _core.count_items(self, "entries")

    def clear(self) -> None:
        self.entries.clear()


class Attachment(Object):
    """A sheaf_attachment: a file inside the document, with a `name`. Its bytes never change."""

    __slots__ = ()

    @property
    def size(self) -> int:
        return _core.attachment_size(self)

    def read(self, size: int | None = None, offset: int = 0) -> bytes:
        """All that it has from `offset`, or at most `size` bytes."""
        left = max(self.size - offset, 0)
        return _core.attachment_read(self, min(offset, self.size), left if size is None else min(size, left))
