"""Usage: random_code.py WRITER FIRST_SEED CHARTS FLAG...

Compiles random charts to C, and runs each against the plain engine."""

import subprocess
import sys
import tempfile
from pathlib import Path

from building import LINK, cc

HERE = Path(__file__).resolve().parent
CHARTS_IN_A_PROGRAM = 40

writer, first, count, *flags = sys.argv[1:]
end = int(first) + int(count)
for seed in range(int(first), end, CHARTS_IN_A_PROGRAM):
    with tempfile.TemporaryDirectory() as folder:
        with open(Path(folder, "charts.c"), "wb") as source:
            subprocess.run([writer, str(seed), str(min(CHARTS_IN_A_PROGRAM, end - seed))], stdout=source,
                           check=True)
        result = cc(folder, *flags, "-I", HERE, "-I", HERE.parent / "property", "charts.c", "-o", "charts", *LINK)
        if result.returncode:
            sys.exit(result.stderr[:6000])
        subprocess.run([Path(folder, "charts")], check=True)
