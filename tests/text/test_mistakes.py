"""Each mistake in a .wile file gets one error, with its place and a remedy."""

import re
import unittest

from support import CommandTest

# The @ marks where the caret belongs.
IN_A_STATE = [
    ("when hp @= 0 -> A", "write =="), ("when hp > 0 @and hp < 3 -> A", "write &&"), ("when hp @or hp -> A", "write ||"),
    ("when @not hp -> A", "write !"), ("on x @=> A", "write ->"), ("when hp @=> 3 -> A", "write >="),
    ("when hp < 3 @=> A", "write ->"), ("on x @→ A", "write the arrow as ->"), ("on x @A", "-> and a target"),
    ("after @400 -> A", "400ms"), ("after @5sec -> A", "ms or s"), ("after 2 @seconds -> A", "no unit"),
    ("after 1@,5s -> A", "1.5s"), ("enter say(@“hi”)", "typographic"), ('enter say(@"hi)', "never closed"),
    ("enter say@(1", "never closed"), ("enter f@（1)", "full-width"), ("on@\u00a0x -> A", "U+00A0"),
    ("@wen hp -> A", "did you mean when?"), ("on x @priorty 3 -> A", "did you mean priority?"),
    ("@entry f", "did you mean enter?"), ("enter @riase x", "did you mean raise?"), ("@f(1)", "write enter"),
    ("on x -> A @when hp", "before the ->"), ("on x do f @-> A", "before the actions"), ("enter hp @-= 1", "hp = hp - 1"),
    ("@else -> A", "choice"), ("@// note", "write #"), ("on x ->@", "a state to go to"),
    ("on x when hp > 0 && @hpp -> A", "did you mean hp?"), ("on x -> A; on y -> @Nowhere", "no state named"),
    ("when @zeal -> A", "field, var or const"), ("@always on x -> A", "drop always"), ("use @Walk", "no part named"),
    ("when hp > 0 &&\n   @zeal -> A", "zeal"), ("state Knocked @out", "double quotes"), ('@import "x.wile"', "out of the braces"),
]
WHOLE_FILES = [
    ("state A @{\n  on x -> B\nstate B {\n  on x -> A\n}\n", "add a } after line 2"),
    ("state A {\n  state B @{\n    on x -> A\n}\nstate C\n", "add a } after line 3"),
    ("state A@\n  on x -> A\n}\n", "a { is missing"), ("state A\n@}\n", "closes nothing"),
    ("field hp: @flaot\nstate A", "did you mean float?"), ("field hp @int32\nstate A { when hp -> A }", "a type"),
    ("wile @2\nnonsense", "newer Wilechart"), ('import @"gone.wile"\nstate A { use P }', "cannot read gone.wile"),
    ('import @"c.wile"\nstate A', "circle"), ("state A\nremove state @A", "only a variant"),
    ("state 体力 { on x -> @B }", "no state named B"), ("const T = 3\nstate A { after @T -> A }", "no unit"),
]


class Mistakes(CommandTest):
    def errors(self, text, command="check"):
        result = self.wile(command, self.write("c.wile", text), status=2)
        return re.findall(r"^(\S+): error: (.*)", result.stderr, re.M)

    def one_error(self, marked, remedy):
        before = marked[:marked.index("@")].split("\n")
        errors = self.errors(marked.replace("@", ""))
        self.assertEqual([place for place, _ in errors], [f"c.wile:{len(before)}:{len(before[-1]) + 1}"], errors)
        self.assertIn(remedy, errors[0][1])
        self.assertNotIn("WILE_", errors[0][1])

    def test_each_mistake(self):
        in_a_state = [(f"field hp: int32\nstate A {{\n  {text}\n}}\n", remedy) for text, remedy in IN_A_STATE]
        for marked, remedy in in_a_state + WHOLE_FILES:
            with self.subTest(marked):
                self.one_error(marked, remedy)

    def test_the_caret_stands_below_the_word(self):
        result = self.wile("run", self.write("c.wile", "state 巡回 {\ton x -> Gone }"), status=2)
        self.assertEqual(result.stderr.splitlines()[1:], ["    1 | state 巡回 { on x -> Gone }", "      |" + " " * 22 + "^~~~"])

    def test_all_errors_come_in_one_run_and_in_order(self):
        text = "state A {\n on x -> Gone\n when zeal = 1 -> A\n after 1,5s -> Gone\n after 3 -> A\n}\nstat B"
        for command in ("check", "run", "export"):
            self.assertEqual([place for place, _ in self.errors(text, command)],
                             [f"c.wile:{at}" for at in ("2:10", "3:7", "3:12", "4:9", "5:8", "7:1")])

    def test_an_error_in_a_part_is_shown_in_its_file(self):
        self.write("p.wile", "part P {\n  on x -> Gone\n}")
        [(place, text)] = self.errors('import "p.wile"\nstate A { use P }')
        self.assertEqual(place, "p.wile:2:11")
        self.assertIn("used at c.wile:2", text)

    def test_bytes_that_are_not_utf8(self):
        for data, place in [("state Caf\xe9".encode("latin-1"), "1:10"), ("state A".encode("utf-16"), "1:1")]:
            [error] = self.errors(data)
            self.assertEqual(error[0], f"c.wile:{place}")
            self.assertIn("UTF-8", error[1])

    def test_an_arrow_on_its_own_line_gets_a_warning(self):
        self.assertIn("c.wile:2:2: warning", self.wile("run", self.write("c.wile", "state A { on x\n -> B }; state B")).stderr)

    def test_limits_are_stated(self):
        doubling = "part P0 { state S }\n" + "".join(
            f"part P{n + 1} {{ state A {{ use P{n} }}; state B {{ use P{n} }} }}\n" for n in range(40)) + "use P40"
        for n in range(40):
            self.write(f"{n}.wile", f'import "{n + 1}.wile"')
        for text, limit in [("state A {" * 100000, "128 levels"), ("when " + "(" * 100000, "limit of"),
                            ("state A { enter " + "if 1 { " * 100000, "264 levels"), (doubling, "65000 states"),
                            ('import "0.wile"', "32 files"), ("?\n" * 5000, "100 errors")]:
            with self.subTest(limit):
                self.assertIn(limit, " ".join(text for _, text in self.errors(text)))

    def test_a_circle_of_files_is_shown(self):
        self.write("b.wile", 'chart b extends "c.wile"')
        self.assertIn("c.wile -> b.wile -> c.wile", self.errors('chart c extends "b.wile"')[0][1])


if __name__ == "__main__":
    unittest.main()
