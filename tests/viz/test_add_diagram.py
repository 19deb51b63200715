"""wile_add_diagram, in a project of its own."""

import os
import shutil
import subprocess

from drawing import TESTS, DrawingTest, main


class AddDiagram(DrawingTest):
    def setUp(self):
        super().setUp()
        self.game = shutil.copytree(TESTS / "viz/game", self.folder / "my game")
        shutil.copy(os.environ["IMPORTS"], self.game / "wilechart.cmake")

    def edit(self, name, old, new):
        (self.game / name).write_text((self.game / name).read_text().replace(old, new))

    def build(self, succeeds=True):
        cmake = os.environ["CMAKE"]
        subprocess.run([cmake, "-S", ".", "-B", "build"], cwd=self.game, check=True, stdout=subprocess.DEVNULL)
        result = subprocess.run([cmake, "--build", "build"], cwd=self.game, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(result.returncode == 0, succeeds, result.stdout)
        return result.stdout

    def built(self, name):
        return (self.game / "build" / name).read_text()

    def test_the_diagram_follows_each_source_and_a_mistake_fails_the_build(self):
        self.build()
        self.assertRegex(self.built("archer.svg"), r"(?s)(?=.*after 750ms / shoot)(?=.*entry / yawn)(?=.*Legend)")
        self.assertIn("sees_player()", self.built("docs/archer.dot"))
        self.wile("run", self.game / "build/archer.scxml", stdin="expect Idle")
        self.assertNotIn("Writing", self.build())

        self.edit("combat.c", '"Aim"', '"Draw"')
        self.build()
        self.assertIn("Draw", self.built("archer.svg"))

        self.edit("archer.c", 'WILE_GO("Combat"', 'WILE_GO("Combta"')
        for _ in range(2):
            self.assertRegex(self.build(succeeds=False), r"archer\.c:\d+: error: .*did you mean Combat\?")

    def test_the_diagram_of_a_text_file_follows_what_it_imports(self):
        (self.game / "imp.wile").write_text('import "moves.wile"\nstate Hunt { use Stalk }\n')
        (self.game / "moves.wile").write_text("part Stalk { state Creep }\n")
        with open(self.game / "CMakeLists.txt", "a", encoding="utf-8") as lists:
            lists.write("wile_add_diagram(imp CHART imp.wile OUTPUT imp.dot imp.wile)\n")
        self.build()
        self.assertIn("Creep", self.built("imp.dot"))
        self.assertNotIn("Writing", self.build())
        self.edit("moves.wile", "Creep", "Crawl")
        self.build()
        self.assertIn("Crawl", self.built("imp.wile"))
        self.edit("moves.wile", "state", "stat")
        self.assertIn("moves.wile:1:14: error", self.build(succeeds=False))

    def test_a_project_in_cplusplus_alone_draws_too(self):
        compiler = shutil.which("clang++" if "clang" in os.environ["CC"] else "c++")
        if not compiler:
            self.skipTest("needs a C++ compiler")
        os.environ["CXX"] = compiler
        self.edit("CMakeLists.txt", "LANGUAGES C)", "LANGUAGES CXX)\nset(CMAKE_CXX_STANDARD 17)")
        self.edit("archer.c", "WILE_DECLARE(combat);", "WILE_DECLARE(combat);\nWILE_DECLARE(archer);")
        for name in ("archer.c", "combat.c"):
            self.edit("CMakeLists.txt", name, name + "pp")
            (self.game / name).rename(self.game / (name + "pp"))
        self.build()
        self.assertIn("after 750ms / shoot", self.built("archer.svg"))


if __name__ == "__main__":
    main()
