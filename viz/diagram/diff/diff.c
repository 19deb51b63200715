/* The differences between two charts, as lines of text. */
#include "base/report.h"
#include "chart/kinds.h"
#include "compare.h"
#include "declarations.h"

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
    wile__words_transition(&d->store.scratch, chart, transition,
                           in_full ? ACTIONS_IN_FULL : ACTIONS_HIDDEN);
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
        if (facet == FACET_KIND && !wile_view_state(chart, state)->is_sequence &&
            wile__kind_has(wile_view_state(chart, state)->kind, WILE_KIND_IS_ORDINARY))
            wile__text_clear(&d->store.scratch);
        if (d->store.scratch.length) {
            wile__text_printf(&d->out, "%s%s ", separator, name);
            say_scratch(d);
            separator = "; ";
        }
    }
}

static void list_state(differ *d, const comparison *found, int state)
{
    int former = found->after.state_partner[state];
    if (former < 0) {
        list_lone_state(d, "added", d->after, state);
        return;
    }
    if (wile__compare_state_moved(found, state)) {
        begin(d, "moved", "state");
        say(d, wile_view_state(d->after, state)->name);
        say(d, " from ");
        say_state(d, d->before, wile_view_state(d->before, former)->parent);
        say(d, " to ");
        say_state(d, d->after, wile_view_state(d->after, state)->parent);
    }
    unsigned changes = wile__compare_state_changes(found, state);
    for (int facet = 0; facet < STATE_FACET_COUNT; facet++) {
        if (changes & 1U << facet) {
            begin(d, "changed", "state");
            say_state(d, d->after, state);
            say_change(d, wile__facet_show_state, former, state, facet);
        }
    }
    if (found->state_overtakes[state] >= 0) {
        begin(d, "changed", "state");
        say_state(d, d->after, state);
        say(d, ": in the order of regions, now before ");
        say_state(d, d->after, found->state_overtakes[state]);
    }
}

static void list_transition(differ *d, const comparison *found, int transition)
{
    int former = found->after.transition_partner[transition];
    if (former < 0 || wile__compare_transition_moved(found, transition)) {
        begin(d, former < 0 ? "added" : "moved", "transition");
        say_transition(d, d->after, transition, true);
        if (former >= 0) {
            say(d, ": its source was ");
            say_state(d, d->before, wile_view_transition(d->before, former)->source);
        }
        return;
    }
    unsigned changes = wile__compare_transition_changes(found, transition);
    for (int facet = 0; facet < FACET_COUNT; facet++) {
        if (changes & 1U << facet) {
            begin(d, "changed", "transition");
            say_transition(d, d->after, transition, false);
            say_change(d, wile__facet_show_transition, former, transition, facet);
        }
    }
    if (found->transition_overtakes[transition] >= 0) {
        begin(d, "changed", "transition");
        say_transition(d, d->after, transition, false);
        say(d, ": in the order tried, now before ");
        say_transition(d, d->after, found->transition_overtakes[transition], false);
    }
}

static void list_all(differ *d, const comparison *found)
{
    wile__diff_declarations(d);
    for (int state = 1; state < found->before.state_count; state++)
        if (found->before.state_partner[state] < 0)
            list_lone_state(d, "removed", d->before, state);
    for (int state = 0; state < found->after.state_count; state++)
        list_state(d, found, state);
    for (int t = 0; t < found->before.transition_count; t++) {
        if (found->before.transition_partner[t] < 0) {
            begin(d, "removed", "transition");
            say_transition(d, d->before, t, true);
        }
    }
    for (int t = 0; t < found->after.transition_count; t++)
        list_transition(d, found, t);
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
    comparison found;
    if (wile__compare(&found, &d.store, before, after))
        list_all(&d, &found);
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
