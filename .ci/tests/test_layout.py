"""Each rule of layout.py refuses what it should, and passes the nearest thing that is allowed."""

import subprocess
import sys
import unittest
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import layout


def faults(files: dict[str, str]) -> list[str]:
    return layout.faults({PurePosixPath(path): text for path, text in files.items()})


class Includes(unittest.TestCase):
    def assert_allowed(self, source: str, header: str) -> None:
        self.assertEqual(faults({source: f"#include {header}\n"}), [])

    def assert_refused(self, source: str, header: str, cause: str) -> None:
        [fault] = faults({source: f"\n#include {header}\n"})
        self.assertIn(f"{source}:2: includes {header[1:-1]}, but", fault)
        self.assertIn(cause, fault)

    def test_a_floor_uses_only_those_below(self) -> None:
        floors = ["base", "catalog", "loader", "object", "archive", "cli"]
        for lower, upper in zip(floors, floors[1:]):
            self.assert_refused(f"{lower}/room/a.c", f'"{upper}/b.h"', f"{upper}/ is above {lower}/")
        self.assert_allowed("archive/room/a.c", '"catalog/b.h"')

    def test_a_room_is_its_own_floors(self) -> None:
        self.assert_refused("archive/a.c", '"object/heap/b.h"', "a room of object/")
        self.assert_refused("tests/object/a.c", '"object/heap/b.h"', "a room of object/")
        self.assert_allowed("object/graph/a.c", '"object/heap/b.h"')
        self.assert_allowed("tests/fuzz/a.c", '"object/heap/b.h"')

    def test_the_command_uses_the_public_headers_and_base(self) -> None:
        self.assert_refused("cli/a.c", '"catalog/b.h"', "the command uses only")
        self.assert_refused("cli/a.c", '"base/files/b.h"', "a room of base/")
        for header in ("<sheaf/sheaf.h>", '"base/b.h"', '"cli/output/b.h"', '"config.h"'):
            self.assert_allowed("cli/a.c", header)

    def test_the_trial_program_has_its_protocol_and_no_more(self) -> None:
        self.assert_allowed("cli/trial/a.c", '"loader/trial_protocol.h"')
        self.assert_refused("cli/trial/a.c", '"loader/b.h"', "the command uses only")
        self.assert_refused("cli/a.c", '"loader/trial_protocol.h"', "the command uses only")

    def test_a_public_header_has_no_private_one(self) -> None:
        self.assert_refused("include/sheaf/a.h", '"base/b.h"', "only public headers")

    def test_another_spelling_hides_nothing(self) -> None:
        self.assert_refused("base/a.c", "<object/b.h>", "is above")
        self.assertEqual(faults({"base/a.c": '#  include "../object/b.h"', "object/b.h": ""}),
                         ["base/a.c:1: includes object/b.h, but object/ is above base/"])

    def test_a_comment_includes_nothing(self) -> None:
        self.assertEqual(faults({"base/a.c": '/*\n#include "object/b.h"\n*/'}), [])


class Files(unittest.TestCase):
    def test_a_name_is_used_once_in_the_library_and_the_command(self) -> None:
        self.assertEqual(faults({"base/files/a.c": "", "cli/a.c": ""}),
                         ["base/files/a.c: has the same name as cli/a.c"])
        others = ["base/a.c", "base/a.h", "tests/a.c", "include/sheaf/a.h", "base/files.am", "cli/files.am"]
        self.assertEqual(faults(dict.fromkeys(others, "")), [])

    def test_a_folder_of_source_has_at_most_24_files(self) -> None:
        full = {f"base/{number}.c": "" for number in range(24)}
        self.assertEqual(faults(full | {"base/room/a.c": ""}), [])
        self.assertEqual(faults(full | {"base/files.am": ""}),
                         ["base/: has 25 files, and a folder of source may have 24"])
        self.assertEqual(faults({f"docs/{number}.md": "" for number in range(25)}), [])


class Comments(unittest.TestCase):
    def bare_functions(self, text: str, path: str = "include/sheaf/a.h") -> list[str]:
        return [fault.split()[1] for fault in faults({path: text})]

    def test_a_comment_stands_above_or_at_the_end(self) -> None:
        text = "/* One,\n * two. */\nint a(void);\nint b(int x,\n      int y); /* Three. */\n\nint c(void);\n"
        self.assertEqual(faults({"include/sheaf/a.h": text}),
                         ["include/sheaf/a.h:7: c has no comment of its own, above it or at its end"])

    def test_a_comment_serves_one_function(self) -> None:
        self.assertEqual(self.bare_functions("/* Both. */\nint a(void);\nint b(void);\n"), ["b"])
        self.assertEqual(self.bare_functions("int a(void); /* Of a. */\nint b(void);\n"), ["b"])

    def test_a_heading_or_a_distant_comment_serves_none(self) -> None:
        text = "/* ---- Undo ---- */\nint a(void);\n/* Far. */\n\nint b(void);"
        self.assertEqual(self.bare_functions(text), ["a", "b"])

    def test_every_form_of_function_is_seen(self) -> None:
        text = ("SHEAF_BEGIN_DECLS\n\nstatic inline int a(void)\n{\n    return call();\n}\n"
                "const char *\nb(void (*each)(int));\n__attribute__((malloc)) void *c(void);\n")
        self.assertEqual(self.bare_functions(text), ["a", "b", "c"])

    def test_what_is_no_function_needs_none(self) -> None:
        text = ("#define A(x) \\\n    call(x);\ntypedef void a_fn(int);\nextern void (*hook)(int);\n"
                "typedef struct b {\n    int (*member)(void);\n} b;\nstatic const int size = sizeof(b);\n")
        self.assertEqual(self.bare_functions(text), [])

    def test_a_header_of_macros_alone_has_no_function(self) -> None:
        self.assertEqual(self.bare_functions("/* Twice. */\n#define TWICE(x) call(x); call(x)\n" * 500), [])

    def test_only_the_public_headers_are_held_to_it(self) -> None:
        self.assertEqual(self.bare_functions("int a(void);", "include/sheaf/detail/a.h"), [])


class Command(unittest.TestCase):
    def test_the_status_tells_of_faults(self) -> None:
        for header, status in (("base/b.h", 0), ("cli/b.h", 1)):
            with TemporaryDirectory() as top:
                Path(top, "base").mkdir()
                Path(top, "base/a.c").write_text(f'#include "{header}"\n')
                done = subprocess.run([sys.executable, "-B", layout.__file__, "base/a.c"], cwd=top, capture_output=True)
            self.assertEqual((done.returncode, b"base/a.c:1:" in done.stderr), (status, status == 1))
