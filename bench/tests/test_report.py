"""The benchmark's report, from samples and results that are small enough to check by eye."""

import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import NamedTemporaryFile
from xml.etree import ElementTree

from report.chart import chart
from report.figures import figure, ratio
from report.headline import headline
from report.markdown import table
from report.results import Results, read_results
from report.samples import medians, progress, read_samples
from report.tables import tables
from report.targets import Verdict, verdicts

FACTS = ["#|command|bench", "#|machine|two cores", "#|compiler|cc", "#|large|1000000", "#|medium|10000"]


def tabbed(*lines: str) -> list[str]:
    return [line.replace("|", "\t") for line in lines]


def results_of(*lines: str) -> Results:
    """A line that ends in its median is taken as measured."""
    return read_results(tabbed(*FACTS, *(line + "|1|measured" if line.count("|") == 6 else line for line in lines)))


def rows_of(results: Results) -> list[str]:
    return ["|".join(cell.strip() for cell in line.split("|")[1:-1]) for line in tables(results)]


class Figures(unittest.TestCase):
    def test_a_figure_has_three_digits_and_no_exponent(self) -> None:
        values = [0, 0.00001, 0.01234, 1.5, -1.5, 99.94, 99.96, 12345678.9]
        self.assertEqual([figure(value) for value in values],
                         ["0", "0.0000", "0.0123", "1.50", "-1.50", "99.9", "100", "12345679"])

    def test_a_ratio_needs_two_figures_above_zero(self) -> None:
        self.assertEqual([ratio(3, 2), ratio(None, 2), ratio(3, None), ratio(3, 0), ratio(-3, 2)],
                         [1.5, None, None, None, None])


class Samples(unittest.TestCase):
    samples = read_samples(tabbed(
        "scene|random|1000|sheaf|save|ms|10", "scene|random|1000|sheaf|open|ms|4", "scene|random|1000|sheaf|save|ms|2",
        "scene|random|1000|sheaf|open|ms|1", "scene|random|1000|sheaf|save|ms|9", "scene|random|1000|boost|save|ms|70"))

    def test_medians_of_odd_and_even_counts(self) -> None:
        self.assertEqual(list(medians(self.samples)), tabbed(
            "scene|random|1000|sheaf|save|ms|9.000000|3|measured",
            "scene|random|1000|sheaf|open|ms|2.500000|2|measured",
            "scene|random|1000|boost|save|ms|70.000000|1|measured"))

    def test_progress_has_a_line_for_each_contender(self) -> None:
        self.assertEqual(list(progress(self.samples)), [
            "scene     random              1,000  sheaf                 save 9.00 ms, open 2.50 ms",
            "scene     random              1,000  boost                 save 70.0 ms"])


class Tables(unittest.TestCase):
    def test_columns_line_up_by_characters(self) -> None:
        self.assertEqual(list(table("Title", "Note.", ["A", "B"], "lr", [["long", "2×"]])),
                         ["### Title", "", "Note.", "", "| A    |  B |", "|------|---:|", "| long | 2× |", ""])

    def test_a_part_that_did_not_run_has_no_table(self) -> None:
        self.assertEqual(list(tables(results_of("#|warning|Tiny.", "#|warning|Old."))),
                         ["From `bench` on two cores; cc. Each figure is a median.", "", "**Tiny. Old.**", ""])

    def test_a_peer_is_shown_beside_sheaf_and_marked_if_reused(self) -> None:
        rows = rows_of(results_of("scene|random|100|sheaf|save|ms|2", "scene|random|100|sheaf|file|MB|0.5",
                                  "scene|random|100|sheaf|save CPU|ms|3", "scene|random|100|cereal|save|ms|1|1|reused"))
        self.assertIn("100 objects|sheaf|2.00||3.00||||0.500|||", rows)
        self.assertIn("|cereal*|1.00|0.500×||||||||", rows)
        self.assertIn("100 objects: save, speed against cereal*|at least 1×|0.500×|MISSED", rows)

    def test_steep_growth_is_marked_and_counted(self) -> None:
        results = results_of("wide|list|100|sheaf|save|ms|1", "wide|list|100|sheaf|open|ms|1",
                             "wide|list|1000|sheaf|save|ms|13", "wide|list|1000|sheaf|open|ms|14",
                             "wide|list|1000|cp|save|ms|26")
        self.assertIn("list|1,000|save, ms|1.00|13.0|13.0×|0.500× cp", rows_of(results))
        self.assertIn("||open, ms|1.00|14.0|STEEP 14.0×|", rows_of(results))
        self.assertIn("Every feature: the steepest growth (list, open)|at most 13×|14.0×|MISSED", rows_of(results))
        self.assertIn("Each at two sizes. Growth above 13× is marked STEEP, and 1 are.", tables(results))

    def test_checks_and_calls(self) -> None:
        rows = rows_of(results_of("fixed|check-one|100|sheaf|sheaf check|ms|2",
                                  "fixed|check-one|1000|sheaf|sheaf check|ms|4",
                                  "fixed|calls|9|function pointer|call|ns|1", "fixed|calls|9|protocol|call|ns|1.2"))
        self.assertIn("`sheaf check` on 1,000 objects|4.00 ms", rows)
        self.assertIn("Call through protocol|1.20 ns", rows)
        self.assertIn("`sheaf check` on 1,000 objects, time against 100|at most 2×|2.00×|met", rows)
        self.assertIn("Call through protocol, time against a function pointer|at most 1.1×|1.20×|MISSED", rows)


class Targets(unittest.TestCase):
    medium = ["scene|random|10000|sheaf|open|ms|1", "scene|random|10000|capnproto|open|ms|9",
              "scene|random|10000|flatbuffers|open|ms|4"]

    def test_sheaf_is_held_against_the_best_peer(self) -> None:
        self.assertEqual(list(verdicts(results_of(*self.medium))),
                         [Verdict("10,000 objects: open, speed against flatbuffers", "at least 1×", 4, True)])

    def test_a_target_is_left_out_unless_every_peer_ran(self) -> None:
        self.assertEqual(list(verdicts(results_of(*self.medium[:-1]))), [])

    def test_cxx_classes_are_held_against_cereal(self) -> None:
        results = results_of("scene|random|1000000|sheaf++|open|ms|10", "scene|random|1000000|cereal|open|ms|40")
        self.assertEqual([verdict[1:] for verdict in verdicts(results)], [("at least 5×", 4, False)])

    def test_saving_and_opening_each_have_their_own_best_peer(self) -> None:
        case = "scene|random|1000000"
        results = results_of(f"{case}|sheaf|save|ms|10", f"{case}|capnproto|save|ms|20",
                             f"{case}|flatbuffers|save|ms|90", f"{case}|sheaf|open|ms|10",
                             f"{case}|capnproto|open|ms|90", f"{case}|flatbuffers|open|ms|20")
        self.assertEqual(list(verdicts(results)), [
            Verdict("1,000,000 objects: save, speed against capnproto", "at least 2×", 2, True),
            Verdict("1,000,000 objects: open, speed against flatbuffers", "at least 3×", 2, False)])

    def test_a_peak_is_held_against_the_lesser_of_built_and_opened(self) -> None:
        case = "scene|random|1000000|sheaf"
        results = results_of(f"{case}|built|MB|120", f"{case}|opened|MB|100", f"{case}|open peak|MB|120")
        self.assertEqual([verdict[1:] for verdict in verdicts(results)], [("at most 1.15×", 1.2, False)])

    def test_a_commit_is_held_against_both_of_sqlites_modes(self) -> None:
        case = "editing|edited|1000"
        results = results_of(f"{case}|sheaf|commit of one|ms|2", f"{case}|sqlite|commit of one|ms|5",
                             f"{case}|sqlite-wal|commit of one|ms|1")
        self.assertEqual([verdict[1:] for verdict in verdicts(results)],
                         [("at least 2×", 2.5, True), ("at least 1×", 0.5, False)])
        self.assertIn("commit of one, ms|2.00|5.00|1.00", rows_of(results))

    def test_growth_is_held_against_a_tenth_as_many(self) -> None:
        results = results_of("discovery|find|10|sheaf-no-index|first instance|ms|1",
                             "discovery|find|100|sheaf-no-index|first instance|ms|12")
        self.assertEqual(list(verdicts(results)), [
            Verdict("100 modules: first instance (no-index), against a tenth as many", "at most 11×", 12, False)])


class Shapes(unittest.TestCase):
    def test_a_shape_is_shown_beside_the_baseline_and_the_floor(self) -> None:
        case = "shapes|meshes|1000"
        results = results_of("#|baseline|0.1.0", f"{case}|sheaf|save|ms|10", f"{case}|sheaf|save CPU|ms|18",
                             f"{case}|floor|save|ms|5", f"{case}|baseline|save|ms|90")
        self.assertIn("meshes|1,000|save, ms|10.0|18.0|90.0|9.00×|5.00|0.500×", rows_of(results))
        self.assertIn("The baseline is Sheaf 0.1.0.", "".join(tables(results)))
        self.assertEqual(list(verdicts(results)),
                         [Verdict("Shape `meshes`: save, speed against baseline", "at least 10×", 9, False)])

    def test_a_changed_class_is_held_against_the_plain_open_and_needs_no_baseline(self) -> None:
        case = "shapes|added-field|1000|sheaf"
        results = results_of(f"{case}|open|ms|12", f"{case}|plain open|ms|10",
                             f"{case}|open peak|MB|200", f"{case}|plain open peak|MB|100")
        self.assertEqual([verdict[1:] for verdict in verdicts(results)],
                         [("at most 1.25×", 1.2, True), ("at most 1.25×", 2, False)])

    def test_the_tree_may_not_grow_in_memory_or_much_on_disk(self) -> None:
        case = "shapes|tree|1000"
        results = results_of(f"{case}|sheaf|built|MB|10", f"{case}|sheaf|opened|MB|11",
                             f"{case}|sheaf|file|MB|3", f"{case}|baseline|file|MB|2")
        self.assertEqual([verdict[1:] for verdict in verdicts(results)],
                         [("at most 1×", 1.1, False), ("at most 1.5×", 1.5, True)])


class Headline(unittest.TestCase):
    lines = [f"scene|random|1000000|{contender}|{measure}|{scale * number}"
             for scale, contender in enumerate(["sheaf", "sheaf-one-thread", "capnproto", "flatbuffers",
                                                "protobuf-bare", "cereal"], 1)
             for measure, number in [("save|ms", 20), ("open|ms", 10), ("file|MB", 1)]]
    lines += ["discovery|find|1000|sheaf|first instance|ms|3", "discovery|find|1000|sheaf-no-index|first instance|ms|9"]

    def test_the_headline_and_the_chart_have_the_fastest_peers(self) -> None:
        text = "\n".join(headline(results_of(*self.lines)))
        self.assertIn("| Cap'n Proto, to and from real objects | 60.0 ms | 30.0 ms | 3.00 MB |", text)
        self.assertIn("among 1,000 modules and making its first object takes 3.00 ms, or 9.00 ms the first time", text)
        svg = "".join(chart(results_of(*self.lines)))
        self.assertIn(">flatbuffers<", svg)
        self.assertNotIn("cereal", text + svg)

    def test_a_missing_figure_is_refused(self) -> None:
        with self.assertRaisesRegex(ValueError, "lack sheaf's save for 1,000,000 objects"):
            list(headline(results_of(*self.lines[1:])))


class Chart(unittest.TestCase):
    def test_bars_are_sorted_and_to_scale_and_text_stays_text(self) -> None:
        results = results_of("discovery|find|10|lilv|first instance|ms|4",
                             "discovery|find|10|sheaf|first instance|ms|1",
                             "discovery|find|10|gstreamer-no-index|first instance|ms|900", "#|warning|<a> & b")
        svg = ElementTree.fromstring("\n".join(chart(results)))
        self.assertEqual([text.text for text in svg.findall("{*}text")], [
            "Finding one class among 10 modules, ms", "sheaf", "1.00", "lilv", "4.00", "Shorter is better. <a> & b"])
        self.assertEqual([bar.get("width") for bar in svg.findall("{*}rect[@x]")], ["56.0", "221.0"])


class Command(unittest.TestCase):
    def summarize(self, form: str, *lines: str) -> subprocess.CompletedProcess[str]:
        with NamedTemporaryFile("w") as file:
            print(*tabbed(*lines), sep="\n", file=file, flush=True)
            command = [sys.executable, "-B", str(Path(__file__).parents[1] / "summarize.py"), form, file.name]
            return subprocess.run(command, capture_output=True, encoding="utf-8")

    def test_it_prints_the_form_that_is_named(self) -> None:
        done = self.summarize("medians", "a|b|1|c|d|ms|2")
        self.assertEqual((done.returncode, done.stdout), (0, "a\tb\t1\tc\td\tms\t2.000000\t1\tmeasured\n"))

    def test_bad_input_is_named_and_nothing_is_printed(self) -> None:
        for form, line, cause in [("medians", "a|b|1|c|d|ms|fast", "line 1 is no sample"),
                                  ("tables", "a|b", "line 1 is neither a fact nor a result"),
                                  ("chart", "#|command|bench", "lack the fact 'large'")]:
            with self.subTest(form):
                done = self.summarize(form, line)
                self.assertEqual((done.returncode, done.stdout), (1, ""))
                self.assertIn(cause, done.stderr)


class Python(unittest.TestCase):
    def test_each_way_of_reading_is_held_against_protocol_buffers(self) -> None:
        rows = rows_of(results_of("python|random|1000|sheaf|read|ms|2", "python|random|1000|protobuf|read|ms|5",
                                  "python|random|1000|sheaf|reread|ms|4", "python|random|1000|protobuf|reread|ms|3"))
        self.assertIn("read|2.00|5.00|2.50×", rows)
        self.assertIn("1,000 objects from Python: read, speed against protobuf|at least 1×|2.50×|met", rows)
        self.assertIn("1,000 objects from Python: reread, speed against protobuf|at least 1×|0.750×|MISSED", rows)
