/* What a test stands in for: guards' answers, fields that it cannot write, and choices. */
#include "testing/arguments.h"

#include "script/grammar/stand_ins.h"

#include <string.h>

/* A stub's place in its list, or else the one after the last. */
static int find_guard_stub(const wile__stub_set *set, const char *guard)
{
    int i = 0;
    while (i < set->count && strcmp(set->items[i].guard, guard) != 0)
        i++;
    return i;
}

static int find_pin(const wile__pins *pins, int index)
{
    int i = 0;
    while (i < pins->count && pins->items[i].index != index)
        i++;
    return i;
}

/* ---- The hooks ---- */

static int answer_guard(void *user, const char *name, const wile_call *call)
{
    wile_test *test = user;
    const wile__stub_set *set = &wile__harness_of(test)->answers;
    int i = find_guard_stub(set, name);
    return call->agent == test->agent && i < set->count ? set->items[i].answer : -1;
}

static bool read_field(void *user, int variable, const wile_call *call, double *value)
{
    wile_test *test = user;
    const wile__pins *fields = &wile__harness_of(test)->answers.fields;
    int i = find_pin(fields, variable);
    /* There is one world for all agents. */
    if (i == fields->count || call->chart != test->chart ||
        (call->agent != test->agent && !wile_view_variable(call->chart, variable)->in_world))
        return false;
    *value = fields->items[i].value;
    return true;
}

static int choose_branch(void *user, int choice, const wile_call *call)
{
    wile_test *test = user;
    const wile__pins *choices = &wile__harness_of(test)->answers.choices;
    int i = find_pin(choices, choice);
    bool is_ours = call->agent == test->agent && call->chart == test->chart;
    return is_ours && i < choices->count ? (int)choices->items[i].value : -1;
}

wile_stubs wile__test_stubs(wile_test *test)
{
    return (wile_stubs){
        .answer = answer_guard, .read = read_field, .choose = choose_branch, .user = test};
}

/* ---- Setting them ---- */

void wile_test_mute(wile_test *test, bool muted)
{
    wile__harness_of(test)->stubs.mute_actions = muted;
}

bool wile_test_stub(wile_test *test, const char *guard, int answer)
{
    if (!wile__test_ready(test, false))
        return false;
    wile__suggestion suggestion = {.wrong = guard ? guard : "NULL"};
    guard = wile_view_predicate(test->chart, wile__find_guard(test->chart, &suggestion));
    if (!guard)
        return wile__word_unknown(test, "guard", &suggestion, "the chart calls no such function");

    wile__stub_set *set = &wile__harness_of(test)->answers;
    int i = find_guard_stub(set, guard);
    if (answer < 0) {
        if (i < set->count)
            set->items[i] = set->items[--set->count];
        return true;
    }
    if (i == WILE_MAX_STUBS)
        return wile__failure(test, "cannot stub %s: %d guards are stubbed already", guard, i);
    set->items[i].guard = guard;
    set->items[i].answer = answer != 0;
    if (i == set->count)
        set->count++;
    return true;
}

static bool put_pin(wile_test *test, wile__pins *pins, wile__pin pin, const char *name)
{
    int i = find_pin(pins, pin.index);
    if (i == WILE_MAX_PINS)
        return wile__failure(test, "cannot stand in for %s: the limit is %d of its kind", name, i);
    pins->items[i] = pin;
    if (i == pins->count)
        pins->count++;
    return true;
}

static void remove_pin(wile__pins *pins, int index)
{
    int i = find_pin(pins, index);
    if (i < pins->count)
        pins->items[i] = pins->items[--pins->count];
}

bool wile__test_can_write(const wile_test *test, const wile_variable_info *info)
{
    return !info->is_read_only && (!info->in_world || test->env.world);
}

bool wile__test_set(wile_test *test, int variable, double value)
{
    const wile_variable_info *info = wile_view_variable(test->chart, variable);
    wile__pins *fields = &wile__harness_of(test)->answers.fields;
    if (!wile__test_can_write(test, info))
        return put_pin(test, fields, (wile__pin){variable, value}, info->name);
    remove_pin(fields, variable);
    return wile_variable_set(&test->env, test->chart, test->agent, variable, value) >= 0 ||
           wile__failure(test, "%s", test->env.error.text);
}

bool wile_test_choose(wile_test *test, const char *choice, const char *branch)
{
    if (!wile__test_ready(test, false))
        return false;
    char problem[1024];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    int state = wile__find_choice(test->chart, choice ? choice : "NULL", &text);
    int forced = state >= 0 && branch ? wile__find_branch(test->chart, state, branch, &text) : -1;
    if (*problem)
        return wile__failure(test, "%s", problem);
    wile__pins *choices = &wile__harness_of(test)->answers.choices;
    if (branch)
        return put_pin(test, choices, (wile__pin){state, forced}, choice);
    remove_pin(choices, state);
    return true;
}
