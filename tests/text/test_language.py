"""What a .wile file means."""

import unittest

from support import TESTS, CommandTest


class Language(CommandTest):
    def holds(self, text, *script):
        """The script passes on the chart, on its export, and once it is laid out."""
        self.write("s.script", "\n".join(script))
        self.wile("run", self.write("c.wile", text), "s.script")
        self.wile("export", "c.wile", "-o", "again.wile")
        self.wile("run", "again.wile", "s.script")
        self.wile("format", "c.wile")
        self.wile("run", "c.wile", "s.script")

    def test_each_case_passes(self):
        scripts = sorted((TESTS / "text/cases").glob("*.script"))
        self.assertTrue(scripts)
        for script in scripts:
            with self.subTest(script.stem):
                self.wile("run", script.with_suffix(".wile"), script)

    def test_the_golden_file_of_version_1_runs(self):
        self.wile("run", TESTS / "golden/every-statement.wile", TESTS / "text/every-statement.script")

    def test_keywords_are_names_elsewhere(self):
        self.holds("""field score: float = 2; field when: bool = true; var finish = 0; const after = 1s
            state state { on on when when after after -> choice do finish = score, send, raise }
            choice choice { score score -> history do do; score 1 -> state }
            state history { on "tick", "done" -> resume; on in -> history do }
            state resume { on do -> deep }
            state deep { on not -> do }
            state do { state local }""",
            "send on", "expect state", "tick 1s", "send on", "expect-trace -state !send !raise +choice -choice !do +history",
            "expect-that finish == 2", "tick 1s", "expect history", "send done", "send do", "send not", "expect local")

    def test_a_script_forces_a_branch_until_it_lets_go(self):
        self.holds("""choice Pick { when false -> Rare; else -> Usual }
            state Rare { on again -> Pick }; state Usual { on again -> Pick }""",
            "choose Pick Rare", "start", "expect Rare", "send again", "expect Rare", "choose Pick", "send again", "expect Usual")

    def test_a_wildcard_outside_a_part_hears_a_private_event_that_the_part_leaves(self):
        self.holds('''part Ping() { event ping; on go do raise ping }
            state A { on * -> B; state Inner { use Ping() } }; state B''', "send go", "expect B")

    def test_every_format_tells_a_built_in_function_from_a_guard_of_its_name(self):
        for heading, guard, answer, state in [
                ("time frames", "abs(2) == 2", "", "B"), ("time frames; guard abs", "abs(2)", "", "A"),
                ("guard abs", "abs(2)", "", "A"), ("guard min", "min(1, 2)", "set min true", "B"),
                ("time frames; guard max; const K = 1", "max(K)", "", "A")]:
            with self.subTest(heading + " " + guard):
                self.write("s.script", f"{answer}\nsend x\nexpect {state}")
                self.write("c.wile", f"{heading}\nstate A {{ on x when {guard} -> B }}; state B")
                self.wile("export", "c.wile", "-o", "c.scxml")
                self.wile("export", "c.scxml", "-o", "again.wile")
                for chart in ("c.wile", "c.scxml", "again.wile"):
                    self.wile("run", chart, "s.script", "--record", "c.wilerec")
                    self.wile("replay", "c.wilerec", "-o", "c.html")

    def test_an_outcome_like_a_clause_needs_quotes(self):
        self.holds("""state A { on done "score" -> B; on done allow -> C; on done priority -1 -> D
              on a do finish score; on b do finish allow; on c do finish }
            state B { on x -> A }; state C { on x -> A }; state D""",
            "send a", "expect B", "send x", "send b", "expect C", "send x", "send c", "expect D")

    def test_names_in_quotes_in_other_scripts_and_with_digits(self):
        self.holds("""field 体力: int32 = 3
            parallel P { state 巡回 { state 2nd { on 攻撃.1 when 体力 > 2 -> "a \\"b\\" #c" }
                                     state "a \\"b\\" #c" }
              state Q { state x { always when in("a \\"b\\" #c") && !in(巡回/2nd) -> é🙂 }; state é🙂 } }""",
            "send 攻撃.1", "expect-that in(é🙂)")

    def test_a_statement_goes_on_where_the_rules_say(self):
        self.holds("\ufeff" + """wile 1
            var n =
              1
            state A
            {
              on a,  # or
                 b when (n
                   == 1) &&
                 n < 2 ->
                 B do f(1,
                   2),
                 g
            }
            state B {
              on *
              on x -> A
            }
            """.replace("\n", "\r\n"), "send b", "expect-trace -A !f(1,2) !g +B", "send x", "expect B")

    def test_clauses_come_in_any_order(self):
        self.holds("state A { on x -> C; priority 1 cooldown 1s when true on x -> B }; state B; state C", "send x", "expect B")

    def test_else_loses_wherever_it_stands(self):
        for branches in ["else -> No; when n -> Yes", "when n -> Yes; else -> No", "else -> No; when n priority -5 -> Yes",
                         "else -> No; weight n -> Yes", "when n score 1 -> Yes; else -> No"]:
            with self.subTest(branches):
                self.holds(f"field n: int8 = 1; state A; on go -> Pick; choice Pick {{ {branches} }}; state Yes; state No",
                           "send go", "expect Yes", "set n 0", "send go", "expect No")

    def test_else_loses_to_a_branch_that_a_variant_adds(self):
        self.write("base.wile", "choice Pick { else -> No }; state No; state Yes")
        self.holds('chart v extends "base.wile"; extend state Pick { when true -> Yes }', "expect Yes")

    def test_an_import_brings_only_declarations_and_counts_once(self):
        (self.folder / "lib").mkdir()
        self.write("lib/a.wile", 'import "../lib/./b.wile"\nvar hp = 7\nstate Ignored\ntime frames\npart P { enter f(N) }')
        self.write("lib/b.wile", "const N = 2; enum e { X, Y }; field mood: e = Y; part Q { state S }")
        self.holds('import "lib/a.wile"; import "lib/b.wile"; var hp = 1; state A { use P; use Q }',
                   "expect-trace +A !f(2) +S", "expect-that mood == Y && hp == 1")

    def test_a_variant_gives_new_values_and_keeps_its_bases_timing(self):
        self.write("base.wile", "time frames; field hp: int8 = 1; state A { after 800ms -> B; after 400ms -> C }; state B; state C")
        self.holds('chart v extends "base.wile"; field hp = 300', "expect-that hp == 127", "tick 1s", "expect B")

    def test_a_part_takes_actions_as_arguments(self):
        self.holds("""var n = 0
            part Do(a, b, c = finish Failed) { enter a, b; on go do c }
            state A { use Do(send go after 1s as id, b = n = n + 1); on done Failed -> B }; state B""",
            "tick 1s", "expect B", "expect-that n == 1")

    def test_a_declared_name_wins_over_a_built_in_one(self):
        self.holds("var dt = 5; guard min; state A { on x when dt == 5 && !min(3) -> B }; state B", "send x", "expect B")

    def test_a_file_of_parts_checks_cleanly_and_does_not_run(self):
        self.assertEqual(self.wile("check", TESTS / "text/cases/moves.wile").stdout, "")
        self.assertIn("no states", self.wile("run", TESTS / "text/cases/moves.wile", status=2).stderr)
        self.assertIn("p.wile:1:11", self.wile("check", self.write("p.wile", "const A = B"), status=2).stderr)
        self.wile("check", self.write("empty.wile", "# nothing"), status=2)

    def test_standard_input_may_be_text(self):
        self.assertIn("Idle", self.wile("export", "-", stdin="# An imp\nstate Idle").stdout)


if __name__ == "__main__":
    unittest.main()
