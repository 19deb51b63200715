"""wile check: each rule, and its nearest innocent neighbours."""

import re
import unittest
from xml.sax.saxutils import quoteattr

from support import CommandTest, chart

DATA = ('<datamodel><data id="d" expr="0"/><data id="n" expr="0"/>'
        '<data id="hp" wile:type="int32"/></datamodel>')


def go(target, cond=None, event="wile.tick", body="", **extensions):
    """A transition on a line of its own."""
    attributes = {"target": target, "cond": cond, "event": event}
    attributes.update({"wile:" + name.replace("_", "-"): v for name, v in extensions.items()})
    written = " ".join(f"{name}={quoteattr(str(v))}" for name, v in attributes.items() if v)
    return f"\n<transition {written}>{body}</transition>"


def state(name, *contents, tag="state", more=""):
    return f'\n<{tag} id="{name}" {more}>{"".join(contents)}</{tag}>'


def assign(name, value):
    return f'<assign location="{name}" expr="{value}"/>'


def mortal(*contents):
    """Every state has a way out, so that dead ends do not cloud the other rules."""
    return state("Alive", go("Dead", event="die"), *contents) + state("Dead", tag="final")


class Check(CommandTest):
    def finds(self, body, *rules):
        result = self.wile("check", self.write("c.scxml", chart(DATA + body)),
                           status=1 if rules else 0)
        found = [re.fullmatch(r"c\.scxml:\d+: warning: .+ \[([a-z-]+)\]", line)[1]
                 for line in result.stdout.splitlines()]
        self.assertEqual(found, list(rules), result.stdout)
        return result.stdout

    def test_a_chart_with_transitions_and_no_states_is_not_run(self):
        path = self.write("c.scxml", chart(DATA + go(None, event=None)))
        self.assertIn("the chart has no states", self.wile("check", path, status=1).stdout)

    def test_only_the_outermost_unreachable_state_is_named(self):
        text = self.finds(mortal(state("A"), state("B", state("Inner"))), "unreachable")
        self.assertIn("c.scxml:6: warning: nothing can enter B;", text)

    def test_a_default_that_every_way_in_passes_by_is_unreachable(self):
        inner = state("B", state("First"), state("Second", go("A", event="back")))
        self.finds(mortal(state("A", go("Second", event="e")), inner), "unreachable")

    def test_a_shallow_history_enters_a_childs_default(self):
        inner = state("P", state("H", tag="history"), go("A", event="back"), state("X"),
                      state("Y", state("First"), state("Second")))
        start = state("A", go("Second", event="e"), go("H", event="resume"))
        self.finds(mortal(start, inner))

    def test_a_leaf_that_no_transition_leaves_is_a_dead_end(self):
        self.finds(state("A", go("B", event="e")) + state("B", go(None, event="e")), "dead-end")

    def test_another_region_can_leave_a_leaf(self):
        def regions(target):
            return state("P", state("Still"), state("R", state("X", go(target, event="e")),
                         state("Y", go("X", event="e"), more='wile:allow="unreachable"')),
                         tag="parallel") + state("End", tag="final", more='wile:allow="unreachable"')
        self.finds(regions("End"))
        self.assertIn("Still", self.finds(regions("Y"), "dead-end"))

    def test_a_loop_is_found_in_each_region_unless_another_region_ends_it(self):
        def region(n):
            return state(f"R{n}", state(f"A{n}", go(f"B{n}", "d < 5")),
                         state(f"B{n}", go(f"A{n}", "d > 3")))

        def squad(*more):
            return mortal(state("P", region(0), region(1), region(2), *more, tag="parallel"))
        self.finds(squad(), "flicker", "flicker", "flicker")
        self.finds(squad(state("Spoiler", go(None, body=assign("d", "100")))))

    def deferring(self, voice, *rules, defer="order", around=""):
        slam = state("Slam", go("Ready", after="1s"), more=f'wile:defer="{defer}"')
        body = state("Body", slam, state("Ready", go("Slam", event="swing")))
        return self.finds(mortal(state("Knight", around, body, voice, tag="parallel")), *rules)

    def test_a_deferred_event_that_another_region_takes_is_lost(self):
        text = self.deferring(state("Voice", go(None, event="order")), "lost-deferral")
        self.assertIn("Slam defers order, but it is not kept when another region takes it", text)
        for defer, event in (("order", "order.attack"), ("order.attack", "order"), ("order", "*")):
            self.deferring(state("Voice", go(None, "d > 0", event)), "lost-deferral", defer=defer)
        self.deferring(state("Voice"), "lost-deferral", around=go(None, event="order"))
        self.deferring(state("Voice"), "lost-deferral", defer="*")

    def test_a_deferral_that_holds_is_no_finding(self):
        order = go(None, event="order")
        self.deferring(state("Voice", go(None, event="other")))
        self.deferring(state("Voice", go(None, event="order.hold")), defer="order.attack")
        self.deferring(state("Voice", go(None, "!In('Slam')", "order")))
        self.deferring(state("Voice", go(None, event="order", allow="lost-deferral")))
        self.deferring(state("Voice", more='wile:defer="order" wile:allow="lost-deferral"'),
                       around=order)
        self.deferring(state("Voice"), around=go(None, event="order", priority=1))

    def rivals(self, first, second, *rules):
        return self.finds(mortal(state("A", first, second)), *rules)

    def test_a_wider_guard_at_a_higher_priority_shadows(self):
        text = self.rivals(go("Dead", "d < 3"), go("Dead", "d < 5", priority=1), "shadowed")
        self.assertIn("c.scxml:6: warning: A -> Dead never fires: A -> Dead when d < 5 (priority 1)",
                      text)
        self.rivals(go("Dead", "d < 3"), go("Dead", "d < 5"))

    def test_a_rival_must_hear_every_trigger(self):
        self.rivals(go("Dead", event="hit"), go("Dead", event="hit.fire"), "shadowed")
        self.rivals(go("Dead", event="hit.fire"), go("Dead", event="hit"))
        self.rivals(go("Dead", event="hit"), go("Dead", event="hit heal"))
        self.finds(state("A", go("E", event="*"), go("E", event="x")) + state("E", tag="final"),
                   "shadowed")
        self.finds(state("A", go("E", event="*"), go("E")) + state("E", tag="final"))

    def test_a_rival_that_must_wait_shadows_only_a_longer_wait(self):
        self.rivals(go("Dead", after="1s"), go("Dead", after="2s"), "shadowed")
        self.rivals(go("Dead", after="2s"), go("Dead", after="1s"))
        self.rivals(go("Dead", after="1s", after_max="3s"), go("Dead", after="2s"))
        for timing in ("cooldown", "held", "every"):
            self.rivals(go("Dead", "d < 5", **{timing: "1s"}), go("Dead", "d < 3"))

    def test_children_shadow_a_parent_only_if_all_do(self):
        x = state("X", go("Y", event="e"))
        self.finds(mortal(go("Dead", event="e"), x, state("Y", go("X", event="e"))), "shadowed")
        self.finds(mortal(go("Dead", event="e"), x, state("Y", more='wile:defer="e"')))

    def test_a_c_guard_is_unknown(self):
        self.rivals(go("Dead", "roll()"), go("Dead", "roll()"))
        self.rivals(go("Dead", "d < 5 && roll()"), go("Dead", "d < 3"))
        self.rivals(go("Dead", "d < 5"), go("Dead", "d < 3 && roll()"), "shadowed")
        self.finds(mortal(state("A", go("B", "roll()")), state("B", go("A", "roll()"))))
        self.finds(mortal(state("A", go("A", "roll()"))))
        self.finds(mortal(state("A", go("Dead", "roll()", event=None), go("A", event=None))))

    def test_a_guard_that_no_value_meets_is_never_true(self):
        for cond in ("d < 3 && d > 5", "hp > 1 && hp < 2", "d < n && n < d", "In('Dead')"):
            self.rivals(go("Dead", cond), "", "never-true")
        self.rivals(go("Dead", "d > 1 && d < 2 && In('Alive')"), "")

    def pair(self, there, back, *rules):
        return self.finds(mortal(state("A", there), state("B", back)), *rules)

    def test_overlapping_polled_guards_flicker(self):
        self.assertIn("while d = 9;", self.pair(go("B", "d < 10"), go("A", "d > 8"), "flicker"))
        self.assertIn("while d = 8;", self.pair(go("B", "d <= 8"), go("A", "d >= 8"), "flicker"))

    def test_a_gap_a_timer_or_an_assignment_stops_flicker(self):
        self.pair(go("B", "d < 8"), go("A", "d >= 8"))
        self.pair(go("B", "!(d >= 8)"), go("A", "!(d < 8)"))
        self.pair(go("B", "hp < 9"), go("A", "hp > 8"))
        self.pair(go("B", "d < 10", body=assign("d", 0)), go("A", "d > 8"))
        for timing in ("after", "cooldown", "held", "every"):
            self.pair(go("B", "d < 10"), go("A", "d > 8", **{timing: "1s"}))

    def test_a_flicker_value_avoids_earlier_candidates(self):
        text = self.pair(go("Dead", "d < 5") + go("B", "d < 10"), go("A", "d > 2"), "flicker")
        self.assertIn("while d = 5;", text)

    def test_flicker_may_need_a_state_of_another_region(self):
        legs = state("Legs", state("A", go("B", "d < 10 && In('Angry')")), state("B", go("A", "d > 8")))
        mood = state("Mood", state("Calm", go("Angry", event="e")), state("Angry"))
        text = self.finds(mortal(state("P", legs, mood, tag="parallel")), "flicker")
        self.assertIn("while d = 9, In('Angry');", text)

    def test_flicker_is_seen_across_levels(self):
        self.finds(mortal(state("A", go("Y", "d < 10")),
                          state("B", go("A", "d > 8"), state("Y"))), "flicker")

    def test_an_any_state_transition_restarts_its_target(self):
        states = state("A") + state("Flee")
        self.finds(mortal(go("Flee", "hp < 20"), states), "restart-loop")
        self.finds(mortal(go("Flee", "hp < 20 && !In('Flee')"), states))
        self.finds(mortal(go("Flee", "hp < 20", cooldown="1s"), states))
        self.finds(mortal(go("Flee", "hp < 20"), state("A"), state("Flee", go(None))))
        self.finds(mortal(state("A", go("A", "n > 0", body=assign("n", "n - 1")))))

    def test_eventless_transitions_must_come_to_rest(self):
        self.pair(go("B", event=None), go("A", event=None), "eventless-cycle")
        self.pair(go("B", "d < 10", None), go("A", "d > 8", None), "eventless-cycle")
        self.pair(go("B", "n == 0", None, assign("n", 1)), go("A", "n == 1", None, assign("n", 0)),
                  "eventless-cycle")
        self.finds(mortal(state("A", go(None, "d > 1", None))), "eventless-cycle")
        self.pair(go("B", "d < 8", None), go("A", "d > 8", None))
        self.pair(go("B", "n < 10", None, assign("n", "n + 1")), go("A", event=None))

    def test_a_transition_between_regions_is_named(self):
        self.finds(mortal(state("P", state("L", state("X", go("Y", event="e"))),
                                state("R", state("Y")), tag="parallel")), "cross-region")

    def test_a_rule_is_silenced_on_a_transition_or_its_state(self):
        self.pair(go("B", "d < 10"), go("A", "d > 8", allow="shadowed flicker"))
        self.pair(go("B", "d < 10"), go("A", "d > 8", allow="shadowed"), "flicker")
        self.finds(state("A", go("A"), more='wile:allow="restart-loop"'))
        self.finds(state("A", more='wile:allow="dead-end"'))

    def test_a_misspelt_rule_is_a_finding(self):
        text = self.finds(state("A", more='wile:allow="deadend"'), "unknown-rule", "dead-end")
        self.assertIn("did you mean dead-end?", text)

    def test_a_chart_that_only_draws_is_checked_too(self):
        script = "<onentry><script>x = [];</script></onentry>"
        self.pair(script + go("Dead", "x.length()") + go("B", "d < 10"), go("A", "d > 8"),
                  "refused", "refused", "flicker")
        self.pair(go("B", "x[0] == 'a'"), go("A", "x[0] == 'a'"), *["refused"] * 4)

    def test_a_bad_file_does_not_hide_the_findings_of_the_next(self):
        result = self.wile("check", "absent.scxml", self.write("c.scxml", chart(state("A"))), status=2)
        self.assertIn("absent.scxml", result.stderr)
        self.assertIn("[dead-end]", result.stdout)

    def test_thirty_thousand_states_are_checked_in_full(self):
        count = 30000
        hub = state("Hub", *(go(f"S{i}", f"hp == {i}") for i in range(count)))
        spokes = "".join(state(f"S{i}", go("Hub", f"hp != {i}" if i < count - 1 else "hp > 0"))
                         for i in range(count))
        self.assertIn(f"while hp = {count - 1};", self.finds(hub + spokes, "flicker"))


if __name__ == "__main__":
    unittest.main()
