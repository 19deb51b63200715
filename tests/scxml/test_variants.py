"""Version 2 of chart files, as a designer meets it: through the command."""

import unittest

from support import TESTS, CommandTest, chart

GOLDEN = TESTS / "golden/composed.scxml"


def composed(body, attributes=""):
    return chart(body, attributes).replace("wilechart:1", "wilechart:2")


BASE = composed("""<wile:const name="NAP" expr="2s"/><datamodel><data id="hp" expr="9" wile:type="int8"/></datamodel>
<state id="A"><transition wile:after="NAP" target="B"/></state>
<state id="B"><transition event="go" target="A"/></state><state id="C"/>""", 'wile:time="exact"')


class Composing(CommandTest):
    def assert_round_trip(self, path):
        self.wile("export", path, "-o", "once.scxml")
        once = (self.folder / "once.scxml").read_text()
        self.assertEqual(self.wile("export", "once.scxml", "-T", "scxml").stdout, once)
        self.wile("diff", path, "once.scxml")
        return once

    def test_a_variant_is_written_whole(self):
        written = self.assert_round_trip(TESTS / "scxml/elite.scxml")
        self.assertNotIn("wile:extends", written)
        self.assertIn('<wile:const name="WINDUP" expr="100ms"/>', written)
        self.assertEqual(written.count('<wile:part name="MoveTo"'), 1)
        self.wile("diff", GOLDEN, "once.scxml", status=1)

    def test_a_base_is_found_from_the_file_that_names_it(self):
        (self.folder / "kinds").mkdir()
        self.write("kinds/base.scxml", BASE)
        self.write("kinds/quick.scxml", composed('<wile:const name="NAP" expr="1s"/>', 'wile:extends="base.scxml"'))
        text = composed("""<datamodel><data id="hp" expr="50"/></datamodel><wile:remove state="C"/>
            <wile:replace state="B" kind="sequence"><state id="B1"/></wile:replace>
            <wile:extend state="A"><transition event="go" cond="hp == 50" target="B"/></wile:extend>""",
                        'wile:extends="kinds/quick.scxml"')
        self.play(text, "tick 999ms\nexpect A\ntick 1ms\nexpect B1")
        self.play(text, "send go\nexpect B1")

    def test_a_base_that_cannot_be_had_is_named(self):
        self.refused(composed("", 'wile:extends="gone.scxml"'), 1, "cannot extend gone.scxml", "No such file")
        self.refused(composed("", 'wile:extends="c.scxml"'), 1, "in a circle")
        self.write("base.scxml", BASE.replace('target="B"', 'target="Bee"'))
        self.assertIn("base.scxml:3: error: in state A: no state named Bee",
                      self.play(composed("", 'wile:extends="base.scxml"'), status=2).stderr)

    def test_a_base_is_an_input_and_is_never_written_over(self):
        self.write("base.scxml", BASE)
        self.wile("export", self.write("c.scxml", composed("", 'wile:extends="base.scxml"')), "-o", "base.scxml", status=2)
        self.assertEqual((self.folder / "base.scxml").read_text(), BASE)

    def test_an_error_in_a_part_names_both_places(self):
        text = composed("""<wile:part name="Chase" params="range">
            <transition event="wile.tick" cond="rnge > 1" wile:held="1s"/><transition wile:held="2s"/></wile:part>

            <state id="A"><wile:use part="Chase" args="5"/></state>""")
        self.refused(text, 3, "rnge", "did you mean range?", "mounted at c.scxml:5")
        self.assertRegex(self.wile("export", "c.scxml", "-T", "dot").stderr,
                         r"c\.scxml:3: warning: .*held needs a guard.*mounted at c\.scxml:5\)")

    def test_the_tick_beside_a_timer_makes_it_a_minimum_in_exact_time(self):
        for trigger, state in ("", "C"), ('event="wile.tick"', "B"):
            self.play(composed(f"""<state id="A"><transition {trigger} wile:after="10ms" target="B"/></state>
                <state id="B"><transition wile:after="10ms" target="C"/></state><state id="C"/>""",
                               'wile:time="exact"'), f"tick 25ms\nexpect {state}")
            self.assertEqual("wile.tick" in self.assert_round_trip("c.scxml"), bool(trigger))

    def test_second_names_and_histories_survive(self):
        self.assert_round_trip(self.write("c.scxml", composed("""
            <wile:part name="Flee" params="to"><state id="Idle"><transition event="e" wile:target="to"/></state>
              <state wile:name="it's"><transition event="e" cond="In(Idle)" wile:target="'the den'"/></state></wile:part>
            <state id="the den" wile:name="Den"><history id="H"/>
              <initial><transition target="Idle"><send id="a" event="e" delay="1s"/></transition></initial>
              <state id="Idle"><transition event="e" wile:target="&quot;it's&quot;"/></state></state>
            <state id="Run"><history id="R"/><wile:use part="Flee" args="'the den'"/>
              <transition event="f" target="the den" wile:enter="history"/></state>""")))

    def test_mistakes_get_a_remedy(self):
        self.refused(chart('<state id="A"><transition wile:after="NAP"/></state>'), 2, "urn:wilechart:2")
        self.refused(composed('<state id="A"><transition wile:after="3"/></state>'), 2, "write 3s or 3ms")
        self.refused(composed('<state id="A"><onentry><wile:call name="f" arg="WALK"/></onentry></state>'), 2, "args")
        self.refused(composed('<state id="A"><transition target="A" wile:enter="deep"/></state>'), 2, "deep-history")
        self.refused(composed('<state id="A"><wile:use/></state>'), 2, "needs the attribute part")
        self.refused(composed('<state id="A" wile:freze="true"/>'), 2, "did you mean wile:freeze?")


if __name__ == "__main__":
    unittest.main()
