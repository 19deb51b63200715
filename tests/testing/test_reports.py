"""What cmocka reports when an assertion of the kit fails. Usage: test_reports.py PROGRAM"""
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop(1)
SOURCE = Path(__file__).with_name("failing.c").read_text().splitlines()
MARKS = [(number, found[1]) for number, line in enumerate(SOURCE, 1)
         if (found := re.search(r"/\* says: (.*) \*/", line))]


class Reports(unittest.TestCase):
    def check(self, output):
        environment = {key: value for key, value in os.environ.items() if not key.startswith("CMOCKA_")}
        run = subprocess.run([PROGRAM], env={**environment, "CMOCKA_MESSAGE_OUTPUT": output}, text=True,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(run.returncode, len(MARKS), run.stdout)
        self.assertNotIn("went on", run.stdout)
        self.assertNotIn("Sanitizer", run.stdout)
        reports = re.findall(r"(.*?)failing\.c:(\d+): error: Failure!", run.stdout, re.S)
        self.assertEqual([int(line) for _, line in reports], [line for line, _ in MARKS])
        for (text, _), (_, said) in zip(reports, MARKS):
            self.assertIn(said, text)
            self.assertNotRegex(text, r"[^\n]\[   LINE   \]")

    def test_each_assertion_stops_its_test_at_its_own_line_with_its_message(self):
        self.check("STDOUT")

    def test_an_xml_report_has_them_too(self):
        self.check("XML")


unittest.main()
