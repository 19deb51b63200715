"""Our own cases of the rules, each a chart and a script."""

import unittest

from support import TESTS, CommandTest


class Cases(CommandTest):
    def test_every_case_meets_its_expectations(self):
        scripts = sorted(TESTS.glob("cases/*/*.script"))
        self.assertGreaterEqual(len(scripts), 18)
        for script in scripts:
            with self.subTest(script.stem):
                self.wile("run", script.with_suffix(".scxml"), script)

    def test_awkward_names_come_out_as_written(self):
        text = (TESTS / "cases/awkward-names.scxml").read_bytes()
        script = "set hp 9\n" + "send next\n" * 3 + 'expect Say"boo"\nsend 看见玩家\n' + "send next\n" * 2
        self.assertEqual([o["active"][0] for o in self.objects(text, script)],
                         ["Edge", "Go\\North", "Left\\", 'Say"boo"', "巡逻", "<b>R&D", "Take_cover{1}"])


if __name__ == "__main__":
    unittest.main()
