"""wile diff."""

import shutil
import subprocess
import xml.etree.ElementTree as ElementTree

from drawing import BOSS, ENEMY, DrawingTest, chart, main, texts
from support import WILE

HIT = '<transition event="hit" target="Hurt"/>'


class Diff(DrawingTest):
    def edited(self, *edits, original=ENEMY):
        text = original.read_text()
        for old, new in edits:
            self.assertIn(old, text)
            text = text.replace(old, new, 1)
        return self.write("new.scxml", text)

    def lists(self, edits, *lines, original=ENEMY):
        result = self.wile("diff", original, self.edited(*edits, original=original), status=int(bool(lines)))
        self.assertEqual(result.stdout.splitlines(), list(lines))

    def between(self, old, new):
        self.write("old.scxml", chart('<datamodel><data id="d" expr="0"/></datamodel>' + old))
        self.write("new.scxml", chart('<datamodel><data id="d" expr="0"/></datamodel>' + new))
        return subprocess.run([WILE, "diff", "old.scxml", "new.scxml"], cwd=self.folder, capture_output=True, text=True)

    def test_formatting_is_no_difference(self):
        self.lists([("hp &lt;= 0", " (hp&lt;=0.0)\n"), ('"2s"', '"2000 ms"'), ('expr="100"', 'expr="1e2"'),
                    (HIT, "<!-- ouch --><transition target='Hurt'   event='hit'></transition>"),
                    ('<state id="Calm">', '<state id="Calm" initial="Idle">'), ('id="Resume"', 'id="Back"'), ('"Resume"', '"Back"')])
        self.lists([("In('Slam')", "In( Slam )"), ('"Enraged Slam"', '"Slam Enraged"')], original=BOSS)

    def test_the_two_names_of_a_payload_member_are_one_unless_a_variable_has_the_short_one(self):
        def differences(old, new, data=""):
            body = ('<datamodel><data id="d" expr="0"/>%s</datamodel><state id="A">'
                    '<transition event="hit" cond="%s &gt; 1"><assign location="d" expr="%s"/></transition></state>')
            files = [self.write(f"{i}.scxml", chart(body % (data, name, name))) for i, name in enumerate((old, new))]
            return self.wile("diff", *files, status=None).stdout

        self.assertEqual(differences("event.x", "_event.data.x"), "")
        self.assertIn("guard was", differences("event.x", "_event.data.y"))
        self.assertIn("guard was", differences("event.x", "_event.data.x", '<data id="event.x" expr="0"/>'))

    def test_states_without_an_id_do_not_depend_on_their_lines(self):
        self.assertEqual(self.between("<state/><state/>", "\n\n<state/>\n<state/>").returncode, 0)

    def test_a_chart_equals_its_own_rewriting(self):
        for path in [BOSS, *map(self.random_chart, range(10))]:
            self.wile("export", path, "-o", "again.scxml")
            self.assertEqual(self.wile("diff", path, "again.scxml").stdout, "")

    def test_each_facet_of_a_transition_is_named(self):
        for edit, line in [
            (("hp &lt; 20", "hp &lt; 25"), "Combat -> Flee on [hp < 25]: guard was hp < 20, now hp < 25"),
            (('priority="50"', 'priority="5"'), "Combat -> Flee on [hp < 20]: priority was 50, now 5"),
            (('"hit" target="Hurt"', '"hit" target="Flee"'), "Alive -> Flee on hit: target was Hurt, now Flee"),
            (('"hit"', '"hit burn"'), "Alive -> Hurt on hit, burn: trigger was hit, now hit, burn"),
            (('"2s"', '"3s"'), "Idle -> Patrol on after 3s: timing was after 2s, now after 3s"),
            (('"hit"', '"hit" wile:cooldown="1s"'), "Alive -> Hurt on hit: cooldown was (none), now 1s"),
            (('"safe()"', '"safe()" wile:held="1s"'), "Flee -> Calm on [safe()]: held was (none), now 1s"),
            ((' type="internal"', ""), "Combat -> Chase on regroup: type was local, now external"),
            ((HIT, HIT[:-2] + '><raise event="ouch"/></transition>'), "Alive -> Hurt on hit: actions was (none), now raise ouch"),
        ]:
            self.lists([edit], "changed transition " + line)
        self.lists([('weight="3"', 'weight="4"')], "changed transition Mood -> Fight on weight 4: weight was 3, now 4", original=BOSS)

    def test_states_and_variables_are_compared(self):
        self.lists([("flinch", "stagger"), ('<state id="Calm">', '<state id="Calm" initial="Patrol" wile:defer="hit">'), ('"100"', '"80"')],
                   "changed variable hp: was 100, now 80", "changed state Calm: initial was Idle, now Patrol",
                   "changed state Calm: defer was (none), now hit", "changed state Hurt: entry was flinch, now stagger")

    def test_additions_and_removals_mirror_each_other(self):
        path = self.edited((HIT, HIT + '<transition event="net" target="Caught"/>'), ('<final id="Dead"/>', '<final id="Dead"/><final id="Caught"/>'))
        added = self.wile("diff", ENEMY, path, status=1).stdout
        self.assertEqual(added, "added state Caught: kind final\nadded transition Alive -> Caught on net\n")
        self.assertEqual(self.wile("diff", path, ENEMY, status=1).stdout, added.replace("added", "removed"))

    def test_a_moved_state_keeps_its_children_and_transitions(self):
        moved = '<state id="M"><state id="Inner"><transition event="e" target="A"/></state></state>'
        result = self.between(f'<state id="A"><state id="X"/>{moved}</state>', f'<state id="A"><state id="X"/></state>{moved}')
        self.assertEqual(result.stdout, "moved state M from A to (top level)\n")

    def test_a_transition_can_move_to_another_source(self):
        self.lists([(HIT, ""), ('<state id="Calm">', '<state id="Calm">' + HIT)], "moved transition Calm -> Hurt on hit: its source was Alive")

    def test_order_counts_only_where_it_decides(self):
        for first, second, decides in [
            ('event="a"', 'event="b"', False), ('event="a" cond="f()"', 'event="a"', True), ('event="a.b"', 'event="a"', True),
            ('event="a"', 'event="*"', True), ('event="wile.tick"', 'event="*"', False), ('wile:after="1s"', 'event="wile.tick" cond="f()"', True),
            ('event="a" cond="f()" wile:priority="1"', 'event="a"', False), ('cond="d &lt; 3"', 'cond="d &lt; 5"', True),
            ('cond="d &lt; 3"', 'cond="d >= 3"', False), ('cond="d &lt;= 3"', 'cond="d >= 3"', True), ('cond="d > 3"', 'cond="d &lt; 5"', True),
            ('cond="d == 1"', 'cond="d == 2"', False), ('cond="d > 5"', 'cond="d &lt; 3"', False),
        ]:
            a, b = f'<transition {first} target="B"/>', f'<transition {second} target="C"/>'
            result = self.between(*(f'<state id="A">{both}</state><state id="B"/><state id="C"/>' for both in (a + b, b + a)))
            self.assertEqual((result.returncode, "order" in result.stdout), (int(decides), decides), (first, second))

    def test_the_order_of_states_counts_only_for_regions_and_the_initial_state(self):
        x, y, z = (f'<state id="{name}"/>' for name in "XYZ")
        self.assertEqual(self.between(x + y + z, x + z + y).stdout, "")
        self.assertEqual(self.between(x + y, y + x).stdout, "changed state (top level): initial was X, now Y\n")
        self.assertEqual(self.between(f'<parallel id="P">{x}{y}</parallel>', f'<parallel id="P">{y}{x}</parallel>').stdout,
                         "changed state Y: in the order of regions, now before X\n")

    def test_the_picture_shows_both_versions_with_signs(self):
        path = self.edited(("hp &lt; 20", "hp &lt; 25"), ("flinch", "stagger"), ('<final id="Dead"/>', '<final id="Gone"/>'), ('"Dead"', '"Gone"'))
        self.assertIn("removed state Dead", self.wile("diff", ENEMY, path, "-o", "a.svg", status=1).stdout)
        self.assertLessEqual({"– Dead", "+ Gone", "– [hp <= 0]", "+ [hp <= 0]", "~ [hp < 25]", "guard was hp < 20", "~ Hurt",
                              "– entry / flinch", "+ entry / stagger", "Idle"}, set(texts(ElementTree.parse(self.folder / "a.svg"))))

    def test_diff_and_coverage_take_the_flags_of_the_layout(self):
        self.wile("run", BOSS, "--coverage", "boss.cov")
        for command in (("diff", BOSS, BOSS), ("coverage", BOSS, "boss.cov")):
            def dot(*flags):
                self.wile(*command, "-o", "out.dot", *flags)
                return (self.folder / "out.dot").read_text()
            self.assertNotEqual(dot(), dot("--placed"))
            self.assertNotEqual(dot("--placed"), dot("--placed", "--aspect", "1:4"))

    def test_no_initial_arrow_follows_a_state_that_moved_out(self):
        self.between('<state id="A"><state id="X"/><state id="Y"/></state>', '<state id="A"><state id="Y"/></state><state id="X"/>')
        self.assertNotIn("--> s_X", self.wile("diff", "old.scxml", "new.scxml", "-T", "mermaid", status=1).stdout)

    def test_any_two_charts_draw_together(self):
        for seed in range(6):
            self.dot(self.wile("diff", self.random_chart(seed), self.random_chart(seed + 1), "-T", "dot", status=1).stdout, "svg")

    def test_bad_input_is_not_a_difference(self):
        self.assertIn("gone.scxml", self.wile("diff", ENEMY, "gone.scxml", status=2).stderr)

    def test_it_works_as_a_git_difftool_also_for_a_new_file(self):
        if not shutil.which("git"):
            self.skipTest("git is not installed")

        def git(*arguments):
            return subprocess.check_output(["git", *arguments], cwd=self.folder, text=True, stderr=subprocess.DEVNULL)

        git("init")
        git("add", self.edited())
        self.edited(('"2s"', '"3s"'))
        self.assertIn("timing was after 2s", git("difftool", "-y", "-x", f"'{WILE}' diff"))
        self.assertIn("added state Alive", git("difftool", "-y", "-x", f"'{WILE}' diff", "--cached"))


if __name__ == "__main__":
    main()
