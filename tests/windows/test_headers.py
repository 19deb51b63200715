"""mingw-w64 has unistd.h, dirent.h and more that MSVC lacks, so building with it does not show that
a source keeps clear of them. In strict C11, a POSIX function needs such a header or a switch."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ISO = "assert ctype errno float inttypes limits math setjmp signal stdarg stdbool stddef stdint stdio stdlib string time"
PACKAGES = "cgraph civetweb cmocka expat fontconfig/fontconfig gvc jansson"
# Each of these is under the #if of a compiler or a processor.
COMPILERS = "arm_neon emmintrin malloc"
EVERYWHERE = set(f"{ISO} {PACKAGES} {COMPILERS}".split())


def system_needs(text):
    headers = re.findall(r"(?m)^#\s*include <(?!wile/)(.*)\.h>", text)
    switches = re.findall(r"(?m)^#\s*define (_\w+_SOURCE)\b", text)
    return [name for name in headers if name not in EVERYWHERE] + switches


class Headers(unittest.TestCase):
    sources = [path for folder in ("cli", "cmake", "include", "lib", "viz")
               for path in (ROOT / folder).rglob("*.[ch]")]

    def test_only_a_source_with_a_twin_uses_its_system(self):
        users = {path for path in self.sources if system_needs(path.read_text())}
        posix = {path for path in self.sources if path.name.endswith("_posix.c")}
        windows = {path.with_name(path.name.replace("_posix", "_windows")) for path in posix}
        # Winsock is so like POSIX that one source serves both.
        self.assertEqual(users, posix | windows | {ROOT / "lib/live/loopback.c"})

    def test_files_are_opened_only_through_the_host_layer(self):
        opens = re.compile(r"(?<![\w>.])(fopen|freopen|remove|rename|json_(load|dump)_file)\(")
        users = {str(path.relative_to(ROOT)) for path in self.sources if opens.search(path.read_text())}
        # The CMake helpers' programs link only public libraries.
        self.assertEqual(users, {"lib/host/replace_posix.c", "cmake/WileBindings.c", "cmake/WileCompile.c"})


if __name__ == "__main__":
    unittest.main()
