"""wile export -T wile, and wile format."""

import os
import unittest
from pathlib import Path

from support import TESTS, CommandTest, chart

SUITES = os.environ.get("WILE_SCXML_SUITES", "")

UNTIDY = """

# An imp.
field   hp:int32=3;const N=-1   # lives


state A   # first
{

\t\ton x,y when(hp<N||!f( 1,2 ))->A/B do hp=hp- 1,
g ;after 2 s->B
    # last
state B{enter f;;exit if hp{g}else{h};}

}"""
TIDY = """# An imp.
field hp: int32 = 3
const N = -1  # lives

state A  # first
{
  on x, y when (hp < N || !f(1, 2)) -> A/B do hp = hp - 1,
      g
  after 2s -> B
  # last
  state B { enter f; exit if hp { g } else { h } }
}
"""


class Writing(CommandTest):
    def exported(self, path):
        """The chart as text, which must be laid out and come back as the same bytes."""
        self.wile("export", path, "-o", "first.wile")
        text = (self.folder / "first.wile").read_text(encoding="utf-8")
        self.assertEqual(self.wile("export", "first.wile", "-T", "wile").stdout, text)
        self.wile("format", "--check", "first.wile")
        return text

    def keeps_its_traces(self, path, script):
        self.exported(path)
        self.assertEqual(self.wile("run", "first.wile", script, "--json").stdout,
                         self.wile("run", path, script, "--json").stdout)

    def test_the_cases_keep_their_traces(self):
        self.keeps_its_traces(TESTS / "golden/every-statement.wile", TESTS / "text/every-statement.script")
        for script in sorted(TESTS.glob("text/cases/*.script")) + sorted(TESTS.glob("cases/*/*.script")):
            with self.subTest(script.stem):
                self.keeps_its_traces(script.with_suffix(".wile" if "text" in script.parts[-3] else ".scxml"), script)

    @unittest.skipUnless(SUITES, "configure with -DWILE_SCXML_SUITES=FOLDER")
    def test_the_public_suites_keep_their_traces(self):
        scripts = sorted(Path(SUITES).resolve().glob("*/*.script"))
        self.assertTrue(scripts)
        for script in scripts:
            with self.subTest(script.stem):
                self.keeps_its_traces(script.with_suffix(".scxml"), script)

    def test_awkward_names_and_every_feature_of_scxml(self):
        self.exported(TESTS / "cases/awkward-names.scxml")
        self.exported(TESTS / "golden/every-feature.scxml")

    def test_what_only_scxml_can_say_is_verbatim(self):
        text = self.exported(self.write("c.scxml", chart(
            '<datamodel><data id="$n" expr="1"/></datamodel><state id="a-b">'
            '<transition event="x" cond="In(a-b)" target="B"/><transition event="y" cond="$n" target="B"/></state><state id="B"/>')))
        self.assertIn('when verbatim "In(a-b)" -> B', text)
        self.wile("run", "first.wile", stdin="send y\nexpect B")

    def test_constants_enums_and_parts_stay_what_they_are(self):
        text = self.exported(TESTS / "text/cases/errands.wile") + self.exported(TESTS / "text/cases/elite.wile")
        for line in ("part MoveTo(place, patience = 2s) {", "use MoveTo(place = Mine)", "enum site { Mine, Depot }",
                     "const SIGHT = 25", "field playing: clip = Walk", "when distance < SIGHT"):
            self.assertIn(line, text)
        self.assertNotIn("import", text)

    def test_no_output_replaces_an_imported_file(self):
        self.write("base.wile", "state A")
        self.wile("export", self.write("v.wile", 'chart v extends "base.wile"'), "-o", "./base.wile", status=2)
        self.wile("run", "v.wile", stdin="save base.wile", status=2)
        self.assertEqual((self.folder / "base.wile").read_text(), "state A")

    def test_format_keeps_comments_line_ends_and_the_byte_order_mark(self):
        for start, end in (("", "\n"), ("\ufeff", "\r\n")):
            self.write("c.wile", start + UNTIDY.replace("\n", end))
            self.wile("format", "--check", "c.wile", status=1)
            self.wile("format", "c.wile")
            self.assertEqual((self.folder / "c.wile").read_bytes().decode(), start + TIDY.replace("\n", end))
            self.wile("format", "--check", "c.wile")
        self.assertEqual(self.wile("format", "-", stdin="part P(a,b=1)\n{\n}").stdout, "part P(a, b = 1) {\n}\n")

    def test_format_leaves_a_broken_file_alone(self):
        for name, text in (("c.wile", "state  A { when a = 1 }"), ("c.scxml", chart("<state/>"))):
            self.wile("format", self.write(name, text), status=2)
            self.assertEqual((self.folder / name).read_text(), text)


if __name__ == "__main__":
    unittest.main()
