"""What the tests share. They compile their modules with $CC and $CXX, against the Sheaf that pkg-config finds."""

import atexit
import functools
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import sheaf

FORMS = ("zip", "text", "folder", "text-folder")

_built = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, _built)


def compile_c(source: Path, output: Path, *flags: str, as_cxx: bool = False) -> None:
    compiler = os.environ.get("CXX", "c++") + " -std=gnu++20 -x c++" if as_cxx else os.environ.get("CC", "cc")
    libsheaf = subprocess.check_output(["pkg-config", "--cflags", "--libs", "sheaf"], text=True)
    subprocess.run([*shlex.split(compiler), "-O0", *flags, source, "-o", output,
                    *shlex.split(libsheaf)], check=True, env=os.environ | {"LD_PRELOAD": ""})


@functools.cache
def kit(release: int, as_cxx: bool = False) -> Path:
    """A folder with that release of kit.c."""
    folder = Path(tempfile.mkdtemp(dir=_built))
    compile_c(Path(__file__).with_name("kit.c"), folder / "Kit.so", "-shared", "-fPIC", f"-DRELEASE={release}",
              as_cxx=as_cxx)
    return folder


def install(release: int, folder: Path, as_cxx: bool = False) -> None:
    folder.mkdir(exist_ok=True)
    shutil.copy(kit(release, as_cxx) / "Kit.so", folder / "draft")
    (folder / "draft").rename(folder / "Kit.so")


class Case(unittest.TestCase):
    """Has an empty folder, and a new document whose root is a Node."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.doc = sheaf.new(modules=kit(2))
        self.addCleanup(self.doc.close)
        self.node = self.doc.root = self.doc.new("Node")

    def saved(self, name: str = "doc") -> Path:
        self.doc.save(self.folder / name)
        return self.folder / name
