"""Scripts take the test kit's spellings."""

import unittest

from support import CommandTest, chart

SENTRY = chart("""<datamodel><data id="hp" expr="9"/></datamodel>
<state id="Idle"><transition event="hit" cond="_event.data.damage > hp &amp;&amp; sees()" target="Take cover"/></state>
<state id="Take cover"><transition wile:after="30ms" target="'tis"/></state><state id="'tis"/>""")


class KitSpellings(CommandTest):
    def test_they_mean_what_they_do_in_the_kit(self):
        self.play(SENTRY, """set hp=5 sees=true
            hit damage=6
            expect 'Take cover'
            expect Take cover # no quotes
            expect-trace -Idle +Take cover
            expect-trace -Idle +'Take cover'
            tick x2
            expect Take cover
            tick
            expect 'tis # that's its name
            expect-trace -Take cover +'tis""")

    def test_they_can_fail(self):
        self.play(SENTRY, "expect Take cover", status=1)
        self.play(SENTRY, "expect-trace +Take cover", status=1)
        for line, cause in [("expect-trace +Idle cover", "not an item"), ("set hp=1 sees", "NAME=VALUE"),
                            ("hti damage=6", "unknown command")]:
            self.assertIn(cause, self.play(SENTRY, line, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
