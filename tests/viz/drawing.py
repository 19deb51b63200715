"""What the tests of diagrams share."""

import os
import random
import subprocess
import sys
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from xml.sax.saxutils import quoteattr

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from support import TESTS, CommandTest, chart

ENEMY = TESTS / "viz/charts/enemy.scxml"
BOSS = TESTS / "viz/charts/boss.scxml"
AWKWARD = TESTS / "cases/awkward-names.scxml"
SVG = "{http://www.w3.org/2000/svg}"

# Names that mean something to DOT, SVG, Mermaid, Markdown, PlantUML or Creole.
NAMES = [
    "graph", "Go\\North", "Left\\", 'Say"boo"', "巡逻", "<b>R&D", "Take_cover{1}", "Take cover", "a&lt;b", "\\N \\G \\l",
    "</script>", "%3", "%% note", "state", "end note", "direction LR", "a: b; c", "#35;", "[*]", "[[fork]]", "<<choice>>",
    "**bold**", "__init__", "_it_", "a --> b", "--", "`code`", "- item", "1. item", "[a](b)", "= title", "|a|b|", "~x~",
    "it's", "$x$", "%date()", "<U+0041>", "&#65;", "..x..", "{{", "@enduml", "!include x", "é ü", "x]]>y",
]


def named_chart(names):
    """A chain of states with these names, each with a transition and an action of that name."""
    states = [
        f'<state id="n{i}" wile:name={quoteattr(name)}><onentry><wile:call name={quoteattr(name)}/></onentry>'
        f'<transition event="go" target="n{(i + 1) % len(names)}"><wile:call name={quoteattr(name)}/></transition></state>'
        for i, name in enumerate(names)]
    return chart("\n".join(states))


def big_chart(shape, strays=0, seed=1):
    """A tree with `shape` children on each level, a ring among siblings, and `strays` that go anywhere."""
    dice = random.Random(seed)
    names = [["S"]]
    for count in shape:
        names.append([f"{parent}_{i}" for parent in names[-1] for i in range(count)])
    everyone = [name for level in names[1:] for name in level]
    extra = {}
    for i in range(strays):
        extra.setdefault(dice.choice(everyone), []).append(f'<transition event="stray{i}" target="{dice.choice(everyone)}"/>')

    def children(parent, level):
        count = shape[level] if level < len(shape) else 0
        return "".join(
            f'<state id="{parent}_{i}"><transition event="next" target="{parent}_{(i + 1) % count}"/>'
            f'{"".join(extra.get(f"{parent}_{i}", []))}{children(f"{parent}_{i}", level + 1)}</state>\n'
            for i in range(count))

    return chart(children("S", 0))


def texts(element):
    return ["".join(text.itertext()).replace("\xa0", " ").strip() for text in element.iter(SVG + "text")]


def wild_charts():
    folder = os.environ.get("WILE_SCXML_SUITES")
    return sorted(Path(folder, "wild").glob("*.scxml")) if folder else []


class DrawingTest(CommandTest):
    def svg(self, path, *flags):
        return ElementTree.fromstring(self.wile("export", path, "-T", "svg", *flags).stdout)

    def group(self, svg, name):
        return svg.find(f".//*[@id='{name}']")

    def pieces(self, svg, transition):
        return [group for group in svg.iter(SVG + "g") if f"t{transition}" in group.get("class", "").split()]

    def dot(self, source, output):
        """What the real dot makes of some DOT, which must draw no complaint."""
        result = subprocess.run([os.environ["DOT"], "-T" + output], input=source, capture_output=True, encoding="utf-8")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def random_chart(self, seed):
        path = self.folder / f"random{seed}.scxml"
        subprocess.run([os.environ["CHART_TOOL"], "random", str(seed), path], check=True)
        return path


def main():
    """Status 77 tells CTest that everything was skipped."""
    result = unittest.main(exit=False, verbosity=2).result
    sys.exit(1 if not result.wasSuccessful() else 77 if len(result.skipped) == result.testsRun else 0)
