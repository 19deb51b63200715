"""wile_add_scripts, in a project of its own. Usage: test_scripts.py CMAKE CTEST WILE"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CMAKE, CTEST, WILE = (sys.argv.pop(1) for _ in range(3))
HELPER = Path(__file__).resolve().parents[2] / "cmake/WileScripts.cmake"
DOOR = """<scxml name="door">
  <state id="Shut"><transition event="push" target="Open"/></state>
  <state id="Open"><transition event="pull" target="Shut"/></state>
</scxml>"""


class Scripts(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="a game ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        (self.root / "door.scxml").write_text(DOOR)
        (self.root / "opens.script").write_text("send push\nexpect Open\n")
        (self.root / "shuts.script").write_text("send push\nsend pull\nexpect Shut\n")

    def run_tool(self, *command):
        return subprocess.run(command, cwd=self.root, text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT)

    def configure(self, arguments):
        (self.root / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.21)
            project(game NONE)
            enable_testing()
            add_executable(wile::cli IMPORTED)
            set_target_properties(wile::cli PROPERTIES IMPORTED_LOCATION "{WILE}")
            include("{HELPER.as_posix()}")
            wile_add_scripts(door {arguments})""")
        return self.run_tool(CMAKE, "-S", ".", "-B", "build")

    def ctest(self):
        return self.run_tool(CTEST, "--test-dir", "build", "--output-on-failure")

    def test_each_script_is_a_test_that_fails_at_its_own_line(self):
        (self.root / "shuts.script").write_text("send push\nexpect Shut\n")
        self.configure("CHART door.scxml SCRIPTS opens.script shuts.script")
        output = self.ctest().stdout
        self.assertRegex(output, r"door\.opens \.+ +Passed")
        self.assertRegex(output, r"door\.shuts \.+\**Failed")
        self.assertIn("shuts.script:2: ", output)

    def test_coverage_counts_this_run_alone(self):
        self.configure("CHART door.scxml SCRIPTS opens.script shuts.script MIN_COVERAGE 100")
        run = self.ctest()
        self.assertEqual(run.returncode, 0, run.stdout)
        (self.root / "shuts.script").write_text("expect Shut\n")
        self.assertRegex(self.ctest().stdout, r"door\.coverage \.+\**Failed")

    def test_a_call_with_no_scripts_is_refused(self):
        run = self.configure("CHART door.scxml SCRIPTS")
        self.assertNotEqual(run.returncode, 0)
        self.assertIn("usage: wile_add_scripts", run.stdout)


unittest.main()
