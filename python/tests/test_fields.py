"""Fields as attributes, lists as sequences, and NumPy."""

import array
import copy
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy

import sheaf
from support import Case, install, kit


class Fields(Case):
    def test_errors_have_the_librarys_words_and_code(self) -> None:
        with self.assertRaisesRegex(sheaf.UnfitError, r"Node.small \(int8\) cannot hold that number") as caught:
            self.node.small = 128
        self.assertIs(caught.exception.code, sheaf.Code.TYPE)
        for use in (lambda: self.node.bore, lambda: setattr(self.node, "bore", 1), lambda: self.node.origin.z,
                    lambda: setattr(self.node, "bore", [1]), lambda: self.doc.new("Node", bore=1)):
            with self.assertRaisesRegex(AttributeError, 'Node has no field "(bore|origin.z)"') as caught:
                use()
            self.assertIs(caught.exception.code, sheaf.Code.NOT_FOUND)
        again = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((type(again), str(again), again.code), (sheaf.FieldError, str(caught.exception), 4))

    def test_references_are_checked(self) -> None:
        self.assertRaisesRegex(sheaf.UnfitError, "of that class", setattr, self.node, "next", self.doc.new("Spring"))
        with sheaf.new(modules=kit(2)) as other:
            self.assertRaisesRegex(ValueError, "another document", self.node.parts.append, other.new("Node"))
        self.node.next = self.node
        self.assertEqual({self.node.next, self.doc.root}, {self.node})

    def test_paths_and_earlier_names(self) -> None:
        self.node.levels = [1, 2]
        self.node.knots = [{"marks": [3, 4]}]
        self.node["knots[0].marks[1]"] = numpy.int8(5)
        self.node["grid[1]"] = 7
        self.node["knots[0].at"] = {"y": 2}
        self.assertEqual((self.node.samples, self.node.levels, self.node["Node::samples[1]"]), ([1, 2], [1, 2], 2))
        self.assertEqual((self.node["knots[0].marks"], self.node.grid[0][1], self.node.knots[0].at.y), ([3, 5], 7, 2))
        self.assertRaises(IndexError, self.node.__getitem__, "knots[1].label")
        self.assertLessEqual({"origin", "knots", "mass"}, set(dir(self.node)))
        self.assertEqual(dir(self.node.origin), ["x", "y"])

    def test_a_text_that_fills_its_array_is_read(self) -> None:
        for index in range(4):
            self.node[f"code[{index}]"] = ord("a") + index
        self.assertEqual(self.node.code, "abcd")

    def test_other_kinds_of_number(self) -> None:
        self.node.mass, self.node.on, self.node.big = Fraction(1, 4), numpy.bool_(True), numpy.uint64(2**64 - 1)
        self.assertEqual((self.node.mass, self.node.on, self.node.big), (0.25, True, 2**64 - 1))
        for number in (2**53 + 1, 2**80 + 1, 1j, object(), numpy.complex64(1 + 2j), Fraction(1, 3), Fraction(10**400)):
            self.assertRaises(sheaf.UnfitError, setattr, self.node, "mass", number)
        for kind in (Fraction, Decimal):
            self.node.big = kind(2**60 + 1)
            self.assertEqual(self.node.big, 2**60 + 1)
            self.assertRaises(sheaf.UnfitError, setattr, self.node, "big", kind("1.00000000000000000001"))
        self.assertRaises(sheaf.UnfitError, setattr, self.node, "samples", numpy.datetime64("2020-01-01"))

    def test_a_list_has_a_lists_operators(self) -> None:
        self.node.words = {"b": 1, "a": 2}.keys()
        self.node.words *= 2
        words, model = self.node.words, ["b", "a", "b", "a"]
        for use in (lambda it: ["c"] + it, lambda it: 2 * it, lambda it: it.copy(), lambda it: it < ["c"],
                    lambda it: it >= model, lambda it: ["a"] > it):
            self.assertEqual(use(words), use(model))

    def test_fields_that_are_filled_only_for_a_save(self) -> None:
        def check(vault: sheaf.Object) -> None:
            self.assertEqual((vault.gold, vault.coins, vault.guard.name), (11, [2, 3], "guard"))

        vault = self.node.extra = self.doc.new("Vault", gold=10)
        vault.gold += 1
        vault.coins = [1]
        vault.coins = [2]
        vault.coins.append(3)
        guard = vault.guard = self.doc.new("Leaf", name="guard")
        for step in (lambda: self.assertRaises(sheaf.Error, setattr, vault, "gold", -1), self.doc.collect,
                     lambda: self.doc.replace(guard, "Twig"), self.doc.refresh, lambda: check(self.doc.copy(vault))):
            step()
            check(vault)
        install(2, self.folder / "modules")
        with sheaf.open(self.doc.to_bytes(), modules=self.folder / "modules") as doc:
            check(doc.root.extra)
            check(sheaf.merge(doc, doc, doc)[0].root.extra)
            install(3, self.folder / "modules")
            doc.refresh()
            check(doc.root.extra)
        self.doc.delete(guard)
        self.assertEqual((vault.gold, vault.guard), (11, None))

    def test_hooks_run_and_may_refuse(self) -> None:
        spring = self.node.extra = self.doc.new("Spring", stiffness=2, coils=[1])
        spring.stiffness += 1
        self.assertRaisesRegex(sheaf.Error, "no such spring", setattr, spring, "stiffness", -1)
        self.assertRaisesRegex(sheaf.Error, "no such spring", spring.coils.__setitem__, slice(0), [7, 8, 9])
        with sheaf.open(self.doc.to_bytes()) as saved:
            self.assertEqual(sheaf.fields(saved.root.extra), {"stiffness": 3, "coils": [1]})

    def test_a_view_that_was_written_over_keeps_its_values_and_takes_no_more(self) -> None:
        self.node.samples = [1, 2]
        samples = self.node.samples
        self.node.samples += [3]
        samples.append(4)
        self.node.samples = samples + [5]
        self.assertEqual((samples, self.node.samples), ([1, 2, 3, 4], [1, 2, 3, 4, 5]))
        self.assertRaises(sheaf.GoneError, samples.append, 6)
        self.assertEqual(samples.to_numpy().dtype, numpy.float32)
        self.assertIs(type(copy.deepcopy(self.node.origin)), dict)

    def test_a_loop_sees_its_own_edits(self) -> None:
        self.node.samples = [1, 0, 0]
        for index, sample in enumerate(self.node.samples):
            if index < 2:
                self.node.samples[index + 1] = sample * 2
        self.assertEqual(self.node.samples, [1, 2, 4])

    def test_a_loop_goes_on_with_its_list_when_that_moves_or_goes(self) -> None:
        self.node.words, self.node.knots = ["a", "b", "c"], [{"marks": [1, 2, 3]}]
        words, marks = iter(self.node.words), iter(self.node.knots[0].marks)
        self.assertEqual([next(words), next(words), next(marks), next(marks)], ["a", "b", 1, 2])
        self.node.words = ["x", "y", "z"]
        self.node.knots.insert(0, {"marks": [7, 8, 9]})
        self.assertEqual([*words, *marks], ["c", 3])

    def test_a_c_array_keeps_its_length(self) -> None:
        for edit in (lambda: self.node.corners.append({}), lambda: self.node.grid[0].pop(),
                     lambda: setattr(self.node, "grid", numpy.zeros((3, 2)))):
            self.assertRaisesRegex(sheaf.UnfitError, "fixed length", edit)


class NumPy(Case):
    def test_it_gets_copies_of_the_fields_type(self) -> None:
        self.node.grid = numpy.arange(6).reshape(3, 2).T
        grid = numpy.asarray(self.node.grid)
        self.assertEqual((grid.dtype, grid.tolist()), (numpy.int32, [[0, 2, 4], [1, 3, 5]]))
        grid[0, 0] = 9
        self.assertEqual(self.node.grid[0].to_numpy().tolist(), [0, 2, 4])
        self.assertEqual(self.node.samples.to_numpy().shape, (0,))
        self.doc.close()
        self.assertEqual(grid.sum(), 24)

    def test_any_array_is_taken(self) -> None:
        for given in (numpy.array([1, 2], ">i4"), numpy.array([1, 2], numpy.float16), array.array("L", [1, 2]), b"\1\2",
                      numpy.array([1, 2], object), range(1, 3)):
            self.node.samples = given
            self.assertEqual(self.node.samples, [1, 2])
        self.node.grid[1] = numpy.array([7.0, 8, 9])
        self.assertEqual(self.node.grid, [[0, 0, 0], [7, 8, 9]])

    def test_nothing_wraps(self) -> None:
        self.node.knots = [{"marks": [1]}]
        for given in (numpy.array([2, 32768]), numpy.array([0.5]), numpy.array([numpy.nan]), numpy.ones((2, 2)),
                      numpy.array([2**64 - 1], numpy.uint64)):
            self.assertRaises(sheaf.UnfitError, setattr, self.node.knots[0], "marks", given)
        self.assertRaises(sheaf.UnfitError, setattr, self.node, "samples", numpy.array([1e39]))
        self.assertEqual(self.node.knots[0].marks, [1])
