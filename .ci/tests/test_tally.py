"""The tally that ./bootstrap check ends with, from logs as cmocka and Automake write them."""

import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

PASSED = "[ RUN      ] good\n[       OK ] good\n"
FAILED = "[ RUN      ] bad\n[  FAILED  ] bad\n"
SKIPPED = "[ RUN      ] rust\n[  SKIPPED ] rust\n[  SKIPPED ] 1 test(s), listed below:\n[  SKIPPED ] rust\n"


def tally(**programs: tuple[str, str]) -> list[str]:
    """Each program is given as Automake's result and its log."""
    with TemporaryDirectory() as folder:
        for name, (result, log) in programs.items():
            Path(folder, f"{name}.trs").write_text(f":test-result: {result}\n:global-test-result: {result}\n")
            Path(folder, f"{name}.log").write_text(log)
        command = [str(Path(__file__).parents[1] / "tally"), folder]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


class Tally(unittest.TestCase):
    def test_skipped_cases_and_programs_are_counted_and_named(self) -> None:
        self.assertEqual(tally(a=("PASS", PASSED * 2 + SKIPPED), b=("SKIP", "")),
                         ["skipped: a: rust", "skipped: b", "2 passed, 0 failed, 2 skipped"])

    def test_a_skipped_case_is_no_failure_of_a_program_that_fails(self) -> None:
        self.assertEqual(tally(a=("FAIL", PASSED + FAILED * 2 + SKIPPED))[-1], "1 passed, 2 failed, 1 skipped")

    def test_a_program_that_fails_outside_any_case_counts_as_one(self) -> None:
        self.assertEqual(tally(a=("FAIL", PASSED), b=("ERROR", "")), ["1 passed, 2 failed, 0 skipped"])
