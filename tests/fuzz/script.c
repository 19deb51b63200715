/* The input is a script for enemy.scxml. It must do the same however its bytes arrive. */
#include "fuzz.h"

#include "base/map.h"
#include "script/script.h"

#include <string.h>

typedef struct outcome {
    uint32_t output_hash;
    int errors;
    script_result result;
} outcome;

static bool hash_output(void *user, const void *bytes, size_t size)
{
    outcome *seen = user;
    seen->output_hash = wile__crc32(seen->output_hash, bytes, size);
    return true;
}

static void count_errors(void *user, const wile_diagnostic *diagnostic)
{
    REQUIRE(strlen(diagnostic->text) > 0);
    ((outcome *)user)->errors += diagnostic->is_error;
}

static outcome run(const uint8_t *data, size_t size, size_t piece)
{
    outcome seen = {0};
    const script_options options = {.name = "fuzz.script",
                                    .json = size & 1,
                                    .interactive = size & 2,
                                    .no_files = true,
                                    .max_ticks = 20,
                                    .write = hash_output,
                                    .on_diagnostic = count_errors,
                                    .user = &seen};
    script *s = script_create(fuzz_enemy(), &options);
    REQUIRE(s);
    size_t at = 0;
    while (at < size && script_feed(s, data + at, size - at < piece ? size - at : piece))
        at += piece;
    seen.result = script_finish(s);
    script_destroy(s);
    REQUIRE(seen.result == SCRIPT_OK || seen.errors > 0);
    return seen;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    outcome whole = run(data, size, size);
    outcome pieces = run(data, size, 1 + size % 7);
    REQUIRE(whole.result == pieces.result && whole.output_hash == pieces.output_hash);
    return 0;
}
