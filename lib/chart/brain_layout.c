/* Lays out the brain. In order, it holds the slots, what histories remember, the timers, the
 * generator, the variables, what resumable states keep, the states' flags, and the waiting events.
 *
 * States that are never active together share their room. If A has two timers and its sibling B has
 * one, the brain has two, and B's is the first of them. */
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
        wile__state *owner = wile__is_history(state) ? &chart->states[state->info.parent] : state;
        state->slot = owner->slot;
        bool remembers = owner != state || (state->is_resumable && wile__is_leaf(state));
        if (remembers && owner->record < 0) {
            owner->record = (int)size;
            size += 2 * (size_t)owner->width;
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

/* Where a timer that belongs to its state is kept. */
static wile__cell_kind cell_kind_of(const wile_transition_info *info, wile__timer timer)
{
    if (timer == WILE_TIMER_HELD)
        return WILE_CELL_HELD;
    return timer == WILE_TIMER_EVERY && !info->at_deadline ? WILE_CELL_EVERY : WILE_CELL_AFTER;
}

/* Gives a state's own cells of one kind their offsets, from this one on. Returns their number. */
static int assign_cells(wile_chart *chart, int index, wile__cell_kind kind, size_t offset)
{
    static const wile__timer timers[] = {WILE_TIMER_AFTER, WILE_TIMER_EVERY, WILE_TIMER_HELD};
    wile__state *state = &chart->states[index];
    int count = 0;
    for (int i = 0; i < state->info.transitions.count; i++) {
        wile__transition *transition = &chart->transitions[state->info.transitions.first + i];
        for (size_t n = 0; transition->timed && n < WILE_COUNT(timers); n++)
            if (needs_timer(&transition->info, timers[n]) &&
                cell_kind_of(&transition->info, timers[n]) == kind)
                transition->timers[timers[n]] = (int)offset + 8 * count++;
    }
    if (kind == WILE_CELL_EVERY && state->elapsed >= 0)
        state->elapsed = (int)offset + 8 * count++;
    for (int i = 0; kind == WILE_CELL_VARIABLE && i < state->variables.count; i++)
        chart->variables[state->variables.first + i].offset = offset + 8 * (size_t)count++;
    return count;
}

/* Places all cells of one kind at *size, and moves that on. Returns their number. */
static int place_cells(wile_chart *chart, cell_share *shares, wile__cell_kind kind, size_t *size)
{
    /* The first round only counts. */
    for (int state = 0; state < chart->info.state_count; state++)
        shares[state] = (cell_share){assign_cells(chart, state, kind, 0), 0, 0};
    int count = share_cells(chart, shares);
    for (int state = 0; state < chart->info.state_count; state++) {
        cell_share share = shares[state];
        size_t offset = *size + 8 * (size_t)share.first;
        assign_cells(chart, state, kind, offset);
        if (chart->cells)
            chart->cells[state][kind] =
                (wile__cells){(int)offset, share.own, share.own + share.below, -1};
    }
    *size += 8 * (size_t)count;
    return count;
}

/* A cooldown outlives its state, so it shares nothing. */
static int place_cooldowns(wile_chart *chart, size_t *size)
{
    wile__layout *layout = &chart->layout;
    layout->cooldowns = *size;
    for (int i = 0; i < chart->info.transition_count; i++)
        if (needs_timer(&chart->transitions[i].info, WILE_TIMER_COOLDOWN))
            chart->transitions[i].timers[WILE_TIMER_COOLDOWN] =
                (int)*size + 8 * layout->cooldown_count++;
    *size += 8 * (size_t)layout->cooldown_count;
    return layout->cooldown_count;
}

static void place_variables(wile_chart *chart, cell_share *shares, size_t *size)
{
    for (int i = 0; i < chart->info.variable_count; i++) {
        wile__variable *variable = &chart->variables[i];
        if (variable->storage == WILE_IN_BRAIN && variable->info.state < 0) {
            variable->offset = *size;
            *size += 8;
        }
    }
    place_cells(chart, shares, WILE_CELL_VARIABLE, size);
}

/* `held` starts afresh when a state is resumed, so it needs no copy. */
static void place_kept_cells(wile_chart *chart, size_t *size)
{
    for (int index = 1; index < chart->info.state_count && *size <= MAX_BRAIN; index++) {
        wile__state *state = &chart->states[index];
        state->is_kept = state->is_resumable || chart->states[state->info.parent].is_kept;
        for (int kind = 0; state->is_resumable && kind < WILE_CELL_KINDS; kind++) {
            if (kind == WILE_CELL_HELD)
                continue;
            chart->cells[index][kind].kept = (int)*size;
            *size += 8 * (size_t)chart->cells[index][kind].all;
        }
    }
}

static void place_flags(wile_chart *chart, cell_share *shares, size_t *size)
{
    for (int index = 0; index < chart->info.state_count; index++) {
        const wile__state *state = &chart->states[index];
        shares[index] = (cell_share){(state->finished >= 0) + (state->freeze >= 0), 0, 0};
    }
    int shared = share_cells(chart, shares);
    int next_lasting = (int)*size + shared;
    for (int index = 0; index < chart->info.state_count; index++) {
        wile__state *state = &chart->states[index];
        int next = (int)*size + shares[index].first;
        if (state->finished >= 0)
            state->finished = next++;
        if (state->freeze >= 0)
            state->frozen = next;
        if (state->info.no_repeat) {
            state->last_branch = next_lasting;
            next_lasting += 2;
        }
        state->has_setup = state->has_timers || state->elapsed >= 0 || state->variables.count ||
                           state->finished >= 0;
    }
    *size = (size_t)next_lasting;
}

static bool needs_cell_table(const wile_chart *chart)
{
    for (int state = 0; state < chart->info.state_count; state++)
        if (chart->states[state].is_resumable)
            return true;
    return chart->has_freeze;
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
        sends +=
            chart->actions[i].info.delay > 0 ||
            (chart->actions[i].info.kind == WILE_ACTION_SEND && chart->actions[i].expression >= 0);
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
    bool can_complete = compiler->rows[WILE_ROW_FINAL] > 0;
    int room = chart->layout.slots > 1 ? 2 * chart->layout.slots : 0;
    for (int state = 1; state < chart->info.state_count; state++) {
        const wile_state_info *info = &chart->states[state].info;
        bool is_region = chart->states[info->parent].info.kind == WILE_KIND_PARALLEL;
        if (info->kind == WILE_KIND_PARALLEL && is_region)
            room += 2;
        can_complete |= info->completion >= 0;
    }
    return can_complete ? room : 0;
}

void wile__compile_layout(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    wile__layout *layout = &chart->layout;
    cell_share *shares = WILE_NEW(&compiler->spare, cell_share, chart->info.state_count);
    if (needs_cell_table(chart))
        chart->cells = wile__arena_take(compiler->arena, (size_t)chart->info.state_count,
                                        sizeof *chart->cells);
    if (!shares || wile__out_of_memory(compiler))
        return;
    size_t size = layout->timers = place_slots(chart, shares);
    layout->plain_timers = place_cells(chart, shares, WILE_CELL_AFTER, &size);
    layout->plain_timers += place_cells(chart, shares, WILE_CELL_HELD, &size);
    layout->plain_timers += place_cooldowns(chart, &size);
    layout->every_timers = place_cells(chart, shares, WILE_CELL_EVERY, &size);
    if (needs_generator(chart)) {
        layout->generator = size;
        size += 8;
    }
    place_variables(chart, shares, &size);
    place_kept_cells(chart, &size);
    place_flags(chart, shares, &size);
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
