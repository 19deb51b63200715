/* Lays out the brain. States that are never active together share their room in it. */
#include "chart/passes.h"

enum { MAX_BRAIN = 16 << 20 };

/* Counts cells of one sort. A state's own come after its ancestors', and regions lie side by side.
 */
typedef struct cell_share {
    int own, first;
    int below; /* the cells that its descendants need */
} cell_share;

static int share_cells(const wile_chart *chart, cell_share *shares)
{
    for (int state = chart->info.state_count - 1; state > 0; state--) {
        int parent = chart->states[state].info.parent;
        int extent = shares[state].own + shares[state].below;
        if (chart->states[parent].info.kind == WILE_KIND_PARALLEL)
            shares[parent].below += extent;
        else if (shares[parent].below < extent)
            shares[parent].below = extent;
    }
    for (int state = 0; state < chart->info.state_count; state++) {
        const wile_state_info *info = &chart->states[state].info;
        int next = shares[state].first + shares[state].own;
        for (int child = state + 1; child < info->end; child = chart->states[child].info.end) {
            shares[child].first = next;
            if (info->kind == WILE_KIND_PARALLEL)
                next += shares[child].own + shares[child].below;
        }
    }
    return shares[0].own + shares[0].below;
}

static size_t place_slots(wile_chart *chart, cell_share *shares)
{
    for (int state = 0; state < chart->info.state_count; state++)
        shares[state] = (cell_share){wile__is_leaf(&chart->states[state]), 0, 0};
    chart->info.max_leaves = share_cells(chart, shares);
    chart->layout.slots = chart->info.max_leaves ? chart->info.max_leaves : 1;
    size_t size = 2 * (size_t)chart->layout.slots;
    for (int index = 0; index < chart->info.state_count; index++) {
        wile__state *state = &chart->states[index];
        state->slot = shares[index].first;
        state->width = shares[index].own + shares[index].below;
        if (!wile__is_history(state))
            continue;
        wile__state *parent = &chart->states[state->info.parent];
        state->slot = parent->slot;
        if (parent->record < 0) {
            parent->record = (int)size;
            size += 2 * (size_t)parent->width;
        }
    }
    return size;
}

static bool needs_timer(const wile_transition_info *info, wile__timer timer)
{
    return timer == WILE_TIMER_AFTER   ? info->after >= 0 || info->after_computed
           : timer == WILE_TIMER_EVERY ? info->every >= 0
           : timer == WILE_TIMER_HELD  ? info->held >= 0
                                       : info->cooldown >= 0;
}

/* Places the timers of one kind at `offset`, and returns how many cells they take. */
static int place_timers(wile_chart *chart, cell_share *shares, wile__timer timer, size_t offset)
{
    bool outlives_state = timer == WILE_TIMER_COOLDOWN;
    for (int state = 0; state < chart->info.state_count; state++)
        shares[state] = (cell_share){0, 0, 0};
    for (int i = 0; i < chart->info.transition_count; i++)
        shares[outlives_state ? 0 : chart->transitions[i].info.source].own +=
            needs_timer(&chart->transitions[i].info, timer);
    int count = share_cells(chart, shares);
    for (int i = 0; i < chart->info.transition_count; i++) {
        wile__transition *transition = &chart->transitions[i];
        if (needs_timer(&transition->info, timer))
            transition->timers[timer] =
                (int)offset + 8 * shares[outlives_state ? 0 : transition->info.source].first++;
    }
    return count;
}

static bool needs_generator(const wile_chart *chart)
{
    for (int i = 0; i < chart->info.transition_count; i++)
        if (chart->transitions[i].info.weight || chart->transitions[i].info.after_longest >= 0)
            return true;
    return false;
}

static int capacity_of(const wile__compiler *compiler, wile_limit limit, int usual)
{
    int declared = compiler->chart->info.limits[limit];
    int capacity = declared ? declared : usual;
    int least = compiler->options->min_capacity < 4096 ? compiler->options->min_capacity : 4096;
    return capacity > least ? capacity : least;
}

static size_t place_waiting_list(wile__waiting_list *list, size_t offset, int capacity,
                                 size_t entry_size)
{
    *list = (wile__waiting_list){offset, entry_size, capacity};
    return offset + 2 + (size_t)capacity * entry_size;
}

/* The largest payload that some state defers. */
static size_t kept_payload(wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    bool *deferred = WILE_NEW(&compiler->spare, bool, chart->info.event_count);
    size_t largest = 0;
    for (int state = 0; deferred && state < chart->info.state_count; state++) {
        const wile_state_info *info = &chart->states[state].info;
        if (info->defers_all)
            return chart->max_payload;
        for (int i = 0; i < info->deferred.count; i++)
            deferred[info->deferred.items[i]] = true;
    }
    for (int i = 0; deferred && i < chart->info.event_count; i++)
        for (int event = i; event >= 0; event = chart->events[event].info.prefix)
            if (deferred[event] && largest < chart->events[i].info.payload_size)
                largest = chart->events[i].info.payload_size;
    return largest;
}

static size_t place_waiting_lists(wile__compiler *compiler, size_t size)
{
    wile_chart *chart = compiler->chart;
    int sends = 0;
    for (int i = 0; i < chart->info.action_count; i++)
        sends += chart->actions[i].info.delay > 0;
    int usual = sends < 4 ? 4 : sends < 64 ? sends : 64;
    if (sends)
        size =
            place_waiting_list(&chart->layout.delayed, size,
                               capacity_of(compiler, WILE_LIMIT_DELAYED, usual), WILE_DELAYED_SIZE);
    if (compiler->deferrals)
        size = place_waiting_list(&chart->layout.kept, size,
                                  capacity_of(compiler, WILE_LIMIT_DEFERRED, 4),
                                  WILE_KEPT_HEADER + kept_payload(compiler));
    return size;
}

/* In one microstep every region may complete, with its parallel state and those around that. */
static int room_for_completions(const wile__compiler *compiler)
{
    const wile_chart *chart = compiler->chart;
    if (!compiler->rows[WILE_ROW_FINAL])
        return 0;
    int room = chart->layout.slots > 1 ? 2 * chart->layout.slots : 0;
    for (int state = 1; state < chart->info.state_count; state++) {
        const wile_state_info *info = &chart->states[state].info;
        bool is_region = chart->states[info->parent].info.kind == WILE_KIND_PARALLEL;
        if (info->kind == WILE_KIND_PARALLEL && is_region)
            room += 2;
    }
    return room;
}

void wile__compile_layout(wile__compiler *compiler)
{
    static const wile__timer plain[] = {WILE_TIMER_AFTER, WILE_TIMER_HELD, WILE_TIMER_COOLDOWN};
    wile_chart *chart = compiler->chart;
    wile__layout *layout = &chart->layout;
    cell_share *shares = WILE_NEW(&compiler->spare, cell_share, chart->info.state_count);
    if (!shares)
        return;
    size_t size = layout->timers = place_slots(chart, shares);
    for (size_t i = 0; i < WILE_COUNT(plain); i++) {
        layout->plain_timers += place_timers(chart, shares, plain[i], size);
        size = layout->timers + 8 * (size_t)layout->plain_timers;
    }
    layout->every_timers = place_timers(chart, shares, WILE_TIMER_EVERY, size);
    size += 8 * (size_t)layout->every_timers;
    if (needs_generator(chart)) {
        layout->generator = size;
        size += 8;
    }
    for (int i = 0; i < chart->info.variable_count; i++) {
        if (!chart->variables[i].in_agent) {
            chart->variables[i].offset = size;
            size += 8;
        }
    }
    chart->info.brain_size = size = place_waiting_lists(compiler, size);
    chart->queue_capacity = capacity_of(compiler, WILE_LIMIT_QUEUED, 32);
    chart->max_microsteps = chart->info.limits[WILE_LIMIT_MICROSTEPS]
                                ? chart->info.limits[WILE_LIMIT_MICROSTEPS]
                                : 1024;
    chart->raised_capacity = chart->queue_capacity + room_for_completions(compiler);

    if (size > MAX_BRAIN)
        wile__complain(compiler, WILE_ERROR, &chart->draft.nodes[0].row,
                       "a brain would pass the limit of 16 MiB");
    else if (compiler->agent && size > (size_t)compiler->agent->b)
        wile__complain(compiler, WILE_ERROR, compiler->agent,
                       "the brain has %lu bytes and this chart needs %lu; declare WILE_BRAIN(%lu)",
                       (unsigned long)compiler->agent->b, (unsigned long)size, (unsigned long)size);
}
