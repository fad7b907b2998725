"""Builds the extension against the libsheaf that pkg-config finds."""

import shlex
import subprocess
import sys
from glob import glob

from setuptools import Extension, setup  # type: ignore[import]


def sheaf_flags(which: str) -> list[str]:
    try:
        return shlex.split(subprocess.check_output(["pkg-config", which, "sheaf"], text=True))
    except (OSError, subprocess.CalledProcessError):
        sys.exit("pkg-config does not find Sheaf. Install it first, or name its lib/pkgconfig in PKG_CONFIG_PATH.")


setup(ext_modules=[Extension("sheaf._core", sorted(glob("core/*.c")), depends=glob("core/*.h"),
                             extra_compile_args=["-std=c11", "-fvisibility=hidden", *sheaf_flags("--cflags")],
                             extra_link_args=sheaf_flags("--libs"))])
