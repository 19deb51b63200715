"""What the tests of diagrams share."""

import json
import os
import random
import subprocess
import sys
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from xml.sax.saxutils import quoteattr

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from measure import Picture
from support import TESTS, CommandTest, chart

ENEMY = TESTS / "viz/charts/enemy.scxml"
BOSS = TESTS / "viz/charts/boss.scxml"
KNIGHT = TESTS / "viz/charts/knight.scxml"
WORKER = TESTS / "viz/charts/worker.scxml"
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


def tangled_chart(seed, size):
    """Regions, histories, long labels, and transitions of which one in four goes anywhere."""
    dice = random.Random(seed)
    parents = [None]
    for state in range(1, size + 1):
        parents.append(dice.choice([0, *dice.choices(range(state), k=2), *parents[1:][-4:]]))
    children = [[c for c in range(size + 1) if parents[c] == state] for state in range(size + 1)]
    histories = [state for state in range(1, size + 1) if children[state] and dice.random() < 0.3]
    anywhere = [f"S{state}" for state in range(1, size + 1)] + [f"H{state}" for state in histories]

    def transition(state):
        target = dice.choice(anywhere) if dice.random() < 0.25 else f"S{dice.choice(children[parents[state]])}"
        guard = " || ".join(f"sees_target_{i}()" for i in range(dice.choice([0, 1, 1, 5])))
        trigger = dice.choice([f'event="e{dice.randrange(999)}"', 'event="wile.tick"', 'wile:after="2s"'])
        return f'<transition {trigger} {f"cond={quoteattr(guard)}" if guard else ""} target="{target}"/>'

    def element(state):
        tag = "parallel" if len(children[state]) > 1 and dice.random() < 0.3 else "state"
        inner = "".join(transition(state) for _ in range(dice.randrange(4))) + "".join(map(element, children[state]))
        return f'<{tag} id="S{state}">{inner}' + f'<history id="H{state}"/>' * (state in histories) + f"</{tag}>\n"

    return chart("".join(map(element, children[0])))


def texts(element):
    return ["".join(text.itertext()).replace("\xa0", " ").strip() for text in element.iter(SVG + "text")]


def example_charts():
    return sorted(Path(os.environ["BUILT_EXAMPLES"]).glob("**/*.wile/*.scxml"))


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

    def picture(self, path, *flags):
        return Picture(json.loads(self.dot(self.wile("export", path, "--placed", *flags).stdout, "json"), strict=False))

    def random_chart(self, seed):
        path = self.folder / f"random{seed}.scxml"
        subprocess.run([os.environ["CHART_TOOL"], "random", str(seed), path], check=True)
        return path


def main():
    """Status 77 tells CTest that everything was skipped."""
    result = unittest.main(exit=False, verbosity=2).result
    sys.exit(1 if not result.wasSuccessful() else 77 if len(result.skipped) == result.testsRun else 0)
