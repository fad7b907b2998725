"""What ./bootstrap does to an earlier build when it installs packages, with stand-ins for the system's tools."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

BOOTSTRAP = Path(__file__).resolve().parents[2] / "bootstrap"


def is_cleaned_when_absent(package: str) -> bool:
    tools = {"dpkg-query": f'[ "$4" = {package} ] || echo installed', "apt-get": "true", "sudo": "true",
             "update-rc.d": "true", "invoke-rc.d": "true"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for tool, command in tools.items():
            (folder / tool).write_text(f"#!/bin/sh\n{command}\n")
            (folder / tool).chmod(0o755)
        (folder / "build").mkdir()
        (folder / "build/Makefile").write_text("clean:\n\ttouch cleaned\n")
        subprocess.run([shutil.copy(BOOTSTRAP, folder), "install", "test"], check=True, capture_output=True,
                       env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"})
        return (folder / "build/cleaned").exists()


class BootstrapTest(unittest.TestCase):
    def test_a_build_without_valgrinds_header_is_made_again(self) -> None:
        self.assertTrue(is_cleaned_when_absent("valgrind"))

    def test_other_packages_leave_the_build_alone(self) -> None:
        self.assertFalse(is_cleaned_when_absent("jq"))
