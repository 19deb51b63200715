/* The line `tick`. Its output has a line for each moment at which something happened, and folds
 * moments that did the same into one. A moment is a whole tick, or in exact time, also a deadline
 * within it. */
#include "script/line_trace.h"
#include "script/lines.h"
#include "script/transcript.h"

#include "base/number.h"
#include "script/twin.h"

#include <inttypes.h>
#include <string.h>
#include <wile/machine.h>

/* Neighbouring moments that did the same, which are shown as one line. */
typedef struct streak {
    size_t first, end;
    wile_time from, to;
    uint64_t count;
} streak;

typedef struct ticking {
    script *s;
    streak same;
    size_t first;     /* the first item of the present moment */
    wile_time began;  /* the clock before the present tick */
    wile_time passed; /* of that tick */
} ticking;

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

static void say_moment(ticking *ticks)
{
    script *s = ticks->s;
    const script_trace *trace = &s->trace;
    streak *same = &ticks->same;
    size_t length = trace->count - ticks->first;
    if (!same->count || length != same->end - same->first ||
        (length && memcmp(trace->items + ticks->first, trace->items + same->first,
                          length * sizeof *trace->items) != 0)) {
        say_streak(s, same);
        *same = (streak){.first = ticks->first, .end = trace->count, .from = s->clock};
    }
    same->to = s->clock;
    same->count++;
    ticks->first = trace->count;
    if (trace->logs.length || trace->outcomes.length) {
        say_streak(s, same);
        script_say_logs(s);
    }
}

/* Keeps the script's clock, which a tick that is cut short moves by less than was asked. */
static void follow_time(void *user, const wile_notice *notice)
{
    ticking *ticks = user;
    script *s = ticks->s;
    wile_time passed = notice->kind == WILE_NOTICE_RETURN ? notice->call->dt : notice->passed;
    if (passed == ticks->passed)
        return;
    if (s->info->exact_time && !s->options.json && s->trace.count > ticks->first &&
        notice->kind != WILE_NOTICE_RETURN)
        say_moment(ticks);
    ticks->passed = passed;
    s->clock = ticks->began < WILE_TIME_MAX - passed ? ticks->began + passed : WILE_TIME_MAX;
}

static void say_cut_short(ticking *ticks, wile_time dt)
{
    script *s = ticks->s;
    s->trace.was_cut_short = true;
    if (s->options.json)
        return;
    say_streak(s, &ticks->same);
    wile__text_add(&s->out, "  cut short: so much fell due that only ");
    wile__text_duration(&s->out, ticks->passed);
    wile__text_add(&s->out, " of the tick's ");
    wile__text_duration(&s->out, dt);
    script_say(s, " passed\n");
}

static wile_status tick_once(ticking *ticks, wile_time dt)
{
    script *s = ticks->s;
    ticks->began = s->clock;
    ticks->passed = 0;
    wile_status status = wile_tick(&s->env, s->chart, s->brain, dt);
    if (!s->options.json && status != WILE_ERROR_RUNAWAY)
        say_moment(ticks);
    if (status == WILE_CUT_SHORT)
        say_cut_short(ticks, dt);
    if (status >= 0)
        script_twin_offer(s, &(wile_question){.event = WILE_EVENT_TICK, .dt = dt});
    return status;
}

static bool may_go_on(const script *s)
{
    return !s->trace.too_long && !s->stopped && !s->trace.breach_count;
}

script_result script_tick(script *s)
{
    wile__ticks asked = {.dt = WILE_DEFAULT_FRAME, .count = 1};
    char problem[512];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    if (!wile__read_ticks(&s->rest, 0, s->options.max_ticks, &asked, &text))
        return script_fail(s, SCRIPT_BAD_INPUT, "%s", problem);
    script_say_line(s);
    script_trace_clear(&s->trace);
    ticking ticks = {.s = s};
    wile_observer clock = {.notify = follow_time, .user = &ticks};
    wile_observer_add(&s->env, &clock);
    wile_status status = WILE_OK;
    for (uint64_t i = 0; i < asked.count && status >= 0 && may_go_on(s); i++)
        status = tick_once(&ticks, asked.dt);
    wile_observer_remove(&s->env, &clock);
    say_streak(s, &ticks.same);
    return script_end_step(s, status, NULL);
}
