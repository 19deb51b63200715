"""No command loses a file of the user's."""

import os
import stat
import subprocess
import unittest

from support import WILE, CommandTest, chart

DOOR = chart('<state id="Shut"><transition event="push" target="Open"/></state><final id="Open"/>')


class UserFiles(CommandTest):
    def setUp(self):
        super().setUp()
        self.play(DOOR, "send push\n", "--coverage", "runs", "--record", "recording")
        self.write("old.scxml", DOOR)

    def contents(self):
        return {p.name: p.read_bytes() for p in self.folder.iterdir() if p.is_file()}

    def shell(self, line, status=0):
        result = subprocess.run(["sh", "-c", line], cwd=self.folder, env={**os.environ, "W": WILE},
                                capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def refuses(self, line, cause):
        before = self.contents()
        self.assertIn(cause, self.shell(line, status=2).stderr)
        self.assertEqual(self.contents(), before)

    def test_no_output_replaces_an_input_however_it_is_spelt(self):
        (self.folder / "here").symlink_to(".")
        for command, inputs in {
                "export c.scxml -T scxml -o": ["c.scxml"],
                "run c.scxml s.script --record": ["c.scxml", "s.script"],
                "run c.scxml s.script --coverage": ["c.scxml", "s.script"],
                "coverage c.scxml runs -T dot -o": ["c.scxml", "runs"],
                "diff old.scxml c.scxml -T dot -o": ["c.scxml", "old.scxml"],
                "replay recording -o": ["recording"]}.items():
            for name in inputs:
                self.shell(f"rm -f soft hard; ln -s {name} soft; ln {name} hard")
                for path in name, f"here/./{name}", '"$PWD"/' + name, "soft", "hard":
                    with self.subTest(command=command, path=path):
                        self.refuses(f'"$W" {command} {path}', f"write over the input {name}")

    def test_the_standard_streams_count_too(self):
        self.refuses('"$W" export - -T dot -o c.scxml < c.scxml', "the input <stdin>")
        self.refuses('"$W" run c.scxml --coverage s.script < s.script', "the input <stdin>")
        self.refuses('"$W" export c.scxml >> c.scxml', "the input c.scxml")
        self.refuses('"$W" export c.scxml -o /dev/stdout >> c.scxml', "the input c.scxml")

    def test_a_script_cannot_save_over_a_file_of_its_run(self):
        for name in "c.scxml", "./s.script", "runs":
            self.write("s.script", f"save {name}\n")
            self.refuses('"$W" run c.scxml s.script --coverage runs', "save would write over")

    def test_two_outputs_need_two_files(self):
        self.refuses('"$W" run c.scxml s.script --coverage new --record ./new', "both name")

    def test_a_recording_replaces_only_a_recording(self):
        self.refuses('"$W" run c.scxml --record s.script', "not a recording")
        self.refuses('"$W" run c.scxml s.script --coverage old.scxml', "old.scxml")
        for name in "recording", self.write("empty", ""):
            self.wile("run", "c.scxml", "--record", name)
            self.wile("replay", name, "-o", "page.html")

    def test_runs_that_end_together_are_all_kept(self):
        self.shell('for i in $(seq 20); do "$W" run c.scxml s.script --coverage many & done; wait')
        self.assertEqual(self.contents()["many"], self.contents()["runs"] * 20)

    def test_an_open_descriptor_is_appended_to(self):
        picture = self.wile("export", "c.scxml").stdout
        (self.folder / "link").symlink_to("/dev/stdout")
        for ending in "/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/5 5>>", "link >>":
            self.write("log", "earlier\n")
            self.shell(f'"$W" export c.scxml -o {ending} log')
            self.assertEqual((self.folder / "log").read_text(), "earlier\n" + picture)

    def test_a_replaced_file_keeps_its_links_and_mode(self):
        picture = self.wile("export", "c.scxml").stdout.encode()
        self.write("a.dot", "longer than the picture " * 1000)
        self.shell("chmod 640 a.dot; ln a.dot hard.dot; ln -s a.dot soft.dot; ln -s new.dot loose.dot")
        for link in "soft.dot", "loose.dot":
            self.wile("export", "c.scxml", "-o", link)
            self.assertTrue((self.folder / link).is_symlink())
        for name in "a.dot", "hard.dot", "new.dot":
            self.assertEqual(self.contents()[name], picture)
        self.assertEqual(stat.S_IMODE((self.folder / "a.dot").stat().st_mode), 0o640)
        self.assertEqual(list(self.folder.glob("*.tmp")), [])

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_a_replaced_file_keeps_its_owner(self):
        path = self.folder / self.write("a.dot", "old")
        os.chown(path, 1234, 4321)
        self.wile("export", "c.scxml", "-o", "a.dot")
        self.assertEqual((path.stat().st_uid, path.stat().st_gid), (1234, 4321))

    def test_a_dash_is_standard_input_once(self):
        for line, shown in {
                "export - < c.scxml": "Shut", "check - < c.scxml": "",
                "run - s.script < c.scxml": "+Open", "paths - -o out < c.scxml": "1 of 1",
                "diff old.scxml - < c.scxml": "", "replay - -o - < recording": "<html",
                "coverage c.scxml - -o - < runs": "digraph"}.items():
            with self.subTest(line):
                self.assertIn(shown, self.shell('"$W" ' + line).stdout)
        self.refuses('"$W" run - < c.scxml', "only once")
        self.refuses('"$W" diff - - < c.scxml', "only once")


if __name__ == "__main__":
    unittest.main()
