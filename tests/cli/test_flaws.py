"""What a game refuses: `wile check` fails it, and `wile export` still draws it."""

import unittest

from support import CommandTest, chart

XINCLUDE = 'xmlns:xi="http://www.w3.org/2001/XInclude"'


def fight(contents, attributes=""):
    return chart(f"""<datamodel><data id="hp" expr="100" wile:type="float"/></datamodel>
<state id="Fight" {attributes}>{contents}<transition event="lost" target="Gone"/></state><final id="Gone"/>""")


FLAWED = [
    ("hp = 0", fight('<transition event="wile.tick" cond="hp = 0" target="Gone"/>')),
    ("hpp", fight('<transition event="wile.tick" cond="hpp > 500" target="Gone"/>')),
    ("script", fight("<onentry><script>go()</script></onentry>")),
    ('delay="3"', fight('<onentry><send event="lost" delay="3"/></onentry>')),
    ('wile:after="2"', fight('<transition wile:after="2" target="Gone"/>')),
    ("sibling", fight('<history id="H"><transition target="Gone"/></history>')),
    ("inside", fight('<state id="Swing"/>', 'initial="Gone"')),
    ("two initial", fight('<initial><transition target="A"/></initial><state id="A"/>', 'initial="A"')),
    ("cannot both", fight('<transition event="hit" target="Fight Gone"/>')),
    ("needs a guard", fight('<transition wile:held="1s" target="Gone"/>')),
    ("follow an else", fight('<onentry><if cond="hp"><else/><else/></if></onentry>')),
    ("name an event", fight('<onentry><raise event="two words"/></onentry>')),
    ("a choice needs", fight('<state id="C" wile:choice="true"><transition cond="hp" target="Gone"/></state>')),
    ("unknown element", fight("<note/>")),
    ("cannot stand", fight('<raise event="lost"/>')),
    ("needs the attribute", fight("<onentry><raise/><if><wile:call/></if></onentry>")),
    ("not declared", fight('<ui:box x="1"/>')),
    ("xi:include", fight(f'<xi:include {XINCLUDE} href="part.xml"/>')),
    ("another namespace", fight("").replace("http://www.w3.org/2005/07/scxml", "http://example.com/ns")),
]


class Flaws(CommandTest):
    def test_what_a_game_refuses_fails_the_check_and_still_draws(self):
        for cause, text in FLAWED:
            with self.subTest(cause):
                self.assertIn(cause, self.play(text, status=2).stderr)
                self.assertIn(cause, self.wile("check", "c.scxml", status=1).stdout)
                drawn = self.wile("export", "c.scxml")
                self.assertIn("Fight", drawn.stdout)
                self.assertIn(cause, drawn.stderr)
                self.assertNotIn("error:", drawn.stderr)
                self.wile("export", "c.scxml", "-T", "scxml", status=2)

    def test_a_target_that_names_nothing_cannot_be_drawn(self):
        text = fight('<transition event="hit" target="Gnoe"/>')
        self.assertIn("did you mean Gone?", self.wile("export", "-", stdin=text, status=2).stderr)

    def test_a_near_miss_of_an_attribute_is_a_finding_and_still_runs(self):
        for wrong, meant in [("after", "wile:after"), ("wile-after", "wile:after"), ("Cond", "cond"),
                             ("cnod", "cond"), ("guard", "cond"), ("delay", "wile:after")]:
            with self.subTest(wrong):
                self.play(fight(f'<transition event="hit" {wrong}="1s" target="Gone"/>'), "send hit\nexpect Gone")
                self.assertRegex(self.wile("check", "c.scxml", status=1).stdout,
                                 rf"c.scxml:3: .*did you mean {meant}\? \[misspelt\]")

    def test_our_prefix_for_another_namespace_is_a_finding(self):
        text = fight('<transition event="hit" wile:after="1s" target="Gone"/>').replace("urn:wilechart:1", "urn:x")
        self.assertIn("wile:after is ignored", self.wile("check", "-", stdin=text, status=1).stdout)

    def test_a_stray_attribute_is_no_finding(self):
        self.assertIn("colour", self.wile("check", "-", stdin=fight("", 'colour="red"')).stderr)

    def test_foreign_content_warns_and_runs_but_layout_is_silent(self):
        self.assertIn("c.scxml:3: warning: <q:box> is in a foreign namespace",
                      self.play(fight('<q:box xmlns:q="urn:q"><state/></q:box>'), "expect Fight").stderr)
        layout = '<qt:editorinfo xmlns:qt="http://www.qt.io/2015/02/scxml-ext" geometry="1;2"/>'
        self.assertEqual(self.play(fight(layout)).stderr, "")

    def test_another_diagram_language_is_named(self):
        for language, text in [("Mermaid", "---\ntitle: Door\n---\nstateDiagram-v2\n  [*] --> Shut"),
                               ("Mermaid", "\ufeffflowchart LR\n  A --> B"),
                               ("PlantUML", "' A door\n@startuml\n[*] --> Shut\n@enduml"),
                               ("draw.io", '<?xml version="1.0"?><mxfile><diagram/></mxfile>'),
                               ("DOT", "digraph { a -> b }")]:
            with self.subTest(text):
                self.assertIn(language, self.wile("export", "-", stdin=text, status=2).stderr)


class GameLimits(CommandTest):
    WATCH = """<state id="Watch"><transition event="left"><send id="t" event="forget" delay="3s"/></transition>
<transition event="forget" target="Idle"/></state><state id="Idle"/>"""

    def test_the_simulator_warns_once_where_a_game_would_overflow(self):
        warnings = self.play(chart(self.WATCH), "send left\n" * 9 + "tick 3s\nexpect Idle").stderr
        self.assertRegex(warnings, r"\As.script:5: warning: a game's limit .*delayed.*\n\Z")

    def test_the_limit_is_the_one_that_the_chart_declares(self):
        self.assertEqual(self.play(chart(self.WATCH, 'wile:max-delayed="9"'), "send left\n" * 9).stderr, "")

    def test_deferred_and_raised_events_count_too(self):
        busy = '<state id="Busy" wile:defer="order"/>'
        self.assertIn("s.script:3: warning: a game's limit",
                      self.play(chart(busy, 'wile:max-deferred="2"'), "send order\n" * 3).stderr)
        loud = '<state id="A"><transition wile:after="1s">' + '<raise event="e"/>' * 9 + "</transition></state>"
        self.assertIn("a game's limit", self.play(chart(loud, 'wile:max-queued="2"'), "tick 1s").stderr)


if __name__ == "__main__":
    unittest.main()
