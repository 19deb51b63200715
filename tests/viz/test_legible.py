"""No line runs through a state or a text, no text lies on text or a border, and every arrow joins its states and its label."""

import json
import os
import subprocess
from pathlib import Path

from drawing import AWKWARD, BOSS, ENEMY, KNIGHT, NAMES, WORKER, DrawingTest, example_charts, main, named_chart, tangled_chart, wild_charts
from measure import Picture

SEEDS = range(int(os.environ.get("FIRST_SEED", "0")), int(os.environ.get("LAST_SEED", "12")))


class LegibleTest(DrawingTest):
    def ends(self, path):
        output = subprocess.check_output([os.environ["CHART_TOOL"], "ends", self.folder / path], text=True)
        return [list(map(int, line.split())) for line in output.splitlines()]

    def assert_legible(self, path, *flags):
        with self.subTest(chart=Path(path).name, flags=flags):
            self.assertEqual(self.picture(path, "--depth", "all", *flags).faults(self.ends(path)), [])


class Own(LegibleTest):
    def test_our_charts_are_legible_in_both_directions(self):
        for path in [ENEMY, BOSS, KNIGHT, WORKER, AWKWARD, self.write("names.scxml", named_chart(NAMES)), *example_charts()]:
            self.assert_legible(path, "--legend")
        for path in [ENEMY, BOSS, KNIGHT]:
            self.assert_legible(path, "--left-to-right")

    def test_folded_pictures_are_legible(self):
        for flags in (["--depth", "1"], ["--depth", "2"], ["--focus", "Attack"], ["--focus", "Calm"]):
            self.assertEqual(self.picture(ENEMY, *flags).faults([]), [])

    def test_real_enemies_fill_a_screen_with_few_crossings(self):
        for path, least_fit, most_crossings in [(ENEMY, 14, 0), (BOSS, 14, 0), (KNIGHT, 11, 3), (WORKER, 9, 5)]:
            picture = self.picture(path)
            self.assertGreaterEqual(picture.fit(), least_fit, path)
            self.assertLessEqual(picture.crossings(), most_crossings, path)
            self.assertEqual(list(picture.shared_tracks()), [])

    def test_the_measure_sees_each_kind_of_fault(self):
        layout = json.loads(self.dot(self.wile("export", ENEMY, "--placed").stdout, "json"))
        picture = Picture(layout)
        self.assertRegex(str(picture.faults([[1, 3]])), "t0 misses s3")
        for op in (op for item in layout["objects"] for op in item.get("_ldraw_", []) if op["op"] == "T"):
            op["pt"] = [picture.outlines["s1"][0][0] - 5, picture.outlines["s1"][0][1]]
        level = (picture.frames["s4"].top + picture.frames["s4"].bottom) / 2
        lines = [op for edge in layout["edges"] for op in edge["_draw_"] if op["op"] == "b"]
        for op in lines:
            op["points"] = [[x, level] for x in (0, 1, 2, picture.whole.right)]
        lines[0]["points"] = [[50, y] for y in (0, 1, 2, picture.whole.top)]
        spoilt = Picture(layout)
        self.assertRegex(str(spoilt.faults([])), "is on text.*is on the border of s1.*runs through s4.*does not lead to its label")
        self.assertTrue(any(spoilt.shared_tracks()) and spoilt.crossings())


class Random(LegibleTest):
    def test_random_charts_are_legible(self):
        for seed in SEEDS:
            self.assert_legible(self.random_chart(seed), *["--left-to-right"] * (seed % 4 == 3))

    def test_tangled_charts_are_legible(self):
        for seed in SEEDS[::2]:
            path = self.write(f"tangled{seed}.scxml", tangled_chart(seed, 20 if seed else 60))
            self.assert_legible(path, *["--left-to-right"] * (seed % 8 == 6))


class Wild(LegibleTest):
    def test_charts_that_people_saved_are_legible(self):
        if not wild_charts():
            self.skipTest("WILE_SCXML_SUITES is not set")
        for path in wild_charts():
            self.assert_legible(path)


if __name__ == "__main__":
    main()
