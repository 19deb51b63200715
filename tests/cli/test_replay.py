"""`wile run --record` and `wile replay`. The page itself is tested in a browser."""

import json
import re
import unittest

from support import TESTS, CommandTest, chart

DOOR = chart("""<state id="Shut"><transition event="open" target="Open"/></state>
<state id="Open"><transition event="spin" target="Spin"/></state>
<state id="Spin"><transition target="Spin"/></state>""", 'name="door"')


class Replay(CommandTest):
    def record(self, script="send open\n", status=0):
        self.play(DOOR, script, "--record", "r.wilerec", status=status)
        return (self.folder / "r.wilerec").read_bytes()

    def data(self, recording="r.wilerec"):
        page = self.wile("replay", recording, "-o", "-").stdout
        return json.loads(re.search(r'id="data">(.*?)</script>', page, re.S).group(1))

    def test_a_recording_needs_no_chart_file(self):
        self.record()
        (self.folder / "c.scxml").unlink()
        data = self.data()
        self.assertEqual([agent["name"] for agent in data["agents"]], ["door"])
        self.assertEqual([state["name"] for state in data["charts"][0]["states"]],
                         ["", "Shut", "Open", "Spin"])

    def test_recording_leaves_the_output_alone_and_is_the_same_on_every_run(self):
        plain = self.play(DOOR, "send open\n").stdout
        self.assertEqual(self.play(DOOR, "send open\n", "--record", "other").stdout, plain)
        self.assertEqual(self.record(), (self.folder / "other").read_bytes())

    def test_a_failed_expectation_and_a_runaway_are_recorded(self):
        self.assertEqual(self.record("send open\nexpect Shut\n", status=1), self.record())
        self.record("send open\nsend spin\n", status=3)
        self.assertIn("Spin", self.data()["texts"][0])

    def test_bad_input_keeps_the_old_files(self):
        before = self.record()
        self.assertEqual(self.record("sned open\n", status=2), before)
        self.write("p.html", "old")
        result = self.wile("replay", "c.scxml", "-o", "p.html", status=2)
        self.assertIn("c.scxml: error: this is not a recording", result.stderr)
        self.assertEqual((self.folder / "p.html").read_text(), "old")

    def test_a_file_that_cannot_be_read_or_written_is_named(self):
        self.record()
        self.assertIn("no/r", self.play(DOOR, "", "--record", "no/r", status=2).stderr)
        self.assertIn("no/p", self.wile("replay", "r.wilerec", "-o", "no/p", status=2).stderr)
        self.assertIn("gone", self.wile("replay", "gone", "-o", "p.html", status=2).stderr)

    def test_a_cut_recording_opens_with_a_warning(self):
        self.write("cut", self.record()[:-2])
        result = self.wile("replay", "cut", "-o", "p.html")
        self.assertIn("cut: warning: the recording is cut short", result.stderr)
        self.assertEqual(self.data("cut")["records"], self.data()["records"] - 1)

    def test_a_newer_format_is_refused(self):
        self.write("new", b"WILEREC\n\3" + self.record()[9:])
        self.assertIn("newer format", self.wile("replay", "new", "-o", "-", status=2).stderr)

    def test_the_page_links_to_nothing(self):
        page = self.wile("replay", TESTS / "golden/skirmish.wilerec", "-o", "-").stdout
        self.assertEqual(re.findall(r"\b(?:src|href)=(?!.data:,)|url\(|@import", page), [])


if __name__ == "__main__":
    unittest.main()
