/* The line `tick`. Its output folds ticks that did the same into one line. */
#include "script/line_trace.h"
#include "script/lines.h"
#include "script/transcript.h"

#include "base/number.h"
#include "script/twin.h"

#include <inttypes.h>
#include <string.h>
#include <wile/machine.h>

/* Neighbouring ticks that did the same, which are shown as one line. */
typedef struct streak {
    size_t first, end;
    wile_time from, to;
    uint64_t count;
} streak;

static void say_streak(script *s, streak *same)
{
    if (same->count && same->first < same->end) {
        char prefix[128];
        wile__text text = wile__text_fixed(prefix, sizeof prefix);
        wile__text_add(&text, " at ");
        wile__text_duration(&text, same->from);
        if (same->count > 1) {
            wile__text_add(&text, " to ");
            wile__text_duration(&text, same->to);
            wile__text_printf(&text, ", %" PRIu64 " times", same->count);
        }
        wile__text_add(&text, ":");
        script_say_items(s, prefix, same->first, same->end);
    }
    same->count = 0;
}

/* Takes the tick whose items start at `first`. */
static void say_tick(script *s, streak *same, size_t first)
{
    const script_trace *trace = &s->trace;
    size_t length = trace->count - first;
    if (!same->count || length != same->end - same->first ||
        (length &&
         memcmp(trace->items + first, trace->items + same->first, length * sizeof(int)) != 0)) {
        say_streak(s, same);
        *same = (streak){.first = first, .end = trace->count, .from = s->clock};
    }
    same->to = s->clock;
    same->count++;
    if (trace->logs.length) {
        say_streak(s, same);
        script_say_logs(s);
    }
}

script_result script_tick(script *s)
{
    wile__ticks ticks = {.dt = WILE_DEFAULT_FRAME, .count = 1};
    char problem[512];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    if (!wile__read_ticks(&s->rest, 0, s->options.max_ticks, &ticks, &text))
        return script_fail(s, SCRIPT_BAD_INPUT, "%s", problem);
    wile_time dt = ticks.dt;
    script_say_line(s);
    script_trace_clear(&s->trace);
    wile_status status = WILE_OK;
    streak same = {0};
    for (uint64_t i = 0; i < ticks.count && status >= 0 && !s->trace.too_long && !s->stopped; i++) {
        size_t first = s->trace.count;
        s->clock = s->clock < WILE_TIME_MAX - dt ? s->clock + dt : WILE_TIME_MAX;
        status = wile_tick(&s->env, s->chart, s->brain, dt);
        if (!s->options.json && status != WILE_ERROR_RUNAWAY)
            say_tick(s, &same, first);
        if (status >= 0)
            script_twin_offer(s, &(wile_question){.event = WILE_EVENT_TICK, .dt = dt});
    }
    say_streak(s, &same);
    return script_end_step(s, status, NULL);
}
