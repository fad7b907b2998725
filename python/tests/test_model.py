"""Random scripts do the same to a document and to Python's own lists and dicts.

SHEAF_TEST_SEEDS="FIRST COUNT" runs others.
"""

import copy
import os
import random
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from typing import Any

import numpy

import sheaf
from support import FORMS, install


class Id(int):
    """A reference in the model."""


# What kit.c declares. A list is [item], a C array (length, item), and a struct a dict.
POINT = {"x": "real", "y": "real"}
KNOT = {"at": POINT, "label": "string", "marks": ["small"], "handles": [POINT], "anchor": "ref", "bend": "small"}
NODE = {"on": "bool", "small": "small", "big": "big", "mass": "real", "name": "string", "code": "text", "wave": "wave",
        "style": "style", "origin": POINT, "corners": (2, POINT), "grid": (2, (3, "small")), "samples": ["real"],
        "words": ["string"], "waves": ["wave"], "knots": [KNOT], "bands": [{"hertz": "real", "gain": "real"}],
        "next": "ref", "parts": ["ref"], "added": "small"}
GOOD = {"bool": [False, True], "small": [0, -128, 127, 5], "big": [0, 2**64 - 1, 2**63], "real": [0.0, -1.5, 2.0**70],
        "string": [None, "", "é<&\n", "\udcff", "word"], "text": ["", "abc", "é"], "wave": ["SINE", "SAW", "NOISE", 9],
        "style": [frozenset(), frozenset({"BOLD"}), frozenset({"BOLD", "ITALIC"}), frozenset({"ITALIC", 64})]}
BAD = {"bool": [2, "yes"], "small": [2**31, -2**31 - 1, 0.5, None], "big": [-1, 2**64], "real": [10**400, "1", [1]],
       "string": [1, b"ab", "a\0b"], "text": ["four", 1], "wave": ["SQUARE", 2**40], "style": [{"THIN"}, 256],
       "ref": [0, "node"]}
WAYS = {"no modules": None, "older module": 1, "same module": 2}


def item_kind(kind: Any) -> Any:
    return kind[0] if isinstance(kind, list) else kind[1]


def parts_of(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def ids_in(value: Any) -> set[int]:
    return {value} if isinstance(value, Id) else set().union(*map(ids_in, parts_of(value)))


def contains(value: Any, part: Any) -> bool:
    return value is part or any(contains(each, part) for each in parts_of(value))


def to_model(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: to_model(member) for name, member in value.items() if name != "extra"}
    if isinstance(value, list):
        return list(map(to_model, value))
    return Id(sheaf.id_of(value)) if isinstance(value, sheaf.Object) else value


class Script:
    def __init__(self, test: unittest.TestCase, seed: int, folder: Path, done: Counter[str]) -> None:
        self.test, self.random, self.folder, self.done = test, random.Random(seed), folder, done
        self.is_cxx = seed % 3 == 0  # then the strings and lists are std:: members
        self.release = 2
        install(2, folder / "modules", self.is_cxx)
        self.doc = sheaf.new(modules=folder / "modules")
        self.nodes: dict[int, Any] = {}
        self.names: dict[str, Id | None] = {}
        self.held: list[tuple[Any, Any, Any, int]] = []  # a view, its model, its kind, and its object's id
        self.wrappers: dict[int, sheaf.Object] = {}
        self.doc.root = self.doc.new("Node", extra=self.doc.new_dictionary())
        self.root = sheaf.id_of(self.doc.root)
        self.adopt(self.doc.root)
        for _ in range(3):
            self.make()

    # ---- Values ----

    def value(self, kind: Any) -> Any:
        if isinstance(kind, dict):
            return {name: self.value(member) for name, member in kind.items()}
        if not isinstance(kind, str):
            length = self.random.randrange(4) if isinstance(kind, list) else kind[0]
            return [self.value(item_kind(kind)) for _ in range(length)]
        if kind == "string" and self.is_cxx:
            return self.random.choice(GOOD[kind]) or ""
        return self.random.choice([None, *map(Id, self.nodes)] if kind == "ref" else GOOD[kind])

    def spoilt(self, kind: Any) -> Any:
        """Only its last part is wrong, so that the others have to be taken back."""
        if isinstance(kind, str):
            return self.random.choice(BAD[kind])
        value = self.value(kind)
        if isinstance(kind, dict):
            name = self.random.choice(list(kind))
            del value[name]
            return value | {name: self.spoilt(kind[name])}
        return value[:-1] + [self.spoilt(item_kind(kind))]

    def given(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self.given(member) for name, member in value.items()}
        if isinstance(value, list):
            if value and all(type(item) is float for item in value) and self.random.random() < 0.5:
                return numpy.array(value[::-1])[::-1]
            return self.random.choice([list, tuple, iter])([self.given(item) for item in value])
        return self.wrappers[value] if isinstance(value, Id) else value

    def pick(self, wanted: Any) -> tuple[Any, Any, Any]:
        """A view of the document with its model and its kind, which the script then keeps."""
        while True:
            id = self.random.choice(list(self.nodes))
            view, model, kind = self.wrappers[id], self.nodes[id], NODE
            while self.random.random() < 0.7:
                keys = [name for name in kind] if isinstance(kind, dict) else range(-len(model), len(model))
                keys = [key for key in keys if isinstance(model[key], (list, dict))]
                if not keys:
                    break
                key = self.random.choice(keys)
                kind = kind[key] if isinstance(kind, dict) else item_kind(kind)
                view, model = getattr(view, key) if isinstance(key, str) else view[key], model[key]
            if isinstance(kind, wanted):
                self.held = self.held[-12:] + ([] if kind is NODE else [(view, model, kind, id)])
                return view, model, kind

    def both(self, view: Any, model: Any, action: Any, value: Any = None) -> None:
        """What Python refuses, the document must."""
        try:
            action(model, copy.deepcopy(value))
        except (IndexError, ValueError) as refusal:
            self.test.assertRaises(type(refusal), action, view, self.given(value))
        else:
            action(view, self.given(value))

    def some_slice(self) -> slice:
        ends = [None, *range(-5, 6)]
        return slice(self.random.choice(ends), self.random.choice(ends), self.random.choice([None, None, 2, -1, -2]))

    # ---- Steps ----

    def set_member(self) -> None:
        view, model, kind = self.pick(dict)
        name = self.random.choice(list(kind))
        model[name] = self.value(kind[name])
        setattr(view, name, self.given(model[name]))

    def set_item(self) -> None:
        view, model, kind = self.pick((list, tuple))
        index = self.random.randrange(-4, 4)
        self.both(view, model, lambda items, value: items.__setitem__(index, value), self.value(item_kind(kind)))

    def edit_list(self) -> None:
        view, model, kind = self.pick(list)
        index, span = self.random.randrange(-5, 5), self.some_slice()
        one, many = self.value(kind[0]), self.value(kind)
        action, value = self.random.choice([
            (lambda items, value: items.insert(index, value), one), (lambda items, value: items.append(value), one),
            (lambda items, value: items.extend(value), many), (lambda items, _: items.pop(index), None),
            (lambda items, value: items.__setitem__(span, value), many), (lambda items, _: items.reverse(), None),
            (lambda items, _: items.__delitem__(span), None), (lambda items, _: items.__delitem__(index), None),
            (lambda items, _: items.sort(key=lambda item: len(repr(item["label"])) if kind == [KNOT] else 0), None)])
        self.both(view, model, action, value)
        self.test.assertEqual([to_model(sheaf.plain(item)) for item in view[span]], model[span])
        self.test.assertEqual([to_model(sheaf.plain(item)) for item in view], model)
        if model:
            self.find(view, span.start or 0, len(model) if span.stop is None else span.stop)

    def find(self, view: Any, start: int, stop: int) -> None:
        items = list(view)
        wanted = self.random.choice(items)
        try:
            position = items.index(wanted, start, stop)
        except ValueError:
            self.test.assertRaises(ValueError, view.index, wanted, start, stop)
        else:
            self.test.assertEqual(view.index(wanted, start, stop), position)

    def swap(self) -> None:
        view, model, _ = self.pick((list, tuple))
        if len(model) > 1:
            view[0], view[-1] = view[-1], view[0]
            model[0], model[-1] = copy.deepcopy(model[-1]), copy.deepcopy(model[0])

    def refuse(self) -> None:
        view, _, kind = self.pick((dict, list))
        with self.test.assertRaises((TypeError, ValueError)):
            if isinstance(kind, list):
                view[1:2] = self.given(self.spoilt(kind))
            else:
                name = self.random.choice(list(kind))
                view[name] = self.given(self.spoilt(kind[name]))

    def edit_dictionary(self) -> None:
        key, names = self.random.choice("abc"), self.doc.root.extra
        if key in self.names and self.random.random() < 0.5:
            del self.names[key], names[key]
        else:
            self.names[key] = self.value("ref")
            names[key] = self.given(self.names[key])

    def adopt(self, obj: sheaf.Object) -> None:
        id = sheaf.id_of(obj)
        self.wrappers[id], self.nodes[id] = obj, self.value(NODE)
        for name, value in self.nodes[id].items():
            obj[name] = self.given(value)

    def make(self) -> None:
        if len(self.nodes) < 6:
            obj = self.doc.new("Leaf") if self.release == 2 else self.doc.copy(self.doc.root)
            obj.extra = None
            self.adopt(obj)
            self.nodes[self.root]["parts"].append(Id(sheaf.id_of(obj)))
            self.doc.root.parts.append(obj)

    def delete(self) -> None:
        id = self.random.choice(list(self.nodes))
        if id == self.root:
            return
        self.doc.delete(self.wrappers[id])
        self.names = {key: value for key, value in self.names.items() if value != id}
        for node in (node for other, node in self.nodes.items() if other != id):
            node["parts"][:] = [part for part in node["parts"] if part != id]
            for holder, name in [(node, "next"), *((knot, "anchor") for knot in node["knots"])]:
                holder[name] = None if holder[name] == id else holder[name]
        self.collect()

    def reached(self) -> set[int]:
        reached, found = set(), {self.root} | ids_in(self.names)
        while found:
            reached |= found
            found = set().union(*(ids_in(self.nodes[id]) for id in found)) - reached
        return reached

    def drop_unreached(self) -> None:
        reached = self.reached()
        self.nodes = {id: node for id, node in self.nodes.items() if id in reached}

    def collect(self) -> None:
        self.doc.collect()
        self.drop_unreached()

    def refresh(self) -> None:
        if self.release:
            install(self.random.choice([2, 3]), self.folder / "modules", self.is_cxx)
            self.doc.refresh()
            self.release = 2

    def replace(self) -> None:
        if self.release == 2:
            self.doc.replace(self.wrappers[self.random.choice(list(self.nodes))], self.random.choice(["Leaf", "Twig"]))

    def reopen(self) -> None:
        form, way = self.random.choice(FORMS), self.random.choice(list(WAYS))
        self.done.update([form, way])
        self.doc.save(self.folder / form, form=form, overwrite=True)
        self.doc.close()
        self.drop_unreached()
        for wrapper in self.wrappers.values():
            self.test.assertRaises(sheaf.GoneError, getattr, wrapper, "mass")
        for view, model, _, _ in self.held:
            key, value = (slice(0), []) if isinstance(model, list) else next(iter(model.items()))
            self.test.assertRaises(sheaf.GoneError, view.__setitem__, key, value)
        self.release = WAYS[way]
        if self.release:
            install(self.release, self.folder / "modules", self.is_cxx)
        self.doc = sheaf.open(self.folder / form, modules=[self.folder / "modules"] if self.release else [])
        self.held, self.wrappers = [], {id: self.doc.find(id) for id in self.nodes}

    def verify(self) -> None:
        for id, wrapper in self.wrappers.items():
            if id in self.nodes:
                self.test.assertEqual(to_model(sheaf.fields(wrapper)), self.nodes[id])
                for name in (name for name, kind in NODE.items() if isinstance(kind, str)):
                    self.test.assertEqual(to_model(getattr(wrapper, name)), self.nodes[id][name])
            else:
                self.test.assertRaises(sheaf.GoneError, getattr, wrapper, "mass")
        self.test.assertEqual(to_model(dict(self.doc.root.extra)), self.names)
        self.test.assertCountEqual(map(sheaf.id_of, self.doc.objects("Node")), self.reached())
        for view, model, _, id in self.held:
            if id in self.nodes:
                self.test.assertEqual(to_model(sheaf.plain(view)), model)
                self.done["held" if contains(self.nodes[id], model) else "held and gone"] += 1

    def run(self, length: int) -> None:
        steps = {self.set_member: 5, self.set_item: 3, self.edit_list: 10, self.swap: 2, self.refuse: 4, self.make: 1,
                 self.edit_dictionary: 1, self.delete: 0.5, self.collect: 0.5, self.refresh: 0.4, self.replace: 0.5,
                 self.reopen: 1.5}
        for step in self.random.choices(list(steps), list(steps.values()), k=length):
            self.done[step.__name__] += 1
            step()
            self.verify()
        self.doc.close()


class Model(unittest.TestCase):
    maxDiff = None

    def test_random_scripts(self) -> None:
        first, count = map(int, os.environ.get("SHEAF_TEST_SEEDS", "1 6").split())
        done: Counter[str] = Counter()
        for seed in range(first, first + count):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                Script(self, seed, Path(folder), done).run(120)
        if count >= 6:
            self.assertLessEqual({*FORMS, *WAYS, "held", "held and gone", "refresh", "replace", "delete"}, set(done))
