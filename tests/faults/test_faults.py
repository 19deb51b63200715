"""Whatever the machine denies a command, it says so with status 2 and keeps the old file."""

import itertools
import os
import resource
import subprocess
import unittest

from support import WILE, CommandTest, chart

CHART = """<datamodel><data id="hp" expr="3"/></datamodel>
<state id="Idle"><transition event="hit" cond="hp > 1" target="Hurt"/></state>
<state id="Hurt"><transition wile:after="1s" target="Idle"/></state>
<state id="Lost"/>"""

# Each line, and its status when all is well.
PRINTERS = {
    "run c.scxml s.script": 0,
    "run c.scxml s.script --json": 0,
    "export c.scxml": 0,
    "export c.scxml -T mermaid": 0,
    "diff c.scxml d.scxml": 1,
    "check c.scxml": 1,
    "coverage c.scxml c.coverage": 0,
}

# The same for those that write files, with {} for the folder.
WRITERS = {
    "export c.scxml -o {}/x.svg": 0,
    "export c.scxml -o {}/x.scxml": 0,
    "diff c.scxml d.scxml -o {}/x.dot": 1,
    "run c.scxml s.script --record {}/x.wilerec": 0,
    "run c.scxml s.script --coverage {}/x.coverage": 0,
    "run c.scxml {}.script": 0,
    "coverage c.scxml c.coverage -o {}/x.puml": 0,
    "replay c.wilerec -o {}/x.html": 0,
    "paths c.scxml -o {}/paths": 0,
    "compile c.scxml -o {}/x.c": 0,
}


class Faults(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("c.scxml", chart(CHART))
        self.write("d.scxml", chart(CHART.replace("1s", "2s")))
        self.write("s.script", "why hit\nsend hit\nexpect Hurt\ntick 1s\n")
        for folder in ["out", "c.scxml"]:
            self.write(f"{folder}.script", f"send hit\nsave {folder}/x.save\nload {folder}/x.save\n")
        self.wile(*"run c.scxml s.script --record c.wilerec --coverage c.coverage".split())
        (self.folder / "out").mkdir()

    def outputs(self):
        return {path: path.read_bytes() for path in self.folder.glob("out/**/*") if path.is_file()}

    def restore(self, outputs):
        for path in self.outputs():
            path.unlink()
        for path, contents in outputs.items():
            path.write_bytes(contents)

    def old_outputs(self, line, status):
        """Leaves what the line writes, with a byte added so that a rewrite shows."""
        self.restore({})
        self.wile(*line.split(), status=status)
        self.restore({path: contents + b"\n" for path, contents in self.outputs().items()})
        return self.outputs()


class Output(Faults):
    def test_a_full_disk_or_a_closed_pipe_on_standard_output(self):
        reader, closed_pipe = os.pipe()
        os.close(reader)
        full = os.open("/dev/full", os.O_WRONLY)
        for output, cause in [(full, "No space left"), (closed_pipe, "Broken pipe")]:
            for line in [*PRINTERS, "--help", "--version", "manual", "completion bash"]:
                with self.subTest(line=line, cause=cause):
                    self.assertIn(cause, self.wile(*line.split(), status=2, stdout=output).stderr)
            os.close(output)

    def test_a_write_that_is_cut_short_keeps_the_old_file_and_leaves_no_other(self):
        def allow_eight_bytes():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))

        for line, status in WRITERS.items():
            with self.subTest(line):
                old = self.old_outputs(line.format("out"), status)
                self.assertTrue(old)
                words = line.format("out").split()
                result = self.wile(*words, status=2, preexec_fn=allow_eight_bytes)
                self.assertRegex(result.stderr, "out/.*File too large")
                self.assertEqual(self.outputs(), old)

    def test_a_path_that_cannot_be_written(self):
        for line in WRITERS:
            with self.subTest(line):
                result = self.wile(*line.format("c.scxml").split(), status=2)
                self.assertRegex(result.stderr, "c.scxml/.*Not a directory")


class Memory(Faults):
    def attempt(self, line, allocation):
        """The result, and whether the command got as far as that allocation."""
        mark = self.folder / "allocation-failed"
        mark.unlink(missing_ok=True)
        result = subprocess.run(
            [WILE, *line.split()], cwd=self.folder, capture_output=True, text=True,
            env={**os.environ, "FAIL_ALLOCATION": str(allocation)})
        self.assertNotIn("Sanitizer", result.stderr, f"allocation {allocation}")
        return result, mark.exists()

    def test_each_allocation_may_fail(self):
        lines = {**PRINTERS, **{line.format("out"): status for line, status in WRITERS.items()}}
        for line, status in lines.items():
            with self.subTest(line):
                self.fail_each_allocation(line, status)

    def fail_each_allocation(self, line, status):
        old = self.old_outputs(line, status)
        whole, _ = self.attempt(line, 0)
        new = self.outputs()
        for allocation in itertools.count(1):
            self.restore(old)
            result, failed = self.attempt(line, allocation)
            context = f"allocation {allocation}: {result.stderr}"
            if not failed:
                self.assertGreater(allocation, 5)
                return
            if result.returncode == 2:
                self.assertRegex(result.stderr, "error: .*memory", context)
                self.assertEqual(self.outputs().keys(), old.keys(), context)
                for path, contents in self.outputs().items():
                    self.assertIn(contents, [old[path], new[path]], context)
            else:
                # It did without, so nothing may be missing.
                self.assertEqual((result.returncode, result.stdout), (status, whole.stdout), context)
                self.assertEqual(self.outputs(), new, context)


if __name__ == "__main__":
    unittest.main()
