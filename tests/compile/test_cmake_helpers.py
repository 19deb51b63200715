"""The games of cave.py, built apart against an installed copy of this build, as their charts change."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from cave import FILES


class Helpers(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "a cave"
        for name, text in FILES.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")
        self.call("cmake", "--install", os.environ["BUILD"], "--prefix", "prefix")

    def call(self, *command, fails=False):
        result = subprocess.run(command, cwd=self.folder, check=False, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, encoding="utf-8")
        self.assertEqual(result.returncode != 0, fails, result.stdout)
        return result.stdout

    def configure(self, game, *flags, out="out", fails=False):
        return self.call("cmake", "-S", game, "-B", out, f"-Dwilechart_ROOT={self.folder}/prefix", *flags, fails=fails)

    def build(self, *flags, out="out", fails=False):
        return self.call("cmake", "--build", out, *flags, fails=fails)

    def edit(self, name, old, new):
        path = self.folder / name
        text = path.read_text(encoding="utf-8")
        self.assertIn(old, text)
        path.write_text(text.replace(old, new), encoding="utf-8")

    def assert_bats_print(self, expected):
        for game in ("out/from_sources", "out/from_file"):
            self.assertEqual(self.call(game), expected)

    def follows_an_import_and_compiles_only_the_chart_again(self, generator, program):
        if not shutil.which(program):
            self.skipTest(f"needs {program}")
        self.configure("bat", "-G", generator)
        self.build()
        self.assert_bats_print("Fly 7 Lost\n")
        self.edit("charts/scare.wile", "5", "9")
        self.assertNotIn("bat_game.c", self.build())
        self.assert_bats_print("Hang 0 Lost\n")
        self.assertNotIn("Compiling chart", self.build())

        self.edit("charts/flier.wile", "state Fly", "state Nest\nstate Fly")
        self.assertIn("[unreachable]", self.build("--target", "lint", fails=True))
        self.edit("charts/flier.wile", "do hear", "do haer")
        self.assertIn("did you mean hear?", self.build("--target", "from_sources", fails=True))

    def test_ninja(self):
        self.follows_an_import_and_compiles_only_the_chart_again("Ninja", "ninja")

    def test_make(self):
        self.follows_an_import_and_compiles_only_the_chart_again("Unix Makefiles", "make")

    def test_a_cross_build_takes_the_output_of_a_native_one_which_keeps_the_games_files(self):
        self.edit("bat/CMakeLists.txt", "wile_compile_chart(from_file", "return()\nwile_compile_chart(from_file")
        cross = f"-DCMAKE_SYSTEM_NAME={os.uname().sysname}"
        self.assertIn("A cross build cannot compile", self.configure("bat", cross, out="cross", fails=True))
        self.configure("bat")
        own = self.folder / "bat/made/bat_ai.h"
        own.write_text("int mine;\n")
        self.assertIn("would be lost", self.build("--target", "from_sources", fails=True))
        self.assertEqual({path.name: path.read_text() for path in own.parent.iterdir()}, {own.name: "int mine;\n"})
        own.unlink()
        self.build("--target", "from_sources")
        self.assertIn('= "bat_bindings.c";', own.with_suffix(".c").read_text())
        self.configure("bat", cross, out="cross")
        self.build("--target", "from_sources", out="cross")
        self.assertEqual(self.call("cross/from_sources"), "Fly 7 Lost\n")

    def test_a_cpp_game_takes_the_code_until_it_is_stale(self):
        self.configure("moth")
        self.build()
        self.assertEqual(self.call("out/moth", "charts/flier.wile"), "compiled\ntoo loud\n")
        self.edit("charts/flier.wile", "height < 0", "height < 1")
        self.assertRegex(self.call("out/moth", "charts/flier.wile"), r"^error: moth_ai_code is stale.*\ntoo loud\n$")


if __name__ == "__main__":
    unittest.main()
