/* W4's crowd again, each time with one more feature that is active in every boss. None changes what
 * a boss does, so all end on W4's checksum, and the difference in time is the feature's cost. The
 * last is the boss without exact time. */
#include "w4_chart.h"

#include "chart/kinds.h"

#include <stdlib.h>
#include <wile/coverage.h>
#include <wile/record.h>

typedef struct blast {
    char bytes[900];
} blast;

static double read_health(const wile_call *call)
{
    return (double)((const w4_boss *)call->agent)->health;
}

/* clang-format off */
#define FEATURE(name, ...) \
    static WILE_CHART(name##_chart, WILE_EXTENDS(w4), __VA_ARGS__); \
    static void start_##name(bench_world *world) { drive_start(world, name##_chart, world->count); } \
    static const bench_impl name = {#name, sizeof(chart_boss), start_##name, drive_batch, drive_stop}
#define NEVER(region, target, ...) WILE_EXTEND(region, WILE_GO(target, __VA_ARGS__))

FEATURE(held, NEVER("Mood", "Calm", WILE_WHEN("distance > 1000"), WILE_HELD(WILE_MS(500))));
FEATURE(variables, WILE_VARIABLE("phase", "1"), WILE_VARIABLE("enraged", "0"),
        NEVER("Legs", "Roam", WILE_WHEN("phase >= 3")), NEVER("Mood", "Calm", WILE_WHEN("enraged")));
FEATURE(eventless, NEVER("Mood", "Calm", WILE_ALWAYS, WILE_WHEN("distance > 1000")));
FEATURE(waiting_send, WILE_EVENT(0, "enrage"),
        WILE_EXTEND("Alive", WILE_ON_ENTER(WILE_SEND(0, WILE_SECONDS(600), "timer")),
                    WILE_ON_EXIT(WILE_CANCEL("timer"))));
FEATURE(large_payload, WILE_EVENT(100000, "hit", blast), NEVER("Mood", "Calm", WILE_ON(100000)));
FEATURE(cooldowns, NEVER("Legs", "Roam", WILE_WHEN("distance > 1000"), WILE_COOLDOWN(WILE_MS(500))),
        NEVER("Mood", "Calm", WILE_WHEN("distance > 1000"), WILE_COOLDOWN(WILE_MS(700))));
#define SPARE(region) WILE_EXTEND(region, WILE_STATE(region "1"), WILE_STATE(region "2"), WILE_STATE(region "3"), \
    WILE_STATE(region "4"), WILE_STATE(region "5"), WILE_STATE(region "6"), WILE_STATE(region "7"), WILE_STATE(region "8"))
FEATURE(configurations, SPARE("Legs"), SPARE("Arms"), SPARE("Magic"), SPARE("Mood"));
FEATURE(freeze, WILE_EXTEND("Arms", WILE_FREEZE("distance > 1000")));
FEATURE(pause, WILE_EXTEND("Arms", WILE_PAUSE("distance > 1000")));
FEATURE(getter, WILE_GETTER("life", WILE_TYPE_FLOAT, read_health), NEVER("Mood", "Calm", WILE_WHEN("life > 1000")));
FEATURE(arithmetic, NEVER("Mood", "Calm", WILE_WHEN("health + mana > 10000")));
/* clang-format on */

static wile_recorder *recorder;
static wile_coverage *coverage;
static wile_env recorded_env, covered_env;

static void start_recorded(bench_world *world)
{
    drive_start(world, w4, world->count);
    recorder = wile_recorder_create(&recorded_env, NULL);
    chart_boss *middle = (chart_boss *)world->agents + world->count / 2;
    if (wile_recorder_attach(recorder, world->chart, middle, "boss") != WILE_OK)
        abort();
}

static void run_recorded(bench_world *world, size_t from, size_t to)
{
    drive_batch_in(&recorded_env, world, from, to);
}

static void stop_recorded(bench_world *world)
{
    wile_recorder_destroy(recorder);
    drive_stop(world);
}

static void start_covered(bench_world *world)
{
    drive_start(world, w4, world->count);
    coverage = wile_coverage_create(world->chart, NULL);
    if (!coverage)
        abort();
    wile_observer_add(&covered_env, wile_coverage_observer(coverage));
}

static void run_covered(bench_world *world, size_t from, size_t to)
{
    drive_batch_in(&covered_env, world, from, to);
}

static void stop_covered(bench_world *world)
{
    wile_observer_remove(&covered_env, wile_coverage_observer(coverage));
    wile_coverage_destroy(coverage);
    drive_stop(world);
}

static void start_without_exact_time(bench_world *world)
{
    static wile_row rows[1024];
    size_t count = 0;
    for (int i = 0, depth = 1; depth > 0; i++) {
        depth += wile__opens_block(w4[i].kind) - (w4[i].kind == WILE_ROW_END);
        if (count == sizeof rows / sizeof *rows)
            abort();
        if (w4[i].kind != WILE_ROW_EXACT_TIME)
            rows[count++] = w4[i];
    }
    drive_start(world, rows, world->count);
    world->checksum = 0x41838571afc59543; /* from a run, since no switch plays this boss */
}

static const bench_impl frame_time = {"no_exact_time", sizeof(chart_boss), start_without_exact_time,
                                      drive_batch, drive_stop};
static const bench_impl recorded = {"one_recorded", sizeof(chart_boss), start_recorded,
                                    run_recorded, stop_recorded};
static const bench_impl covered = {"coverage", sizeof(chart_boss), start_covered, run_covered,
                                   stop_covered};

const bench_impl *const w4_features[] = {&w4_wile_batch, &held,           &variables,  &eventless,
                                         &waiting_send,  &large_payload,  &freeze,     &pause,
                                         &getter,        &arithmetic,     &recorded,   &covered,
                                         &cooldowns,     &configurations, &frame_time, NULL};
