#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wile/scxml.h>

/* A chart may ask for more than one input has time for. */
enum { MOST_EVENTS = 12, MOST_MICROSTEPS = 4096, MOST_BRAIN_BYTES = 1 << 16 };

const wile_options fuzz_options = {.allow_unbound = true, .allow_unsupported = true};

void fuzz_fail(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: error: does not hold: %s\n", file, line, condition);
    abort();
}

void *fuzz_copy(const void *bytes, size_t size)
{
    void *copy = calloc(size ? size : 1, 1);
    REQUIRE(copy);
    return bytes && size ? memcpy(copy, bytes, size) : copy;
}

const wile_chart *fuzz_enemy(void)
{
    static wile_chart *chart;
    if (!chart)
        chart = wile_scxml_load(FUZZ_DIR "/seeds/chart/enemy.scxml", NULL, &fuzz_options, NULL);
    REQUIRE(chart && wile_view_chart(chart)->runnable);
    return chart;
}

static void *own_brain(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)env;
    (void)chart;
    return (void *)agent;
}

wile_env fuzz_env(void)
{
    return (wile_env){.find_brain = own_brain};
}

/* An active compound has one active child, an active parallel has all, and the rest have none. */
static void require_legal(const wile_env *env, const wile_chart *chart, const void *brain)
{
    if (wile_is_done(env, chart, brain))
        return;
    for (int s = 0; s < wile_view_chart(chart)->state_count; s++) {
        const wile_state_info *state = wile_view_state(chart, s);
        int children = 0;
        int active = 0;
        for (int c = s + 1; c < state->end; c = wile_view_state(chart, c)->end) {
            wile_state_kind kind = wile_view_state(chart, c)->kind;
            children += kind != WILE_KIND_HISTORY && kind != WILE_KIND_DEEP_HISTORY;
            active += wile_is_active(env, chart, brain, c);
        }
        if (s != 0 && !wile_is_active(env, chart, brain, s))
            REQUIRE(active == 0);
        else
            REQUIRE(active == (state->kind == WILE_KIND_PARALLEL ? children : children > 0));
    }
}

static void *save(wile_env *env, const wile_chart *chart, const void *brain, size_t *size)
{
    REQUIRE(wile_snapshot_save(env, chart, brain, NULL, 0, size) == WILE_OK);
    void *snapshot = fuzz_copy(NULL, *size);
    REQUIRE(wile_snapshot_save(env, chart, brain, snapshot, *size, size) == WILE_OK);
    return snapshot;
}

static bool is_in_choice(const wile_env *env, const wile_chart *chart, const void *brain)
{
    for (int s = 0; s < wile_view_chart(chart)->state_count; s++)
        if (wile_view_state(chart, s)->kind == WILE_KIND_CHOICE &&
            wile_is_active(env, chart, brain, s))
            return true;
    return false;
}

static void require_snapshot_loads_as_saved(wile_env *env, const wile_chart *chart,
                                            const void *brain)
{
    size_t size = 0;
    size_t size_again = 0;
    void *snapshot = save(env, chart, brain, &size);
    void *loaded = fuzz_copy(NULL, wile_view_chart(chart)->brain_size);
    wile_status status = wile_snapshot_load(env, chart, loaded, snapshot, size, NULL);
    if (is_in_choice(env, chart, brain)) {
        /* A runaway left it there, and loading takes it on through the choice. */
        REQUIRE(status == WILE_ADAPTED || status == WILE_ERROR_RUNAWAY ||
                status == WILE_ERROR_QUEUE_FULL);
        require_legal(env, chart, loaded);
    } else {
        REQUIRE(status == WILE_OK);
        void *again = save(env, chart, loaded, &size_again);
        REQUIRE(size == size_again && memcmp(snapshot, again, size) == 0);
        free(again);
    }
    free(loaded);
    free(snapshot);
}

static void step(wile_env *env, const wile_chart *chart, void *brain, const wile_question *input)
{
    char verdicts[256];
    (void)wile_why_text(env, chart, brain, input, verdicts, sizeof verdicts);
    wile_status status =
        input->event == WILE_EVENT_TICK
            ? wile_tick(env, chart, brain, input->dt)
            : wile_send(env, chart, brain, input->event, input->payload, input->size);
    REQUIRE(status >= 0 || status == WILE_ERROR_RUNAWAY || status == WILE_ERROR_QUEUE_FULL);
    require_legal(env, chart, brain);
}

void fuzz_play(const wile_chart *chart, void *brain)
{
    static const wile_time frames[] = {WILE_MS(16), 0, WILE_SECONDS(1), WILE_SECONDS(1e6)};
    const wile_chart_info *info = wile_view_chart(chart);
    wile_env env = fuzz_env();
    require_legal(&env, chart, brain);
    for (int i = 0; i < 4 || (i < info->event_count && i < MOST_EVENTS); i++) {
        const wile_event_info *event = wile_view_event(chart, i);
        void *payload = event && event->payload_size ? fuzz_copy(NULL, event->payload_size) : NULL;
        step(&env, chart, brain,
             &(wile_question){.event = event ? event->id : WILE_EVENT_UNNAMED,
                              .payload = payload,
                              .size = event ? event->payload_size : 0});
        free(payload);
        step(&env, chart, brain, &(wile_question){.event = WILE_EVENT_TICK, .dt = frames[i % 4]});
        if (i < info->variable_count)
            REQUIRE(wile_variable_set(&env, chart, brain, i, i * 2.5) >= 0 ||
                    wile_view_variable(chart, i)->state > 0);
        if (i % 4 == 0)
            require_snapshot_loads_as_saved(&env, chart, brain);
    }
}

void fuzz_start_and_play(const wile_chart *chart)
{
    const wile_chart_info *info = wile_view_chart(chart);
    if (info->brain_size > MOST_BRAIN_BYTES ||
        info->limits[WILE_LIMIT_MICROSTEPS] > MOST_MICROSTEPS)
        return;
    wile_env env = fuzz_env();
    void *brain = fuzz_copy(NULL, info->brain_size);
    wile_status status = wile_start(&env, chart, brain);
    if (info->runnable)
        fuzz_play(chart, brain);
    else
        REQUIRE(status < 0);
    free(brain);
}
