/* The observer of a test: the trace of the last step, and a log of the recent ones. */
#include "testing/kit_state.h"

#include "base/number.h"

#include <string.h>

void wile__log_new_step(wile__harness *harness)
{
    harness->fired = harness->deferred = 0;
    harness->watched_entered = harness->watched_exited = false;
    harness->trace = wile__text_fixed(harness->trace_bytes, sizeof harness->trace_bytes);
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
    if (notice->kind == WILE_NOTICE_TICK && notice->call->dt <= WILE_TIME_MAX - harness->now)
        harness->now += notice->call->dt;
}

static void add_item(wile__text *text, const char *sign, const char *name)
{
    wile__text_printf(text, "%s%s%s", text->length ? " " : "", sign, name);
}

static void end_call(wile__harness *harness, int status)
{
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
    end_call(harness, WILE_OK);
    harness->depth = 0;
    harness->driving = false;
    harness->input = NULL;
}

static void trace_item(wile__harness *harness, const char *sign, const char *name)
{
    add_item(&harness->trace, sign, name);
    add_item(&harness->call_trace, sign, name);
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
            end_call(harness, notice->index);
        break;
    case WILE_NOTICE_DEFERRED:
        harness->deferred++;
        break;
    case WILE_NOTICE_TRANSITION:
        harness->fired++;
        break;
    case WILE_NOTICE_EXIT:
        harness->watched_exited |= notice->index == harness->watched;
        trace_item(harness, "-", notice->name);
        break;
    case WILE_NOTICE_ENTER:
        harness->watched_entered |= notice->index == harness->watched;
        trace_item(harness, "+", notice->name);
        break;
    case WILE_NOTICE_ACTION:
        trace_item(harness, "!", notice->name);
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
