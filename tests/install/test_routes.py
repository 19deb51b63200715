"""Builds a game outside the checkout by each route that docs/install.md gives.

Usage: test_routes.py STATIC_BUILD SHARED_BUILD [unittest arguments]

The two folders are finished builds of this project, the second with BUILD_SHARED_LIBS.
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILDS = {}
VERSION = re.search(r"wilechart VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
WARNINGS = "-Wall -Wextra -Wpedantic -Wconversion -Werror"
NO_PACKAGES = ["-DCMAKE_DISABLE_FIND_PACKAGE_EXPAT=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"]
# What only the code of compiled charts, and its generator, call.
FOR_CODE = re.compile(r"wile__(code_|engine_|compile$)")
os.environ.update(CMAKE_GENERATOR="Ninja", LC_ALL="C")


class Route(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.scratch)
        self.game = self.scratch / "game"
        shutil.copytree(HERE / "game", self.game)

    def call(self, *command, cwd=None, fails=False, **variables):
        result = subprocess.run(
            [str(word) for word in command],
            cwd=cwd or self.game,
            env={**os.environ, **{name: str(value) for name, value in variables.items()}},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.assertEqual(result.returncode != 0, fails, f"{command}\n{result.stdout}")
        return result.stdout

    def install(self, kind):
        """Installs, and then moves the tree, so that a path written into it would show."""
        self.call("cmake", "--install", BUILDS[kind], "--prefix", self.scratch / "first")
        return (self.scratch / "first").rename(self.scratch / "prefix")

    def copy_checkout(self, folder):
        names = self.call("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT).split("\0")
        for name in filter(lambda name: (ROOT / name).is_file(), names):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
        return folder

    def configure(self, route, *options, edit=("", ""), fails=False):
        text = (HERE / "routes" / f"{route}.cmake").read_text()
        self.assertIn(edit[0], text)
        (self.game / "CMakeLists.txt").write_text(text.replace(*edit))
        flags = [f"-DCMAKE_C_FLAGS={WARNINGS}", f"-DCMAKE_CXX_FLAGS={WARNINGS}"]
        return self.call("cmake", "-S", ".", "-B", "out", *flags, *options, fails=fails)

    def turn_into_cxx(self):
        for source in list(self.game.glob("*.c")):
            source.rename(source.with_suffix(".cpp"))
        script = self.game / "game.cmake"
        script.write_text(re.sub(r"\.c\b", ".cpp", script.read_text()))
        return ("project(game C)", "project(game CXX)")

    def assert_plays(self, program, **variables):
        self.assertEqual(self.call(program, **variables), f"{VERSION}: Arrest, 1 shout\n")

    def assert_edits(self, program, **variables):
        self.call(program, **variables)
        self.assertIn(">Ajar<", (self.game / "door.svg").read_text())

    def assert_everything_works(self):
        self.call("cmake", "--build", "out")
        self.assert_plays("out/game")
        self.assert_edits("out/editor")
        self.assertIn("0 tests failed out of 2", self.call("ctest", "--test-dir", "out"))
        picture = self.game / "out/guard.svg"
        self.assertIn(">Arrest<", picture.read_text())

        part = next(self.game.glob("alert.c*"))
        part.write_text(part.read_text().replace("Arrest", "Tackle"))
        self.call("cmake", "--build", "out", "--target", "diagram")
        self.assertIn(">Tackle<", picture.read_text())
        part.write_text(part.read_text().replace('GO("Tackle', 'GO("Tackel'))
        output = self.call("cmake", "--build", "out", "--target", "diagram", fails=True)
        self.assertRegex(output, r"alert\.c(pp)?:\d+: error: .*Tackel")
        self.assert_charts_are_held_to_the_game()

    def assert_charts_are_held_to_the_game(self):
        source = next(self.game.glob("door.c*"))
        for path, old, new, cause in [
            (self.game / "gate.wile", "creak", "craek", r"gate\.wile:1.*did you mean creak\?"),
            (self.game / "gate.wile", "LOUD", "7", r"gate\.wile:1.*a value of the enum volume"),
            (source, '"push"', '"rush"', r"door\.scxml:2.*did you mean rush\?"),
        ]:
            text = path.read_text()
            path.write_text(text.replace(old, new))
            self.assertRegex(self.call("cmake", "--build", "out", "--target", "door_check", fails=True), cause)
            path.write_text(text)
        self.call("cmake", "--build", "out", "--target", "door_check")

    def assert_command_is_whole(self, prefix):
        self.assertEqual(self.call(prefix / "bin/wile", "--version"), f"wile {VERSION}\n")
        self.assertIn(">Ajar<", self.call(prefix / "bin/wile", "export", "door.scxml", "-T", "svg"))
        self.assertRegex((prefix / "share/man/man1/wile.1").read_text(), r"(?m)^\.TH WILE 1")
        completion = prefix / "share/bash-completion/completions/wile.bash"
        self.assertIn(" wile", self.call("bash", "-ec", f". '{completion}'; complete -p wile"))
        for folder in "site-functions", "vendor-completions":
            self.assertIn("#compdef wile", (prefix / "share/zsh" / folder / "_wile").read_text())
        self.assertIn("-c wile", (prefix / "share/fish/vendor_completions.d/wile.fish").read_text())


class Installed(Route):
    def test_find_package_static(self):
        self.configure("find_package", f"-DCMAKE_PREFIX_PATH={self.install('static')}")
        self.assert_everything_works()

    def test_find_package_shared(self):
        self.configure("find_package", f"-DCMAKE_PREFIX_PATH={self.install('shared')}")
        self.assert_everything_works()
        self.assertIn("[libwile.so.1]", self.call("readelf", "-d", "out/game"))

    def test_find_package_from_a_project_with_no_c(self):
        prefix = self.install("static")
        self.configure("find_package", f"-DCMAKE_PREFIX_PATH={prefix}", edit=self.turn_into_cxx())
        self.assert_everything_works()

    def test_a_component_that_cannot_be_had_is_refused_with_the_cause(self):
        path = f"-DCMAKE_PREFIX_PATH={self.install('static')}"
        for edit, options, cause in [
            ((" viz", " vis"), [], "component vis is none of"),
            (("1.0", "2.0"), [], f"version: {VERSION}"),
            ((" scxml", ""), NO_PACKAGES, "component viz needs Graphviz"),
            ((" viz", ""), NO_PACKAGES, "component scxml needs expat"),
        ]:
            shutil.rmtree(self.game / "out", ignore_errors=True)
            self.assertIn(cause, self.configure("find_package", path, *options, edit=edit, fails=True))

    def test_the_core_is_found_without_the_other_components_packages(self):
        path = f"-DCMAKE_PREFIX_PATH={self.install('static')}"
        self.configure("find_package", path, *NO_PACKAGES, edit=(" scxml viz", ""))
        self.call("cmake", "--build", "out")
        self.assert_plays("out/game")

    def test_an_older_standard_is_raised_and_a_missing_command_is_explained(self):
        prefix = self.install("static")
        next(prefix.glob("lib*/**/cli-target.cmake")).unlink()
        (self.game / "game.cmake").write_text(
            "add_executable(game main.c guard.c chart.c alert.c)\n"
            "target_link_libraries(game wile::wile)\n"
            "wile_add_scripts(scripts CHART door.scxml SCRIPTS door.script)\n")
        output = self.configure("find_package", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_C_STANDARD=99",
                                edit=(" scxml viz testing cli", ""))
        self.assertIn("wile_add_scripts(scripts) cannot run", output)
        self.assertIn("-std=gnu11", self.call("cmake", "--build", "out", "--verbose"))

    def test_pkg_config(self):
        for kind in BUILDS:
            with self.subTest(kind):
                prefix = self.install(kind)
                modules = next(prefix.glob("**/pkgconfig"))
                self.call("sh", HERE / "routes/pkg_config.sh", PKG_CONFIG_PATH=modules)
                self.assert_plays("./game", LD_LIBRARY_PATH=modules.parent)
                self.assert_edits("./editor", LD_LIBRARY_PATH=modules.parent)
                self.call("./guard_test", LD_LIBRARY_PATH=modules.parent)
                shutil.rmtree(prefix)

    def test_single_file(self):
        self.call("sh", HERE / "routes/single_file.sh", self.install("static"))
        self.assert_plays("./game")
        strict = ["-std=c11", *WARNINGS.split(), "-Wvla", "-fsyntax-only", "wile/wile.c"]
        # The last takes the branches for compilers such as MSVC; there glibc's INFINITY overflows.
        for compiler in ["gcc", "clang", "clang -fgnuc-version=0 -Wgnu -Wno-literal-range"]:
            self.call(*compiler.split(), *strict)

    def test_shared_libraries_export_the_listed_symbols_and_no_others(self):
        found = []
        for library in sorted(self.install("shared").glob("**/lib*.so")):
            self.assertIn(f"soname: [{library.name}.1]", self.call("readelf", "-d", library))
            symbols = self.call("nm", "-D", "--defined-only", "--format=just-symbols", library)
            found += [f"{library.stem} {symbol}" for symbol in symbols.split() if not FOR_CODE.match(symbol)]
        self.maxDiff = None
        self.assertEqual(found, (HERE / "symbols.txt").read_text().splitlines())

    def test_static_libraries_keep_to_the_prefix_and_the_core_has_no_mutable_globals(self):
        prefix = self.install("static")
        for library in prefix.glob("**/lib*.a"):
            symbols = self.call("nm", "-g", "--defined-only", "--format=just-symbols", library)
            self.assertEqual([name for name in symbols.split() if not name.startswith("wile_")], [])
        table = self.call("objdump", "-t", next(prefix.glob("**/libwile.a")))
        self.assertEqual(re.findall(r" O \.t?(?:bss|data)(?!\.rel\.ro).*", table), [])

    def test_the_shared_command_runs_where_it_is_put(self):
        self.assert_command_is_whole(self.install("shared"))

    def test_the_tarball_and_the_deb_hold_a_working_command(self):
        self.call("cpack", "-B", self.scratch, cwd=BUILDS["static"])
        with tarfile.open(next(self.scratch.glob("*.tar.gz"))) as tarball:
            tarball.extractall(self.scratch / "tar")
        self.assert_command_is_whole(next((self.scratch / "tar").iterdir()))

        deb = next(self.scratch.glob("*.deb"))
        self.assertIn("libgvc", self.call("dpkg-deb", "--field", deb, "Depends"))
        self.call("dpkg-deb", "--extract", deb, self.scratch / "deb")
        self.assert_command_is_whole(self.scratch / "deb/usr")
        self.configure("find_package", f"-DCMAKE_PREFIX_PATH={self.scratch}/deb/usr")
        self.call("cmake", "--build", "out")
        self.assert_plays("out/game")


class FromSource(Route):
    def test_add_subdirectory_leaves_its_parent_as_it_was(self):
        self.copy_checkout(self.game / "wilechart")
        self.configure("add_subdirectory", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_C_FLAGS=")
        cache = self.call("cmake", "-N", "-L", "out")
        self.assertNotRegex(cache, r"WILE|BUILD_SHARED_LIBS|CPACK|CMAKE_BUILD_TYPE:STRING=\w")
        commands = (self.game / "out/compile_commands.json").read_text()
        self.assertRegex(commands, r'"command": "\S+ +-I\S+/include +-o CMakeFiles/game.dir/main.c.o')

        self.call("cmake", "--install", "out", "--prefix", self.scratch / "prefix")
        self.assertFalse((self.scratch / "prefix").exists())
        self.assert_everything_works()

    def test_fetch_content_from_a_project_with_no_c(self):
        origin = self.copy_checkout(self.scratch / "origin")
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.call(*git, "init", "-b", "main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "-m", "A release")
        source = [f"-DWILECHART_URL={origin.as_uri()}", "-DWILECHART_COMMIT=main"]
        self.configure("fetch_content", *source, edit=self.turn_into_cxx())
        self.assert_everything_works()

    def test_the_core_builds_and_installs_with_no_other_package(self):
        checkout = self.copy_checkout(self.scratch / "checkout")
        cmake = ["cmake", "-S", checkout, "-B", checkout / "build-release", *NO_PACKAGES]
        # As on a processor whose compilers write no unwind tables unasked.
        output = self.call(*cmake, "-DCMAKE_C_FLAGS_RELEASE=-O0 -fno-asynchronous-unwind-tables")
        for package in ["expat", "Graphviz", "cmocka"]:
            self.assertRegex(output, f"leaving out .*; needs {package}")
        self.assertIn("without expat", self.call(*cmake, "-DWILE_REQUIRE_TOOLS=ON", fails=True))
        self.call(*cmake, "-DWILE_REQUIRE_TOOLS=OFF")
        self.call("sh", HERE / "routes/install.sh", self.scratch / "prefix", cwd=checkout)

        path = f"-DCMAKE_PREFIX_PATH={self.scratch}/prefix"
        self.assertIn("not part of this", self.configure("find_package", path, fails=True))
        self.configure("find_package", path, edit=(" scxml viz testing cli", ""))
        self.call("cmake", "--build", "out")
        self.assert_plays("out/game")

        self.call("c++", ROOT / "tests/core/exceptions.cpp", f"-I{self.scratch}/prefix/include",
                  next(self.scratch.glob("prefix/**/libwile.a")), "-o", "throws")
        self.call("./throws")
        self.assert_the_command_needs_no_graphviz(checkout)

    def assert_the_command_needs_no_graphviz(self, checkout):
        modules = self.scratch / "modules"
        modules.mkdir()
        folder = self.call("pkg-config", "--variable=pcfiledir", "jansson").strip()
        shutil.copy(Path(folder, "jansson.pc"), modules)
        self.call("cmake", "-S", checkout, "-B", checkout / "build-release",
                  *(option.replace("=ON", "=OFF") for option in NO_PACKAGES), PKG_CONFIG_LIBDIR=modules)
        self.call("sh", HERE / "routes/install.sh", self.scratch / "prefix", cwd=checkout,
                  PKG_CONFIG_LIBDIR=modules)
        self.assertIn("needs Graphviz",
                      self.call(self.scratch / "prefix/bin/wile", "export", "door.scxml", fails=True))

        with open(self.game / "game.cmake", "a") as script:
            script.write("wile_add_diagram(text CHART door.scxml OUTPUT door.mmd door.png)\n"
                         "wile_add_diagram(plain CHART door.scxml OUTPUT door.dot OPTIONS --plain)\n")
        output = self.configure("find_package", edit=(" scxml viz testing cli", " cli"))
        self.assertEqual(re.findall(r"cannot draw (\S+): the wile command was built without Graphviz",
                                    " ".join(output.split())), ["guard.svg", "door.png"])
        self.call("cmake", "--build", "out")
        for name in "door.mmd", "door.dot":
            self.assertIn("Ajar", (self.game / "out" / name).read_text())
        self.assert_charts_are_held_to_the_game()


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    BUILDS.update(static=Path(sys.argv[1]).resolve(), shared=Path(sys.argv[2]).resolve())
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
