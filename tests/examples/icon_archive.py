#!/usr/bin/env python3
"""Looks after an archive of doodles with sheaf audit, upgrade, replace and a script, and checks the pictures.

Usage: icon_archive.py BUILD_DIR [SVG...]    With no file, all of tango-icon-theme and adwaita-icon-theme.

What is expected is worked out from the SVG files, and edited into them here, so that it owes nothing to Sheaf.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from xml.dom import minidom

SOURCE = Path(__file__).resolve().parents[2]
DOODLE = SOURCE / "examples" / "doodle"
NUMBER = re.compile(r"\s*[-+]?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?\s*")
TAGS = {
    "Effects": "filter mask feGaussianBlur feOffset feColorMatrix",
    "Paints": "linearGradient radialGradient stop",
    "Paths": "path",
    "Shapes": "rect circle ellipse line polygon polyline",
    "Text": "text tspan",
}

# A migration that shows in the picture, and would show otherwise if it ran twice.
HALVING_STOP = """
static bool halve(void *self, const void *old, unsigned version, sheaf_error **error)
{
    ((Stop *)self)->offset /= 2;
    return true;
}
SHEAF_CLASS(Stop, .super = "Element", .tags = "stop", .version = 2, .migrate = halve);
"""

# One that keeps the picture only if it runs exactly once, since this release halves each number that it writes.
DOUBLING_PATH = """
static bool double_up(void *self, const void *old, unsigned version, sheaf_error **error)
{
    for (size_t i = 0; i < 7 * ((Path *)self)->segments.count; i++)
        ((Path *)self)->segments.items[i / 7].values[i % 7] *= 2;
    return true;
}
SHEAF_CLASS(Path, .version = 2, .migrate = double_up,"""

# Another vendor's classes, for those of Effects and for a Rect without its round corners.
FRAMES = """
#include "doodle.h"
SHEAF_MODULE(Frames, .version = "1.0.0", .vendor = "frames.example");
typedef struct Region { Element element; double height, width, y, x; } Region;
typedef struct Frame { Figure figure; double height, width, y, x; } Frame;
#define FIELDS(T) SHEAF_FIELD(T, x); SHEAF_FIELD(T, y); SHEAF_FIELD(T, width); SHEAF_FIELD(T, height)
SHEAF_CLASS(Region, .super = "Element", .version = 3);
FIELDS(Region);
SHEAF_CLASS(Frame, .super = "Figure");
FIELDS(Frame);
"""

# What a keeper of the archive might write: no lettering, the gradients as before the upgrade, and blue for red.
SCRIPT = r"""import glob, re, sheaf
for path in glob.glob("archive/*.doodle"):
    with sheaf.open(path) as doc:
        doc.delete(*doc.objects("Text"))
        for stop in doc.objects("Stop"):
            stop.offset *= 2
        for attribute in (each for element in doc.objects("Element") for each in element.attributes):
            if attribute.name in ("style", "fill", "stroke", "stop-color"):
                attribute.text = re.sub(r"(?<!\()#(\w\w)(\w\w)(\w\w)\b", r"#\3\2\1", attribute.text)
        doc.save()
"""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found}, and expected {wanted}")


def elements(drawing: minidom.Document, tags: str) -> list[minidom.Element]:
    return [each for each in drawing.getElementsByTagName("*")
            if each.localName in tags.split() and each.namespaceURI in (None, "http://www.w3.org/2000/svg")]


class Archive:
    """The doodles in the current folder, and for each the drawing that it should be."""

    def __init__(self, build: Path, icons: Sequence[Path]) -> None:
        self.build_dir = build
        self.program = str(build / "sheaf")
        shutil.copy(build / "examples/doodle/doodle", ".")
        shutil.copytree(build / "examples/doodle/modules", "modules")
        os.mkdir("archive")
        self.drawings: dict[str, minidom.Document] = {}
        for number, icon in enumerate(icons):
            path = f"archive/{number}-{icon.stem}.doodle"
            subprocess.run(["./doodle", "import", icon, path], check=True)
            self.drawings[path] = minidom.parse(str(icon))
        self.pixels: dict[str, bytes] = {}

    def sheaf(self, status: int, command: str, *arguments: str) -> list[Any]:
        began = time.monotonic()
        run = subprocess.run([self.program, command, "--json", "-M", "modules", "--host", "doodle", "archive",
                              *arguments], stdout=subprocess.PIPE, text=True)
        print(f"{time.monotonic() - began:6.2f} s  sheaf {command} {' '.join(arguments)}")
        expect(f"the status of {command}, with {run.stdout[:2000]}", run.returncode, status)
        return [json.loads(line) for line in run.stdout.splitlines()]

    def build(self, name: str, source: str, output: str) -> None:
        Path(f"{name}.c").write_text(source)
        subprocess.run([self.program, "build", f"{name}.c", "-I", DOODLE, "-I", DOODLE / "plugins", "-o", output],
                       check=True, stdout=subprocess.DEVNULL)

    def having(self, tags: str) -> set[str]:
        return {path for path, drawing in self.drawings.items() if elements(drawing, tags)}

    def every(self, tags: str) -> list[minidom.Element]:
        return [each for drawing in self.drawings.values() for each in elements(drawing, tags)]

    def contents(self) -> dict[str, bytes]:
        return {path: Path(path).read_bytes() for path in self.drawings}

    def rewrite(self, command: str, arguments: Sequence[str], result: str, wanted: set[str]) -> list[Any]:
        """Just the wanted documents change: not in a dry run, and only once."""
        before = self.contents()
        for dry_run in (["--dry-run"], []):
            lines = self.sheaf(0, command, *arguments, *dry_run)
            expect(result, {line["document"] for line in lines if line["result"] == result}, wanted)
            expect("written", {path for path, now in self.contents().items() if now != before[path]},
                   set() if dry_run else wanted)
        expect(f"{result} again", [line for line in self.sheaf(0, command, *arguments) if line["saved"]], [])
        return lines

    def check_pictures(self, paths: set[str]) -> None:
        def render(svg: bytes) -> bytes:
            return subprocess.run(["rsvg-convert", "-w", "96"], input=svg, stdout=subprocess.PIPE, check=True).stdout

        altered = 0
        for path in sorted(paths):
            export = subprocess.run(["./doodle", "export", path, "out.svg"], stderr=subprocess.PIPE, check=True)
            expect(f"what doodle says of {path}", export.stderr, b"")
            wanted = render(self.drawings[path].toxml("utf-8"))
            expect(f"{path} has the right pixels", render(Path("out.svg").read_bytes()) == wanted, True)
            altered += self.pixels.get(path, wanted) != wanted
            self.pixels[path] = wanted
        print(f"          {len(paths)} pictures are right, and {altered} differ from when they were last checked")


def documents(listed: list[Any]) -> set[str]:
    return {each["document"] for each in listed}


def second_release(file: str) -> str:
    return (DOODLE / "plugins" / file).read_text().replace('.version = "1.0.0", .vendor', '.version = "2.0.0", .vendor')


def later_paths() -> str:
    source = second_release("paths.c").replace("SHEAF_CLASS(Path,", DOUBLING_PATH)
    return source.replace("write(segment->values[j]", "write(segment->values[j] / 2")


def outlines() -> str:
    """Another vendor's module, with its own names for all that Paths has."""
    names = {"Paths": "Outlines", "Path": "Outline", "segments": "steps", "values": "operands", "example": "outlines"}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), later_paths())


def audit(archive: Archive) -> None:
    [answer] = archive.sheaf(1, "audit", "--without", "Effects")
    expect("the documents", (answer["documents"], answer["unopenable"]), (len(archive.drawings), []))
    rows = {row["module"]: (row["documents"], row["objects"]) for row in answer["modules"]}
    for module, tags in TAGS.items():
        expect(module, rows.get(module, (0, 0)), (len(archive.having(tags)), len(archive.every(tags))))
    expect("without Effects", documents(answer["would_break"]), archive.having(TAGS["Effects"]))
    archive.check_pictures(archive.having("stop rect " + TAGS["Effects"]))


def scale_offsets(archive: Archive, factor: float) -> None:
    for stop in archive.every("stop"):
        if NUMBER.fullmatch(stop.getAttribute("offset")):
            stop.setAttribute("offset", repr(float(stop.getAttribute("offset")) * factor))


def upgrade(archive: Archive) -> None:
    archive.build("Paints", re.sub(r"SHEAF_CLASS\(Stop.*", HALVING_STOP, second_release("paints.c")),
                  "modules/Paints.so")
    archive.build("Paths", later_paths(), "modules/Paths.so")
    wanted = archive.having("stop path")
    expect("upgradable", set(archive.sheaf(0, "audit")[0]["upgradable"]), wanted)
    archive.rewrite("upgrade", [], "upgraded", wanted)
    scale_offsets(archive, 0.5)
    archive.check_pictures(wanted)


def replace(archive: Archive) -> None:
    os.remove("modules/Effects.so")
    os.remove("modules/Paths.so")
    archive.build("Frames", FRAMES, "modules/Frames.so")
    archive.build("Outlines", outlines(), "modules/Outlines.so")
    retired = "path " + TAGS["Effects"]
    expect("unopenable", documents(archive.sheaf(1, "audit")[0]["unopenable"]), archive.having(retired))
    lines = archive.sheaf(1, "replace", "--class", "Rect", "--with", "Frame")
    expect("refused", {line["document"] for line in lines if "no field rx" in line["reason"]}, archive.having("rect"))

    wanted = archive.having("rect " + retired)
    arguments = ("--class Rect --with Frame --drop rx --drop ry --class Effect --with Region "
                 "--class Path --with Outline --rename segments=steps --rename segments.values=steps.operands "
                 "--remove Blur --remove Offset --remove ColorMatrix").split()
    lines = archive.rewrite("replace", arguments, "changed", wanted)
    removed = archive.every("feGaussianBlur feOffset feColorMatrix")
    expect("replaced", sum(line["replaced"] for line in lines), len(archive.every("rect filter mask path")))
    expect("removed", sum(line["removed"] for line in lines), len(removed))
    for element in removed:
        element.parentNode.removeChild(element)
    for rect in archive.every("rect"):
        for radius in ("rx", "ry"):
            if NUMBER.fullmatch(rect.getAttribute(radius)):
                rect.removeAttribute(radius)
    archive.sheaf(0, "audit")
    archive.check_pictures(wanted)


def swap_red_and_blue(text: str) -> str:
    return re.sub(r"url\(.*?\)|#([0-9a-fA-F]{6})\b",
                  lambda found: "#" + bytes.fromhex(found[1])[::-1].hex() if found[1] else found[0], text)


def script(archive: Archive) -> None:
    subprocess.run([SOURCE / "python/wheel", archive.build_dir, "wheel"], check=True)
    shutil.unpack_archive(next(Path("wheel").glob("*.whl")), "site", "zip")
    # The interpreter is not built with the library's sanitizer, and does not free all that it has.
    libraries = subprocess.check_output(["ldd", archive.build_dir / ".libs/libsheaf.so"], text=True)
    sanitizer = {"LD_PRELOAD": " ".join(re.findall(r"/\S*/libasan\S*", libraries)), "ASAN_OPTIONS": "detect_leaks=0"}
    began = time.monotonic()
    subprocess.run([os.environ.get("PYTHON", "/usr/bin/python3"), "-W", "error", "-c", SCRIPT], check=True,
                   env=os.environ | sanitizer | {"PYTHONPATH": "site"})
    print(f"{time.monotonic() - began:6.2f} s  a script of {len(SCRIPT.splitlines())} lines")

    for text in archive.every("text tspan"):
        text.parentNode.removeChild(text)
    scale_offsets(archive, 2)
    for element in (each for drawing in archive.drawings.values() for each in drawing.getElementsByTagName("*")):
        for name in filter(element.hasAttribute, ("style", "fill", "stroke", "stop-color")):
            element.setAttribute(name, swap_red_and_blue(element.getAttribute(name)))
    expect("Text", [row for row in archive.sheaf(0, "audit")[0]["modules"] if row["module"] == "Text"], [])
    archive.check_pictures(set(archive.drawings))


def main(steps: Sequence[Callable[[Archive], None]] = (audit, upgrade, replace, script)) -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build, *icons = [Path(argument).resolve() for argument in sys.argv[1:]]
    icons = icons or sorted(path for theme in ("Tango", "Adwaita")
                            for path in Path("/usr/share/icons", theme).rglob("*.svg") if not path.is_symlink())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(XDG_CACHE_HOME=folder, XDG_DATA_HOME=folder, XDG_STATE_HOME=folder, SHEAF_MODULE_PATH="")
        archive = Archive(build, icons)
        for step in steps:
            step(archive)
    print(f"All is right for {len(icons)} icons.")


if __name__ == "__main__":
    main()
