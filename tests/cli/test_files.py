"""Chart files as people save them, the standard's content, mistakes and limits."""

import unittest

from support import NAMESPACES, CommandTest, chart

CAFE = chart("""<state id="Café"><transition wile:after="500ms" target="Out"/></state>
<state id="Out"/>""")
SCRIPT = "tick 499ms\nexpect Café\ntick 1ms\nexpect Out"


def declared(encoding, text=CAFE):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'


def on_entry(actions, transitions=""):
    """The actions are on line 3."""
    return chart(f"""<datamodel><data id="x" expr="0"/></datamodel>
<state id="A"><onentry>{actions}</onentry>{transitions}</state><final id="Pass"/><final id="Fail"/>""")


class AsPeopleSaveThem(CommandTest):
    def test_encodings_mean_the_same(self):
        for name, data in {
                "byte-order mark": declared("UTF-8").encode("utf-8-sig"),
                "UTF-16": declared("UTF-16").encode("utf-16"),
                "big-endian": ("\ufeff" + CAFE).encode("utf-16-be"),
                "UTF-16 without a mark": declared("UTF-16").encode("utf-16-le"),
                "UTF-16 that says UTF-8": declared("UTF-8").encode("utf-16"),
                "UTF-8 that says UTF-16": declared("utf-16").encode(),
                "utf8": declared("utf8").encode(),
                "ISO-8859-1": declared("ISO-8859-1").encode("latin-1"),
                "latin1": declared("latin1").encode("latin-1"),
                "windows-1252": declared("Windows-1252").encode("cp1252")}.items():
            with self.subTest(name):
                self.play(data, SCRIPT)

    def test_windows_1252_has_its_own_letters(self):
        letters = bytes(b for b in range(0x80, 0xA0) if b not in b"\x81\x8d\x8f\x90\x9d").decode("cp1252")
        text = declared("windows-1252", chart(f'<state id="{letters}"/>'))
        self.assertEqual(self.objects(text.encode("cp1252"))[0]["active"], [letters])

    def test_another_encoding_is_named(self):
        self.refused(declared("Shift_JIS").encode(), 1, "Shift_JIS")
        self.refused(CAFE.encode("utf-32"), 1, "UTF-32")
        self.refused(CAFE.encode("latin-1"), 2, "not UTF-8")

    def test_spellings_mean_the_same(self):
        for old, new in [
                ("\n", "\r\n"), ("500ms", ".5s"), ("500ms", " 500 ms "), ('"', "'"),
                (NAMESPACES, ""), ('xmlns="http://www.w3.org/2005/07/scxml"', ""),
                ('version="1.0"', 'version="0.9" datamodel="lua" binding="late" initial=""'),
                ("wile:after", 'xmlns:ai="urn:wilechart:1" ai:after'),
                ('target="Out"', 'target=" Out " cond="" event="" type=""'),
                ('<state id="Out"/>', '<!-- <state> --><?editor x?><state id="Out"><![CDATA[ ]]></state>'),
                ('<state id="Out"/>', '<s:state xmlns:s="http://www.w3.org/2005/07/scxml" id="Out"/>'),
                ("<transition", '<transition xmlns:q="urn:q" q:at="1"'),
                ("<transition", '<x xmlns="http://www.qt.io/2015/02/scxml-ext" xmlns:wile="urn:q"/><transition')]:
            with self.subTest(new):
                self.assertEqual(self.play(CAFE.replace(old, new), SCRIPT).stderr, "")

    def test_an_entity_can_hold_a_constant(self):
        self.play('<!DOCTYPE scxml [<!ENTITY wait "500ms">]>' + CAFE.replace("500ms", "&wait;"), SCRIPT)

    def test_states_without_an_id_get_names_that_no_other_has(self):
        text = chart('<parallel><state/><state id="_state2"/><state/></parallel>')
        self.assertEqual(self.objects(text)[0]["trace"], ["+_parallel1", "+_state3", "+_state2", "+_state4"])

    def test_one_id_under_two_parents_resolves_by_scope(self):
        region = '<state id="{}"><state id="Idle"><transition event="{}" cond="In(Idle)" target="Busy"/></state><state id="Busy"/></state>'
        text = chart(f'<parallel id="P">{region.format("Arms", "a")}{region.format("Legs", "l")}</parallel>')
        self.play(text, "send l\nexpect Arms/Idle Legs/Busy")

    def test_a_target_may_be_an_id_with_a_space(self):
        self.play(chart('<state id="A"><transition target="Take cover"/></state><state id="Take cover"/>'),
                  'expect "Take cover"')


class StandardContent(CommandTest):
    def first_event_is(self, event, actions):
        transitions = f'<transition event="{event}" target="Pass"/><transition event="*" target="Fail"/>'
        self.play(on_entry(actions, transitions), "tick 100ms x20\nexpect Pass")

    def test_a_send_to_internal_goes_ahead_of_sent_events(self):
        self.first_event_is("b", '<send event="a"/><send event="b" target="#_internal"/>')

    def test_string_literals_stand_for_plain_attributes(self):
        self.first_event_is("b", """<send event="a" delayexpr="'1.5s'"/>
            <send eventexpr='"b"' delayexpr=" '1s' " typeexpr="'http://www.w3.org/TR/scxml/#SCXMLEventProcessor'"/>
            <send event="c" id="k" delay=".5s"/><cancel sendidexpr="'k'"/>""")

    def test_a_descriptor_may_end_in_a_dot_or_a_star(self):
        for descriptor in ("hit", "hit.", "hit.*", ".*", "x\n hit.fire"):
            self.first_event_is(descriptor, '<raise event="hit.fire"/>')

    def test_values_may_be_content(self):
        self.play(chart("""<datamodel><data id="x"> 2 </data></datamodel><state id="A">
            <onentry><assign location="x"><![CDATA[x * 3]]></assign></onentry>
            <onentry><assign location="x" expr="x + 1"/></onentry>
            <transition cond="x == 7" target="B"/></state><state id="B"/>"""), "expect B")

    def test_every_operator_works_in_a_file(self):
        for condition in ("7 / 2 == 3.5", "7 % 4 != 2", "-(1 + 2) * 2 &lt;= -6", "x >= 0 &amp;&amp; .5 > x",
                          "false || !(x !== 0)", "Math.max(1, Math.abs(-2)) === Math.min(2, 3)"):
            with self.subTest(condition):
                self.play(on_entry("", f'<transition cond="{condition}" target="Pass"/>'), "expect Pass")
                self.play(on_entry("", f'<transition cond="!({condition})" target="Fail"/>'), "expect A")

    def test_initial_and_target_may_name_a_state_in_each_region(self):
        self.play(chart("""<transition event="back" target="A1 B1"/><parallel id="P">
            <state id="A"><state id="A1"/><state id="A2"/></state>
            <state id="B"><state id="B1"/><state id="B2"/></state></parallel>""", 'initial="A2 B2"'),
                  "expect A2 B2\nsend back\nexpect A1 B1")

    def test_what_needs_a_script_engine_is_refused_with_its_feature_and_line(self):
        for actions, feature in [
                ("<script>x++</script>", "script"), ('<foreach array="a" item="i"/>', "foreach"),
                ('<send eventexpr="x"/>', "eventexpr"), ("""<send event="e" delayexpr="x + 's'"/>""", "delayexpr"),
                ('<send event="e" target="#_parent"/>', "target"), ('<send event="e" type="mail"/>', "type"),
                ('<send event="e" idlocation="x"/>', "idlocation"), ('<send event="e" namelist="x"/>', "namelist"),
                ('<send event="e"><param name="a" expr="1"/></send>', "param"),
                ('<cancel sendidexpr="x"/>', "sendidexpr"), ('<assign location="x" expr="[1]"/>', "[1]")]:
            with self.subTest(feature):
                self.refused(on_entry(actions), 3, feature)
        self.refused(chart('<state id="A"><invoke src="b.scxml"/></state>'), 2, "invoke")
        self.refused(chart('<final id="A"><donedata><param name="a"/></donedata></final>'), 2, "donedata")
        data = '<state id="A"><datamodel><data id="x" {}/></datamodel></state>'
        self.refused(chart(data.format('src="x.json"')), 2, "src")
        self.refused(chart(data.format('expr="1"'), 'binding="late"'), 2, "late binding")


class Mistakes(CommandTest):
    def test_a_bad_attribute_is_named_with_its_cause(self):
        for attributes, cause in [
                ('wile:after="1,5s"', "comma"), ('wile:cooldown="5"', "no unit"),
                ('wile:every="2min"', "ms or s"), ('wile:after-max="2s"', "needs wile:after"),
                ('wile:priority="1.5"', "whole number"), ('wile:priority="9999999999"', "32 bits"),
                ('wile:priorty="1"', "did you mean wile:priority?"), ('type="local"', "internal"),
                ('wil:after="1s"', "xmlns:wil"), ('cond="x < 3"', "&lt;"), ('cond="x && x"', "&amp;"),
                ("event=\u201ce\u201d", "straight quotes"), ('target="Pas"', "did you mean Pass?")]:
            with self.subTest(attributes):
                self.refused(on_entry("", f"<transition {attributes}/>"), 3, cause)

    def test_a_bad_element_is_named_with_its_cause(self):
        for actions, cause in [
                ('<wile:cal name="f"/>', "did you mean wile:call?"), ('<call name="f"/>', "wile:call"),
                ("<wile:call/>", "name"), ('<wile:call name="f" arg="1,5"/>', "comma"),
                ('<wile:call name="f" argz="1"/>', "did you mean arg?"), ("<raise/>", "event"),
                ("<else/>", "cannot stand inside <onentry>"), ('<send event="e" delay="5"/>', "no unit"),
                ('<send event="e" eventexpr="\'e\'"/>', "both"), ("<if>", "<if> of line 3")]:
            with self.subTest(actions):
                self.refused(on_entry(actions), 3, cause)

    def test_a_forgotten_prefix_is_a_warning_that_suggests_it(self):
        result = self.play(on_entry("", '<transition event="e" priority="1"/>'))
        self.assertRegex(result.stderr, r"^c.scxml:3: warning: .*did you mean wile:priority\?")

    def test_a_default_transition_takes_no_condition(self):
        text = chart('<state id="A"><initial><transition {} target="B"/></initial><state id="B"/></state>')
        self.assertIn("its event is ignored", self.play(text.format('event="e"'), "expect B").stderr)
        self.refused(text.format('wile:after="1s"'), 2, "wile:after")

    def test_every_mistake_of_a_stage_is_reported_at_once(self):
        text = on_entry('<send event="e" delay="1"/>\n<send event="e" delay="2"/>')
        self.refused(text, 3, "no unit")
        self.refused(text, 4, "no unit")

    def test_what_is_no_chart_is_refused(self):
        self.refused("", 1, "empty")
        self.refused("<html/>", 1, "not a chart")
        self.refused(CAFE.replace("2005/07", "2005/7"), 1, "namespace")
        self.refused(CAFE[:-10], 3, "ends before")

    def test_a_newer_version_is_refused(self):
        self.refused(CAFE.replace("wilechart:1", "wilechart:3"), 1, "urn:wilechart:3", "newer")


class Limits(CommandTest):
    def test_32000_states_and_3000_events_load_and_run(self):
        body = "".join(f'<state id="S{i}"><transition event="e{i % 3000}" target="S{(i + 1) % 32000}"/></state>'
                       for i in range(32000))
        self.play(chart(body), "".join(f"send e{i}\n" for i in range(3000)) + "expect S3000")

    def test_64_levels_run_and_200000_are_refused(self):
        def nested(depth):
            return chart("".join(f'<state id="S{i}">' for i in range(depth)) + "</state>" * depth)

        def bracketed(depth):
            return on_entry("", f'<transition cond="{"(" * depth}true{")" * depth}" target="Pass"/>')
        self.play(nested(64), "expect S63")
        self.play(bracketed(64), "expect Pass")
        self.refused(nested(200000), 2, "limit")
        self.refused(bracketed(200000), 3, "limit")

    def test_a_file_of_32_mib_loads_and_one_over_64_is_refused(self):
        self.play(CAFE + " " * (32 << 20), SCRIPT)
        self.refused(CAFE + " " * (64 << 20), 1, "limit of 64 MiB")

    def test_entities_cannot_blow_a_file_up(self):
        def with_dtd(dtd, body):
            return f"<!DOCTYPE scxml [{dtd}]>" + chart(body)
        laughs = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        self.refused(with_dtd(laughs, '<state id="&e12;"/>'), 2, "entities", "limit")
        chain = "".join(f'<!ENTITY e{i} "&e{i + 1};">' for i in range(50000))
        self.refused(with_dtd(chain, "&e0;"), 1, "limit of 256 entities")
        default = f'<!ATTLIST state id CDATA "{"a" * 100000}">'
        self.refused(with_dtd(default, "<state/>" * 10000), 2, "limit")

    def test_nothing_is_fetched(self):
        self.write("part.xml", '<state id="Fetched"/>')
        self.refused('<!DOCTYPE scxml [<!ENTITY part SYSTEM "part.xml">]>' + chart("&part;"), 1, "never fetched")
        self.write("part.dtd", '<!ENTITY more "Fetched">')
        result = self.play('<!DOCTYPE scxml SYSTEM "part.dtd">' + chart('<state id="A&more;"/>'), "expect A")
        self.assertIn("never fetched", result.stderr)


if __name__ == "__main__":
    unittest.main()
