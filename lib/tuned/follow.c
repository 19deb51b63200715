/* The accelerator: the engine's jobs, done from plans.
 *
 * Most microsteps take one transition, which has a route. The rest go back to the engine with their
 * picks made: those in several regions at once, those with no route, and those that an observer
 * must hear of. */
#include "tuned/follow.h"

#include "engine/select.h"
#include "tuned/attention.h"

#include <math.h>

static bool number_passes(wile__step *step, const wile__check *check)
{
    const wile__variable *variable = &step->call.chart->variables[check->index];
    double number = check->as.number.value;
    double value = 0;
    if (variable->storage == WILE_IN_BRAIN)
        memcpy(&value, step->brain + variable->offset, sizeof value);
    else
        value = wile__read_variable(&step->call, step->brain, check->index);
    unsigned order = (isless(value, number) ? WILE_BELOW : 0U) |
                     (isgreater(value, number) ? WILE_ABOVE : 0U) |
                     (isunordered(value, number) ? WILE_UNORDERED : 0U);
    return (order ? order : WILE_SAME) & check->as.number.passing;
}

bool wile__passes_rarer_check(wile__step *step, const wile__check *check)
{
    const wile_chart *chart = step->call.chart;
    if (check->kind == WILE_CHECK_TIMER) {
        int64_t left = wile__get64(step->brain + check->index);
        return left <= check->as.timer.most && left >= check->as.timer.least;
    }
    if (check->kind == WILE_CHECK_IN)
        return wile__active(chart, step->brain, check->index);
    if (check->kind == WILE_CHECK_NUMBER)
        return number_passes(step, check);
    if (check->kind == WILE_CHECK_THAWED)
        return !wile__frozen_by(chart, step->brain, check->index);
    if (check->kind == WILE_CHECK_EXPRESSION)
        return wile__holds(step, check->index);
    assert(check->kind == WILE_CHECK_ENABLED);
    return wile__enabled(step, check->index) == WILE_WHY_FIRES;
}

/* ---- Events ---- */

void wile__take_one(wile__step *step, int transition, const wile__op *route)
{
    if (!wile__count_microstep(step, transition))
        return;
    const wile_call *call = &step->call;
    if (route &&
        (!call->env->observers_ || wile__attention_on(call->env, call->agent) == WILE_UNWATCHED))
        wile__follow_route(step, route);
    else
        wile__take(step, wile__add_pick(step, 0, transition));
}

/* The picks of the leaves so far. They reach the step's own only once there are two. */
typedef struct leaf_picks {
    int first; /* a transition, or -1 */
    const wile__op *route;
    int count;
    bool deferred;
} leaf_picks;

static void note_pick(wile__step *step, leaf_picks *picks, int transition, const wile__op *route)
{
    if (picks->first < 0) {
        picks->first = transition;
        picks->route = route;
    } else if (transition != picks->first) {
        if (!picks->count)
            picks->count = wile__add_pick(step, 0, picks->first);
        picks->count = wile__add_pick(step, picks->count, transition);
    }
}

static void let_engine_pick(wile__step *step, leaf_picks *picks, int slot, int event, bool sent)
{
    const wile_chart *chart = step->call.chart;
    int leaf = wile__slot(step->brain, slot);
    int pick = wile__pick_for_leaf(step, leaf, event, sent);
    if (pick < 0)
        return;
    if (chart->transitions[pick].defers) {
        picks->deferred = true;
        return;
    }
    const wile__check *branches = wile__plan_at(step, slot)->branches;
    bool is_branch = branches && chart->transitions[pick].info.source == leaf;
    note_pick(step, picks, pick, is_branch ? branches[pick - branches->index].as.route : NULL);
}

wile_status wile__react_from(wile__step *step, int event, bool sent, int slot,
                             const wile__check *check)
{
    const wile_chart *chart = step->call.chart;
    int column = wile__column_of(wile__plans_of(chart), event);
    leaf_picks picks = {.first = -1};
    for (;; check = wile__plan_at(step, slot)->checks[column]) {
        check = wile__decide(step, check);
        if (check->kind == WILE_CHECK_FIRE)
            note_pick(step, &picks, check->index, check->as.route);
        else if (check->kind == WILE_CHECK_ENGINE)
            let_engine_pick(step, &picks, slot, event, sent);
        if (++slot == chart->layout.slots)
            break;
    }
    if (picks.first < 0)
        return picks.deferred ? WILE_DEFERRED : WILE_DROPPED;
    if (!picks.count) {
        wile__take_one(step, picks.first, picks.route);
        return WILE_OK;
    }
    int count = wile__resolve_conflicts(step, picks.count);
    if (wile__count_microstep(step, wile__picks(step)[0].transition))
        wile__take(step, count);
    return WILE_OK;
}

static wile_status react_by_plans(wile__step *step, int event, bool sent)
{
    const wile_chart *chart = step->call.chart;
    int column = wile__column_of(wile__plans_of(chart), event);
    if (event >= 0 && !chart->events[event].heard)
        return WILE_DROPPED;
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        const wile__check *check = wile__plan_at(step, slot)->checks[column];
        if (check->kind != WILE_CHECK_END)
            return wile__react_from(step, event, sent, slot, check);
    }
    return WILE_DROPPED;
}

/* ---- Updates ---- */

void wile__run_updates(wile__step *step, const unsigned char *leaves, wile__update_cursor from)
{
    const wile_chart *chart = step->call.chart;
    for (; from.slot < chart->layout.slots; from.slot++, from.position = 0) {
        const wile__plan *plan = &wile__plans_of(chart)->by_state[wile__slot(leaves, from.slot)];
        for (; from.position < plan->update_count; from.position++) {
            const wile__update *update = &plan->updates[from.position];
            if (update->state < from.skipped ||
                (from.recheck && !wile__active(chart, step->brain, update->state)))
                continue;
            const wile__state *state = &chart->states[update->state];
            step->call.argument = update->argument;
            step->call.callee = update->callee;
            if (update->run)
                update->run(&step->call);
            else if (wile__freezes(state, step->brain) || wile__is_met(step, update->pause))
                from.skipped = state->info.end;
        }
    }
}

static void update_by_plans(wile__step *step)
{
    wile__update_by_plans(step);
}

/* ---- Exact time ---- */

/* Negative if it is overdue, spent or frozen. */
static int64_t time_left_to(const wile__step *step, const wile__deadline *deadline)
{
    const wile_chart *chart = step->call.chart;
    if (chart->has_freeze &&
        wile__frozen_by(chart, step->brain, chart->transitions[deadline->transition].info.source))
        return -1;
    return wile__get64(step->brain + deadline->cell);
}

static wile_time time_to_planned_deadline(const wile__step *step)
{
    uint64_t soonest = INT64_MAX;
    for (int slot = 0; slot < step->call.chart->layout.slots; slot++) {
        const wile__plan *plan = wile__plan_at(step, slot);
        for (int i = 0; i < plan->deadline_count; i++) {
            uint64_t left = (uint64_t)time_left_to(step, &plan->deadlines[i]);
            soonest = left < soonest ? left : soonest;
        }
    }
    return (wile_time)soonest;
}

/* NULL if none is due, or several. */
static const wile__deadline *only_deadline_due(const wile__step *step)
{
    const wile__deadline *due = NULL;
    int count = 0;
    for (int slot = 0; slot < step->call.chart->layout.slots; slot++) {
        const wile__plan *plan = wile__plan_at(step, slot);
        for (int i = 0; i < plan->deadline_count; i++) {
            bool is_due = time_left_to(step, &plan->deadlines[i]) == 0;
            due = is_due ? &plan->deadlines[i] : due;
            count += is_due;
        }
    }
    return count == 1 ? due : NULL;
}

/* Only where nothing can stand in its way. */
static bool take_due_by_plans(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    const wile__deadline *due = only_deadline_due(step);
    if (!due || !due->is_certain)
        return false;
    if (chart->transitions[due->transition].info.priority < chart->highest_polled_priority) {
        for (int slot = 0; slot < chart->layout.slots; slot++) {
            const wile__check *urgent = wile__plan_at(step, slot)->urgent;
            if (!urgent || wile__is_met(step, urgent))
                return false;
        }
    }
    wile__take_one(step, due->transition, due->route);
    return true;
}

const wile__accelerator wile__by_plans = {react_by_plans, update_by_plans, time_to_planned_deadline,
                                          take_due_by_plans};
