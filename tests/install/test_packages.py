"""tools/packages.sh, with stand-ins for the system's package tools and nothing else on PATH."""

import os
import pty
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HELPER = Path(__file__).resolve().parents[2] / "tools" / "packages.sh"
INSTALLED = "apt-get -qq update\napt-get -qq install --no-install-recommends cmake lacking\n"
ADVICE = "sudo apt-get install cmake lacking"


class Packages(unittest.TestCase):
    def need(self, packages="make cmake present lacking", user=0, typed=None, **changes):
        """Returns the status, what apt-get was asked, and the messages."""
        programs = {
            "id": f"echo {user}",
            "make": "true",
            "dpkg-query": 'test "$4" = present && echo install ok installed',
            "apt-get": 'echo apt-get "$@"',
            **{name.replace("_", "-"): text for name, text in changes.items()},
        }
        with tempfile.TemporaryDirectory() as folder:
            for name in ["env", "grep", "true"]:
                Path(folder, name).symlink_to(shutil.which(name))
            for name in filter(programs.get, programs):
                Path(folder, name).write_text(f"#!/bin/sh\n{programs[name]}\n")
                Path(folder, name).chmod(0o755)
            keyboard, terminal = pty.openpty()
            os.write(keyboard, (typed or "").encode())
            result = subprocess.run(
                ["/bin/sh", "-euc", f'. "$0"; need_packages {packages}', HELPER],
                env={"PATH": folder}, capture_output=True, text=True,
                stdin=terminal if typed else subprocess.DEVNULL)
            os.close(keyboard)
            os.close(terminal)
        return result.returncode, result.stdout, result.stderr

    def assert_only_advises(self, outcome, advice=ADVICE):
        self.assertEqual(outcome[:2], (1, ""))
        self.assertIn(advice, outcome[2])

    def test_nothing_missing_is_silent(self):
        self.assertEqual(self.need("make present"), (0, "", ""))

    def test_root_with_no_terminal_installs_only_what_is_missing_and_says_which(self):
        self.assertEqual(self.need(), (0, INSTALLED, "Missing packages: cmake lacking\n"))

    def test_a_terminal_is_asked_first(self):
        status, asked, messages = self.need(typed="\n", user=1000, sudo='"$@"')
        self.assertEqual((status, asked), (0, INSTALLED))
        self.assertIn("[Y/n]", messages)
        self.assert_only_advises(self.need(typed="n\n"))

    def test_with_no_terminal_sudo_is_used_only_if_it_needs_no_password(self):
        self.assertEqual(self.need(user=1000, sudo='test "$1" = -n && shift && "$@"')[1], INSTALLED)
        self.assert_only_advises(self.need(user=1000, sudo="exit 1"))

    def test_without_the_rights_or_after_a_failure_it_prints_the_command(self):
        self.assert_only_advises(self.need(user=1000))
        self.assert_only_advises(self.need(apt_get="exit 100"))

    def test_another_system_is_told_the_names(self):
        self.assert_only_advises(self.need(apt_get=None, dpkg_query=None), "packages: cmake\n")


if __name__ == "__main__":
    unittest.main()
