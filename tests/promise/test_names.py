"""Holds docs/api.md and the sources of this folder to the public headers."""

import re
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def code(paths):
    """The text of some C files, without comments and strings."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(paths))
    return re.sub(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', " ", text, flags=re.S)


def public(names):
    return {name for name in names if not name.endswith(("_", "_H"))}


def words(text):
    return set(re.findall(r"\w+", text))


HEADERS = code((ROOT / "include/wile").glob("*.h"))
FUNCTIONS = public(re.findall(r"^(?:WILE_API|static inline)[^(;]*?(\w+)\(", HEADERS, re.M))
MACROS = public(re.findall(r"^#\s*define (\w+)", HEADERS, re.M))
TYPES = public(
    re.findall(r"^\} (wile_\w+);", HEADERS, re.M)
    + re.findall(r"^typedef [^{(;]*?(wile_\w+)[(;]", HEADERS, re.M)
)
VALUES = {
    name for body in re.findall(r"\benum\b[^{;]*\{(.*?)\}", HEADERS, re.S) for name in re.findall(r"WILE_\w+", body)
}
MEMBERS = {
    (struct, member)
    for struct, body in re.findall(r"\bstruct (wile_\w+) \{(.*?)\}", HEADERS, re.S)
    for member in public(re.findall(r"(\w+)(?:\[\w+\])?[,;]", re.sub(r"\)\([^)]*\)", "", body)))
}



def cpp_names():
    """The classes, functions and public methods of namespace wile, outside wile::detail."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "include/wile").glob("*.hpp"))
    text = re.sub(r"//.*", "", text)
    text = re.sub(r"^namespace (?:wile::)?detail\n.*?^\} $", "", text, flags=re.S | re.M)
    text = re.sub(r"^  private:.*?^\};", "", text, flags=re.S | re.M)
    classes = re.findall(r"\b(?:class|struct) (\w+)(?: :.*)?\s\{", text)
    return set(classes + re.findall(r"^(?:    )?\w[^(=\n]*(?:= \w+[^(\n]*)?[ &*](\w+)\(", text, re.M)) - {"bool", "wile_raise", "wile_finish"}


class PublicNames(unittest.TestCase):
    def assert_none(self, missing):
        self.assertEqual(sorted(missing), [])

    def test_the_headers_are_read_rightly(self):
        exported = words((ROOT / "tests/install/symbols.txt").read_text(encoding="utf-8"))
        self.assert_none({name for name in exported if name.startswith("wile_")} ^ FUNCTIONS)
        self.assertLessEqual({"WILE_GO", "WILE_LOCAL", "wile_given"}, MACROS)
        self.assertLessEqual({"wile_env", "wile_time", "wile_write_fn", "wile_status"}, TYPES)
        self.assertLessEqual({"WILE_OK", "WILE_EVENT_TICK"}, VALUES)
        self.assertEqual(
            {member for struct, member in MEMBERS if struct in ("wile_stubs", "wile_span", "wile_report")},
            {"answer", "user", "mute_actions", "read", "choose", "first", "count", "status", "text"},
        )

    def test_the_reference_has_every_function_macro_and_type(self):
        page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
        self.assert_none((FUNCTIONS | MACROS | TYPES) - words(page))

    def test_the_reference_has_every_option_and_cmake_helper(self):
        page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
        rows = {row.split("`")[1]: words(row) for row in page.splitlines() if row.startswith("| `")}
        self.assert_none(m for m in MEMBERS if m[0].endswith("options") and m[1] not in rows.get(m[0], ()))
        helpers = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "cmake").glob("Wile*.cmake"))
        self.assert_none(set(re.findall(r"^function\((wile_\w+)", helpers, re.M)) - words(page))

    def test_the_reference_gives_the_headers_own_signatures_and_no_other_names(self):
        page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
        for name in sorted(FUNCTIONS):
            declared = re.search(rf"WILE_API[^;]*?\b{name}\(([^;]*)\);", HEADERS).group(1)
            parameters = [re.findall(r"\w+", part)[-1] for part in declared.split(",") if part != "void"]
            self.assertTrue(f"{name}({', '.join(parameters)})" in page, f"{name} takes {parameters}")
        named = public(re.findall(r"\b(?:wile|WILE)_\w+", page))
        self.assert_none(named - words(HEADERS) - {"wile_add_bindings", "wile_add_diagram", "wile_add_scripts", "wile_compile_chart"})

    def test_the_promise_uses_every_public_name(self):
        uses = code(path for path in HERE.glob("*.[ch]") if not path.name.startswith("abi"))
        self.assert_none((FUNCTIONS | MACROS | TYPES | VALUES) - words(uses))
        used_members = set(re.findall(r"(?:\.|->)(\w+)", uses))
        self.assert_none(member for member in MEMBERS if member[1] not in used_members)

    def test_the_cpp_page_and_the_promise_have_every_name_of_the_cpp_header(self):
        names = cpp_names()
        self.assertLessEqual({"bindings", "components", "frame_time", "event", "tick_all", "get", "raise"}, names)
        page = (ROOT / "docs/cpp.md").read_text(encoding="utf-8").partition("## Reference")[2]
        self.assert_none(names - words(" ".join(re.findall(r"`.*?`", page))))
        self.assert_none(names - words(code(HERE.glob("*.cpp"))))

    def test_the_promise_pins_every_value_and_member(self):
        pins = code(HERE.glob("abi*.c"))
        self.assert_none(VALUES - words(pins))
        self.assert_none(MEMBERS - set(re.findall(r"MEMBER\((\w+), (\w+),", pins)))


if __name__ == "__main__":
    unittest.main()
