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
    if (route && wile__is_unwatched(step))
        wile__follow_route(step, route);
    else
        wile__take(step, wile__add_pick(step, 0, transition));
}

/* The picks of the leaves so far, and the route of the first. */
typedef struct leaf_picks {
    wile__picks_so_far all;
    const wile__op *route;
} leaf_picks;

static void note_pick(wile__step *step, leaf_picks *picks, int transition, const wile__op *route)
{
    if (wile__note_pick(step, &picks->all, transition))
        picks->route = route;
}

static void let_engine_pick(wile__step *step, leaf_picks *picks, int slot, int event, bool sent)
{
    const wile_chart *chart = step->call.chart;
    int leaf = wile__slot(step->brain, slot);
    int pick = wile__pick_by_engine(step, &picks->all, leaf, event, sent);
    if (pick < 0)
        return;
    const wile__check *branches = wile__plan_at(step, slot)->branches;
    bool is_branch = branches && chart->transitions[pick].info.source == leaf;
    note_pick(step, picks, pick, is_branch ? branches[pick - branches->index].as.route : NULL);
}

wile_status wile__react_from(wile__step *step, int event, bool sent, int slot,
                             const wile__check *check)
{
    const wile_chart *chart = step->call.chart;
    int column = wile__column_of(wile__plans_of(chart), event);
    leaf_picks picks = {.all.first = -1};
    for (;; check = wile__plan_at(step, slot)->checks[column]) {
        check = wile__decide(step, check);
        if (check->kind == WILE_CHECK_FIRE)
            note_pick(step, &picks, check->index, check->as.route);
        else if (check->kind == WILE_CHECK_ENGINE)
            let_engine_pick(step, &picks, slot, event, sent);
        if (++slot == chart->layout.slots)
            break;
    }
    if (!wile__is_lone_pick(&picks.all))
        return wile__take_picks(step, &picks.all);
    wile__take_one(step, picks.all.first, picks.route);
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
    for (; from.slot < chart->layout.slots; from.slot++) {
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
        from.position -= plan->update_count; /* that in a pair's updates may lie further on */
    }
}

static void update_by_plans(wile__step *step)
{
    wile__update_by_plans(step);
}

/* ---- Exact time ---- */

/* Only where nothing can stand in its way. */
static bool take_due_by_plans(wile__step *step)
{
    const wile_chart *chart = step->call.chart;
    const wile__deadline *due = wile__lone_certain_deadline(step);
    if (!due)
        return false;
    if (wile__may_be_outranked(chart, due)) {
        for (int slot = 0; slot < chart->layout.slots; slot++) {
            const wile__check *urgent = wile__plan_at(step, slot)->urgent;
            if (!urgent || wile__is_met(step, urgent))
                return false;
        }
    }
    wile__take_one(step, due->transition, due->route);
    return true;
}

const wile__accelerator wile__by_plans = {react_by_plans, update_by_plans,
                                          wile__time_to_leaf_deadline, take_due_by_plans};
