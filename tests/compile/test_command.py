"""`wile compile`, and what a compiler and a game make of its output."""

import os
import shutil
import subprocess
import unittest

from building import LIBRARIES, LINK, cc
from support import TESTS, CommandTest, chart

GOBLIN = TESTS / "bindings/goblin.wile"
GAME = ("--bindings", TESTS / "golden/goblin-in-c.bindings")

DOOR = """
field load: float = 0
state Shut { on push when unlocked() -> Open do creak }
state Open { after 1s -> Shut; when load > 2 -> Broken }
final Broken
"""

DOOR_GAME = r"""
#include "door.h"
#include <stdio.h>
#include <wile/view.h>

static unsigned char brain[64];
static void *find(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)env, (void)chart, (void)agent;
    return brain;
}
void door_do_creak(const wile_call *call) { printf("%s ", call->callee->name); }
bool door_if_unlocked(const wile_call *call) { return call->agent != NULL; }

int main(void)
{
    wile_env env = {.find_brain = find};
    int door = 0;
    door_tick(&env, &door, 0);
    puts(env.error.text);
    wile_start(&env, &door_compiled, &door);
    door_send(&env, &door, wile_event_id(&door_compiled, "push"), NULL, 0);
    for (int i = 0; i < 2; i++) {
        door_tick(&env, &door, WILE_MS(600));
        printf("%s ", wile_active_name(&env, &door_compiled, &door));
    }
}
"""

# Runs the goblin from its file, with and without code, or compiled whole; and records one run.
GOBLIN_GAME = r"""
#include "goblin.h"
#include "ai.h"
#include <stdio.h>
#include <wile/text.h>
#include <wile/wile.h>

WILE_DECLARE(goblin_bindings);

int main(int argc, char **argv)
{
    static dungeon world;
    wile_env env = {.world = &world};
    wile_chart_load_options options = {.bindings = goblin_bindings};
    wile_chart *loaded = wile_chart_load(argv[1], &options, &env.error);
#ifdef WHOLE
    const wile_chart *chart = &ai_compiled;
#else
    const wile_chart *chart = loaded;
    if (wile_chart_use_code(loaded, &ai_code, &env.error) != WILE_OK)
        puts(env.error.text);
#endif
    goblin one = {.hp = 5};
    FILE *file = fopen(argv[argc - 1], "wb");
    wile_recorder *recorder =
        wile_recorder_create(&env, &(wile_recorder_options){.write = wile_write_stdio, .user = file});
    wile_recorder_attach(recorder, chart, &one, "one");
    wile_start(&env, chart, &one);
    wile_tick(&env, chart, &one, WILE_MS(16));
    wile_recorder_destroy(recorder);
    fclose(file);
    wile_migrate(&env, chart, loaded, &one, NULL);
    wile_migrate(&env, loaded, chart, &one, NULL);
    one.hp = 0;
    wile_tick(&env, chart, &one, WILE_MS(16));
    puts(wile_active_name(&env, chart, &one));
    wile_chart_destroy(loaded);
}
"""


def ring(states, inherited, polled=0):
    """Leaves in a ring, under a state with that many transitions on events, and polled ones."""
    leaves = "\n".join(f"state S{i} {{ exit a; on next -> S{(i + 1) % states} }}" for i in range(states))
    ways_out = "\n".join(f"on e{i} -> S{i}" for i in range(inherited))
    ways_out += "".join(f"\nwhen never > {i} -> S{i}" for i in range(polled))
    return f"var never = 0\nstate All {{\n{ways_out}\n{leaves}\n}}\n"


class Compile(CommandTest):
    def build(self, *arguments):
        result = cc(self.folder, *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def output_of(self, *arguments):
        return subprocess.run([self.folder / "game", *arguments], cwd=self.folder, check=True,
                              capture_output=True, text=True).stdout

    def refused_by_compiler(self, *arguments):
        result = cc(self.folder, *arguments)
        self.assertNotEqual(result.returncode, 0)
        return result.stderr

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def compile_door(self):
        self.wile("compile", self.write("door.wile", DOOR), "-o", "door.c")
        return self.write("game.c", DOOR_GAME)

    def build_goblin(self, *flags, extra=()):
        shutil.copy(GOBLIN, self.folder)
        shutil.copy(TESTS / "bindings/goblin.h", self.folder)
        self.wile("compile", "goblin.wile", "-o", "ai.c", "--include", "goblin.h", *GAME, *flags)
        self.build("ai.c", self.write("game.c", GOBLIN_GAME), TESTS / "bindings/goblin_bindings.c",
                   TESTS / "compile/goblin_game.c", "-I.", *extra, "-o", "game", *LINK)

    def test_a_chart_without_bindings_runs_with_the_functions_that_its_header_lists(self):
        self.build("door.c", self.compile_door(), "-O2", "-o", "game", *LINK)
        self.assertEqual(self.output_of(), "error: wile_tick: the agent has not been started; call "
                                           "wile_start first\ncreak Open Shut ")

    def test_a_game_with_only_compiled_charts_links_no_validator_and_no_allocator(self):
        if not LIBRARIES[-1].endswith(".a") or "-fsanitize" in os.environ["FLAGS"] or "--coverage" in os.environ["FLAGS"]:
            self.skipTest("needs a plain static build")
        self.build("door.c", self.compile_door(), "-Wl,--gc-sections", "-o", "game", *LINK)
        symbols = subprocess.run(["nm", self.folder / "game"], check=True, capture_output=True, text=True).stdout
        self.assertIn("wile__take", symbols)
        for name in ("wile__validate", "wile__make_plans", "wile__compile", "wile__expr_parse"):
            self.assertNotIn(name, symbols)
        self.write("no_memory.c", '#include <stdlib.h>\nvoid *__wrap_malloc(size_t n) { (void)n; abort(); }\n')
        self.build("door.c", "game.c", "no_memory.c", "-Wl,--wrap=malloc", "-o", "game", *LINK)
        self.assertIn("Open Shut", self.output_of())

    def test_a_longjmp_out_of_compiled_code_is_recovered_from(self):
        self.edit(self.compile_door(), "void door_do_creak(const wile_call *call) {",
                  "#include <setjmp.h>\nstatic jmp_buf out;\n"
                  "void door_do_creak(const wile_call *call) { if (call->agent) longjmp(out, 1);")
        self.edit("game.c", "    wile_env env =", "    static wile_env env =")
        self.edit("game.c", "    door_send(", "    if (setjmp(out))\n        wile_recover(&env, NULL);\n    else door_send(")
        self.build("door.c", "game.c", "-O2", "-o", "game", *LINK)
        self.assertEqual(self.output_of().splitlines()[1], "Open Shut ")

    def test_seconds_as_a_float_do_not_compile(self):
        self.edit(self.compile_door(), "WILE_MS(600)", "0.6F")
        self.assertIn("wile_use_time_from_seconds", self.refused_by_compiler("-c", "game.c"))

    def test_a_whole_chart_is_recorded_and_reloaded_like_any_other(self):
        self.build_goblin(extra=["-DWHOLE"])
        self.assertEqual(self.output_of("goblin.wile", "run.wilerec"), "Dead\n")
        self.wile("replay", "run.wilerec", "-o", "run.html")
        self.assertIn("Fight", (self.folder / "run.html").read_text(encoding="utf-8"))

    def test_code_for_an_edited_chart_is_refused_and_the_chart_still_runs(self):
        self.build_goblin("--code-only")
        self.assertEqual(self.output_of("goblin.wile", "run.wilerec"), "Dead\n")
        self.edit("goblin.wile", "state Alive", "# A comment moves every line.\n\nstate Alive")
        self.assertEqual(self.output_of("goblin.wile", "run.wilerec"), "Dead\n")
        self.edit("goblin.wile", "hp <= 0", "hp <= -1")
        complaint, state = self.output_of("goblin.wile", "run.wilerec").splitlines()
        self.assertIn("ai_code is stale", complaint)
        self.assertNotEqual(state, "Dead")

    def test_a_changed_struct_is_a_compile_error(self):
        self.build_goblin(extra=["-DWHOLE"])
        header = (self.folder / "goblin.h").read_text(encoding="utf-8")
        for old, new, message in (("int32_t hp", "float hp", "the type of the field hp"),
                                  ("WILE_BRAIN(", "WILE_BRAIN(1 + 0 * ", "the size of the brain"),
                                  ("typedef struct hit {", "typedef struct hit { int more;", "the payload of")):
            self.write("goblin.h", header)
            self.edit("goblin.h", old, new)
            self.assertIn(message, self.refused_by_compiler("-c", "ai.c"))

    def test_code_for_another_version_neither_compiles_nor_links(self):
        game = self.compile_door()
        self.edit("door.c", "#define WILE_GENERATED_",
                  "#include <wile/base.h>\n#undef WILE_VERSION_PATCH\n#define WILE_VERSION_PATCH 99")
        self.assertIn("compile it again", self.refused_by_compiler("-c", "door.c"))
        self.edit("door.c", "#error", "#define IGNORED")
        self.assertRegex(self.refused_by_compiler("door.c", game, *LINK), r"wile__code_for_version_\d+_\d+_99")

    def test_check_finds_a_stale_file_and_writes_nothing(self):
        self.compile_door()
        self.wile("compile", "door.wile", "-o", "door.c", "--check")
        before = (self.folder / "door.c").read_bytes()
        self.edit("door.wile", "1s", "2s")
        self.assertIn("stale", self.wile("compile", "door.wile", "-o", "door.c", "--check", status=1).stderr)
        self.assertEqual((self.folder / "door.c").read_bytes(), before)

    def test_a_depfile_lists_the_chart_and_its_imports(self):
        self.write("the load.wile", "const LOAD = 2\n")
        self.write("door.wile", 'import "the load.wile"\n' + DOOR)
        for command, output in (("compile", "door.c"), ("export", "door.scxml")):
            self.wile(command, "door.wile", "-o", output, "--depfile", "door.d")
            rule = (self.folder / "door.d").read_text(encoding="utf-8")
            self.assertRegex(rule, rf"^\S*{output}: \S*door\.wile \S*the\\ load\.wile\n$")

    def test_it_never_writes_over_the_games_own_files(self):
        self.write("door.wile", DOOR)
        for own in ("door.c", "door.h"):
            self.write(own, "int mine;\n")
            self.assertIn(own, self.wile("compile", "door.wile", "-o", "door.c", status=2).stderr)
            self.assertEqual({path.name for path in self.folder.iterdir()}, {"door.wile", own})
            self.assertEqual((self.folder / own).read_text(), "int mine;\n")
            (self.folder / own).unlink()

    def test_bad_requests_name_their_cause(self):
        self.write("door.wile", DOOR)
        for flags, cause in ((("-o", "door.txt"), "ends in .c"), (("-o", "2d.c"), "cannot start names"),
                             (("-o", "d.c", "--name", "a%sb"), "cannot start names"),
                             (("-o", "d.c", "--include", 'a"b'), "cannot include")):
            self.assertIn(cause, self.wile("compile", "door.wile", *flags, status=2).stderr)
        self.write("drawn.scxml", chart('<state id="A"><onentry><script>x()</script></onentry></state>'))
        self.assertIn("script", self.wile("compile", "drawn.scxml", "-o", "d.c", status=2).stderr)

    def test_any_text_stays_text(self):
        names = ["*/ #error x /*", "a\\\\", "??/", "%s%n@", "\u202ez\u00e9", "step_", "x" * 3000]
        states = "".join(f'<state id="s{i}" wile:name="{name}"><onentry><log label="{name}"/>'
                         f'<wile:call name="{("exit", "if", "tick")[i % 3]}"/></onentry>'
                         f'<transition event="go" target="s{(i + 1) % len(names)}"/></state>'
                         for i, name in enumerate(names))
        self.wile("compile", self.write("odd.scxml", chart(states)), "-o", "odd.c")
        self.write("game.c", '#include "odd.h"\n#include <stdio.h>\n#include <wile/view.h>\n'
                   + "".join(f"void odd_do_{name}(const wile_call *c) {{ (void)c; }}\n"
                             for name in ("exit", "if", "tick"))
                   + "int main(void) { for (int i = 1; wile_view_state(&odd_compiled, i); i++)\n"
                     "puts(wile_view_state(&odd_compiled, i)->name); }\n")
        self.build("odd.c", "game.c", "-trigraphs", "-o", "game", *LINK)
        self.assertEqual(self.output_of().splitlines(), names)

    def test_code_grows_with_the_chart_and_not_with_leaves_times_transitions(self):
        sizes = []
        for states in (150, 600):
            self.wile("compile", self.write("ring.wile", ring(states, states // 3)), "-o", "ring.c", "--code-only")
            sizes.append((self.folder / "ring.c").stat().st_size)
        self.assertLess(sizes[1], 4.5 * sizes[0])

    def test_what_is_past_a_leafs_allowance_is_left_to_the_engine(self):
        self.go_round(ring(120, 60))
        self.assertIn("ring_think_", (self.folder / "ring.c").read_text())

    def test_a_chart_too_large_for_plans_is_only_constant_data(self):
        self.go_round(ring(400, 60, 300))
        self.assertNotIn("ring_think_", (self.folder / "ring.c").read_text())

    def go_round(self, text):
        self.wile("compile", self.write("ring.wile", text), "-o", "ring.c")
        self.write("game.c", RING_GAME)
        self.build("ring.c", "game.c", "-o", "game", *LINK)
        self.assertEqual(self.output_of().split(), [f"S{i * 7 % 60 + 1}" for i in range(60)] + ["120"])


RING_GAME = r"""
#include "ring.h"
#include <stdio.h>
#include <wile/view.h>

static void *itself(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)env, (void)chart;
    return (void *)agent;
}
static int exits;
void ring_do_a(const wile_call *call) { exits += call != NULL; }

int main(void)
{
    wile_env env = {.find_brain = itself};
    char brain[16], event[16];
    wile_start(&env, &ring_compiled, brain);
    for (int i = 0; i < 60; i++) {
        snprintf(event, sizeof event, "e%d", i * 7 % 60);
        ring_send(&env, brain, wile_event_id(&ring_compiled, event), NULL, 0);
        ring_send(&env, brain, wile_event_id(&ring_compiled, "next"), NULL, 0);
        ring_tick(&env, brain, 1);
        puts(wile_active_name(&env, &ring_compiled, brain));
    }
    printf("%d\n", exits);
}
"""

if __name__ == "__main__":
    unittest.main()
