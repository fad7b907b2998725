"""Scripts that keep things too long, or use a document from callbacks, threads and child processes."""

import gc
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import numpy

import sheaf
from support import Case, install, kit


def uses_of(doc: sheaf.Document) -> list[Callable[[Any], Any]]:
    """Of all kinds of thing that a script can hold, none of which the root reaches. Each takes a number."""
    node = doc.new("Leaf", samples=range(9), knots=[{"marks": [1, 2], "label": "knot"}] * 3)
    samples, knot, marks, row = node.samples, node.knots[1], node.knots[2].marks, node.grid[1]
    items = iter(samples)
    names, file = doc.new_dictionary({"node": node}), doc.attach(b"bytes")
    next(items), next(items), node.mass, node.name  # what was read once is read another way the next time
    return [lambda n: setattr(node, "mass", n), lambda n: samples[n], lambda n: samples.insert(n, n),
            lambda n: samples.extend([n, n]), lambda n: marks.pop(n), lambda n: row.__setitem__(slice(n, 2), [n]),
            lambda n: setattr(knot, "marks", [n]), lambda n: node.knots.sort(key=lambda _: int(n)),
            lambda n: (int(n), next(items)), lambda n: (int(n), numpy.asarray(samples)), lambda n: file.read(int(n)),
            lambda n: (int(n), names["node"].knots[0].label), lambda n: (int(n), sheaf.fields(node)),
            lambda n: doc.new("Node", small=n, next=node), lambda n: (int(n), doc.copy(node)),
            lambda n: (int(n), node.mass), lambda n: (int(n), node.name),
            lambda n: (int(n), sheaf.referrers(node)), lambda n: (int(n), setattr(doc.root, "next", node))]


class Number:
    def __init__(self, callback: Callable[[], Any]) -> None:
        self.callback = callback

    def __index__(self) -> int:
        self.callback()
        return 1


class Real:
    def __init__(self, callback: Callable[[], Any]) -> None:
        self.callback = callback

    def __float__(self) -> float:
        self.callback()
        return 1.0


class Safety(Case):
    def fresh(self) -> sheaf.Document:
        doc = sheaf.new(modules=kit(2))
        doc.root = doc.new("Node")
        return doc

    def test_a_callback_closes_or_collects(self) -> None:
        for index in range(len(uses_of(self.doc))):
            uses_of(self.doc)[index](Number(lambda: None))
            for end in (sheaf.Document.close, sheaf.Document.collect):
                doc = self.fresh()
                with self.subTest(index=index, end=end):
                    self.assertRaises(sheaf.GoneError, uses_of(doc)[index], Number(lambda: end(doc)))
        self.assertRaises(sheaf.GoneError, setattr, self.node, "mass", Real(self.doc.close))

    def test_a_callback_shortens_the_list(self) -> None:
        self.node.samples = range(5)
        self.assertRaises(IndexError, self.node.samples.__setitem__, 4, Real(self.node.samples.clear))
        self.node.samples = range(5)
        self.assertRaises(IndexError, self.node.samples.__getitem__, Number(self.node.samples.clear))

    def test_a_callback_moves_the_objects(self) -> None:
        install(2, self.folder)
        doc = sheaf.new(modules=self.folder)
        doc.root = doc.new("Node")
        releases = iter([3, 2] * 99)

        def move() -> None:
            doc.replace("Leaf", "Twig")
            install(next(releases), self.folder)
            doc.refresh()

        for use in uses_of(doc):
            use(Number(move))
        self.assertEqual(doc.root.next.samples[-3:], [8, 1, 1])

    def test_the_collector_closes_at_any_allocation(self) -> None:
        class Closer:
            def __del__(self) -> None:
                self.doc.close()

        self.addCleanup(gc.set_threshold, *gc.get_threshold())
        closed = 0
        for delay in range(1, 40):
            doc = self.fresh()
            uses = [lambda _: sheaf.diff(self.doc, doc), lambda _: sheaf.shape_of(doc.new("Spring")), *uses_of(doc)]
            gc.collect(0)
            closer = Closer()
            closer.doc, closer.cycle = doc, closer
            gc.set_threshold(delay)
            del closer
            try:
                for use in uses[delay % len(uses):] + uses:
                    use(1)
            except (sheaf.GoneError, IndexError) as error:
                closed += isinstance(error, sheaf.GoneError)
            gc.set_threshold(700)
        self.assertGreater(closed, 0)
        self.assertTrue(gc.isenabled())

    def test_an_object_keeps_its_document_open(self) -> None:
        knots = self.fresh().new("Node", knots=[{"label": "kept"}]).knots
        gc.collect()
        self.assertEqual(knots[0].label, "kept")

    def test_wrappers_cannot_be_made_or_misused(self) -> None:
        for kind in (sheaf.Object, sheaf.Dictionary, sheaf.Attachment):
            self.assertRaises(TypeError, kind)
            self.assertRaises(TypeError, object.__new__, kind)
        self.assertRaises(sheaf.GoneError, sheaf.Document().objects)
        self.assertRaises(sheaf.UnfitError, sheaf.Dictionary.__getitem__, self.node, "key")
        self.assertRaises(sheaf.UnfitError, sheaf.Attachment.size.fget, self.node)
        self.assertRaises(TypeError, self.doc.delete, None)
        self.assertRaises(TypeError, setattr, self.doc, "root", 1)

    def test_built_in_classes_bear_any_edit(self) -> None:
        made = [self.doc.new(f"sheaf_{name}") for name in ("array", "dictionary", "attachment", "link", "requirement")]
        made[0].objects = made
        made[1].entries = [{"key": None}, {"key": "twin"}, {"key": "twin", "value": self.node}]
        del made[1]["twin"]
        self.assertEqual((made[1]["twin"], made[2].read()), (self.node, b""))
        self.node.extra = made[0]
        for form in ("zip", "text"):
            with suppress(sheaf.Error), sheaf.open(self.doc.to_bytes(form=form)) as doc:
                self.assertEqual(len(doc.root.extra.objects), len(made))


class Threads(Case):
    def setUp(self) -> None:
        super().setUp()
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1e-5)

    def test_no_edit_is_lost(self) -> None:
        other = sheaf.open(self.doc.to_bytes())

        def work(thread: int) -> None:
            for step in range(40):
                self.node.knots.insert(step % 2 * 999, {"marks": [thread, step]})
                (self.doc.to_bytes, self.doc.collect, self.doc.refresh, lambda: sheaf.diff(self.doc, other),
                 lambda: sheaf.diff(other, self.doc), lambda: sheaf.fields(self.node))[(step + thread) % 6]()

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(4)))
        self.assertEqual(sorted(tuple(knot.marks) for knot in self.node.knots),
                         [(thread, step) for thread in range(4) for step in range(40)])

    def test_one_closes_under_the_others(self) -> None:
        def work(doc: sheaf.Document, started: threading.Barrier) -> None:
            uses = [*uses_of(doc), lambda _: doc.to_bytes(), lambda _: sheaf.merge(doc, doc, doc)]
            started.wait()
            with self.assertRaises(sheaf.GoneError):
                while True:
                    for use in uses:
                        with suppress(IndexError, StopIteration):
                            use(1)

        with ThreadPoolExecutor(3) as pool:
            for delay in range(8):
                doc, started = sheaf.open(self.doc.to_bytes(), modules=kit(2)), threading.Barrier(4)
                workers = [pool.submit(work, doc, started) for _ in range(3)]
                started.wait()
                time.sleep(delay / 500)
                doc.close()
                for worker in workers:
                    worker.result()

    def test_long_calls_release_the_gil(self) -> None:
        """With so long an interval, the other thread can only run where this one lets go."""
        path = self.saved()
        for call in (self.doc.save, self.doc.to_bytes, self.doc.collect, self.doc.refresh, lambda: sheaf.open(path),
                     lambda: sheaf.diff(self.doc, self.doc), lambda: sheaf.merge(None, self.doc, self.doc),
                     sheaf.Catalog().modules):
            gate, has_run = threading.Lock(), []
            gate.acquire()
            sys.setswitchinterval(1000)
            thread = threading.Thread(target=lambda: has_run.append(gate.acquire()))
            thread.start()
            gate.release()
            deadline = time.monotonic() + 60
            while not has_run and time.monotonic() < deadline:
                call()
            self.assertTrue(has_run, call)
            thread.join()

    def test_a_child_of_fork_goes_on(self) -> None:
        self.node.samples = numpy.arange(20000)
        stop = threading.Event()

        def work() -> None:
            while not stop.is_set():
                self.doc.to_bytes()
                self.node.words = ["a", "b"]
                self.doc.collect()

        with ThreadPoolExecutor(2) as pool:
            workers = [pool.submit(work) for _ in range(2)]
            statuses = [self.status_of_child() for _ in range(10)]
            stop.set()
            for worker in workers:
                worker.result()
        self.assertEqual(statuses, [0] * 10)

    def status_of_child(self) -> int:
        child = os.fork()
        if child:
            return os.waitpid(child, 0)[1]
        try:
            signal.alarm(120)  # a lock that nobody will release ends it
            self.node.samples.append(1)
            os._exit(len(sheaf.open(self.doc.to_bytes()).root.samples) != 20001)
        finally:
            os._exit(2)

    def test_the_interpreter_ends_under_a_daemon_thread(self) -> None:
        script = ("import sheaf, sys, threading, time\n"
                  "doc = sheaf.open(sys.argv[1]); node = doc.root\n"
                  "def work():\n"
                  "    while True: sheaf.open(doc.to_bytes(form='text')).root.words.append(node.name)\n"
                  "threading.Thread(target=work, daemon=True).start(); time.sleep(0.05)")
        subprocess.run([sys.executable, "-c", script, self.saved()], check=True, timeout=120)
