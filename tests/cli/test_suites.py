"""The public suites, from the folder that the CMake option WILE_SCXML_SUITES names."""

import os
import sys
import unittest
from pathlib import Path

from support import CommandTest

SUITES = os.environ.get("WILE_SCXML_SUITES", "")


class Suites(CommandTest):
    def files(self, pattern):
        found = sorted(Path(SUITES).resolve().glob(pattern))
        self.assertTrue(found, f"nothing matches {pattern} in {SUITES}")
        return found

    def test_every_case_of_the_standard_passes(self):
        for script in self.files("w3c/*.script") + self.files("scion/*.script"):
            with self.subTest(script.stem):
                self.wile("run", script.with_suffix(".scxml"), script)

    def test_every_case_still_passes_once_rewritten(self):
        for script in self.files("w3c/*.script") + self.files("scion/*.script"):
            with self.subTest(script.stem):
                self.wile("export", script.with_suffix(".scxml"), "-o", "again.scxml")
                self.wile("run", "again.scxml", script)

    def test_every_chart_that_people_saved_draws(self):
        for path in self.files("wild/*.scxml"):
            with self.subTest(path.stem):
                self.assertIn("digraph", self.wile("export", path).stdout)


if __name__ == "__main__":
    if not SUITES:
        print("skipped: configure with -DWILE_SCXML_SUITES=FOLDER")
        sys.exit(77)
    unittest.main()
