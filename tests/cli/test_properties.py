"""wile check on properties, and wile paths on composed charts."""

import unittest

from support import TESTS, CommandTest

ZOMBIE = TESTS / "faults" / "zombie.wile"
FIELDS = "field hp: int32 = 100\nfield distance: float = 30\n"


class Properties(CommandTest):
    def breaks(self, text):
        """The property is broken, and so `wile run` fails on the script."""
        path = self.write("c.wile", FIELDS + text)
        output = self.wile("check", path, "-o", "out", status=1).stdout
        self.assertIn("[property]", output)
        run = self.wile("run", path, "out/c-broken-001.script", status=1)
        self.assertIn("is broken", run.stdout + run.stderr)
        return output

    def holds(self, text, *flags):
        result = self.wile("check", self.write("c.wile", FIELDS + text), *flags, status=None)
        self.assertNotIn("[property]", result.stdout)
        return result.stderr

    def test_the_zombie_is_found_with_a_short_story(self):
        output = self.wile("check", ZOMBIE, "-o", "out", status=1).stdout
        self.assertIn("zombie.wile:4: warning: `whenever hp <= 0 reach Dead within 100ms` is broken",
                      output)
        self.assertIn("[property]\n  start: in Idle\n  set distance 0; tick 10ms: Idle -> Swing\n"
                      "  set hp 0; wait 110ms: still in Swing\n", output)
        self.wile("run", ZOMBIE, "out/zombie-broken-001.script", status=1)

    def test_a_value_can_change_in_the_frame_of_a_deadline(self):
        text = """never struck
            var struck = 0
            state Alive {
              when hp <= 0 %s -> Dead
              state Windup { after 500ms -> Strike do struck = hp <= 0 }
              state Strike { on x -> Windup }
            }
            final Dead"""
        self.holds(text % "priority 1")
        self.assertIn("wait 490ms: still in Windup\n  set hp 0; tick 10ms: Windup -> Strike",
                      self.breaks(text % ""))

    def test_a_chain_of_polled_transitions_gets_its_frames(self):
        text = """whenever hp <= 0 reach Dead within %s
            state A { when hp <= 0 -> B }
            state B { when hp <= 0 -> C }
            state C { when hp <= 0 -> D }
            state D { when hp <= 0 -> Dead }
            final Dead"""
        self.holds(text % "100ms")
        self.breaks(text % "20ms")

    def test_the_charts_own_variables_and_events_are_not_for_the_search_to_give(self):
        text = """var hits = 0
            never hits > 3 || in(Odd)
            state Idle { on hit when hits < %d do hits = hits + 1; on own -> Odd }
            state Odd { enter raise own; on hit -> Idle }"""
        self.assertIn("the search covered everything: 4 situations", self.holds(text % 3))
        self.assertEqual(self.breaks(text % 4).count("send hit"), 4)

    def test_a_range_keeps_a_field_from_blame(self):
        text = "never in(B)\nstate A { when distance < 0 -> B }\nstate B { on x -> A }\n"
        self.breaks(text)
        self.holds(text + "range distance: 0 to 50\n")

    def test_tasks_history_clocks_and_draws_are_searched(self):
        self.assertIn("finish Walk Failed", self.breaks("""never in(Lost)
            state Walk { update step; on done Failed -> Lost; on done -> Walk }
            state Lost { on x -> Walk }"""))
        self.breaks("""never in(Late)
            state A { on go when elapsed > 2.5 -> Late }
            state Late { on x -> A }""")
        self.breaks("""never in(Two) && in(Wet)
            parallel P {
              state L { state In { on out -> Out; state One { on n when in(Dry) -> Two }; state Two }
                        state Out { on back -> history In } }
              state R { state Dry { on rain when in(Out) -> Wet }; state Wet { on sun -> Dry } }
            }""")
        self.breaks("""never in(Rare)
            state Idle { on go -> Pick }
            choice Pick { weight 20 -> Idle; weight 1 -> Rare }
            state Rare { on x -> Idle }""")

    def test_a_bounded_search_says_so(self):
        note = self.holds("var n = 0\nnever n < 0\nstate A { on x -> A do n = n + 1 }",
                          "--max-steps", 2000)
        self.assertRegex(note, r"^c\.wile: note: no property was broken; the search stopped at its")

    def test_a_mended_chart_loses_its_old_script_and_nothing_else(self):
        self.breaks("never hp < 0\nstate A { on x -> A }")
        self.write("out/mine.script", "tick\n")
        self.holds("never hp < hp\nstate A { on x -> A }", "-o", "out")
        self.assertEqual([p.name for p in (self.folder / "out").iterdir()], ["mine.script"])


class Paths(CommandTest):
    def test_every_transition_of_a_composed_chart_fires(self):
        path = self.write("c.wile", FIELDS + """
            sequence Job {
              on done Failed -> Rest
              on done -> Job
              on hit when elapsed > 3 && event.damage > 5 -> Rest
              state Walk { update step; on done Lost -> Rest }
              state Dig { var tries = 0; freeze hp < 10; every 1s do tries = tries + 1
                          when tries > 2 do finish }
            }
            state Rest { after 2s when distance < 1 -> resume Job; when dt > 0.5 -> Job }""")
        self.assertIn("8 of 8 transitions", self.wile("paths", path, "-o", "out").stdout)
        for script in (self.folder / "out").iterdir():
            self.wile("run", path, script)


if __name__ == "__main__":
    unittest.main()
