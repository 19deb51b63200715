"""Where a picture puts things, and what stays where it is after an edit."""

import itertools
import re
import xml.etree.ElementTree as ElementTree

from drawing import BOSS, ENEMY, KNIGHT, SVG, WORKER, DrawingTest, big_chart, chart, main, tangled_chart, texts


def sides(a, b):
    """The sides of box `b` on which box `a` lies wholly."""
    found = {"left": a.right <= b.left, "right": a.left >= b.right, "above": a.bottom >= b.top, "below": a.top <= b.bottom}
    return {side for side, holds in found.items() if holds}


def families(path):
    """Each state that holds others, as its element and the ids that its children have in a picture."""
    root = ElementTree.parse(path).getroot()
    states = [element for element in root.iter() if element.tag.split("}")[1] in ("state", "parallel", "final", "history")]
    ids = {element: f"s{index}" for index, element in enumerate(states, 1)}
    for parent in [root, *states]:
        if children := {child.get("id"): ids[child] for child in parent if child in ids and not child.tag.endswith("history")}:
            yield parent, children


class Order(DrawingTest):
    def charts(self):
        return [ENEMY, KNIGHT, WORKER, *(self.folder / self.write(f"{seed}.scxml", tangled_chart(seed, 14)) for seed in range(5))]

    def test_regions_stand_in_document_order_and_the_initial_state_comes_first(self):
        for path in self.charts():
            frames = self.picture(path).frames
            for parent, children in families(path):
                boxes = [frames[state] for state in children.values()]
                if parent.tag.endswith("parallel"):
                    self.assertEqual(boxes, sorted(boxes, key=lambda box: (-box.top, box.left)), path)
                    continue
                first = frames[children[parent.get("initial")]] if parent.get("initial") in children else boxes[0]
                for box in boxes:
                    self.assertFalse({"left", "above"} <= sides(box, first), (path, parent.get("id")))

    def test_left_to_right_holds_on_every_level(self):
        frames = self.picture(self.write("c.scxml", big_chart([3, 3])), "--left-to-right").frames
        for row in (["s1", "s5", "s9"], ["s2", "s3", "s4"]):
            self.assertTrue(all("left" in sides(frames[row[0]], frames[other]) for other in row[1:]), row)

    def test_the_aspect_sets_the_shape(self):
        path = self.write("c.scxml", big_chart([4, 4]))
        for width, height in [(1, 3), (1, 1), (16, 9), (4, 1)]:
            whole = self.picture(path, "--aspect", f"{width}:{height}").whole
            self.assertTrue(0.6 < whole.right / whole.top / (width / height) < 1.6, (width, height, whole))


class Edits(DrawingTest):
    def test_changing_a_number_or_a_guard_moves_no_state_to_another_side(self):
        opposite = {"left": "right", "right": "left", "above": "below", "below": "above"}
        edits = [(r'(cond="[^"]*)"', r'\1 &amp;&amp; a_much_longer_guard_than_before()"'), (r'cond="[^"]*"', 'cond="f()"'),
                 (r'after="\d+m?s"', 'after="12345ms"'), (r'(cond="[^"]* )\d+', r"\g<1>1000.25")]
        for path in (ENEMY, BOSS, KNIGHT):
            before = self.picture(path).frames
            for old, new in edits:
                edited = re.sub(old, new, path.read_text(), count=3)
                self.assertNotEqual(edited, path.read_text())
                after = self.picture(self.write("edited.scxml", edited)).frames
                for _, children in families(path):
                    for a, b in itertools.combinations(children.values(), 2):
                        was, now = sides(before[a], before[b]), sides(after[a], after[b])
                        self.assertTrue(was & now and not now & {opposite[side] for side in was}, (path.name, new, a, b))


class Ink(DrawingTest):
    def test_transitions_between_the_same_states_share_a_path_and_keep_their_labels(self):
        moves = "".join(f'<transition event="{event}" target="B"/>' for event in ("one", "two", "three"))
        svg = self.svg(self.write("c.scxml", chart(f'<state id="A">{moves}</state><state id="B"/>')))
        lines = [[line.get("d") for piece in self.pieces(svg, t) for line in piece.iter(SVG + "path")] for t in range(3)]
        self.assertTrue(lines[0] and lines[0] == lines[1] == lines[2])
        self.assertEqual([[text for piece in self.pieces(svg, t) for text in texts(piece)] for t in range(3)], [["one"], ["two"], ["three"]])

    def test_placed_dot_gives_the_same_picture_under_dot(self):
        def shapes(svg):
            return sorted((group.get("class"), shape.tag, sorted(shape.items()), shape.text or "")
                          for group in svg.iter(SVG + "g") for shape in group if shape.tag not in (SVG + "g", SVG + "a", SVG + "title") and group.get("class"))

        for path in (ENEMY, KNIGHT):
            ours, theirs = self.svg(path), ElementTree.fromstring(self.dot(self.wile("export", path, "--placed").stdout, "svg"))
            self.assertEqual(ours.get("viewBox"), theirs.get("viewBox"))
            self.assertEqual(shapes(ours), shapes(theirs))

    def test_a_tangle_and_a_huge_tree_draw_whole(self):
        for source, flags, states in [(big_chart([50], 550), [], 50), (big_chart([10, 10, 10]), ["--depth", "all"], 1110)]:
            result = self.wile("export", self.write("c.scxml", source), "-T", "svg", *flags)
            self.assertEqual((result.stderr, len(re.findall(r'id="s\d+"', result.stdout))), ("", states))


if __name__ == "__main__":
    main()
