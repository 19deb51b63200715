"""wile.exe, built without Graphviz, in a folder whose name no one code page holds."""

import subprocess
import unittest

from support import EMULATOR, TESTS, WILE, CommandTest

FOLDER = "é 敵🐉"
CHART = rf"{FOLDER}\трол.wile"
SCRIPT = f"{FOLDER}/сон.script"
TROLL = 'import "共通.wile"\nstate Doze { after NAP -> "Рёв" }\nstate "Рёв" { on calm -> Doze }\n'


class UnderWine(CommandTest):
    def setUp(self):
        super().setUp()
        self.home = self.folder / FOLDER
        self.home.mkdir()
        self.write(f"{FOLDER}/共通.wile", "const NAP = 2s\n")
        self.write(f"{FOLDER}/трол.wile", TROLL)
        self.write(SCRIPT, 'tick 2s\r\nexpect "Рёв"\r\nsend calm\r\n')

    def start(self, *arguments, **options):
        return subprocess.Popen([*EMULATOR, WILE, *arguments], cwd=self.folder, **options)

    def test_check_reads_imports_and_names_a_missing_file_as_it_was_typed(self):
        self.wile("check", CHART)
        self.assertIn("нет.wile: error: cannot read: No such file",
                      self.wile("check", "нет.wile", status=2).stderr)

    def test_run_takes_a_script_from_a_file_or_a_pipe(self):
        self.assertIn("+Рёв", self.wile("run", CHART, SCRIPT).stdout)
        self.assertIn("+Рёв", self.wile("run", CHART, stdin="tick 2s\n").stdout)

    def test_format_replaces_the_file_and_leaves_no_draft(self):
        self.write(f"{FOLDER}/трол.wile", TROLL.replace("state ", "state    "))
        self.wile("format", CHART)
        self.assertIn("state Doze", (self.home / "трол.wile").read_text("utf-8"))
        self.assertEqual(len(list(self.home.iterdir())), 3)

    def test_text_diagrams_and_chart_files_are_the_same_in_a_file_and_on_standard_output(self):
        for kind, *flags in ["mermaid"], ["plantuml"], ["dot", "--plain"], ["wile"], ["scxml"]:
            export = ["export", CHART, "-T", kind, *flags]
            self.wile(*export, "-o", f"{FOLDER}/図")
            self.assertIn("Рёв", (self.home / "図").read_text("utf-8"))
            with self.start(*export, stdout=subprocess.PIPE) as process:
                self.assertEqual(process.stdout.read(), (self.home / "図").read_bytes())
        self.wile(*export, "-o", f"{FOLDER}/図", "--check")
        self.assertEqual(self.wile("diff", CHART, f"{FOLDER}/図").stdout, "")

    def test_an_argument_may_name_any_state(self):
        self.assertIn("Рёв", self.wile("export", CHART, "-Tmermaid", "--active", "Рёв").stdout)

    def test_diff_lists_an_edit(self):
        edited = self.write(f"{FOLDER}/новый.wile", TROLL.replace("calm", "hush"))
        self.assertIn("hush", self.wile("diff", CHART, edited, status=1).stdout)

    def test_paths_makes_its_folder_and_clears_its_old_scripts(self):
        out = rf"{FOLDER}\道\深い"
        self.wile("paths", CHART, "-o", out)
        folder = self.home / "道" / "深い"
        scripts = sorted(folder.iterdir())
        self.assertEqual(scripts[0].name, "трол-001.script")
        (folder / "трол-099.script").write_bytes(scripts[0].read_bytes())
        self.wile("paths", CHART, "-o", out)
        self.assertEqual(sorted(folder.iterdir()), scripts)

    def test_runs_that_end_together_are_all_covered(self):
        self.wile("run", CHART, SCRIPT, "--coverage", "один")
        runs = [self.start("run", CHART, SCRIPT, "--coverage", "все", stdout=subprocess.DEVNULL)
                for _ in range(8)]
        self.assertEqual([run.wait() for run in runs], [0] * 8)
        self.assertEqual((self.folder / "все").read_bytes(), (self.folder / "один").read_bytes() * 8)
        self.wile("coverage", CHART, "все", "--min", "100")

    def test_an_input_is_not_written_over(self):
        for name in f"{FOLDER}/ТРОЛ.wile", f"{FOLDER}/共通.wile":
            self.assertIn("would write over", self.wile("export", CHART, "-o", name, status=2).stderr)
        self.write("a.wile", "state A\n")
        with subprocess.Popen([*EMULATOR, "cmd", "/c", "wile export a.wile -Twile >> a.wile"],
                              cwd=self.folder, stderr=subprocess.PIPE) as shell:
            self.assertIn(b"standard output goes into the input", shell.stderr.read())
        self.assertIn("not a recording",
                      self.wile("run", CHART, "--record", SCRIPT, status=2).stderr)

    def test_only_pictures_and_pages_are_refused_without_graphviz(self):
        self.wile("run", CHART, SCRIPT, "--record", "запись", "--coverage", "все")
        before = set(self.folder.iterdir())
        for command in [("export", CHART), ("export", CHART, "-o", "a.svg"),
                        ("diff", CHART, TESTS / "text/sentry.wile", "-o", "a.png"),
                        ("coverage", CHART, "все", "-o", "a.pdf"),
                        ("replay", "запись", "-o", "a.html"), ("live", CHART, "--no-open")]:
            self.assertIn("needs Graphviz, and wile was built without it",
                          self.wile(*command, status=2).stderr)
        self.assertEqual(set(self.folder.iterdir()), before)


if __name__ == "__main__":
    unittest.main()
