/* The observer of a test: the trace of the last step, and a log of the recent ones. */
#include "testing/kit_state.h"

#include "base/number.h"
#include "script/grammar/call_items.h"
#include "script/grammar/meanings.h"

#include <string.h>

void wile__log_new_step(wile__harness *harness)
{
    harness->fired = harness->deferred = 0;
    harness->watched_entered = harness->watched_exited = false;
    harness->argument_bytes = 0;
    harness->trace =
        wile__text_fixed(harness->trace_bytes, sizeof harness->trace_bytes - WILE_ARGUMENT_BYTES);
}

void wile__log_clear(wile__harness *harness)
{
    harness->logged = 0;
    harness->now = 0;
    harness->has_verdicts = false;
    wile__log_new_step(harness);
}

static void describe_call(wile__text *text, const wile_notice *notice)
{
    const wile_call *call = notice->call;
    if (notice->kind == WILE_NOTICE_TICK) {
        wile__text_add(text, "tick ");
        wile__text_duration(text, call->dt);
    } else if (notice->kind == WILE_NOTICE_SEND) {
        const wile_event_info *event =
            wile_view_event(call->chart, wile_find_event(call->chart, call->event));
        if (event)
            wile__text_add(text, event->name);
        else
            wile__text_printf(text, "event %d", call->event);
    } else {
        wile__text_add(text, notice->kind == WILE_NOTICE_START  ? "start"
                             : notice->kind == WILE_NOTICE_STOP ? "stop"
                                                                : "load");
    }
}

static void begin_call(wile__harness *harness, const wile_notice *notice)
{
    if (!harness->driving) {
        wile__log_new_step(harness);
        harness->has_verdicts = false;
    }
    harness->busy_chart = notice->call->chart;
    wile__logged *call = &harness->call;
    call->began = harness->now;
    call->repeats = 1;
    wile__text input = wile__text_fixed(call->input, sizeof call->input);
    if (harness->input)
        wile__text_add(&input, harness->input);
    else
        describe_call(&input, notice);
    harness->call_trace = wile__text_fixed(call->trace, sizeof call->trace);
    harness->dt = notice->call->dt;
    harness->shown_at = 0;
}

wile_time wile__log_time_after(const wile__harness *harness, wile_time passed)
{
    return passed <= WILE_TIME_MAX - harness->now ? harness->now + passed : harness->now;
}

static void add_item(wile__text *text, const char *sign, const char *name)
{
    wile__text_printf(text, "%s%s%s", text->length ? " " : "", sign, name);
}

static void add_time(wile__text *text, const char *lead, wile_time time)
{
    add_item(text, "(", lead);
    wile__text_duration(text, time);
    wile__text_add(text, ")");
}

/* `passed` is less than a tick's dt if that was cut short. */
static void end_call(wile__harness *harness, int status, wile_time passed)
{
    harness->now = wile__log_time_after(harness, passed);
    harness->dt = passed;
    if (status == WILE_CUT_SHORT) {
        wile__text input = wile__text_fixed(harness->call.input, sizeof harness->call.input);
        wile__text_add(&input, "tick cut to ");
        wile__text_duration(&input, passed);
    }
    if (status < 0)
        add_item(&harness->call_trace, "", "(error)");
    else if (status == WILE_DROPPED || status == WILE_DEFERRED)
        add_item(&harness->call_trace, "", status == WILE_DROPPED ? "(dropped)" : "(deferred)");

    const wile__logged *call = &harness->call;
    wile__logged *last =
        &harness->recent[(harness->logged + WILE_RECENT_STEPS - 1) % WILE_RECENT_STEPS];
    if (harness->logged && !strcmp(last->input, call->input) && !strcmp(last->trace, call->trace))
        last->repeats++;
    else
        harness->recent[harness->logged++ % WILE_RECENT_STEPS] = *call;
}

void wile__log_abandoned_call(wile__harness *harness)
{
    add_item(&harness->call_trace, "", "(abandoned)");
    end_call(harness, WILE_OK, harness->dt);
    harness->depth = 0;
    harness->driving = false;
    harness->input = NULL;
}

/* In exact time, what happens within a tick is marked with how far into it that is. */
static void trace_item(wile__harness *harness, const char *sign, const wile_notice *notice)
{
    bool is_marked = notice->passed < notice->call->dt || harness->shown_at;
    if (wile_view_chart(notice->call->chart)->exact_time && is_marked &&
        notice->passed > harness->shown_at) {
        add_time(&harness->call_trace, "after ", notice->passed);
        harness->shown_at = notice->passed;
    }
    add_item(&harness->trace, sign, notice->name);
    add_item(&harness->call_trace, sign, notice->name);
}

static void trace_arguments(wile__harness *harness, const wile_notice *notice)
{
    char buffer[512];
    wile__text arguments = wile__text_fixed(buffer, sizeof buffer);
    wile__text_call_arguments(&arguments, notice);
    if (!arguments.length)
        return;
    bool is_shown = wile__shows_call_arguments(notice->call->chart, notice->index);
    if (is_shown)
        wile__text_printf(&harness->call_trace, "(%s)", buffer);
    /* Arguments bring their own room, so that they leave as much for the items. */
    size_t size = arguments.length + 2;
    harness->argument_bytes += size;
    if (harness->argument_bytes > WILE_ARGUMENT_BYTES || harness->trace.failed)
        return;
    harness->trace.capacity += size;
    wile__text_add(&harness->trace, is_shown ? WILE_SHOWN_ARGUMENTS : WILE_HIDDEN_ARGUMENTS);
    wile__text_add(&harness->trace, buffer);
    wile__text_add(&harness->trace, WILE_END_OF_ARGUMENTS);
}

static void trace_outcome(wile__harness *harness, const wile_notice *notice)
{
    char buffer[256];
    wile__text outcome = wile__text_fixed(buffer, sizeof buffer);
    if (!wile__text_outcome(&outcome, notice))
        return;
    add_item(&harness->call_trace, "(", buffer);
    wile__text_add(&harness->call_trace, ")");
}

void wile__log_notice(void *test, const wile_notice *notice)
{
    wile__harness *harness = wile__harness_of(test);
    if (notice->call->agent != ((wile_test *)test)->agent)
        return;
    switch (notice->kind) {
    case WILE_NOTICE_START:
    case WILE_NOTICE_LOAD:
    case WILE_NOTICE_SEND:
    case WILE_NOTICE_TICK:
    case WILE_NOTICE_STOP:
        /* Calls on one agent and chart never nest, so a callback has left the last by a jump. */
        if (harness->depth && harness->busy_chart == notice->call->chart)
            wile__log_abandoned_call(harness);
        if (harness->depth++ == 0)
            begin_call(harness, notice);
        break;
    case WILE_NOTICE_RETURN:
        if (--harness->depth == 0)
            end_call(harness, notice->index, notice->call->dt);
        break;
    case WILE_NOTICE_DEFERRED:
        harness->deferred++;
        break;
    case WILE_NOTICE_TRANSITION:
        harness->fired++;
        break;
    case WILE_NOTICE_EXIT:
        harness->watched_exited |= notice->index == harness->watched;
        trace_item(harness, "-", notice);
        break;
    case WILE_NOTICE_ENTER:
        harness->watched_entered |= notice->index == harness->watched;
        trace_item(harness, "+", notice);
        break;
    case WILE_NOTICE_ACTION:
        trace_item(harness, "!", notice);
        trace_arguments(harness, notice);
        break;
    case WILE_NOTICE_OFFER:
        trace_outcome(harness, notice);
        break;
    default:
        break;
    }
}

static void add_line(wile__text *text, const wile__logged *call)
{
    char time[32], input[WILE_INPUT_SIZE + 24];
    wile__text part = wile__text_fixed(time, sizeof time);
    wile__text_duration(&part, call->began);
    part = wile__text_fixed(input, sizeof input);
    wile__text_add(&part, call->input);
    if (call->repeats > 1)
        wile__text_printf(&part, " x%ld", call->repeats);
    if (call->trace[0])
        wile__text_printf(text, "\n%8s  %-18s  %s", time, input, call->trace);
    else
        wile__text_printf(text, "\n%8s  %s", time, input);
}

void wile__text_recent(wile__text *text, const wile__harness *harness)
{
    long first = harness->logged > WILE_RECENT_STEPS ? harness->logged - WILE_RECENT_STEPS : 0;
    if (harness->logged)
        wile__text_add(text, first ? "\nrecent steps:\n     ..." : "\nrecent steps:");
    for (long i = first; i < harness->logged; i++)
        add_line(text, &harness->recent[i % WILE_RECENT_STEPS]);
}
