"""Help, flags, checked output, and what is generated from the command table."""

import os
import re
import resource
import shutil
import subprocess
import unittest

from support import TESTS, CommandTest, chart


class Frame(CommandTest):
    def commands(self):
        """Each command, with its help."""
        listing = self.wile("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        names = re.findall(r"^  (\w+)", listing, re.M)
        self.assertIn("run", names)
        return {name: self.wile("help", name).stdout for name in names}

    @staticmethod
    def flags(help_text):
        return re.findall(r"^  (?:-\w, |    )(--[\w-]+)", help_text, re.M)

    def shell(self, name, *arguments):
        if not shutil.which(name):
            self.skipTest(f"{name} is not installed")
        result = subprocess.run([name, *arguments], capture_output=True, text=True,
                                cwd=self.folder, check=False)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_the_version_is_three_numbers(self):
        self.assertRegex(self.wile("--version").stdout, r"^wile \d+\.\d+\.\d+\n$")

    def test_every_command_has_help_with_an_example(self):
        for name, text in self.commands().items():
            with self.subTest(name):
                self.assertIn(f"wile {name}", text.split("Example:\n")[1])
                self.assertEqual(self.wile(name, "--help").stdout, text)

    def test_bad_usage_gets_status_2_and_a_remedy(self):
        for arguments, remedy in [
                ([], "--help"), (["rnu"], "did you mean run?"), (["help", "rnu"], "did you mean run?"),
                (["--verison"], "did you mean --version?"), (["run"], "needs CHART"),
                (["run", "a", "b", "c"], "unexpected argument c"),
                (["run", "a", "--jsno"], "did you mean --json?"),
                (["run", "a", "-json"], "did you mean --json?"),
                (["run", "a", "--js"], "did you mean --json?"),
                (["run", "a", "--json=1"], "takes no value"), (["run", "a", "--seed"], "needs a value"),
                (["run", "a", "--seed", "-1"], "whole number"), (["completion", "csh"], "bash")]:
            with self.subTest(arguments):
                result = self.wile(*arguments, status=2)
                self.assertIn(remedy, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_flags_stand_anywhere_until_two_dashes(self):
        self.write("-c", chart('<state id="A"/>'))
        for arguments in (["--json", "--", "-c"], ["./-c", "--json", "-"]):
            result = self.wile("run", *arguments, env={**os.environ, "POSIXLY_CORRECT": "1"})
            self.assertIn('"active": ["A"]', result.stdout)

    def test_a_file_that_cannot_be_read_is_named(self):
        good = self.write("c.scxml", chart('<state id="A"/>'))
        for arguments in (["gone"], ["."], [good, "gone"], [good, "."]):
            errors = self.wile("run", *arguments, status=2).stderr
            self.assertTrue(errors.startswith(f"{arguments[-1]}: error: cannot read: "), errors)

    def test_a_closed_pipe_is_an_error_and_no_signal(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for arguments in (["--help"], ["run", self.write("c.scxml", chart('<state id="A"/>'))]):
            self.assertEqual(self.wile(*arguments, stdout=writer, status=2).stderr,
                             "wile: error: cannot write to standard output: Broken pipe\n")

    def test_a_disk_that_fills_is_an_error_and_keeps_the_old_file(self):
        def no_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))
        with open(self.folder / "out", "wb") as out:
            result = self.wile("--help", stdout=out, preexec_fn=no_room, status=2)
        self.assertIn("cannot write to standard output", result.stderr)
        self.write("f", "old")
        self.wile("run", self.write("c.scxml", chart('<state id="A"/>')), stdin="save f",
                  preexec_fn=no_room, status=2)
        self.assertEqual((self.folder / "f").read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["c.scxml", "f", "out"])

    def test_the_reference_names_every_command_and_flag_and_no_other_flag(self):
        page = (TESTS.parent / "docs/commands.md").read_text(encoding="utf-8")
        sections = dict(re.findall(r"^## wile (\w+)\n(.*?)(?=^## |\Z)", page, re.M | re.S))
        shared = page.split("## Picture flags\n")[1].split("\n## ")[0]
        commands = self.commands()
        self.assertEqual(sorted(sections), sorted(commands))
        for name, text in commands.items():
            with self.subTest(name):
                section = sections[name] + (shared if "(#picture-flags)" in sections[name] else "")
                rows = re.findall(r"^\| `(?:-\w, )?(--[\w-]+)", section, re.M)
                self.assertEqual(sorted(rows), sorted(self.flags(text)))

    def test_the_man_page_is_clean_roff_with_every_command_and_flag(self):
        page = self.write("wile.1", self.wile("manual").stdout)
        shown = self.shell("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n", page)
        for name, text in self.commands().items():
            for word in [f"wile {name}", *self.flags(text)]:
                self.assertIn(word, shown)

    def test_bash_completes_commands_and_flags(self):
        script = self.write("wile.bash", self.wile("completion", "bash").stdout)

        def offers(*words):
            program = f'. ./{script}; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _wile; echo "${{COMPREPLY[@]}}"'
            return self.shell("bash", "-c", program, "bash", "wile", *words).split()
        self.assertEqual(offers("ru"), ["run"])
        self.assertEqual(offers("completion", "z"), ["zsh"])
        self.assertEqual(offers("run", ""), [])
        for name, text in self.commands().items():
            self.assertEqual(offers(name, "--"), ["--help", *self.flags(text)])

    def test_zsh_is_given_every_flag(self):
        script = self.write("_wile", self.wile("completion", "zsh").stdout)
        for name, text in self.commands().items():
            program = f'_arguments() {{ print -rl -- "$@" }}; words=(wile {name} -); CURRENT=3; . ./{script}'
            specs = self.shell("zsh", "-fc", program)
            self.assertEqual(re.findall(r"^\*(--[\w-]+)\[", specs, re.M), self.flags(text))

    def test_fish_completes_commands_and_flags(self):
        script = self.write("wile.fish", self.wile("completion", "fish").stdout)
        for typed, offer in (("wile ru", "run"), ("wile run --js", "--json")):
            offers = self.shell("fish", "--no-config", "-c", f"function wile; end; source {script}; complete -C '{typed}'")
            self.assertEqual(offers.split("\t")[0], offer)


if __name__ == "__main__":
    unittest.main()
