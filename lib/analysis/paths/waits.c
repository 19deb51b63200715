/* Timers and delayed sends say how long they have left, and so does the judge of a `whenever`. A
 * guard such as `elapsed * 2 > patience` does not. So the gap between its two sides is worked out
 * for now and for a second later, and the wait is where a straight line through those reaches zero.
 * That is a guess, but it only chooses what to try. */
#include "analysis/paths/waits.h"

#include "analysis/judge/property_clocks.h"
#include "analysis/judge/waiting.h"
#include "analysis/paths/inputs.h"

#include <math.h>

enum { WAITS_MOST_CLOCK_TESTS = 256 };

typedef struct wile__waits {
    wile__wait *items;
    int count, capacity;
    int *cooling, cooling_count; /* the transitions with a cooldown */
    int tests[WAITS_MOST_CLOCK_TESTS], test_count;
    bool *accumulates; /* by state: its update assigns to the chart's own memory */
} wile__waits;

static void add_wait(wile__waits *waits, int cell, int transition, wile_time left)
{
    assert(left <= 0 || waits->count < waits->capacity);
    if (left > 0)
        waits->items[waits->count++] = (wile__wait){cell, transition, left};
}

static void add_timer_wait(wile__paths *paths, int transition, wile__timer timer)
{
    int cell = paths->chart->transitions[transition].timers[timer];
    if (cell >= 0)
        add_wait(paths->waits, cell, transition, wile__get64(paths->lint.sandbox.brain + cell));
}

/* ---- Clocks ---- */

typedef struct clock_reader {
    const wile__paths *paths;
    double later; /* seconds from now */
    bool is_idle; /* it has read the clock of a state that is not active */
} clock_reader;

double wile__paths_elapsed(const wile__paths *paths, int state)
{
    const wile_chart *chart = paths->chart;
    const wile__sandbox *sandbox = &paths->lint.sandbox;
    int cell = chart->states[state].elapsed;
    return wile_time_to_seconds(
        cell >= 0 ? -wile__get64(sandbox->brain + cell)
                  : wile__property_clock(chart, sandbox->notes + chart->clock_notes, state));
}

static double read_with_clocks(void *user, const wile__expr *leaf, wile_type *type)
{
    clock_reader *reader = user;
    const wile__sandbox *sandbox = &reader->paths->lint.sandbox;
    (void)type;
    switch (leaf->op) {
    case WILE_OP_VARIABLE:
        return wile__sandbox_get(sandbox, leaf->index);
    case WILE_OP_PREDICATE:
        return sandbox->answers[leaf->index];
    case WILE_OP_IN:
        return wile__sandbox_is_in(sandbox, leaf->index);
    case WILE_OP_DT:
        return reader->later;
    case WILE_OP_ELAPSED:
        reader->is_idle |= !wile__active(&sandbox->chart, sandbox->brain, leaf->index);
        return wile__paths_elapsed(reader->paths, leaf->index) + reader->later;
    default:
        return 0;
    }
}

int wile__clock_test_holds(wile__paths *paths, int node)
{
    clock_reader reader = {.paths = paths};
    double value = wile__expr_value(paths->chart->exprs.nodes, node, read_with_clocks, &reader);
    paths->work -= 32;
    return reader.is_idle ? -1 : wile__truthy(value);
}

static double clock_gap(clock_reader *reader, int node, double later)
{
    const wile__expr *nodes = reader->paths->chart->exprs.nodes;
    reader->later = later;
    return wile__expr_value(nodes, nodes[node].left, read_with_clocks, reader) -
           wile__expr_value(nodes, nodes[node].right, read_with_clocks, reader);
}

/* Where the two sides are equal, `>` is still false. The wait is then a moment more. */
static void add_clock_wait(wile__paths *paths, int node)
{
    const double year = 3e7;
    clock_reader reader = {.paths = paths};
    double now = clock_gap(&reader, node, 0);
    double seconds = now / (now - clock_gap(&reader, node, 1));
    paths->work -= 64;
    if (reader.is_idle || !(seconds >= 0 && seconds < year))
        return;
    wile_time left = wile_time_from_seconds(seconds);
    add_wait(paths->waits, WILE_NO_CELL, -1, left > 0 ? left : WILE_MS(1));
}

wile_list wile__clock_tests(const wile__paths *paths)
{
    return (wile_list){paths->waits->tests, paths->waits->test_count};
}

/* ---- The list ---- */

const wile__wait *wile__list_waits(wile__paths *paths, int *count)
{
    wile__waits *waits = paths->waits;
    const wile_chart *chart = paths->chart;
    const unsigned char *brain = paths->lint.sandbox.brain;
    bool accumulates = false;
    waits->count = 0;
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true)) {
        wile_span own = chart->states[state].info.transitions;
        accumulates |= waits->accumulates[state];
        for (int i = own.first; chart->states[state].has_timers && i < own.first + own.count; i++)
            for (int timer = 0; timer < WILE_TIMER_COOLDOWN; timer++)
                add_timer_wait(paths, i, (wile__timer)timer);
    }
    for (int i = 0; i < waits->cooling_count; i++)
        add_timer_wait(paths, waits->cooling[i], WILE_TIMER_COOLDOWN);
    for (int i = 0; i < wile__waiting_count(&chart->layout.delayed, brain); i++) {
        size_t entry = wile__waiting_entry(&chart->layout.delayed, i);
        add_wait(waits, (int)entry, -1, wile__get64(brain + entry));
    }
    for (int i = 0; i < waits->test_count; i++)
        add_clock_wait(paths, waits->tests[i]);
    for (int i = 0; paths->hunt && i < chart->info.property_count; i++)
        if (paths->hunt->found_at[i] < 0)
            add_wait(waits, WILE_NO_CELL, -1,
                     wile__time_to_breach(chart, paths->lint.sandbox.notes, i));
    /* A value that grows on each tick needs many of them to get anywhere. */
    if (accumulates)
        add_wait(waits, WILE_NO_CELL, -1, WILE_SECONDS(1));
    paths->work -= 8LL * (waits->count + waits->cooling_count);
    *count = waits->count;
    return waits->items;
}

int wile__most_waits(const wile__paths *paths)
{
    return paths->waits->capacity;
}

/* Operands come before their operator, so one pass finds every tree with a clock in it. */
static void find_clock_tests(wile__paths *paths)
{
    const wile__exprs *exprs = &paths->chart->exprs;
    wile__waits *waits = paths->waits;
    int end = paths->hunt ? exprs->count : paths->chart->first_property_node;
    bool *has_clock = WILE_NEW(&paths->lint.arena, bool, end);
    for (int i = 0; has_clock && i < end; i++) {
        const wile__expr *node = &exprs->nodes[i];
        has_clock[i] = node->op == WILE_OP_ELAPSED || node->op == WILE_OP_DT ||
                       (node->left >= 0 && has_clock[node->left]) ||
                       (node->right >= 0 && has_clock[node->right]);
        if (has_clock[i])
            wile__paths_note_sampling(paths);
        if (has_clock[i] && wile__is_comparison(node->op) &&
            waits->test_count < WAITS_MOST_CLOCK_TESTS)
            waits->tests[waits->test_count++] = i;
    }
}

static bool assigns_to_memory(const wile__paths *paths, wile_span actions)
{
    for (int i = actions.first; i < actions.first + actions.count; i++) {
        const wile__action *action = &paths->chart->actions[i];
        if (action->info.kind == WILE_ACTION_ASSIGN && action->operand >= 0 &&
            wile__is_memory(paths, action->operand))
            return true;
    }
    return false;
}

bool wile__waits_init(wile__paths *paths)
{
    const wile_chart *chart = paths->chart;
    const wile__layout *layout = &chart->layout;
    wile__arena *arena = &paths->lint.arena;
    wile__waits *waits = paths->waits = WILE_NEW(arena, wile__waits, 1);
    if (!waits)
        return false;
    find_clock_tests(paths);
    waits->capacity = layout->plain_timers + layout->every_timers + layout->delayed.capacity +
                      waits->test_count + chart->info.property_count + 1;
    waits->items = WILE_NEW(arena, wile__wait, waits->capacity);
    waits->cooling = WILE_NEW(arena, int, chart->info.transition_count);
    waits->accumulates = WILE_NEW(arena, bool, chart->info.state_count);
    if (arena->failed)
        return false;
    for (int i = 0; i < chart->info.transition_count; i++)
        if (chart->transitions[i].timers[WILE_TIMER_COOLDOWN] >= 0)
            waits->cooling[waits->cooling_count++] = i;
    for (int i = 0; i < chart->info.state_count; i++)
        waits->accumulates[i] = assigns_to_memory(paths, chart->states[i].info.update);
    return true;
}
