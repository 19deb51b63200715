"""wile paths, held to wile run and wile coverage."""

import os
import re
import unittest
from pathlib import Path

from support import TESTS, CommandTest, chart
from test_check import DATA, assign, go, state

END = state("End", tag="final")
CHOICE = 'wile:choice="true"'


class Paths(CommandTest):
    def rehearse(self, path, folder, status):
        """Runs every script, and returns what the command said and what coverage says."""
        said = self.wile("paths", path, "-o", folder, status=status).stdout
        for script in sorted((self.folder / folder).iterdir()):
            self.wile("run", path, script, "--coverage", folder + ".wilecov")
        return said, self.wile("coverage", path, folder + ".wilecov").stdout

    def covers(self, body):
        _, coverage = self.rehearse(self.write("c.scxml", chart(DATA + body)), "out", 0)
        self.assertRegex(coverage, r"transitions: \d+ of \d+ \(100%\)")
        return "".join(path.read_text() for path in sorted((self.folder / "out").iterdir()))

    def test_guards_over_several_names_are_solved(self):
        conds = ["d * 2 + n == 17 && n > d && d > 0", "hp % 7 == 3 && hp > 100", "d > 0.25 && d < 0.26",
                 "sees() && !hears() && hp < -5", "Math.abs(d - n) > 1000", "!(d < 5) && !(d >= 5)"]
        self.covers(state("A", *(go("End", cond) for cond in conds), go("End")) + END)

    def test_a_payload_is_chosen_also_for_a_choice_behind_it(self):
        self.covers(state("A", go("End", "_event.data.damage > 50 && _event.data.kind == 2", "hit"),
                          go("C", event="hit", body=assign("hp", "100 - _event.data.damage * 2")))
                    + state("C", go("End", "hp == 30", None), go("A", event=None), more=CHOICE) + END)

    def test_a_counter_is_followed_through_its_assignments(self):
        self.covers(state("A", go("C", event="e", body=assign("n", "n + 1") + assign("d", "n * 3")))
                    + state("C", go("End", "d == 3000", None), go("A", event=None), more=CHOICE) + END)

    def test_conditions_in_actions_are_turned(self):
        update = '<wile:update><if cond="d &gt; 7"><raise event="done.state.R"/></if></wile:update>'
        self.covers(state("A", update, go("R", event="done.state.R"), more='wile:pause="n == 0"')
                    + state("R", go("End", event="e"), state("F", tag="final")) + END)

    def test_a_guard_over_many_regions_is_reached(self):
        regions = "".join(state(f"R{r}", *(state(f"r{r}s{s}", go(f"r{r}s{(s + 1) % 6}", event=f"e{r}"))
                                           for s in range(6))) for r in range(12))
        cond = " && ".join(f"In('r{r}s{1 + r % 5}')" for r in range(12))
        self.covers(state("P", go("End", cond), regions, tag="parallel") + END)

    def test_timers_are_waited_for_and_raced(self):
        self.covers(state("A", go("B", "d < 1", held="300ms"), go("End", event="e", after="2s"),
                          go(None, every="700ms"), go("End", after="5s"))
                    + state("B", go("A", event="back", cooldown="1s"), go("End", event="back")) + END)

    def test_seeds_are_found_for_rare_draws(self):
        scripts = self.covers(
            state("A", go("End", after="1200ms"), go("C", after="1s", after_max="9s"))
            + state("C", go("End", event=None, weight=30), go("End", event=None, weight=1), more=CHOICE) + END)
        self.assertRegex(scripts, r"(?m)^seed \d+$")

    def test_a_draw_at_the_start_is_seeded(self):
        self.covers(state("C", *(go("End", event=None, weight=w) for w in (500, 5, 1)), more=CHOICE) + END)

    def test_scores_and_computed_delays_are_steered(self):
        scores = ["10 + 0 * hp", "d - 5", "n * 2 - d"]
        self.covers(state("A", go("End", after_expr="d"), go("C", after="1s"), go("A", event="again"))
                    + state("C", *(go("End", event=None, score=s) for s in scores), more=CHOICE) + END)

    def test_a_payload_is_chosen_before_it_is_deferred(self):
        hurry = '<onentry><send event="late"/></onentry>'
        self.covers(state("A", go("B", event="e"), more='wile:defer="order"')
                    + state("B", hurry, go("End", "_event.data.x == 7", "order"), go("End", event="late")) + END)

    def test_a_completion_is_earned_through_a_delayed_send_and_a_history(self):
        inner = state("P", state("H", tag="history"), go("Away", event="leave"),
                      go("End", event="done.state.P"), state("X", go("Y", event="e")),
                      state("Y", go("F", "n == 1 && In('Y')", "bell")), state("F", tag="final"))
        away = state("Away", '<onexit><send event="bell" delay="1s"/></onexit>', go("H", event="*"))
        self.assertNotIn("send done", self.covers(inner + away + END))

    def test_what_cannot_fire_is_listed_with_its_reason(self):
        body = state("A", go("End", "d < d"), go("End", after="1s"), go("End", event="e", after="2s"),
                     go("Lost", "false")) + state("Lost", go("A")) + END
        said, coverage = self.rehearse(self.write("c.scxml", chart(DATA + body)), "out", 1)
        self.assertIn("c.scxml:4: warning: A -> End was not reached: d < d cannot be true", said)
        self.assertIn("Lost -> A was not reached: nothing can enter Lost", said)
        self.assertIn("fires 1 of 5 transitions\nthe search was not cut short", said)
        self.assertIn("transitions: 1 of 5", coverage)

    def chain(self, count):
        body = "".join(state(f"S{i}", go(f"S{i + 1}", event="e")) for i in range(count))
        return self.write("c.scxml", chart(body + state(f"S{count}")))

    def test_a_bound_that_stops_the_search_is_named(self):
        said = self.wile("paths", self.chain(50), "-o", "out", "--max-steps", 10, status=1).stdout
        self.assertIn("the search stopped at its bound", said)

    def test_thirty_thousand_states_are_within_the_bound(self):
        _, coverage = self.rehearse(self.chain(30000), "out", 0)
        self.assertIn("transitions: 30000 of 30000", coverage)

    def test_only_its_own_scripts_are_replaced_or_removed(self):
        def fan(count):
            return self.write("c.scxml", chart(state("A", *(go("End", event=f"e{i}") for i in range(count))) + END))
        self.wile("paths", fan(4), "-o", "a/b")
        theirs = {"c-001.script": "# mine\n", "c-009.script": "", "notes.txt": "x",
                  "other-001.script": (self.folder / "a/b/c-002.script").read_text()}
        for name, text in theirs.items():
            self.write("a/b/" + name, text)
        self.wile("paths", fan(1), "-o", "a/b")
        left = {path.name: path.read_text() for path in (self.folder / "a/b").iterdir()}
        self.assertIn("send e0", left.pop("c-002.script"))
        self.assertEqual(left, theirs)

    def test_a_failure_writes_nothing(self):
        self.wile("paths", self.write("c.scxml", chart(state("A", go("A", event=None)))), "-o", "out", status=3)
        self.assertFalse((self.folder / "out").exists())
        self.assertIn("c.scxml: error: cannot use it as a folder",
                      self.wile("paths", self.chain(1), "-o", "c.scxml", status=2).stderr)

    def rehearse_cases(self, paths):
        """The scripts fire what they claim, which is all that a case's own script does. Lint calls
        none of that impossible."""
        def lines(pattern, text):
            return sorted(re.findall(rf":(\d+): {pattern}", text))
        self.assertTrue(paths)
        for number, path in enumerate(paths):
            with self.subTest(path.name):
                said, coverage = self.rehearse(path, f"out{number}", None)
                missed = lines("never fired", coverage)
                self.assertEqual(lines("warning: .* was not reached", said), missed)
                dead = lines(r"warning: .*\[(?:shadowed|never-true)\]", self.wile("check", path, status=None).stdout)
                self.assertLessEqual(set(dead), set(missed))
                if path.with_suffix(".script").exists():
                    self.wile("run", path, path.with_suffix(".script"), "--coverage", f"own{number}")
                    both = self.wile("coverage", path, f"own{number}", f"out{number}.wilecov").stdout
                    self.assertEqual(lines("never fired", both), missed)

    def test_our_cases(self):
        self.rehearse_cases(sorted((TESTS / "cases").rglob("*.scxml")))

    @unittest.skipUnless(os.environ.get("WILE_SCXML_SUITES"), "configure with -DWILE_SCXML_SUITES=FOLDER")
    def test_the_public_suites(self):
        suites = Path(os.environ["WILE_SCXML_SUITES"])
        self.rehearse_cases(sorted([*(suites / "w3c").rglob("*.scxml"), *(suites / "scion").rglob("*.scxml")]))


if __name__ == "__main__":
    unittest.main()
