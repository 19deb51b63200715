"""The examples as whole programs. Usage: test_programs.py BIN_FOLDER"""
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BIN = Path(sys.argv.pop(1))
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
GRUNT = EXAMPLES / "grunt/grunt.scxml"


class Programs(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, name, *arguments, status=0):
        run = subprocess.run([BIN / name, *arguments], cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(run.returncode, status, run.stderr)
        return run.stderr if status == 2 else run.stdout + run.stderr

    def edited_grunt(self, old, new):
        self.assertIn(old, GRUNT.read_text())
        (self.folder / "edited.scxml").write_text(GRUNT.read_text().replace(old, new))
        return "edited.scxml"

    def test_the_npc_patrols_chases_and_patrols_again(self):
        states = re.findall(r"Patrol|Chase", self.run_program("patrol"))
        self.assertRegex("".join(states), r"\A(Patrol)+(Chase)+(Patrol)+\Z")

    def test_the_recognizer_answers_for_each_string_and_in_its_status(self):
        self.assertEqual(self.run_program("recognizer", "-1.5"), "Accepted  -1.5\n")
        self.assertEqual(self.run_program("recognizer", "1é", "2", status=1), "Doom      1é\nAccepted  2\n")

    def test_the_scenario_shows_a_grunts_whole_life(self):
        timeline = self.run_program("grunt")
        life = " ".join(re.findall(r"grunt 1 .*-> (\w+)", timeline))
        self.assertRegex(life, "Wait .*Combat Attack Ranged Melee Hurt where Hurt where Dead$")
        self.assertRegex(timeline, r"sentry +Post +-> Combat(.|\n)*sentry +Combat -> Post")

    def test_the_file_plays_as_the_c_chart_does(self):
        self.assertEqual(self.run_program("grunt-from-file", GRUNT), self.run_program("grunt"))

    def test_an_edit_takes_effect_with_no_recompile(self):
        timeline = self.run_program("grunt-from-file", self.edited_grunt("400ms", "900ms"))
        self.assertRegex(timeline, r"10\.90 s  grunt 1  Hurt")

    def test_a_name_that_the_game_lacks_is_reported_with_its_line(self):
        error = self.run_program("grunt-from-file", self.edited_grunt('"swing"', '"swign"'), status=2)
        self.assertRegex(error, r"edited\.scxml:\d+: error: .*swign.*did you mean swing")

    def test_a_recording_changes_nothing_and_replays(self):
        self.assertEqual(self.run_program("grunt", "fight.wilerec"), self.run_program("grunt"))
        self.run_program("wile", "replay", "fight.wilerec", "-o", "fight.html")
        self.assertIn("sentry", (self.folder / "fight.html").read_text())
        self.assertIn("none/a.wilerec: ", self.run_program("grunt", "none/a.wilerec", status=1))

    def test_the_knight_is_staggered_roars_once_and_dies(self):
        fight = self.run_program("knight")
        self.assertRegex(" ".join(re.findall(r"m  (\w+)", fight)), r"\AStalk .*Stagger .*Roar .*Dead\Z")
        self.assertEqual(fight.count("Enough!"), 1)

    def test_the_compiled_knight_fights_the_same_duel(self):
        self.assertEqual(self.run_program("knight_shipping"), self.run_program("knight"))

    def test_the_worker_mines_for_five_seconds_in_all_and_the_elite_for_three(self):
        for day, expected in zip(self.run_program("worker").split("The elite"), (5, 3)):
            lines = [(float(line.split()[0]), line.split()[-1]) for line in day.splitlines() if " gold " in line]
            shifts = [end - start for (start, state), (end, _) in zip(lines, lines[1:]) if state == "Mine"]
            self.assertEqual(len(shifts), 2)
            self.assertAlmostEqual(sum(shifts), expected, delta=0.05)

    @unittest.skipUnless((BIN / "squad_entt").exists(), "needs EnTT")
    def test_the_squad_does_the_same_on_entt(self):
        self.test_the_squad_answers_an_alert_and_attacks_two_at_a_time("squad_entt")
        self.assertIn("missing.wile", self.run_program("squad_entt", "missing.wile", status=1))

    def test_the_squad_answers_an_alert_and_attacks_two_at_a_time(self, program="squad"):
        seconds = self.run_program(program).splitlines()
        self.assertTrue(any(line.count("Coming!") == 3 for line in seconds))
        self.assertEqual(max(len(re.findall("Windup|Strike", line)) for line in seconds), 2)
        self.assertEqual(seconds[-1].count("Patrol"), 4)

    def test_the_launcher_refuses_an_unknown_example_and_lists_the_others(self):
        error = self.run_program(EXAMPLES / "run", "ogre", status=2)
        self.assertIn("no example named ogre", error)
        self.assertIn("arena", error)


unittest.main()
