"""The listings of the manual's page run, one after the other."""

import os
import re
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import sheaf
from support import Case, compile_c

PAGE = Path(__file__).resolve().parents[2] / "docs/python.md"
ENGINES = """#include <sheaf/module.h>
SHEAF_MODULE(Engines, .version = "1.0.0", .vendor = "example.org");
typedef struct Ring { float gap, depth; } Ring;
SHEAF_STRUCT(Ring); SHEAF_FIELD(Ring, gap); SHEAF_FIELD(Ring, depth);
typedef struct Piston { const char *name; double bore; SHEAF_ARRAY(Ring) rings; } Piston;
SHEAF_CLASS(Piston); SHEAF_FIELD(Piston, name); SHEAF_FIELD(Piston, bore); SHEAF_VALUES(Piston, rings, Ring);
typedef struct Plunger { const char *name; double width; } Plunger;
SHEAF_CLASS(Plunger); SHEAF_FIELD(Plunger, name); SHEAF_FIELD(Plunger, width);
typedef struct Engine { SHEAF_ARRAY(void *) parts; SHEAF_ARRAY(float) torque; } Engine;
SHEAF_CLASS(Engine); SHEAF_REFS(Engine, parts, void); SHEAF_LIST(Engine, torque);
"""


class Manual(Case):
    def test_the_listings(self) -> None:
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        Path("modules").mkdir()
        Path("engines.c").write_text(ENGINES)
        compile_c(Path("engines.c"), Path("modules/Engines.so"), "-shared", "-fPIC")
        with sheaf.new(modules="modules") as doc:
            doc.root = doc.new("Engine", torque=[100, 200], parts=[doc.new("Piston", bore=80)])
            doc.save("v8.engine")
        with redirect_stdout(StringIO()) as output:
            exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.S)), {})
        self.assertIn("value torque[1] 200.0 300.0\n", output.getvalue())
        with sheaf.open("v8.engine") as doc:
            self.assertEqual([sheaf.fields(part) for part in doc.root.parts],
                             [{"name": "left", "width": 81}, {"name": "right", "width": 86}])
