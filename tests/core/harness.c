#include "harness.h"

#include <stdio.h>

struct rig rig;

WILE_CHART(game,
    WILE_AGENT(enemy, brain),
    WILE_FIELD(enemy, distance), WILE_FIELD(enemy, hp), WILE_FIELD(enemy, count),
    WILE_EVENT(EV_GO, "go"), WILE_EVENT(EV_BACK, "back"), WILE_EVENT(EV_STUN, "stun"),
    WILE_EVENT(EV_WAKE, "wake"), WILE_EVENT(EV_ORDER, "order"),
    WILE_EVENT(EV_HIT, "hit", hit_info), WILE_EVENT(EV_BURN, "hit.fire", hit_info),
    WILE_PAYLOAD(EV_HIT, hit_info, damage), WILE_PAYLOAD(EV_HIT, hit_info, force),
    WILE_BIND_GUARD(sees));

static void append(char *text, size_t capacity, const char *sign, const char *name)
{
    size_t length = strlen(text);
    (void)snprintf(text + length, capacity - length, "%s%s%s", length ? " " : "", sign, name);
}

static void record(void *user, const wile_notice *notice)
{
    (void)user;
    const char *sign = notice->kind == WILE_NOTICE_ENTER    ? "+"
                       : notice->kind == WILE_NOTICE_EXIT   ? "-"
                       : notice->kind == WILE_NOTICE_ACTION ? "!"
                                                            : NULL;
    if (sign)
        append(rig.trace, sizeof rig.trace, sign, notice->name);
}

static void note_call(const wile_call *call, const char *name)
{
    if (rig.tuned && call->env == &rig.env)
        append(rig.trace, sizeof rig.trace, "!", name);
}

const char *visible_part(const char *trace)
{
    static const char *const calls[] = {"!first", "!second", "!third", "!tally"};
    static char part[sizeof rig.trace];
    if (!rig.tuned)
        return trace;
    part[0] = '\0';
    while (*trace) {
        size_t length = strcspn(trace, " ");
        for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
            if (strlen(calls[i]) == length && strncmp(trace, calls[i], length) == 0)
                append(part, sizeof part, "", calls[i]);
        trace += length + (trace[length] == ' ');
    }
    return part;
}

wile_chart *try_chart(const wile_row *outline, const wile_options *options)
{
    WILE_CHART(whole, WILE_USE(game), WILE_USE(outline));
    return wile_chart_create(whole, options, &rig.report);
}

void use_chart(wile_chart *chart)
{
    if (!chart)
        fail_msg("%s", rig.report.text);
    wile_chart_destroy(rig.chart);
    rig.chart = chart;
    rig.env = (wile_env){0};
    rig.agent = (enemy){.hp = 100};
    rig.observer = (wile_observer){.notify = record};
    rig.trace[0] = '\0';
    if (!rig.tuned)
        wile_observer_add(&rig.env, &rig.observer);
}

void make(const wile_row *outline)
{
    use_chart(try_chart(outline, NULL));
}

void start(const wile_row *outline)
{
    make(outline);
    assert_status(wile_start(&rig.env, rig.chart, &rig.agent), WILE_OK);
}

wile_status start_with(wile_start_options options)
{
    rig.trace[0] = '\0';
    return wile_start_with(&rig.env, rig.chart, &rig.agent, &options);
}

wile_status deliver(int event)
{
    rig.trace[0] = '\0';
    return wile_send(&rig.env, rig.chart, &rig.agent, event, NULL, 0);
}

wile_status strike(int damage)
{
    hit_info hit = {damage, 0.1F};
    rig.trace[0] = '\0';
    return wile_send(&rig.env, rig.chart, &rig.agent, EV_HIT, &hit, sizeof hit);
}

wile_status tick(double milliseconds)
{
    rig.trace[0] = '\0';
    return wile_tick(&rig.env, rig.chart, &rig.agent, WILE_MS(milliseconds));
}

const char *active(void)
{
    static char labels[1024];
    int leaves[64];
    int count = wile_active_leaves(&rig.env, rig.chart, &rig.agent, leaves, 64);
    labels[0] = '\0';
    for (int i = 0; i < count && i < 64; i++)
        append(labels, sizeof labels, "", wile_view_state(rig.chart, leaves[i])->label);
    return labels;
}

double value_of(const char *name)
{
    return wile_variable_get(&rig.env, rig.chart, &rig.agent, wile_find_variable(rig.chart, name));
}

void first(const wile_call *call)
{
    note_call(call, "first");
}

void second(const wile_call *call)
{
    note_call(call, "second");
}

void third(const wile_call *call)
{
    note_call(call, "third");
}

void tally(const wile_call *call)
{
    note_call(call, "tally");
    ((enemy *)call->agent)->count += 1 + (int)call->argument;
}

bool sees(const wile_call *call)
{
    return ((const enemy *)call->agent)->sees;
}
