"""Numbers in bulk, by the buffer protocol, so that NumPy is needed only by scripts that use it."""

from __future__ import annotations

from typing import Any, NamedTuple

# In the order of sheaf_type, from 1, with the codes of the struct module.
FORMATS = {"bool": "?", "int8": "b", "int16": "h", "int32": "i", "int64": "q", "uint8": "B", "uint16": "H",
           "uint32": "I", "uint64": "Q", "float": "f", "double": "d"}
TYPE_NUMBERS = {name: number for number, name in enumerate([*FORMATS, "string", "ref", "struct"], 1)}


class Numbers(NamedTuple):
    """A copy of an array."""

    type: str
    shape: tuple[int, ...]
    data: bytes | bytearray

    def tolist(self) -> Any:
        if 0 in self.shape:
            return [[] for _ in range(self.shape[0])]
        return memoryview(self.data).cast(FORMATS[self.type], self.shape).tolist()


def _type_of(view: memoryview) -> str | None:
    code = view.format.lstrip("@=<")  # Sheaf runs only on little-endian machines
    if code in ("l", "n", "L", "N"):
        return f"{'' if code.islower() else 'u'}int{8 * view.itemsize}"
    return next((name for name, known in FORMATS.items() if known == code), None)


def copy_numbers(value: Any) -> Numbers | None:
    """None unless it is an array, or a NumPy scalar, of a type that fields can have."""
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        return None
    with view:
        # A NumPy scalar that is no number, such as a date, offers its bytes.
        name = _type_of(view) if view.ndim == getattr(value, "ndim", view.ndim) else None
        return Numbers(name, view.shape or (), view.tobytes()) if name else None
