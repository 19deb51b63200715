"""wile run: the script language and its output."""

import json
import os
import pty
import subprocess
import unittest

from support import WILE, CommandTest, chart

GUARD = chart("""<datamodel><data id="hp" expr="100"/></datamodel>
<state id="Alive">
  <transition event="wile.tick" cond="hp &lt;= 0" target="Dead" wile:priority="100"/>
  <transition event="hit" cond="_event.data.damage > 50" target="Cover"/>
  <state id="Idle" wile:defer="order">
    <onentry><wile:call name="yawn"/></onentry>
    <transition wile:after="200ms" target="Patrol"/>
  </state>
  <state id="Patrol">
    <wile:update><wile:call name="walk"/></wile:update>
    <transition event="wile.tick" cond="sees()" target="Cover"/>
    <transition event="order"><log label="hp" expr="hp / 8"/></transition>
  </state>
  <state id="Cover" wile:name="Take cover"/>
</state>
<final id="Dead"/>""")

REGIONS = chart("""<parallel id="Boss">
  <state id="Legs"><state id="Idle"/></state>
  <state id="Arms"><state id="Idle"/><state id="Swing"/></state>
  <state id="Head"/>
</parallel>""")

COIN = chart("""<state id="Toss" wile:choice="true">
  <transition wile:weight="1" target="Heads"/><transition wile:weight="1" target="Tails"/>
</state><state id="Heads"/><state id="Tails"/>""")


class Output(CommandTest):
    def test_readable_output_tells_the_story_and_folds_repeated_ticks(self):
        script = "send order\ntick 100ms x5\nsend hti\nset hp 0\ntick 1s\nsend hit\n"
        self.assertEqual(self.play(GUARD, script).stdout, """\
start
  +Alive +Idle !yawn
  active: Idle
send order
  deferred
  active: Idle
tick 100ms x5
  at 200ms: -Idle +Patrol !walk
  log hp: 12.5
  at 300ms to 500ms, 3 times: !walk
  active: Patrol
send hti
  dropped: the chart never names it; did you mean hit?
  active: Patrol
set hp 0
tick 1s
  at 1.5s: -Patrol -Alive +Dead
  active: Dead (done)
send hit
  dropped: the machine has finished
  active: Dead (done)
""")

    def test_json_has_a_trace_for_the_start_and_each_send_or_tick_only(self):
        script = "tick 100ms x3\nwhy\nsave f\nload f\nset hp 0\nexpect Patrol\ntick 0s\nsend x\n"
        traced = [o for o in self.objects(GUARD, script) if "trace" in o]
        self.assertEqual([(o["trace"], o["active"], o["done"]) for o in traced], [
            (["+Alive", "+Idle", "!yawn"], ["Idle"], False),
            (["-Idle", "+Patrol", "!walk", "!walk"], ["Patrol"], False),
            (["-Patrol", "-Alive", "+Dead"], ["Dead"], True),
            ([], ["Dead"], True)])

    def test_json_also_gives_the_line_time_outcome_and_logs(self):
        last = self.objects(GUARD, "tick 0.3s\n\nsend order")[-1]
        self.assertEqual(last, {"input": "send order", "line": 3, "trace": [], "outcome": "taken",
                                "active": ["Patrol"], "done": False, "time": 0.3,
                                "log": ["hp: 12.5"]})

    def test_a_program_can_converse_through_pipes(self):
        with subprocess.Popen([WILE, "run", self.write("c.scxml", GUARD), "--json"], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=self.folder) as p:
            self.assertEqual(json.loads(p.stdout.readline())["active"], ["Idle"])
            print("tick 1s", file=p.stdin, flush=True)
            self.assertEqual(json.loads(p.stdout.readline())["active"], ["Patrol"])
        self.assertEqual(p.returncode, 0)

    def test_the_prompt_survives_a_typo(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        os.write(keyboard, b"tikc 1s\ntick 1\ntick 1s\nquit\n")
        result = subprocess.run([WILE, "run", self.write("c.scxml", GUARD)], stdin=terminal,
                                capture_output=True, text=True, cwd=self.folder, check=True)
        self.assertEqual(result.stderr.count("wile> "), 4)
        self.assertIn("did you mean tick?", result.stderr)
        self.assertTrue(result.stdout.endswith("active: Patrol\n"))


class Lines(CommandTest):
    def test_a_payload_reaches_guards(self):
        self.play(GUARD, 'send hit\nsend hit damage=50\nexpect Idle\n'
                         'send hit damage=50.5\nexpect "Take cover"')

    def test_a_payload_member_that_nothing_reads_is_a_warning(self):
        self.assertRegex(self.play(GUARD, "send hit damge=60\nexpect Idle").stderr,
                         r"^s.script:1: warning: .*damge.*did you mean damage\?")

    def test_a_payload_on_an_unknown_event_is_a_warning(self):
        self.assertIn("carries no payload", self.play(GUARD, "send bump damage=60").stderr)

    def test_a_predicate_is_false_until_set_and_setting_takes_no_step(self):
        for name in ("sees", "sees()"):
            self.play(GUARD, f"tick 1s x2\nset {name} true\nexpect Patrol\ntick 1s\nexpect Cover")

    def test_expect_takes_a_label_a_path_or_an_id_in_any_order(self):
        self.play(REGIONS, "expect Head Arms/Idle Legs/Idle\n"
                           "expect /Boss/Legs/Idle Boss/Arms/Idle Head")
        self.play(GUARD, 'send hit damage=99\nexpect Cover\nexpect-trace -Idle -Alive +Alive +Cover\n'
                         'expect-trace -Idle -Alive +Alive +"Take cover"\n'
                         'expect-trace -Idle -Alive +Alive "+Take cover"')

    def test_expect_needs_exactly_the_leaves(self):
        for states in ("", "Head", "Head Head Legs/Idle", "Head Legs/Idle Arms/Idle Boss",
                       "Head Idle Idle", "Head Legs/Idle Swing"):
            with self.subTest(states):
                self.play(REGIONS, f"expect {states}", status=1)

    def test_a_failed_expect_shows_its_line_with_expected_beside_actual(self):
        self.assertEqual(self.play(GUARD, "# wait\nexpect Patrol", status=1).stderr,
                         "s.script:2: error: other states are active\n"
                         "  expected: Patrol\n  actual:   Idle\n")
        self.assertIn("did you mean Idle?", self.play(GUARD, "expect Idel", status=1).stderr)

    def test_a_failed_trace_shows_where_it_differs(self):
        self.assertEqual(self.play(GUARD, "expect-trace +Alive +Idle", status=1).stderr,
                         "s.script:1: error: the trace differs at item 3\n"
                         "  expected: +Alive +Idle\n  actual:   +Alive +Idle !yawn\n")
        for items in ("", "+Idle +Alive !yawn", "+Alive -Idle !yawn", "+Alive +Idle !yawn !yawn"):
            self.play(GUARD, f"expect-trace {items}", status=1)

    def test_why_gives_a_verdict_for_each_transition_and_changes_nothing(self):
        script = "tick 50ms\nwhy\nwhy 150ms\nwhy hit damage=60\nexpect Idle\nexpect-trace"
        reasons = [[v["reason"] for v in o["why"]] for o in self.objects(GUARD, script)[2:]]
        self.assertEqual(reasons, [["guard-false", "too-soon", "other-trigger"],
                                   ["guard-false", "fires", "other-trigger"],
                                   ["fires", "other-trigger", "other-trigger"]])
        self.assertIn("hp = 100", self.play(GUARD, "why").stdout)

    def test_load_resumes_timers_and_runs_no_actions(self):
        self.play(GUARD, "tick 150ms\nsave f")
        objects = self.objects(GUARD, "tick 1s\nload f\ntick 49ms\nexpect Idle\ntick 1ms\nexpect Patrol")
        self.assertEqual(objects[2], {"input": "load f", "line": 2, "active": ["Idle"],
                                      "done": False, "time": 1.0})

    def test_load_into_an_edited_chart_says_what_changed(self):
        self.play(GUARD, "tick 1s\nsave f")
        loaded = self.objects(GUARD.replace("Patrol", "Roam"), "load f\nexpect Idle")[-1]
        self.assertEqual(loaded["entered"], ["+Idle", "!yawn"])
        self.assertIn("Patrol", " ".join(loaded["changes"]))

    def test_a_cut_snapshot_is_refused(self):
        self.play(GUARD, "save f")
        self.write("f", (self.folder / "f").read_bytes()[:-1])
        self.assertRegex(self.play(GUARD, "load f", status=2).stderr, "^s.script:1: error: f: ")

    def test_the_flag_and_the_line_give_the_same_seed(self):
        def side(script, *flags):
            (start,) = self.objects(COIN, script, *flags)
            return start["active"][0]
        by_flag = [side("", "--seed", seed) for seed in range(12)]
        self.assertEqual(by_flag, [side(f"seed {seed}") for seed in range(12)])
        self.assertEqual(set(by_flag), {"Heads", "Tails"})

    def test_scripts_as_people_save_them_mean_the_same(self):
        for script in ("\ufefftick 100ms x2\r\n\r\nexpect Patrol\r\n",
                       "\ttick\t100 ms\tx2 # wait\n  # more\nexpect Patrol#ok",
                       "tick .1s X2\rexpect\u00a0Patrol\r",
                       b'# caf\xe9 "\ntick 200ms\nexpect Patrol\n'):
            with self.subTest(script):
                self.assertEqual(self.objects(GUARD, script)[-1]["active"], ["Patrol"])
        self.assertIn("s.script:3:", self.play(GUARD, "\r\n\r\nexpect Dead\r\n", status=1).stderr)

    def test_a_bad_line_names_its_cause(self):
        for line, cause in [
                ("sned hit", "did you mean send?"), ("send", "too few"), ("set hp 1 2", "too many"),
                ("tick 100", "no unit"), ("tick 100 x3", "no unit"), ("tick 1,5s", "comma"),
                ("tick -1s", "negative"), ("tick 1s 5", "x10"), ("tick 1s x-1", "count"),
                ("tick 1s x99999999999999999999", "limit"), ("set hp 1,5", "comma"),
                ("set hp lots", "not a number"), ("set hpp 1", "did you mean hp?"),
                ("send hit 60", "NAME=VALUE"), ("send wile.tick", "tick 100ms"),
                ('expect "Take cover', "not closed"), ("expect-trace Idle", "+State"),
                ("load nothing", "No such file"), ("save no/folder", "cannot write"),
                ("seed -1", "whole number"), (b"send caf\xe9", "UTF-8"), ("send a\0b", "zero byte"),
                ("tick 1s".encode("utf-16"), "UTF-16")]:
            with self.subTest(line):
                errors = self.play(GUARD, line, status=2).stderr
                self.assertTrue(errors.startswith("s.script:1: error: "), errors)
                self.assertIn(cause, errors)


class Limits(CommandTest):
    def test_a_runaway_gets_status_3_and_names_its_cycle(self):
        cycle = ('<state id="Ping"><transition target="Pong"/></state>'
                 '<state id="Pong"><transition target="Ping"/></state>')
        at_start = self.play(chart(cycle), status=3).stderr
        self.assertRegex(at_start, r"^c.scxml:\d+: error: .*(Ping.*Pong|Pong.*Ping).*wile\.tick")
        later = chart('<state id="A"><transition event="go" target="Ping"/></state>' + cycle)
        self.assertRegex(self.play(later, "\nsend go", status=3).stderr, r"^s.script:2: error: .*Ping")

    def test_queues_hold_256_events_and_a_full_one_gets_status_3(self):
        self.play(GUARD, "send order\n" * 256)
        self.assertIn("order", self.play(GUARD, "send order\n" * 257, status=3).stderr)


if __name__ == "__main__":
    unittest.main()
