"""The real Mermaid and PlantUML accept our text, and show each name as it was written."""

import json
import os
import re
import subprocess
import xml.etree.ElementTree as ElementTree

from drawing import AWKWARD, BOSS, ENEMY, NAMES, TESTS, DrawingTest, chart, example_charts, main, named_chart, texts, wild_charts

WANTED = {prefix + name for name in NAMES for prefix in ("", "entry / ", "go / ")}


class ParserTest(DrawingTest):
    def export_all(self, ending):
        """The first file is the chart of awkward names."""
        jobs = [[self.write("names.scxml", named_chart(NAMES))], [ENEMY, "--active", "Melee"], [BOSS, "--left-to-right"],
                [ENEMY, "--depth", "2"], [AWKWARD], *([self.random_chart(seed)] for seed in range(12)), *([path] for path in example_charts() + wild_charts())]
        for number, job in enumerate(jobs):
            self.wile("export", *job, "-o", f"{number}.{ending}")
        emptied = self.write("emptied.scxml", chart('<state id="Alive" wile:choice="true"><transition target="Hurt"/></state><state id="Hurt"/>'))
        self.wile("diff", ENEMY, emptied, "-o", f"{len(jobs)}.{ending}", status=1)
        return [f"{number}.{ending}" for number in range(len(jobs) + 1)]


class Mermaid(ParserTest):
    def test_mermaid_parses_every_chart_and_draws_every_name(self):
        if not os.environ["CHROMIUM"]:
            self.skipTest("needs Node, Chromium and `npm ci --prefix tests/node`")
        command = ["node", TESTS / "viz/mermaid.mjs", *self.export_all("mmd"), self.write("bad.mmd", "stateDiagram-v2\n  a --> --> b\n")]
        result = json.loads(subprocess.check_output(command, cwd=self.folder))
        self.assertEqual(list(result["errors"]), ["bad.mmd"], result["errors"])
        self.assertEqual(WANTED - set(result["texts"]), set())

    def test_every_loop_on_a_state_keeps_its_label(self):
        if not os.environ["CHROMIUM"]:
            self.skipTest("needs Node, Chromium and `npm ci --prefix tests/node`")
        loops = "".join(f'<transition event="{event}" target="A"/>' for event in ("first", "second", "third"))
        self.wile("export", self.write("c.scxml", chart(f'<state id="A">{loops}</state>')), "-o", "loops.mmd")
        result = json.loads(subprocess.check_output(["node", TESTS / "viz/mermaid.mjs", "loops.mmd"], cwd=self.folder))
        self.assertRegex(" ".join(result["texts"]), "first.*second.*third")


class PlantUml(ParserTest):
    def test_plantuml_parses_every_chart_and_draws_every_name(self):
        if not os.environ["PLANTUML"]:
            self.skipTest("needs plantuml")
        files = self.export_all("puml") + [self.write("bad.puml", "@startuml\n[*] --> a\nstate {{\n@enduml\n")]
        command = [os.environ["PLANTUML"], "-charset", "UTF-8"]
        sources = "".join((self.folder / name).read_text() for name in files)
        verdicts = subprocess.run([*command, "-syntax"], input=sources, capture_output=True, encoding="utf-8").stdout
        self.assertEqual(re.findall("^(?:STATE|ERROR)$", verdicts, re.M), ["STATE"] * (len(files) - 1) + ["ERROR"], verdicts)
        subprocess.run([*command, "-tsvg", "-nometadata", files[0]], cwd=self.folder, check=True)
        drawn = re.sub("<!--.*?-->", "", (self.folder / "0.svg").read_text(), flags=re.S)
        self.assertEqual(WANTED - set(texts(ElementTree.fromstring(drawn))), set())


if __name__ == "__main__":
    main()
