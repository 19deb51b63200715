"""Commands that are given a game's bindings. tests/install has the CMake helper in a game's project."""

import os
import unittest
from pathlib import Path

from support import TESTS, CommandTest, chart

GOLDEN = TESTS / "golden/goblin.bindings"
GOBLIN = TESTS / "bindings/goblin.wile"
GAME = ("--bindings", GOLDEN)


class Bindings(CommandTest):
    def edited(self, old, new):
        text = GOBLIN.read_text(encoding="utf-8")
        self.assertIn(old, text)
        return self.write("c.wile", text.replace(old, new))

    def test_the_build_writes_the_golden_file(self):
        built = Path(os.environ["BUILT"]).read_bytes()
        self.assertEqual(built, (TESTS / "golden/goblin-in-c.bindings").read_bytes())
        self.assertTrue(built.startswith(GOLDEN.read_bytes()))

    def test_every_command_takes_them(self):
        self.assertEqual(self.wile("check", GOBLIN, *GAME).stdout, "")
        self.wile("run", GOBLIN, TESTS / "bindings/goblin.script", "--coverage", "c.cov", *GAME)
        self.assertIn("Fight", self.wile("coverage", GOBLIN, "c.cov", *GAME).stdout)
        self.wile("paths", GOBLIN, "-o", "out", *GAME)
        scripts = list(self.folder.glob("out/*.script"))
        self.assertIn("Dead", "".join(script.read_text() for script in scripts))
        for script in scripts:
            self.wile("run", GOBLIN, script, *GAME)
        self.assertIn("ROAR", self.wile("diff", GOBLIN, self.edited("SLASH", "ROAR"), *GAME, status=1).stdout)

    def test_an_export_with_them_runs_without_them(self):
        self.wile("export", GOBLIN, "-o", "c.scxml", *GAME)
        self.wile("run", "c.scxml", TESTS / "bindings/goblin.script")
        self.wile("check", "c.scxml", *GAME)

    def test_what_the_game_would_refuse_is_found(self):
        for old, new, cause in [
                ("wander", "wandr", "the action wandr is not bound; did you mean wander?"),
                ("sees_player", "see_player", "did you mean sees_player?"),
                ("distance", "distanse", "did you mean distance?"),
                ("on noise", "on noice", "did you mean noise?"),
                ("event.damage", "event.damge", "did you mean damage?"),
                ("SLASH", "SLAHS", "did you mean SLASH?"),
                ("SLASH", "3", "must be a value of the enum clip"),
                ("SLASH", "SLASH, 1, 2", "is given 3 arguments"),
                ("update wander", "update bleed", "needs a payload of type hit"),
                ("hp = hp", "friends = hp", "only a getter"),
                ("final Dead", "final Dead; const FULL_HP = 9", "another value"),
                ("final Dead", "final Dead; field mana: float", "the field mana is not bound"),
                ("final Dead", "final Dead" + "".join(f"; var v{n} = 0" for n in range(6)), "brain")]:
            # A text file that is wrong in itself is bad input, and no finding.
            status = 2 if new in ("distanse", "SLAHS") or "const" in new else 1
            with self.subTest(new):
                path = self.edited(old, new)
                checked = self.wile("check", path, "--no-lint", *GAME, status=status)
                self.assertIn(cause, checked.stdout + checked.stderr)
                self.assertIn(cause, self.wile("run", path, *GAME, status=2).stderr)
                self.assertIn(cause, self.wile("paths", path, "-o", "out", *GAME, status=2).stderr)

    def test_all_the_mistakes_come_in_one_run(self):
        path = self.edited("update wander", "update wandr, play(SLAHS)")
        self.assertRegex(self.wile("check", path, *GAME, status=2).stderr, r"(?s)mean wander\?.*mean SLASH\?")

    def test_a_misspelt_chart_is_still_drawn(self):
        self.assertIn("wandr", self.wile("export", self.edited("wander", "wandr"), *GAME).stdout)

    def test_no_lint_leaves_only_what_is_refused(self):
        path = self.edited("final Dead", "final Dead; state Lost")
        self.assertIn("[unreachable]", self.wile("check", path, *GAME, status=1).stdout)
        self.wile("check", path, "--no-lint", *GAME)

    def test_a_field_has_the_games_type_and_the_files_value(self):
        self.play(chart("""<datamodel><data id="hp" expr="70.5"/></datamodel>
            <state id="A"><transition event="wile.tick" target="B"
              cond="hp == 70 &amp;&amp; anger == 7 &amp;&amp; distance == 20 &amp;&amp; THIRD == 1 / 3"/></state>
            <state id="B"/>"""), "tick 1s\nexpect B", *GAME)

    def test_a_bad_file_is_named_with_its_line(self):
        head = '{"wile_bindings": 1}\n'
        for text, cause in [
                ("", "b:1: error: this is not a bindings file"),
                ("state A", "b:1: error: this is not a bindings file"),
                ('{"wile_bindings": 2}', "b:1: error: these bindings are of version 2"),
                (head + '\n{"action": "wan', "b:3: error: "),
                (head + '{"spell": "x"}', "b:2: error: this line declares nothing"),
                (head + '{"field": "hp", "type": "int"}', "b:2: error: its type"),
                (head + '{"event": "hit", "id": -1, "size": 0}', "b:2: error: its size, id or offset"),
                (head + '{"takes": "play", "arguments": "clap"}', "b:2: error: `clap` is no sort")]:
            with self.subTest(text):
                self.assertIn(cause, self.wile("run", GOBLIN, "--bindings", self.write("b", text), status=2).stderr)

    def test_they_are_an_input_and_are_never_written_over(self):
        self.write("b", GOLDEN.read_bytes())
        self.assertIn("write over", self.wile("export", GOBLIN, "--bindings", "b", "-T", "dot", "-o", "b", status=2).stderr)
        self.wile("run", GOBLIN, "--bindings", "-", status=2)
        self.wile("check", GOBLIN, "--bindings", "-", stdin=GOLDEN.read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
