"""Written files against the W3C's schema, which is in the folder that WILE_SCXML_SUITES names."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support import TESTS, CommandTest, chart

SUITES = os.environ.get("WILE_SCXML_SUITES", "")
STANDARD = "{http://www.w3.org/2005/07/scxml}"

AWKWARD = chart("""<datamodel><data id="alert" expr="0"/></datamodel>
<parallel id="P"><history id="Both" type="deep"/>
  <state id="Take cover"><history id="H"/>
    <initial><transition target="alert"><send id="alert" event="e" delay="1s"/></transition></initial>
    <state id="alert"><transition event="e" cond="In(Idle) || In('Take cover')" target="Idle"/></state>
    <state id="Idle"><onentry><send id="alert" event="f" delay="2s"/><cancel sendid="nothing"/></onentry>
      <transition event="calm"><cancel sendid="alert"/><cancel sendid="alert"/></transition></state></state>
  <state id="Legs"><state id="Idle"><transition event="e" cond="In('Idle')">
    <if cond="alert == 1"><log label="a"/><elseif cond="alert == 2"/><log label="b"/>
      <elseif cond="alert == 3"/><log label="c"/><elseif cond="In(alert)"/><else/><log label="d"/></if>
  </transition></state></state></parallel>""", 'name="Boss fight"')


def can_be_said(root):
    """False for the charts that docs/file-format.md lists as beyond the standard."""
    beyond = {"scxml": {"transition", "history", "initial"}, "parallel": {"final"},
              "final": {"transition"}}
    for element in root.iter():
        children = {child.tag.removeprefix(STANDARD) for child in element}
        if children & beyond.get(element.tag.removeprefix(STANDARD), set()):
            return False
        events = element.get("event", "").split()
        if "*" in events and len(events) > 1:
            return False
    return True


class Schema(CommandTest):
    def assert_valid(self, paths, at_least):
        sayable = []
        for path in paths:
            root = ElementTree.parse(path).getroot()
            # xmllint does not follow references.
            ids = [element.get("id") for element in root.iter() if element.get("id")]
            self.assertEqual(len(ids), len(set(ids)), path)
            # A part's expressions stand as they were written.
            as_written = {inner for outer in root if not outer.tag.startswith(STANDARD) for inner in outer.iter()}
            for element in root.iter():
                named = [word for key in ("target", "initial", "sendid") for word in element.get(key, "").split()]
                if element not in as_written:
                    named += re.findall(r"\bIn\('?(.*?)'?\)", element.get("cond", ""))
                # A state in a copy of a part has no id, and goes by its path.
                self.assertLessEqual({name for name in named if not name.startswith("/")}, set(ids), path)
            if can_be_said(root):
                sayable.append(path)
        self.assertGreaterEqual(len(sayable), at_least)
        result = subprocess.run(
            [os.environ["XMLLINT"], "--nonet", "--noout", "--schema", Path(SUITES, "schema/scxml.xsd"), *sayable],
            capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(result.returncode, 0, re.findall(".*error.*", result.stderr)[:10])

    def rewritten(self, paths):
        for number, path in enumerate(paths):
            self.wile("export", path, "-o", f"{number}.scxml")
            yield self.folder / f"{number}.scxml"

    def test_the_examples_in_files_and_in_c(self):
        from_c = Path(os.environ["BUILD"]).glob("**/*.wile/*.scxml")
        self.assert_valid([*self.rewritten(TESTS.parent.glob("examples/**/*.scxml")), *from_c], 2)

    def test_all_that_a_chart_is_composed_of(self):
        self.assert_valid([TESTS / "golden/composed.scxml"], 1)

    def test_the_public_suites(self):
        paths = [script.with_suffix(".scxml") for script in Path(SUITES).resolve().glob("*/*.script")]
        self.assert_valid(self.rewritten(paths), 100)

    def test_random_charts(self):
        subprocess.run([os.environ["WRITE_RANDOM"], "400"], cwd=self.folder, check=True)
        self.assert_valid(sorted(self.folder.glob("random-*.scxml")), 100)

    def test_names_that_the_schema_cannot_hold(self):
        self.assert_valid(self.rewritten([self.write("c.scxml", AWKWARD)]), 1)
        again = self.wile("export", "0.scxml", "-T", "scxml").stdout
        self.assertEqual(again, (self.folder / "0.scxml").read_text())
        # Only the history that was given its parent's initial actions is another than it was.
        self.assertRegex(self.wile("diff", "c.scxml", "0.scxml", status=1).stdout, r"\A(.*\bH\b.*\n)+\Z")


if __name__ == "__main__":
    if not SUITES:
        print("skipped: configure with -DWILE_SCXML_SUITES=FOLDER")
        sys.exit(77)
    unittest.main()
