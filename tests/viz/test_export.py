"""wile export: what a picture says, its formats, folding and --check."""

import os
import re
import xml.etree.ElementTree as ElementTree

from drawing import AWKWARD, BOSS, ENEMY, NAMES, SVG, TESTS, DrawingTest, big_chart, chart, main, named_chart, texts


class Words(DrawingTest):
    def test_every_feature_shows(self):
        shown = " ".join(texts(self.svg(BOSS)))
        for words in [
            "any state", "despawn priority 100", "heal / hp = hp + 10", "defer taunt", "[hears_noise()] held 300ms, cooldown 5s",
            "2 targets at once", "weight 3", "parallel", "pause [hp < 5]", "entry / roar(2)", "done.state.Phase", "/ lock_doors",
            "_event.data.damage > 50", "/ raise scream", "every 110ms / rage = rage + 1", "always [hp <= 0]", "H LastMove",
            "after 1s..3s", "[distance < 9] score 10 - distance", "[else]", "after (2 / (1 + rage))s", "landed after 500ms",
        ]:
            self.assertIn(words, shown)

    def test_names_and_guards_are_drawn_as_written(self):
        shown = texts(self.svg(AWKWARD))
        for state in ElementTree.parse(AWKWARD).findall(".//{*}state"):
            self.assertIn(state.get("id"), shown)
        self.assertIn("next [hp < 3 && hp > 0 || hp == 9]", " ".join(shown))

    def test_any_name_survives_in_process_and_through_dot(self):
        path = self.write("c.scxml", named_chart(NAMES))
        through_dot = [ElementTree.fromstring(self.dot(self.wile("export", path, *flags).stdout, "svg")) for flags in ([], ["--plain"], ["--placed"])]
        for svg in [self.svg(path), *through_dot]:
            wanted = {prefix + name for name in NAMES for prefix in ("", "entry / ", "go / ")}
            self.assertEqual(wanted - set(texts(svg)), set())

    def test_a_long_guard_wraps_between_clauses_and_loses_nothing(self):
        guard = " && ".join(f"predicate_number_{i}()" for i in range(8))
        path = self.write("c.scxml", chart(f'<state id="A"><transition event="e" cond="{guard.replace("&", "&amp;")}" target="B"/></state><state id="B"/>'))
        lines = [line for piece in self.pieces(self.svg(path), 0) for line in texts(piece)]
        self.assertEqual(" ".join(lines), f"e [{guard}]")
        self.assertLessEqual(max(map(len, lines)), 40)
        self.assertTrue(all(line.startswith("&&") for line in lines[1:]), lines)

    def test_huge_text_is_cut_and_still_draws(self):
        calls = "".join(f'<transition event="e{i}"/>' for i in range(500))
        path = self.write("c.scxml", chart(f'<state id="{"x" * 100000}">{calls}</state>'))
        self.assertIn("and 440 more", texts(self.svg(path)))
        self.dot(self.wile("export", path, "--plain").stdout, "canon")

    def test_what_cannot_run_still_draws(self):
        path = self.write("c.scxml", chart('<state id="A"><invoke src="x"/><onentry><script>f()</script></onentry>'
                                           '<transition cond="a[1].b" target="A"/></state>'))
        self.assertRegex(" ".join(texts(self.svg(path))), r"(?=.*invoke)(?=.*entry / .*script)(?=.*\[a\[1\]\.b\])")

    def test_a_script_or_an_invoke_shows_its_name_or_first_words_except_in_committed_dot(self):
        path = self.write("c.scxml", chart('<state id="A"><invoke id="helper" src="x"/><invoke src="other.scxml"/><onentry><script>\n  open(  door );\n'
                                           '  and_a_great_deal_more()</script></onentry><onexit><script src="a&amp;b.js"/></onexit></state>'))
        self.assertEqual(" ".join(texts(self.svg(path))),
                         "A entry / script open( door ); and_a_great_deal_m... exit / script a&b.js holds invoke helper, invoke other.scxml")
        self.assertIn("invoke helper", self.wile("export", path, "-T", "mermaid").stdout)
        self.assertIn(r'"A\nentry / script\nexit / script\nholds invoke, invoke"', self.wile("export", path, "--plain").stdout)

    def test_kinds_of_transition_differ_without_colour(self):
        path = self.write("c.scxml", chart('<state id="A"><transition event="e" target="B"/><transition event="wile.tick" cond="f()" target="C"/>'
                                           '<transition wile:after="1s" target="D"/></state><state id="B"/><state id="C"/><state id="D"/>'))
        svg = self.svg(path)
        dashes = [{line.get("stroke-dasharray") for piece in self.pieces(svg, t) for line in piece.iter(SVG + "path")} for t in range(3)]
        self.assertEqual(dashes, [{None}, {"5,2"}, {"1,5"}])

    def test_every_state_and_transition_has_its_hook(self):
        svg = self.svg(BOSS)
        source = BOSS.read_text()
        for state in range(len(re.findall("<(?:state|parallel|final|history) ", source)) + 1):
            self.assertIsNotNone(self.group(svg, f"s{state}"), state)
        for transition in range(source.count("<transition") - 2):
            self.assertTrue(any(map(texts, self.pieces(svg, transition))), transition)
        self.assertEqual(texts(self.group(svg, "s3-title"))[0], "Fight")

    def test_else_shows_as_else_and_a_written_priority_as_itself(self):
        self.write("c.wile", """field hp: int32 = 9
            choice Pick {
              else -> Rest
              when hp < 5 priority -3 -> Flee
            }
            state Rest
            state Flee""")
        for kind in "svg", "dot", "mermaid":
            drawn = self.wile("export", "c.wile", "-T", kind).stdout.replace("&#45;", "-")
            self.assertIn("else", drawn)
            self.assertEqual(re.findall(r"priority\W*?(-\d)", drawn), ["-3"], kind)


class Formats(DrawingTest):
    def test_the_format_follows_the_ending_unless_given(self):
        starts = {"a.dot": b"digraph", "a.GV": b"digraph", "a.svg": b"<?xml", "a.png": b"\x89PNG", "a.pdf": b"%PDF",
                  "a.mmd": b"stateDiagram-v2", "a.puml": b"@startuml", "a.scxml": b"<?xml", "plain": b"digraph"}
        for name, start in starts.items():
            self.assertEqual(self.wile("export", ENEMY, "-o", name).stdout, "")
            self.assertTrue((self.folder / name).read_bytes().startswith(start), name)
        self.wile("export", ENEMY, "-o", "a.png", "-T", "mermaid")
        self.assertTrue((self.folder / "a.png").read_bytes().startswith(b"stateDiagram"))

    def test_dot_and_svg_are_the_same_bytes_whatever_the_heap(self):
        for flags in ([], ["--placed"], ["-T", "svg"]):
            outputs = set()
            for size in range(4):
                path = self.write("c" * (1 + 40 * size) + ".scxml", ENEMY.read_text() + "<!--" + "x" * 777 * size + "-->")
                outputs.add(self.wile("export", path, *flags).stdout)
            self.assertEqual(len(outputs), 1)

    def test_dot_keeps_the_bytes_that_release_1_0_wrote(self):
        for name, flags in [("boss.dot", []), ("boss-sideways.dot", ["--left-to-right", "--legend"]), ("boss-plain.dot", ["--plain"])]:
            self.wile("export", BOSS, *flags, "--check", "-o", TESTS / "viz/golden" / name)

    def test_a_failure_leaves_the_old_file(self):
        self.write("a.svg", "old")
        self.write("bad.scxml", chart('<state id="A"><transition target="Nowhere"/></state>'))
        for arguments, cause in [(["bad.scxml"], "bad.scxml:2: error"), ([ENEMY, "--focus", "Combta"], "did you mean Combat"),
                                 ([ENEMY, "--active", "Idle,Nope"], "Nope"), ([ENEMY, "--depth", "0"], "depth"),
                                 ([ENEMY, "--plain"], "--plain"), ([ENEMY, "--placed"], "--placed"), ([ENEMY, "--aspect", "16x9"], "such as 16:9"),
                                 ([ENEMY, "--aspect", "1:0"], "1:0"), ([ENEMY, "--aspect", "4:3:"], "4:3:"), ([ENEMY, "-T", "gif"], "gif")]:
            self.assertIn(cause, self.wile("export", *arguments, "-o", "a.svg", status=2).stderr)
        self.assertEqual((self.folder / "a.svg").read_text(), "old")
        self.assertIn("a.gif", self.wile("export", ENEMY, "-o", "a.gif", status=2).stderr)
        self.assertIn("cannot write", self.wile("export", ENEMY, "-o", "no/a.svg", status=2).stderr)

    def test_check_fails_on_a_stale_or_missing_diagram_and_writes_nothing(self):
        self.wile("export", ENEMY, "--check", "-o", "a.dot", status=1)
        self.assertFalse((self.folder / "a.dot").exists())
        fresh = self.wile("export", ENEMY).stdout
        for contents, status in [(fresh, 0), (fresh.replace("\n", "\r\n"), 0), (fresh + " ", 1), (fresh[:-1], 1)]:
            self.wile("export", ENEMY, "--check", "-o", self.write("a.dot", contents), status=status)
        self.assertIn("stale", self.wile("export", BOSS, "--check", "-o", "a.dot", status=1).stderr)
        self.assertEqual((self.folder / "a.dot").read_text(), fresh[:-1])
        self.wile("export", ENEMY, "--check", status=2)

    def test_in_plain_dot_one_changed_transition_is_one_changed_line(self):
        before = self.wile("export", ENEMY, "--plain").stdout
        self.assertIn('  "Idle" -> "Patrol" [label="after 2s", style=dotted]\n', before)
        self.assertNotRegex(before, "invis|rank=|port")
        for old, new, changed in [('after="2s"', 'after="3s"', (1, 1)), ('"hit" target="Hurt"', '"hit" target="Flee"', (1, 1)),
                                  ('<transition event="hit" target="Hurt"/>', "", (1, 0))]:
            after = self.wile("export", self.write("c.scxml", ENEMY.read_text().replace(old, new)), "--plain").stdout
            a, b = set(before.splitlines()), set(after.splitlines())
            self.assertEqual((len(a - b), len(b - a)), changed)

    def test_options_change_the_picture(self):
        def size(svg):
            return [float(svg.get(side)[:-2]) for side in ("width", "height")]

        usual = self.svg(ENEMY)
        self.assertGreater(*size(self.svg(ENEMY, "--left-to-right")))
        self.assertEqual(self.svg(ENEMY, "--dark").find(f".//{SVG}polygon").get("fill"), "#0d1117")
        self.assertIn("polled on each tick", texts(self.svg(ENEMY, "--legend")))
        self.assertNotIn("polled on each tick", texts(usual))
        self.assertEqual([text for text in texts(self.svg(BOSS, "--hide-actions")) if re.search(r"(^| )/ [a-z]", text)], [])

    def test_a_title_stands_in_the_corner_of_its_state(self):
        svg = self.svg(BOSS)
        for state in ("s3", "s4", "s8"):
            outline = [tuple(map(float, point)) for point in re.findall(r"(-?[\d.]+),(-?[\d.]+)", self.group(svg, state)[0].get("d"))]
            title = self.group(svg, state + "-title").find(SVG + "text")
            left, top = map(min, zip(*outline))
            self.assertTrue(0 < float(title.get("x")) - left < 15 and 0 < float(title.get("y")) - top < 30, state)

    def test_an_empty_chart_draws_in_every_format(self):
        for name in ("dot", "svg", "png", "pdf", "mermaid", "plantuml"):
            self.wile("export", self.write("c.scxml", chart("")), "-T", name, "-o", "out")
            self.assertGreater((self.folder / "out").stat().st_size, 0)

    def test_active_states_and_their_ancestors_get_a_thick_border(self):
        svg = self.svg(ENEMY, "--active", "Melee,Hurt", "--active", "Dead")
        thick = [texts(self.group(svg, f"s{s}" + "-title" * (s in (1, 3, 6, 8))))[0]
                 for s in range(1, 14) if self.group(svg, f"s{s}").find("*[@stroke-width]") is not None]
        self.assertEqual(thick, ["Alive", "Combat", "Attack", "Melee", "Hurt", "Dead"])

    def test_text_that_no_font_covers_draws_a_warning(self):
        if not os.environ["HAVE_FONTCONFIG"]:
            self.skipTest("built without Fontconfig")
        path = self.write("c.scxml", chart('<state id="a&#x10FFF0;"/>'))
        self.assertRegex(self.wile("export", path, "-o", "a.png").stderr, "warning: no installed font covers U\\+10FFF0")
        self.assertEqual(self.wile("export", ENEMY, "-o", "a.png").stderr, "")


class Folding(DrawingTest):
    def test_depth_folds_and_keeps_what_crosses(self):
        shown = texts(self.svg(ENEMY, "--depth", "1"))
        self.assertEqual(sorted(shown), sorted([
            "Alive", "10 states folded", "entry / spawn", "exit / stop_all", "Hurt", "entry / flinch", "Dead",
            "[hp <= 0]", "priority 100", "hit", "after 400ms", "to (deep history)"]))

    def test_focus_opens_one_state_and_the_way_to_it(self):
        shown = set(texts(self.svg(ENEMY, "--focus", "Combat")))
        self.assertLessEqual({"Melee", "Calm", "2 states folded", "[sees_player()]", "[lost_player()]"}, shown)
        self.assertNotIn("Idle", shown)
        shown = set(texts(self.svg(ENEMY, "--focus", "Combat", "--depth", "1")))
        self.assertLessEqual({"Attack", "parried", "from Melee"}, shown)
        self.assertNotIn("Melee", shown)

    def test_many_arrows_to_a_folded_state_become_one_that_keeps_every_hook(self):
        inner = "".join(f'<state id="C{i}"><transition event="e" target="B"/></state>' for i in range(5))
        svg = self.svg(self.write("c.scxml", chart(f'<state id="A">{inner}</state><state id="B"/>')), "--depth", "1")
        for transition in range(5):
            self.assertEqual([text for piece in self.pieces(svg, transition) for text in texts(piece)], ["5 transitions"])

    def test_a_big_chart_folds_itself_whatever_its_shape_and_says_so(self):
        for shape, strays in [([10, 10, 10], 50), ([1000], 2000), ([1, 1000], 0), ([2] * 9, 300)]:
            result = self.wile("export", self.write("c.scxml", big_chart(shape, strays)))
            shown = int(re.search(r"warning: folded the picture to (\d+) of 1\d\d\d states", result.stderr)[1])
            self.assertTrue(10 <= shown <= 330, (shape, shown))
            self.assertEqual(len(re.findall(r"\bid=s\d+,", result.stdout)), shown)

    def test_folding_by_itself_keeps_an_active_state_in_view(self):
        for shape, name in [([10, 10, 10], "S_9_9_9"), ([1000], "S_999")]:
            self.assertIn(f"<b>{name}</b>", self.wile("export", self.write("c.scxml", big_chart(shape)), "--active", name).stdout)

    def test_text_formats_and_depth_all_never_fold(self):
        path = self.write("c.scxml", big_chart([10, 10, 10]))
        for flags in (["--plain"], ["-T", "mermaid"], ["-T", "plantuml"], ["--depth", "all"]):
            result = self.wile("export", path, *flags)
            self.assertNotIn("folded", result.stderr)
            self.assertIn("S_9_9_9", result.stdout)

    def test_more_mermaid_than_mermaid_draws_gets_a_warning(self):
        def export(name):
            return self.wile("export", self.write("c.scxml", chart(f'<state id="A" wile:name="{name}"/>')), "-T", "mermaid")

        room = 50000 - len(export("é").stdout) + 1
        self.assertEqual(export("é" * room).stderr, "")
        self.assertRegex(export("é" * (room + 1)).stderr, "warning: this is 50001 characters of Mermaid.*--focus")


if __name__ == "__main__":
    main()
