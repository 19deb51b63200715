/* Asserting in a test: active states, transitions, time, tables of cases, and coverage. */
#include "testing/arguments.h"

#include "base/number.h"
#include "chart/identity.h"

#include <string.h>

enum { MAX_FIELDS = 256 };

static bool is_active(const wile_test *test, int state)
{
    return wile_is_active(&test->env, test->chart, test->agent, state);
}

/* Ends a headline whose first line is written. */
static bool fail_with_leaves(wile_test *test, wile__text *text, const char *note)
{
    wile__text_add(text, "\n  actual: ");
    wile__text_leaves(text, test);
    wile__text_add(text, note);
    return wile__failure_end(test, text);
}

static bool fail_expecting(wile_test *test, const char *expected, const char *note)
{
    wile__text text = wile__failure_begin(test);
    wile__text_printf(&text, "wrong state\nexpected: %s", expected);
    return fail_with_leaves(test, &text, note);
}

bool wile_test_active(wile_test *test, const char *states)
{
    if (!wile__test_ready(test, true))
        return false;
    wile__lexer words = wile__test_words(test, states);
    if (!wile__lexer_has_word(&words))
        return wile__failure(test, "no state is named, so there is nothing to check");
    bool all = true;
    states = words.at;
    while (wile__lexer_has_word(&words)) {
        wile__setting word;
        if (!wile__word_read_state(test, &words, &word))
            return false;
        if (word.has_value)
            return wile__failure(test, "only states can be expected; check %s with wile_test_that",
                                 word.name);
        int state = wile__word_state(test, word.name);
        if (state < 0)
            return false;
        all = all && is_active(test, state);
    }
    return all || fail_expecting(test, states, "");
}

static bool is_trace(const wile_test *test, const char *then)
{
    return strchr("+-!", *then) && wile_find_state(test->chart, then, NULL) < 0;
}

/* A `then` is states or a trace, and then values. Either part may be left out. */
static bool check_parts(wile_test *test, const char *then)
{
    const char *values = wile__values_in(test, then);
    if (!values)
        return is_trace(test, then) ? wile_test_trace(test, then) : wile_test_active(test, then);
    /* A state in a trace needs no quotes, so its name may look like values. */
    if (is_trace(test, then) && wile__test_trace_is(test, then))
        return true;
    char first[8192];
    wile__text text = wile__text_fixed(first, sizeof first);
    size_t length = (size_t)(values - then);
    while (length && strchr(" \t\r\n", then[length - 1]))
        length--;
    wile__text_append(&text, then, length);
    if (length &&
        !(is_trace(test, first) ? wile_test_trace(test, first) : wile_test_active(test, first)))
        return false;
    return wile__test_values(test, values);
}

static bool check_outcome(wile_test *test, const char *then)
{
    wile__lexer words = wile__test_words(test, then);
    if (!wile__lexer_has_word(&words))
        return wile__failure(test, "no state or trace is named, so there is nothing to check");
    then = words.at;
    if (!check_parts(test, then))
        return false;
    if (wile__harness_of(test)->fired)
        return true;
    return wile__failure(test, "no transition\nexpected: a transition to %s\n  actual: none fired",
                         then);
}

static bool check_ignored(wile_test *test, const char *when)
{
    const wile__harness *harness = wile__harness_of(test);
    if (!harness->fired && !harness->deferred)
        return true;
    const char *trace = wile__text_string(&harness->trace);
    wile__text text = wile__failure_begin(test);
    wile__text_printf(&text, "%s was not ignored\nexpected: nothing\n  actual: ", when);
    if (harness->fired && *trace)
        wile__text_trace(&text, trace, trace, false);
    else
        wile__text_add(&text, harness->fired ? "a targetless transition" : "it was deferred");
    return wile__failure_end(test, &text);
}

bool wile_test_transition(wile_test *test, const char *given, const char *when, const char *then)
{
    return wile_test_given(test, given) && wile_test_when(test, when) && check_outcome(test, then);
}

bool wile_test_ignores(wile_test *test, const char *given, const char *when)
{
    return wile_test_given(test, given) && wile_test_when(test, when) && check_ignored(test, when);
}

static int watch(wile_test *test, const char *name)
{
    int state = wile__test_ready(test, true) ? wile__word_state(test, name) : -1;
    wile__harness_of(test)->watched = state;
    return state;
}

bool wile_test_stays(wile_test *test, const char *state, wile_time duration)
{
    wile__harness *harness = wile__harness_of(test);
    if (watch(test, state) < 0)
        return false;
    if (!is_active(test, harness->watched))
        return fail_expecting(test, state, ", before any time had passed");
    wile_time began = harness->now;
    if (!wile__test_run(test, duration, &harness->watched_exited))
        return false;
    if (!harness->watched_exited)
        return true;

    wile__text text = wile__failure_begin(test);
    wile__text_printf(&text, "left %s after ", state);
    wile__text_duration(&text, harness->now - began);
    wile__text_printf(&text, "\nexpected: %s for ", state);
    wile__text_duration(&text, duration);
    return fail_with_leaves(test, &text,
                            is_active(test, harness->watched) ? ", entered again" : "");
}

bool wile_test_reaches(wile_test *test, const char *state, wile_time limit)
{
    wile__harness *harness = wile__harness_of(test);
    if (watch(test, state) < 0)
        return false;
    if (is_active(test, harness->watched))
        return true;
    if (!wile__test_run(test, limit, &harness->watched_entered))
        return false;
    if (harness->watched_entered)
        return true;

    wile__text text = wile__failure_begin(test);
    wile__text_printf(&text, "did not reach %s\nexpected: %s within ", state, state);
    wile__text_duration(&text, limit);
    return fail_with_leaves(test, &text, "");
}

static double read_variable(const wile_test *test, int variable)
{
    return wile_variable_get(&test->env, test->chart, test->agent, variable);
}

bool wile_test_case(wile_test *test, const wile_case *row)
{
    if (!wile__test_ready(test, false))
        return false;
    int count = wile_view_chart(test->chart)->variable_count;
    if (count > MAX_FIELDS)
        return wile__failure(test, "a table can put back %d fields and variables, not %d",
                             MAX_FIELDS, count);
    wile__harness *harness = wile__harness_of(test);
    wile__stub_set answers = harness->answers;
    double values[MAX_FIELDS];
    for (int i = 0; i < count; i++)
        values[i] = read_variable(test, i);

    bool passed = wile__test_given(test, row->given, true) && wile_test_when(test, row->when) &&
                  (row->then ? check_outcome(test, row->then) : check_ignored(test, row->when));

    harness->answers = answers;
    for (int i = 0; i < count; i++) {
        /* An unchanged 64-bit integer must not be rounded through a double. */
        const wile_variable_info *info = wile_view_variable(test->chart, i);
        if (info->is_field && wile__test_can_write(test, info) &&
            read_variable(test, i) != values[i])
            wile_variable_set(&test->env, test->chart, test->agent, i, values[i]);
    }
    return passed;
}

static void add_missed(wile__text *text, const wile_chart *chart, const wile_transition_info *info)
{
    const char *source = info->source ? wile_view_state(chart, info->source)->label : "(any state)";
    wile__text_printf(text, "\n%s:%d: %s %s", info->place.file, info->place.line, source,
                      info->targets.count ? "->" : "(stays)");
    for (int i = 0; i < info->targets.count; i++) {
        const wile_state_info *target = wile_view_state(chart, info->targets.items[i]);
        if (info->resumes && wile__is_history_kind(target->kind))
            target = wile_view_state(chart, target->parent);
        wile__text_printf(text, " %s%s", info->resumes ? "resume " : "", target->label);
    }
    for (int i = 0; i < info->events.count; i++) {
        const char *outcome = wile_view_event(chart, info->events.items[i])->outcome;
        if (outcome)
            wile__text_printf(text, " on done %s", outcome);
    }
    if (info->guard)
        wile__text_printf(text, " [%s]", info->guard);
}

bool wile_test_covered(wile_test *test, const wile_coverage *coverage)
{
    if (!test->chart || !coverage)
        return wile__failure(test, "the %s is NULL", test->chart ? "coverage" : "test's chart");
    int count = wile_view_chart(test->chart)->transition_count, needed = 0, missed = 0;
    for (int i = 0; i < count; i++) {
        bool is_needed = wile__needs_covering(wile_view_transition(test->chart, i));
        needed += is_needed;
        missed += is_needed && !wile_coverage_fired(coverage, i);
    }
    if (!missed)
        return true;
    wile__text text = wile__failure_begin(test);
    wile__text_printf(&text, "%d of %d transitions never fired:", missed, needed);
    for (int i = 0; i < count; i++) {
        const wile_transition_info *info = wile_view_transition(test->chart, i);
        if (wile__needs_covering(info) && !wile_coverage_fired(coverage, i))
            add_missed(&text, test->chart, info);
    }
    return false;
}
