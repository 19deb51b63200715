"""Compiles C with the compiler, the warnings and the libraries of this build."""

import os
import subprocess
from pathlib import Path

FLAGS = os.environ["FLAGS"].split("|")
LIBRARIES = os.environ["LIBRARIES"].split("|")
LINK = [*LIBRARIES, "-lm", *{f"-Wl,-rpath,{Path(library).parent}" for library in LIBRARIES}]


def cc(folder, *arguments):
    return subprocess.run([os.environ["CC"], *FLAGS, *map(str, arguments)], cwd=folder, check=False,
                          capture_output=True, encoding="utf-8", errors="replace")
