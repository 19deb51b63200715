"""Runs the real `wile` in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

WILE = os.path.abspath(os.environ["WILE"])
EMULATOR = os.environ.get("WILE_EMULATOR", "").split()
TESTS = Path(__file__).resolve().parents[1]
NAMESPACES = 'xmlns="http://www.w3.org/2005/07/scxml" xmlns:wile="urn:wilechart:1"'


def chart(body, attributes=""):
    """A chart file whose body starts on line 2."""
    return f'<scxml {NAMESPACES} version="1.0" {attributes}>\n{body}\n</scxml>\n'


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, contents):
        data = contents.encode() if isinstance(contents, str) else contents
        (self.folder / name).write_bytes(data)
        return name

    def wile(self, *arguments, status=0, stdin="", **options):
        """Runs the command, and holds it to an exit status; None allows findings or none."""
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(
            [*EMULATOR, WILE, *map(str, arguments)], input=stdin, stderr=subprocess.PIPE, cwd=self.folder,
            encoding="utf-8", timeout=300, check=False, **options)
        self.assertIn(result.returncode, (0, 1) if status is None else (status,),
                      result.stderr[:4000])
        return result

    def play(self, text, script="", *flags, status=0):
        """Runs a script, s.script, on a chart, c.scxml."""
        return self.wile("run", self.write("c.scxml", text), self.write("s.script", script),
                         *flags, status=status)

    def objects(self, text, script="", *flags, status=0):
        output = self.play(text, script, "--json", *flags, status=status).stdout
        return [json.loads(line) for line in output.splitlines()]

    def refused(self, text, line, *causes):
        """The chart gets status 2, and an error at this line that names each cause."""
        result = self.play(text, status=2)
        self.assertEqual(result.stdout, "")
        errors = [e for e in result.stderr.splitlines() if e.startswith(f"c.scxml:{line}: error: ")]
        self.assertTrue(any(all(cause in e for cause in causes) for e in errors), result.stderr)
