/* What the fuzz targets share. Each runs what it parsed, and aborts where a promise is broken. */
#ifndef FUZZ_H
#define FUZZ_H

#include <wile/wile.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* A block of exactly `size` bytes, so that ASan sees one byte too many. Zeroed if `bytes` is NULL.
 */
void *fuzz_copy(const void *bytes, size_t size);

/* As the command reads charts: with no game behind them. */
extern const wile_options fuzz_options;

/* enemy.scxml, which uses every feature. It is loaded once. */
const wile_chart *fuzz_enemy(void);

/* An environment in which an agent is nothing but its brain. */
wile_env fuzz_env(void);

/* Gives a started brain ticks, values and every event, and checks it after each. */
void fuzz_play(const wile_chart *chart, void *brain);

/* Starts a brain and plays it, unless the chart only draws. */
void fuzz_start_and_play(const wile_chart *chart);

#endif
