"""Finds what is illegible in a picture, from the geometry that `dot -Tjson` gives for `--placed` DOT."""

import itertools
import math
import re
from typing import NamedTuple

SLACK = 0.5  # points by which boxes may touch
REACH = 3.0  # points by which the end of a line may miss an outline


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def meets(self, other):
        return (min(self.right, other.right) - max(self.left, other.left) > SLACK
                and min(self.top, other.top) - max(self.bottom, other.bottom) > SLACK)

    def grown(self, by):
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def holds(self, other):
        return (self.left <= other.left + SLACK and other.right <= self.right + SLACK
                and self.bottom <= other.bottom + SLACK and other.top <= self.top + SLACK)


def around(points):
    xs, ys = zip(*points)
    return Box(min(xs), min(ys), max(xs), max(ys))


def texts_of(item):
    size = 0
    for op in item.get("_ldraw_", []):
        if op["op"] == "F":
            size = op["size"]
        elif op["op"] == "T" and op["text"].strip():
            x, y = op["pt"]
            left = x - op["width"] * {"l": 0, "c": 0.5, "r": 1}[op["align"]]
            yield op["text"], Box(left, y - 0.2 * size, left + op["width"], y + 0.75 * size)


def path_of(op):
    """A drawn shape as a run of points."""
    if op["op"] in "eE":
        x, y, a, b = op["rect"]
        return [(x + a * math.cos(i * math.pi / 16), y + b * math.sin(i * math.pi / 16)) for i in range(33)]
    points = op["points"]
    if op["op"] in "pP":
        return points + points[:1]
    path = []
    for i in range(0, len(points) - 3, 3):
        for step in range(9):
            t = step / 8
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            path.append(tuple(sum(w * p[axis] for w, p in zip(weights, points[i : i + 4])) for axis in (0, 1)))
    return path


def paths_of(item, key="_draw_"):
    return [path_of(op) for op in item.get(key, []) if op["op"] in "eEpPbB"]


def distance(point, path):
    def to_segment(a, b):
        dx, dy = b[0] - a[0], b[1] - a[1]
        along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
        along = min(1, max(0, along))
        return math.dist(point, (a[0] + along * dx, a[1] + along * dy))

    return min(map(to_segment, path, path[1:]))


def ends_of(edge):
    """The tip of the arrowhead, or None, and the ends without one."""
    words = edge["pos"].replace(";", " ").split()
    points = [tuple(map(float, word.split(",")[-2:])) for word in words]
    if words[0][0] == "e":
        return points[0], [points[1]]
    if words[0][0] == "s":
        return points[0], [points[-1]]
    return None, [points[0], points[-1]]


class Picture:
    def __init__(self, layout):
        objects = layout.get("objects", [])
        self.edges = [edge for edge in layout.get("edges", []) if edge.get("style") != "invis"]
        self.outlines = {item["id"]: paths_of(item)[-1] for item in objects if item.get("class") == "state" and paths_of(item)}
        self.titled = {item["id"][:-6] for item in objects if item.get("class") == "title"}
        self.labels = [(set(item["class"].split()), around([corner for _, box in texts_of(item) for corner in (box[:2], box[2:])]))
                       for item in objects if item["name"].startswith("label") and any(texts_of(item))]
        self.frames = {state: around(outline) for state, outline in self.outlines.items()}
        self.whole = Box(*map(float, layout["bb"].split(",")))
        self.texts = [(item.get("id"), *text) for item in objects + self.edges + [layout] for text in texts_of(item)]

    def text_on_text(self):
        for (_, a, box_a), (_, b, box_b) in itertools.combinations(self.texts, 2):
            if box_a.meets(box_b):
                yield f"text {a!r} is on text {b!r}"

    def text_on_borders(self):
        for state, outline in self.outlines.items():
            frame = around(outline)
            for _, text, box in self.texts:
                if frame.meets(box) and not frame.holds(box):
                    yield f"text {text!r} is on the border of {state}"

    def runs(self):
        """Each straight run of each line, as a box with no thickness."""
        for edge in self.edges:
            for op in (op for op in edge.get("_draw_", []) if op["op"] == "b"):
                ends = op["points"][::3]
                yield from ((edge, around([a, b])) for a, b in zip(ends, ends[1:]) if a[0] == b[0] or a[1] == b[1])

    def lines_through_things(self):
        closed = [(state, box.grown(-1)) for state, box in self.frames.items() if state not in self.titled and self.is_square(state)]
        things = closed + [(f"text {text!r}", box) for _, text, box in self.texts]
        for edge, run in self.runs():
            thick = run.grown(0.3)
            yield from (f"a line of {edge.get('class')} runs through {name}" for name, box in things if box.meets(thick))

    def is_square(self, state):
        """A line may pass through the corners of the box around a diamond or a circle."""
        return len(self.outlines[state]) > 33

    def shared_tracks(self):
        for (a, run_a), (b, run_b) in itertools.combinations(self.runs(), 2):
            along = max(min(run_a.right, run_b.right) - max(run_a.left, run_b.left), min(run_a.top, run_b.top) - max(run_a.bottom, run_b.bottom))
            if along > 30 and a["class"] != b["class"] and run_a.grown(2.5).meets(run_b.grown(2.5)):
                yield f"{a['class']} runs along {b['class']}"

    def unclear_labels(self):
        """Its own line must stop at the label, or at those that are stacked with it."""
        for edge in (edge for edge in self.edges if edge.get("dir") == "none"):
            end = ends_of(edge)[1][-1]
            near = [box for classes, box in self.labels if classes & set(edge["class"].split())]
            if edge["class"] and not around([corner for box in near for corner in (box[:2], box[2:])]).grown(6).holds(Box(*end, *end)):
                yield f"the line of {edge['class']} does not lead to its label"

    def crossed_borders(self):
        for (a, box_a), (b, box_b) in itertools.combinations(self.frames.items(), 2):
            if box_a.meets(box_b) and not box_a.holds(box_b) and not box_b.holds(box_a):
                yield f"{a} overlaps {b}"

    def miss(self, point, state):
        """Graphviz ends a line on a rounded box as if its corners were square."""
        left, bottom, right, top = around(self.outlines[state])
        square = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
        to_outline = distance(point, self.outlines[state])
        return min(to_outline, distance(point, square)) if to_outline < 8 else to_outline

    def stray_ends(self, transitions):
        """`transitions` holds a source and then targets for each; all must be drawn."""
        pieces = {}
        for edge in self.edges:
            if "pos" not in edge:
                yield f"an edge of {edge.get('class')} is not drawn"
                continue
            for index in re.findall(r"\bt(\d+)", edge.get("class", "")):
                pieces.setdefault(int(index), []).append(ends_of(edge))
        for index, (source, *targets) in enumerate(transitions):
            tips = [tip for tip, _ in pieces.get(index, []) if tip]
            tails = [end for tip, ends in pieces.get(index, []) if not tip for end in ends]
            for state, points in [(source, tails)] * bool(targets) + [(target, tips) for target in targets]:
                miss = min((self.miss(point, f"s{state}") for point in points), default=math.inf)
                if miss > REACH:
                    yield f"t{index} misses s{state} by {miss:.0f} points"

    def faults(self, transitions):
        return [*self.text_on_text(), *self.text_on_borders(), *self.lines_through_things(), *self.crossed_borders(),
                *self.unclear_labels(), *self.stray_ends(transitions)]

    def fit(self):
        """The pixels that a label's 10 points take when the picture fills 1600 x 900."""
        return 10 * min(1600 / self.whole.right, 900 / self.whole.top)

    def crossings(self):
        """How many pairs of lines cross."""
        return len({frozenset((a["class"], b["class"])) for (a, run_a), (b, run_b) in itertools.combinations(self.runs(), 2)
                    if a["class"] != b["class"] and run_a.grown(0.5).meets(run_b.grown(0.5))})
