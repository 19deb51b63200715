"""Plays the arena with no window, and edits its charts meanwhile. Usage: test_arena.py ARENA"""
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ARENA = sys.argv.pop(1)
CHARTS = Path(__file__).resolve().parents[2] / "examples/arena/charts"


class Arena(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.charts = Path(shutil.copytree(CHARTS, Path(folder.name) / "charts"))
        self.game = self.start()

    def start(self):
        game = subprocess.Popen([ARENA, "--charts", self.charts, "--script", "-"], text=True,
                                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(lambda: self.assertEqual((game.communicate()[0], game.returncode), ("", 0)))
        return game

    def play(self, *lines, game=None):
        """Returns the status after the lines, and leaves what else was printed in self.said."""
        game = game or self.game
        game.stdin.write("\n".join([*lines, "status\n"]))
        game.stdin.flush()
        self.said = ""
        while not (line := game.stdout.readline()).startswith("frame "):
            self.assertTrue(line, self.said)
            self.said += line
        return line + "".join(game.stdout.readline() for _ in range(7))

    def edit(self, kind, old, new):
        path = self.charts / f"{kind}.wile"
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def test_the_player_moves_and_kills(self):
        self.assertRegex(self.play("play 40 right"), r"player +6\.000 +6\.500 +100 hp")
        self.assertRegex(self.play("play 400 strike"), r"grunt .* 0 hp  Dead")

    def test_the_boss_shows_a_state_for_each_region(self):
        self.assertRegex(self.play("play 130 right"), r"boss .* Calm Stalk\n")

    def test_a_saved_chart_changes_live_enemies_of_its_kind_alone(self):
        before = self.play("play 15")
        self.edit("boss", "distance < 6", "distance < 60")
        self.assertIn("Asleep", before)
        self.assertIn("Calm Stalk", self.play("play 1"))
        self.assertEqual(self.said, "boss.wile reloaded\n")

    def test_saving_the_shared_file_changes_every_kind(self):
        def places(status):
            return [line.split()[1:3] for line in status.splitlines()[2:]]

        self.edit("boss", "distance < 6", "distance < 60")
        self.edit("archer", "RANGE = 7", "RANGE = 1")
        self.edit("grunt", "SIGHT = 5", "SIGHT = 50")
        before = places(self.play("play 15"))
        moving = places(self.play("play 15"))
        self.assertTrue(all(a != b for a, b in zip(before, moving)), (before, moving))
        self.edit("common", "SPEED = 1", "SPEED = 0")
        self.assertEqual(places(self.play("play 30")), moving)
        self.assertEqual(self.said.split()[::2], ["grunt.wile", "brute.wile", "archer.wile", "boss.wile"])

    def test_an_edit_that_changes_no_behaviour_loses_no_state_or_timer(self):
        twin = self.start()
        expected = self.play("play 100 right", "play 200", game=twin)
        self.play("play 100 right")
        for kind in "grunt", "archer", "boss":
            self.edit(kind, "final Dead", "state Spare { after 1s -> Dead }\nfinal Dead")
        self.assertEqual(self.play("play 200"), expected)
        self.assertEqual(self.said.count("reloaded"), 4)

    def test_an_enemy_whose_state_is_gone_takes_the_default(self):
        self.assertIn("Asleep", self.play("play 15"))
        self.edit("boss", "Asleep", "Brooding")
        self.assertRegex(self.play("play 1"), r"boss .* Brooding\n")

    def test_a_broken_edit_leaves_the_old_chart_running_until_it_is_mended(self):
        twin = self.start()
        expected = self.play("play 30 right", "play 200", game=twin)
        self.play("play 30 right")
        self.edit("grunt", "-> WindUp", "-> WindUpp")
        self.assertEqual(self.play("play 200"), expected)
        self.assertRegex(self.said, r"\Agrunt\.wile:\d+:\d+: error: .*did you mean WindUp\?\n")
        self.edit("grunt", "WindUpp", "WindUp")
        self.play("play 15")
        self.assertEqual(self.said, "grunt.wile reloaded\nbrute.wile reloaded\n")

    def test_an_edit_that_runs_away_or_outgrows_the_brain_is_broken_too(self):
        expected = self.play("play 15", "play 130 right", game=self.start())
        self.play("play 15")
        self.edit("boss", "state Asleep {", "state Asleep { always -> Asleep;")
        self.edit("grunt", "state Recover {", "state Recover {" + " after 9s -> Dead;" * 20)
        self.assertEqual(self.play("play 130 right"), expected)
        self.assertRegex(self.said, r"brain(.|\n)*microsteps")

    def test_a_file_that_is_empty_or_gone_in_mid_save_is_survived(self):
        self.play("play 1")
        (self.charts / "archer.wile").write_text("")
        (self.charts / "boss.wile").unlink()
        self.assertIn("Asleep", self.play("play 60"))
        self.assertEqual(self.said.count("error"), 2, self.said)

    def test_rewinding_goes_back_five_seconds_and_the_same_keys_give_the_same_game(self):
        then = self.play("play 700", "play 20 right")
        keys = "play 100 right strike", "play 200 up strike"
        now = self.play(*keys)
        self.assertNotEqual(now.split("\n")[2:], then.split("\n")[2:])
        self.assertEqual(self.play("rewind"), then)
        self.assertEqual(self.play(*keys), now)

    def test_rewinding_stops_at_the_beginning(self):
        first = self.play()
        self.assertEqual(self.play("play 90 right", "rewind", "rewind"), first)
        self.assertEqual(self.said, "rewound 1.5 seconds\nrewound 0.0 seconds\n")

    def test_rewinding_past_a_reload_keeps_every_enemy_in_its_state(self):
        then = self.play("play 130 right")
        self.play("play 100")
        for kind in "grunt", "archer", "boss":  # Renumbers every state.
            self.edit(kind, '"common.wile"', '"common.wile"\nstate New { state Newer }')
        self.assertEqual(self.play("play 200", "rewind"), then)
        self.assertEqual(self.said.count("reloaded"), 4)

    def test_a_screenshot_shows_the_names_of_states(self):
        def shoot(game):
            self.play(f"screenshot {self.charts / 'shot.bmp'}", game=game)
            return (self.charts / "shot.bmp").read_bytes()

        asleep = shoot(self.game)
        self.assertEqual(struct.unpack_from("<ii", asleep, 18), (960, 540))
        self.assertTrue(shoot(self.start()) == asleep)
        self.edit("boss", "Asleep", "Dozing")
        self.assertFalse(shoot(self.start()) == asleep)

    def test_mistakes_are_errors_that_name_their_cause(self):
        self.play()
        for arguments, script, cause in [(["--script", "-"], "\nplay 5 jump", "-:2: error: the keys are"),
                                         (["--script", "-"], "play", "a number of frames"),
                                         (["--script", "-"], "# old\rplay 5\r", "must end in LF or CRLF"),
                                         (["--script", "-"], "dance", "the commands are"),
                                         (["--script", os.devnull + "/none"], "", "none: "),
                                         (["--charts", "nowhere"], "", "the charts in nowhere do not load"),
                                         (["--script"], "", "usage: ")]:
            run = subprocess.run([ARENA, *arguments], input=script, text=True, capture_output=True)
            self.assertEqual(run.returncode, 2)
            self.assertIn(cause, run.stderr)


unittest.main()
