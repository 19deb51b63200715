"""The docs checker passes true pages and fails false ones at the right line."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKER = Path(__file__).resolve().parents[2] / "tools" / "check_docs.py"


def excerpt(*lines, name="examples/a.c"):
    return "\n".join([f"<!-- excerpt: {name} -->", "```c", *lines, "```", ""])


def console(*lines):
    return "\n".join(["```console", *lines, "```", ""])


class Checker(unittest.TestCase):
    def check(self, page):
        with tempfile.TemporaryDirectory() as name:
            root = Path(name)
            (root / "examples").mkdir()
            (root / "examples/a.c").write_text("one\n    two\nthree\nfour\n")
            (root / "other.md").write_text("# Saves, and `rollback`\n")
            (root / "page.md").write_text(page)
            command = [sys.executable, CHECKER, "--root", ".", "page.md"]
            result = subprocess.run(command, cwd=root, capture_output=True, text=True)
            self.assertEqual([path.name for path in (root / "examples").iterdir()], ["a.c"])
            return result.returncode, result.stderr

    def passes(self, page):
        self.assertEqual(self.check(page), (0, ""))

    def fails(self, page, line, words):
        status, errors = self.check(page)
        self.assertEqual(status, 1)
        self.assertRegex(errors, f"^page.md:{line}: error: .*{words}")

    def test_an_excerpt_ignores_indentation_and_may_skip(self):
        self.passes(excerpt("  one", "two", "...", "four"))

    def test_an_excerpt_may_not_drop_reorder_or_cut_lines(self):
        self.fails(excerpt("one", "three"), 4, "does not go on with: three")
        self.fails(excerpt("three", "...", "one"), 5, "does not go on with: one")
        self.fails(excerpt("thre"), 3, "does not go on")

    def test_an_excerpt_needs_a_real_source_and_some_text(self):
        self.fails(excerpt("one", name="gone.c"), 1, "does not exist")
        self.fails(excerpt("one", name="page.md"), 1, "compiles or runs")
        self.fails(excerpt("..."), 2, "empty")

    def test_every_fence_is_checked(self):
        self.fails("text\n```c\nint x;\n```\n", 2, "unchecked")
        self.fails("- item\n  ~~~\n  x\n  ~~~\n", 2, "unchecked")
        self.fails("```console\n$ true\n", 1, "never closed")
        self.fails(console("true"), 1, "must start")

    def test_a_page_is_one_session_in_a_scratch_copy(self):
        self.passes(
            console("$ cd examples", "$ echo made \\", "    > b.txt")
            + console("$ cat b.txt a.c", "made", "...", "four")
            + console("$ echo no >&2; false", "no", "$ echo $?", "1")
        )

    def test_output_must_match_whole(self):
        self.fails(console("$ echo a; echo b", "a", "c"), 4, "differs")
        self.fails(console("$ echo a; echo b", "a"), 4, "differs")
        self.fails(console("$ echo a; echo b", "b"), 3, "differs")

    def test_a_command_shown_without_output_must_succeed(self):
        self.passes(console("$ echo unshown"))
        self.fails(console("$ true", "$ false"), 3, "status 1")
        self.fails(console("$ exit", "$ false"), 2, "ended the shell")

    def test_links_lead_to_files_and_headings(self):
        self.passes("# Top\n[a](examples/a.c) [b](other.md#saves-and-rollback) [c](#top)\n")
        self.passes("[far](https://example.org/x) `f[0](gone)`\n")
        self.fails("\n![a](gone.png)\n", 2, "dead link")
        self.fails('<img src="gone.svg">\n', 1, "dead link")
        self.fails("[a]: gone.md\n", 1, "dead link")
        self.fails("[a](..)\n", 1, "dead link")
        self.fails("[a](other.md#loads)\n", 1, "no heading")


if __name__ == "__main__":
    unittest.main()
