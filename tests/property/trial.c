#include "trial.h"

#include "chart/kinds.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROW(kind) [WILE_ROW_##kind] = #kind

/* clang-format off */
static const char *const row_names[WILE_ROW_KIND_ROOM] = {
    ROW(STATE), ROW(PARALLEL), ROW(FINAL), ROW(CHOICE), ROW(HISTORY), ROW(INITIAL), ROW(ENTRY),
    ROW(EXIT), ROW(UPDATE), ROW(PAUSE), ROW(DEFER), ROW(TRANSITION), ROW(TARGET), ROW(ON),
    ROW(ON_DONE), ROW(ALWAYS), ROW(WHEN), ROW(IF), ROW(PRIORITY), ROW(LOCAL), ROW(RESUME),
    ROW(AFTER), ROW(EVERY), ROW(COOLDOWN), ROW(HELD), ROW(WEIGHT), ROW(SCORE), ROW(CALL),
    ROW(RAISE), ROW(SEND), ROW(CANCEL), ROW(ASSIGN), ROW(BRANCH), ROW(ELSE), ROW(EXACT_TIME),
    ROW(PART), ROW(MOUNT), ROW(PRIVATE_EVENT), ROW(SEQUENCE), ROW(STATE_VARIABLE), ROW(FREEZE),
    ROW(NO_REPEAT), ROW(FINISH), ROW(DELAY), ROW(EXTENDS), ROW(REPLACE), ROW(EXTEND), ROW(REMOVE)};
/* clang-format on */

static void print_chart(const random_chart *model)
{
    int depth = 0;
    for (const wile_row *row = model->rows; row < model->rows + model->row_count; row++) {
        bool opens = wile__row_has(row->kind, WILE_ROW_OPENS_BLOCK);
        if (opens || row->kind == WILE_ROW_MOUNT)
            printf("\n%*s", 2 * depth, "");
        depth += opens - (row->kind == WILE_ROW_END && depth > 0);
        if (!row_names[row->kind])
            continue;
        printf("%s(%s%s%s", row_names[row->kind], row->text ? row->text : "",
               row->detail ? ", " : "", row->detail ? row->detail : "");
        if (row->a || row->b)
            printf(" %.0f %.0f %g", (double)row->a, (double)row->b, row->number);
        printf(") ");
    }
    printf("\n");
}

void trial_fail(const trial *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("seed %lu, call %ld: ", (unsigned long)t->seed, t->calls);
    vprintf(format, arguments); /* NOLINT(clang-analyzer-valist.Uninitialized): it is started */
    va_end(arguments);
    printf("\n");
    print_chart(t->model);
    (void)fflush(stdout);
    _Exit(EXIT_FAILURE);
}

wile_chart *trial_create(const trial *t, const wile_row *outline)
{
    wile_report report;
    wile_chart *chart = wile_chart_create(outline, NULL, &report);
    CHECK(t, chart, "the chart was refused: %s", report.text);
    return chart;
}

void trial_open(trial *t, uint64_t seed, unsigned allowed)
{
    *t = (trial){
        .seed = seed, .allowed = allowed, .dice = ~seed, .model = random_chart_make(seed, allowed)};
    t->chart = trial_create(t, t->model->outline);
}

void trial_close(trial *t)
{
    wile_chart_destroy(t->chart);
    free(t->model);
}

static void watch(void *user, const wile_notice *notice)
{
    subject *s = user;
    if (notice->kind == WILE_NOTICE_TRANSITION)
        trace_add(&s->trace, '>', s->transition_of[notice->index]);
    if (notice->kind != WILE_NOTICE_ENTER && notice->kind != WILE_NOTICE_EXIT)
        return;
    int state = s->state_of[notice->index];
    bool enters = notice->kind == WILE_NOTICE_ENTER;
    CHECK(s->t, enters == !(s->entered & only(state)), "%s is %s twice", notice->name,
          enters ? "entered" : "exited");
    s->entered ^= only(state);
    trace_add(&s->trace, enters ? '+' : '-', state);
}

/* Both have them in order, but the library may leave out a sequence's `on done Failed`. */
static void pair_transitions(subject *s, int state, wile_span span)
{
    const random_transition *all = s->t->model->transitions;
    int next = 0;
    while (span.count && all[next].source != state)
        next++;
    for (int i = span.first; i < span.first + span.count; i++) {
        const wile_transition_info *info = wile_view_transition(s->chart, i);
        if (info->implied && all[next].outcome)
            next += !wile_view_event(s->chart, info->events.items[0])->outcome;
        s->is_in_chart[next] = true;
        s->transition_of[i] = next++;
    }
}

void subject_open(subject *s, trial *t, const wile_chart *chart)
{
    memset(s, 0, sizeof *s);
    s->t = t;
    s->chart = chart;
    s->observer = (wile_observer){.notify = watch, .user = s};
    wile_observer_add(&s->env, &s->observer);
    s->env.world = &random_world;
    for (int state = 0; state < t->model->state_count; state++) {
        if (random_is_history(t->model, state))
            continue;
        int index = state ? wile_find_state(chart, t->model->states[state].path, NULL) : 0;
        CHECK(t, index >= 0, "%s is missing", t->model->states[state].path);
        s->state_of[index] = state;
        pair_transitions(s, state, wile_view_state(chart, index)->transitions);
    }
}

/* Returns whether the state is an active leaf. */
static bool check_state(const subject *s, int state, bool stopped)
{
    const wile_state_info *info = wile_view_state(s->chart, state);
    bool active = state ? wile_is_active(&s->env, s->chart, &s->agent, state) : !stopped;
    CHECK(s->t, !active || info->kind < (s->failed ? WILE_KIND_HISTORY : WILE_KIND_CHOICE),
          "the agent rests in %s", info->label);
    if (info->kind >= WILE_KIND_HISTORY)
        return false;
    CHECK(s->t, !state || active == ((s->entered & only(s->state_of[state])) != 0),
          "the trace disagrees on whether %s is active", info->label);
    int children = 0;
    int active_children = 0;
    for (int child = state + 1; child < info->end; child = wile_view_state(s->chart, child)->end) {
        children += wile_view_state(s->chart, child)->kind < WILE_KIND_HISTORY;
        active_children += wile_is_active(&s->env, s->chart, &s->agent, child);
    }
    int wanted = !active ? 0 : info->kind == WILE_KIND_PARALLEL ? children : children > 0;
    CHECK(s->t, active_children == wanted, "'%s' has %d active children", info->label,
          active_children);
    return active && !children;
}

void subject_check(const subject *s)
{
    int leaves[RANDOM_MAX_STATES];
    int count = wile_active_leaves(&s->env, s->chart, &s->agent, leaves, RANDOM_MAX_STATES);
    bool stopped = !count && wile_is_done(&s->env, s->chart, &s->agent);
    int found = 0;
    for (int state = 0; state < wile_view_chart(s->chart)->state_count; state++)
        if (check_state(s, state, stopped))
            CHECK(s->t, found < count && leaves[found++] == state, "an active leaf is not listed");
    CHECK(s->t, found == count && count <= wile_view_chart(s->chart)->max_leaves,
          "%d leaves are listed", count);
}

void subject_adopt(subject *s, wile_status status)
{
    s->t->calls++;
    s->failed = status < 0;
    s->entered = 0;
    for (int state = 1; state < wile_view_chart(s->chart)->state_count; state++)
        if (wile_is_active(&s->env, s->chart, &s->agent, state))
            s->entered |= only(s->state_of[state]);
    subject_check(s);
}

static wile_status checked(subject *s, wile_status status)
{
    s->t->calls++;
    s->failed = status < 0;
    CHECK(s->t, status >= 0 || status == WILE_ERROR_RUNAWAY || status == WILE_ERROR_QUEUE_FULL,
          "%s", s->env.error.text);
    subject_check(s);
    return status;
}

wile_status subject_start(subject *s, const random_facts *facts, uint64_t seed)
{
    wile_start_options options = {.seed = seed};
    s->agent.facts = *facts;
    s->entered = 0;
    s->trace.count = 0;
    return checked(s, wile_start_with(&s->env, s->chart, &s->agent, &options));
}

wile_status subject_apply(subject *s, const random_input *input)
{
    s->trace.count = 0;
    return checked(s, random_input_apply(input, &s->env, s->chart, &s->agent));
}

wile_status subject_stop(subject *s)
{
    s->trace.count = 0;
    return checked(s, wile_stop(&s->env, s->chart, &s->agent));
}

void facts_disturb(random_facts *facts, uint64_t dice)
{
    for (int count = random_below(&dice, 6); count > 0; count--)
        random_field_shake(facts, &dice);
}

bool subject_disturb(subject *s, uint64_t dice, bool anyway)
{
    if (!anyway && !(wile_is_done(&s->env, s->chart, &s->agent) && dice % 2)) {
        facts_disturb(&s->agent.facts, dice);
        return false;
    }
    random_facts facts = random_facts_make(&dice);
    subject_start(s, &facts, dice);
    return true;
}

/* Only the items around one position. */
static void print_trace(const trial *t, const char *title, const trace_list *trace, int around)
{
    printf("%s:", title);
    for (int i = around > 30 ? around - 30 : 0; i < trace->count && i < around + 10; i++) {
        trace_item item = trace->items[i];
        int state = item.sign == '>' ? t->model->transitions[item.index].source : item.index;
        printf(" %c%s", item.sign, item.sign == '#' ? "" : t->model->states[state].path);
        if (item.sign == '>')
            printf("#%d", item.index);
    }
    printf("\n");
}

void check_same_traces(const trial *t, const trace_list *expected, const trace_list *actual)
{
    int at = 0;
    while (at < expected->count && at < actual->count &&
           expected->items[at].sign == actual->items[at].sign &&
           expected->items[at].index == actual->items[at].index)
        at++;
    if (at == expected->count && at == actual->count)
        return;
    print_trace(t, "expected", expected, at);
    print_trace(t, "  actual", actual, at);
    trial_fail(t, "the traces differ at item %d", at);
}

void check_same_agents(const trial *t, const wile_chart *chart, const random_agent *expected,
                       const random_agent *actual)
{
    CHECK(t, random_facts_equal(&expected->facts, &actual->facts), "the actions differ");
    for (size_t i = 0; i < wile_view_chart(chart)->brain_size; i++)
        CHECK(t, expected->brain.bytes[i] == actual->brain.bytes[i], "the brains differ at byte %d",
              (int)i);
}

void check_same_runs(trial *t, const wile_chart *loaded)
{
    subject original;
    subject copy;
    subject_open(&original, t, t->chart);
    subject_open(&copy, t, loaded);
    while (t->calls < 200) {
        uint64_t dice = random_next(&t->dice);
        bool restart = !t->calls || random_one_in(&t->dice, 50);
        subject_disturb(&original, dice, restart);
        subject_disturb(&copy, dice, restart);
        check_same_traces(t, &original.trace, &copy.trace);
        random_input input = random_input_make(&t->dice);
        wile_status expected = subject_apply(&original, &input);
        wile_status status = subject_apply(&copy, &input);
        check_same_traces(t, &original.trace, &copy.trace);
        CHECK(t, status == expected, "the status is %d, not %d", status, expected);
        CHECK(t, random_facts_equal(&original.agent.facts, &copy.agent.facts),
              "the actions differ");
    }
}
