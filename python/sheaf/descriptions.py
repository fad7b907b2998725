"""What Sheaf tells of classes, modules and documents. All are copies, and outlive what they describe."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Any

Described = dict[str, Any]  # as the extension gives it
MemberTree = dict[str, "Field | MemberTree"]


@dataclass(frozen=True)
class Field:
    name: str
    owner: str  # the class that declares it
    type: str  # of its value or its items: "bool", "int8" … "uint64", "float", "double", "string", "ref" or "struct"
    is_list: bool
    extents: tuple[int, ...]  # of a C array
    is_text: bool  # a `char name[N]`
    choices: dict[str, int]
    is_flags: bool
    target: str | None  # the class that a reference needs
    items: Shape | None  # of its structs
    is_weak: bool
    owns: bool
    is_carried: bool
    is_hidden: bool
    is_read_only: bool
    title: str
    description: str
    unit: str
    min: float
    max: float


@dataclass(frozen=True)
class Level:
    """One class of an ancestry."""

    name: str
    version: int
    module: str
    module_version: str
    vendor: str


@dataclass(frozen=True)
class Shape:
    """A class as it is saved, or a struct."""

    name: str
    ancestry: tuple[Level, ...]  # from the class itself upwards
    fields: tuple[Field, ...]  # as they were declared, the inherited ones first
    # The fields by name, with "origin.x" under "origin". One that a subclass hides is "Owner::name".
    members: MemberTree = dataclasses.field(repr=False, compare=False)


def _tree_of(fields: tuple[Field, ...]) -> MemberTree:
    tree: MemberTree = {}
    last_owners = {field.name: field.owner for field in fields}
    for field in fields:
        _plant(tree, field.name if last_owners[field.name] == field.owner else f"{field.owner}::{field.name}", field)
    return tree


def _plant(tree: MemberTree, name: str, field: Field) -> None:
    head, _, rest = name.partition(".")
    if rest and isinstance(branch := tree.setdefault(head, {}), dict):
        _plant(branch, rest, field)
    else:
        # One release may have "origin" where another has "origin.x", and a document may carry both.
        hidden = tree.get(name)
        tree[name] = field
        if isinstance(hidden, dict):
            tree.update((f"{name}.{member}", value) for member, value in hidden.items())


@dataclass(frozen=True)
class Finding:
    kind: str  # such as "lost" or "broken-link"
    subject: str
    message: str
    id: int  # of the object concerned, or 0


@dataclass(frozen=True)
class ClassReport:
    name: str
    count: int
    status: str  # "ok", "moved", or a hole such as "missing"
    module: str  # this and the next three as the document recorded them
    version: str
    vendor: str
    url: str
    reason: str
    advice: str
    notices: dict[str, str]  # the sentence for each, such as "upgrades"


@dataclass(frozen=True)
class Report:
    """How a document fares against the installed modules."""

    ok: bool
    text: str
    classes: tuple[ClassReport, ...]
    findings: tuple[Finding, ...]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Class:
    name: str
    full_name: str  # "vendor/Module/Class"
    super: str
    version: int
    title: str
    is_abstract: bool
    fields: tuple[Field, ...]  # without the inherited ones


@dataclass(frozen=True)
class Module:
    name: str
    vendor: str
    version: str
    url: str
    title: str
    path: str
    fault: str  # why it can never be loaded, or ""
    classes: tuple[Class, ...]


def to_field(given: Described) -> Field:
    items = given["items"] and to_shape(given["items"])
    return Field(**dict(given, extents=tuple(given["extents"]), choices=dict(given["choices"]), items=items))


def to_shape(given: Described) -> Shape:
    ancestry = tuple(Level(**level) for level in given["ancestry"])
    fields = tuple(map(to_field, given["fields"]))
    return Shape(given["name"], ancestry, fields, _tree_of(fields))


def to_findings(given: list[Described]) -> tuple[Finding, ...]:
    return tuple(Finding(**finding) for finding in given)


def to_report(given: Described) -> Report:
    classes = tuple(ClassReport(**dict(entry, notices=dict(entry["notices"]))) for entry in given["classes"])
    return Report(given["ok"], given["text"], classes, to_findings(given["findings"]))


def to_class(given: Described) -> Class:
    return Class(**dict(given, fields=tuple(map(to_field, given["fields"]))))


def to_module(given: Described) -> Module:
    return Module(**dict(given, classes=tuple(map(to_class, given["classes"]))))
