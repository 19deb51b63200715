/* The differences between two charts, as lines of text. */
#include "base/number.h"
#include "base/report.h"
#include "chart/kinds.h"
#include "compare.h"
#include "scene/captions.h"

#include <string.h>

typedef struct differ {
    scene_store store;
    comparison found;
    const wile_chart *before, *after;
    wile__text out;
    int count;
} differ;

static void begin(differ *d, const char *verb, const char *noun)
{
    wile__text_printf(&d->out, "%s%s %s ", d->count++ ? "\n" : "", verb, noun);
}

/* No name may break the rule of a line for each difference. */
static void say(differ *d, const char *string)
{
    while (*string)
        string += wile__words_character(&d->out, string);
}

static void say_scratch(differ *d)
{
    say(d, d->store.scratch.length ? d->store.scratch.bytes : "(none)");
    wile__text_clear(&d->store.scratch);
}

static void say_state(differ *d, const wile_chart *chart, int state)
{
    say(d, state ? wile_view_state(chart, state)->label : "(top level)");
}

static void say_transition(differ *d, const wile_chart *chart, int transition, bool in_full)
{
    const wile_transition_info *info = wile_view_transition(chart, transition);
    say_state(d, chart, info->source);
    say(d, " -> ");
    wile__facet_show_transition(&d->store.scratch, chart, transition, FACET_TARGET);
    say_scratch(d);
    say(d, " on ");
    wile__words_transition(&d->store.scratch, chart, transition, !in_full);
    say_scratch(d);
    if (in_full)
        wile__words_detail(&d->store.scratch, info);
    if (d->store.scratch.length) {
        say(d, " (");
        say_scratch(d);
        say(d, ")");
    }
}

typedef const char *show_fn(wile__text *text, const wile_chart *chart, int index, int facet);

static void say_change(differ *d, show_fn *show, int former, int index, int facet)
{
    wile__text_printf(&d->out, ": %s was ", show(&d->store.scratch, d->before, former, facet));
    say_scratch(d);
    say(d, ", now ");
    show(&d->store.scratch, d->after, index, facet);
    say_scratch(d);
}

static void list_lone_state(differ *d, const char *verb, const wile_chart *chart, int state)
{
    int parent = wile_view_state(chart, state)->parent;
    begin(d, verb, "state");
    say_state(d, chart, state);
    if (parent) {
        say(d, " in ");
        say_state(d, chart, parent);
    }
    const char *separator = ": ";
    for (int facet = 0; facet < STATE_FACET_COUNT; facet++) {
        const char *name = wile__facet_show_state(&d->store.scratch, chart, state, facet);
        if (facet == FACET_KIND &&
            wile__kind_has(wile_view_state(chart, state)->kind, WILE_KIND_IS_ORDINARY))
            wile__text_clear(&d->store.scratch);
        if (d->store.scratch.length) {
            wile__text_printf(&d->out, "%s%s ", separator, name);
            say_scratch(d);
            separator = "; ";
        }
    }
}

static void list_state(differ *d, int state)
{
    int former = d->found.after.state_partner[state];
    if (former < 0) {
        list_lone_state(d, "added", d->after, state);
        return;
    }
    if (wile__compare_state_moved(&d->found, state)) {
        begin(d, "moved", "state");
        say(d, wile_view_state(d->after, state)->name);
        say(d, " from ");
        say_state(d, d->before, wile_view_state(d->before, former)->parent);
        say(d, " to ");
        say_state(d, d->after, wile_view_state(d->after, state)->parent);
    }
    unsigned changes = wile__compare_state_changes(&d->found, state);
    for (int facet = 0; facet < STATE_FACET_COUNT; facet++) {
        if (changes & 1U << facet) {
            begin(d, "changed", "state");
            say_state(d, d->after, state);
            say_change(d, wile__facet_show_state, former, state, facet);
        }
    }
    if (d->found.state_overtakes[state] >= 0) {
        begin(d, "changed", "state");
        say_state(d, d->after, state);
        say(d, ": in the order of regions, now before ");
        say_state(d, d->after, d->found.state_overtakes[state]);
    }
}

static void list_transition(differ *d, int transition)
{
    int former = d->found.after.transition_partner[transition];
    if (former < 0 || wile__compare_transition_moved(&d->found, transition)) {
        begin(d, former < 0 ? "added" : "moved", "transition");
        say_transition(d, d->after, transition, true);
        if (former >= 0) {
            say(d, ": its source was ");
            say_state(d, d->before, wile_view_transition(d->before, former)->source);
        }
        return;
    }
    unsigned changes = wile__compare_transition_changes(&d->found, transition);
    for (int facet = 0; facet < FACET_COUNT; facet++) {
        if (changes & 1U << facet) {
            begin(d, "changed", "transition");
            say_transition(d, d->after, transition, false);
            say_change(d, wile__facet_show_transition, former, transition, facet);
        }
    }
    if (d->found.transition_overtakes[transition] >= 0) {
        begin(d, "changed", "transition");
        say_transition(d, d->after, transition, false);
        say(d, ": in the order tried, now before ");
        say_transition(d, d->after, d->found.transition_overtakes[transition], false);
    }
}

static void show_variable(wile__text *text, const wile_variable_info *info)
{
    if (info->is_field)
        wile__text_printf(text, "%s field%s", wile__type_name(info->type),
                          info->first ? " = " : "");
    wile__words_expression(text, info->first ? info->first : "");
}

static const char *variable_meaning(differ *d, const wile_variable_info *info)
{
    show_variable(&d->store.scratch, info);
    wile__facet_normalize(&d->store.scratch, wile__store_keep(&d->store));
    return wile__store_keep(&d->store);
}

static void list_variables(differ *d)
{
    const wile_variable_info *info = NULL;
    for (int i = 0; (info = wile_view_variable(d->before, i)); i++) {
        if (wile_find_variable(d->after, info->name) < 0) {
            begin(d, "removed", "variable");
            say(d, info->name);
        }
    }
    for (int i = 0; (info = wile_view_variable(d->after, i)); i++) {
        const wile_variable_info *former =
            wile_view_variable(d->before, wile_find_variable(d->before, info->name));
        if (former && strcmp(variable_meaning(d, former), variable_meaning(d, info)) == 0)
            continue;
        begin(d, former ? "changed" : "added", "variable");
        say(d, info->name);
        say(d, former ? ": was " : ": ");
        if (former) {
            show_variable(&d->store.scratch, former);
            say_scratch(d);
            say(d, ", now ");
        }
        show_variable(&d->store.scratch, info);
        say_scratch(d);
    }
}

static void list_limits(differ *d)
{
    static const char *const names[] = {"queued events", "deferred events", "delayed sends",
                                        "microsteps"};
    for (size_t i = 0; i < WILE_COUNT(names); i++) {
        const int values[] = {wile_view_chart(d->before)->limits[i],
                              wile_view_chart(d->after)->limits[i]};
        if (values[0] == values[1])
            continue;
        begin(d, "changed", "limit on");
        say(d, names[i]);
        for (int side = 0; side < 2; side++) {
            say(d, side ? ", now " : ": was ");
            if (values[side])
                wile__text_printf(&d->out, "%d", values[side]);
            else
                say(d, "the default");
        }
    }
}

static void list_all(differ *d)
{
    list_variables(d);
    list_limits(d);
    for (int state = 1; state < d->found.before.state_count; state++)
        if (d->found.before.state_partner[state] < 0)
            list_lone_state(d, "removed", d->before, state);
    for (int state = 0; state < d->found.after.state_count; state++)
        list_state(d, state);
    for (int t = 0; t < d->found.before.transition_count; t++) {
        if (d->found.before.transition_partner[t] < 0) {
            begin(d, "removed", "transition");
            say_transition(d, d->before, t, true);
        }
    }
    for (int t = 0; t < d->found.after.transition_count; t++)
        list_transition(d, t);
    wile__words_separate(&d->out, "\n");
}

int wile_viz_diff(const wile_chart *before, const wile_chart *after,
                  const wile_viz_options *options, wile_write_fn *write, void *user,
                  wile_report *report)
{
    if (!before || !after)
        return wile__fail(report, WILE_ERROR_MISUSE, "error: wile_viz_diff needs two charts");
    const wile_allocator allocator = options ? options->allocator : (wile_allocator){0};
    differ d = {.before = before, .after = after, .out.allocator = &allocator};
    wile__store_open(&d.store, &allocator);
    if (wile__compare(&d.found, &d.store, before, after))
        list_all(&d);
    int result = d.count;
    if (wile__store_failed(&d.store) || d.out.failed)
        result = wile__fail(report, WILE_ERROR_MEMORY, "error: out of memory");
    else if (write && d.count && !write(user, d.out.bytes, d.out.length))
        result = wile__fail(report, WILE_ERROR_IO, "error: the differences could not be written");
    else
        wile__reporter_make(report, NULL, NULL);
    wile__text_free(&d.out);
    wile__store_close(&d.store);
    return result;
}
