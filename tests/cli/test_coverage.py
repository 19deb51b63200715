"""wile run --coverage, and wile coverage."""

import unittest

from support import CommandTest, chart
from test_check import DATA, go, state


def door(cond="d > 1", name="door"):
    return chart(DATA + state("Shut", go("Open", event="push"), go("Gone", cond, "kick"))
                 + state("Open", go("Shut", event="pull")) + state("Gone", tag="final"), f'name="{name}"')


class Coverage(CommandTest):
    def record(self, script, name="runs", status=0):
        return self.play(door(), script, "--coverage", name, status=status)

    def test_what_never_ran_is_listed_and_rounded_down(self):
        self.record("send push\nsend pull\n")
        self.assertEqual(self.wile("coverage", "c.scxml", "runs").stdout,
                         "c.scxml:8: never entered: Gone\n"
                         "c.scxml:5: never fired: Shut -> Gone on kick when d > 1\n"
                         "states: 2 of 3 (66.6%)\ntransitions: 2 of 3 (66.6%)\n")

    def test_runs_merge_within_a_file_and_across_files(self):
        self.record("send push\nsend pull\n")
        self.record("")
        self.record("set d 2\nsend kick\n", "more")
        self.wile("coverage", "c.scxml", "runs", "--min", "66.6")
        self.wile("coverage", "c.scxml", "runs", "--min", "67%", status=1)
        self.wile("coverage", "c.scxml", "runs", "more", "--min", "100")

    def test_an_edited_transition_must_fire_again(self):
        self.record("send push\nsend pull\nset d 2\nsend kick\n")
        result = self.wile("coverage", self.write("c.scxml", door("d > 9")), "runs", "--min", "100", status=1)
        self.assertIn("the chart has changed", result.stderr)

    def test_runs_of_only_other_charts_are_an_error(self):
        self.record("")
        result = self.wile("coverage", self.write("g.scxml", door(name="gate")), "runs", status=2)
        self.assertIn("matched by the chart's name", result.stderr)

    def test_a_failed_run_or_a_foreign_file_changes_nothing(self):
        self.record("send push\n")
        before = (self.folder / "runs").read_text()
        self.record("expect Open\n", status=1)
        self.assertEqual((self.folder / "runs").read_text(), before)
        self.assertIn("not a coverage file", self.record("", self.write("notes", "mine\n"), status=2).stderr)
        self.assertEqual((self.folder / "c.scxml").read_text(), door())

    def test_a_minimum_must_be_a_percentage(self):
        self.record("")
        for wrong in ("", "%", "101", "-1", "9,5", "all", "5%%"):
            self.wile("coverage", "c.scxml", "runs", "--min=" + wrong, status=2)

    def test_the_diagram_shows_counts(self):
        self.record("send push\nsend pull\nsend push\n")
        self.wile("coverage", "c.scxml", "runs", "-o", "covered.svg")
        picture = (self.folder / "covered.svg").read_text()
        self.assertEqual((picture.count("2x"), picture.count("1x")), (3, 1))


if __name__ == "__main__":
    unittest.main()
