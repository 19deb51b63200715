/* Turns a leaf's candidates for an event into checks.
 *
 * They are emitted from the last to the first, so that each knows where it leads; check 0 is the
 * end. For `when hp < 3 && sees() -> Flee` and then `after 2s -> Idle`, the search starts at 5:
 *
 *     5 LANE hp < 3   yes 4, no 2       2 TIMER has run out   yes 1, no 0
 *     4 CALL sees     yes 3, no 2       1 FIRE -> Idle
 *     3 FIRE -> Flee                    0 END
 *
 * The game's functions are asked exactly when the engine would ask them. */
#include "tuned/planner.h"

#include "engine/select.h"
#include "engine/timers.h"

/* For one agent, trying this many transitions takes no longer than testing a box. */
enum { MOST_UNBOXED = 2 };

const wile__check wile__nothing_fires = {.kind = WILE_CHECK_END};
const wile__check wile__engine_picks = {.kind = WILE_CHECK_ENGINE};

static int emit_check(wile__planner *maker, wile__check check, int yes, int no)
{
    wile__check *checks = wile__arena_grow(&maker->spare, maker->checks, maker->check_count,
                                           &maker->check_capacity, sizeof check);
    if (!checks)
        return 0;
    check.yes = yes - maker->check_count;
    check.no = no - maker->check_count;
    maker->checks = checks;
    checks[maker->check_count] = check;
    return maker->check_count++;
}

static void begin_checks(wile__planner *maker)
{
    maker->check_count = 0;
    emit_check(maker, wile__nothing_fires, 0, 0);
}

/* Copies the checks to the chart, and returns the one at which the search starts. */
static const wile__check *end_checks(wile__planner *maker, int entry)
{
    if (!entry) {
        maker->room -= maker->check_count - 1;
        return &wile__nothing_fires;
    }
    wile__check *checks = wile__new_table(maker, maker->check_count, sizeof *checks);
    if (!checks)
        return &wile__engine_picks;
    memcpy(checks, maker->checks, (size_t)maker->check_count * sizeof *checks);
    return checks + entry;
}

/* ---- Expressions ---- */

static unsigned passing_orders(wile__operator op)
{
    bool unequal = op == WILE_OP_UNEQUAL;
    return (wile__truthy(wile__expr_apply(op, 0, 1)) ? WILE_BELOW : 0U) |
           (wile__truthy(wile__expr_apply(op, 0, 0)) ? WILE_SAME : 0U) |
           (wile__truthy(wile__expr_apply(op, 1, 0)) ? WILE_ABOVE : 0U) |
           (unequal ? WILE_UNORDERED : 0U);
}

/* For a variable by itself, or compared with a number. Anything else is left whole. */
static wile__check check_for_value(const wile__expr *nodes, int root)
{
    const wile__expr *node = &nodes[root];
    wile__check whole = {.kind = WILE_CHECK_EXPRESSION, .index = root};
    if (node->op == WILE_OP_VARIABLE)
        return (wile__check){.kind = WILE_CHECK_NUMBER,
                             .index = node->index,
                             .as.number = {0, WILE_BELOW | WILE_ABOVE}};
    if (!wile__is_comparison(node->op))
        return whole;
    bool mirrored = nodes[node->left].op == WILE_OP_NUMBER;
    const wile__expr *variable = &nodes[mirrored ? node->right : node->left];
    const wile__expr *number = &nodes[mirrored ? node->left : node->right];
    if (variable->op != WILE_OP_VARIABLE || number->op != WILE_OP_NUMBER)
        return whole;
    unsigned passing = passing_orders(mirrored ? wile__mirrored(node->op) : node->op);
    return (wile__check){
        .kind = WILE_CHECK_NUMBER, .index = variable->index, .as.number = {number->value, passing}};
}

static int emit_guard(wile__planner *maker, int root, int yes, int no)
{
    const wile_chart *chart = maker->chart;
    if (root < 0)
        return yes;
    const wile__expr *node = &chart->exprs.nodes[root];
    wile__check check = {.kind = WILE_CHECK_EXPRESSION, .index = root};
    bool inside = true;
    bool is_active = false;
    if (node->height > WILE_TALLEST_PLANNED || maker->purpose == WILE_TO_WRITE_CODE)
        return emit_check(maker, check, yes, no);
    switch (node->op) {
    case WILE_OP_NUMBER:
        return wile__truthy(node->value) ? yes : no;
    case WILE_OP_IN:
        if (wile__is_known_active(chart, maker->leaf, maker->partner, node->index, &is_active))
            return is_active ? yes : no;
        if (wile__state_lane(chart, node->index, &check.as.lane))
            check.kind = WILE_CHECK_LANE;
        else
            check = (wile__check){.kind = WILE_CHECK_IN, .index = node->index};
        return emit_check(maker, check, yes, no);
    case WILE_OP_NOT:
        return emit_guard(maker, node->left, no, yes);
    case WILE_OP_AND:
        return emit_guard(maker, node->left, emit_guard(maker, node->right, yes, no), no);
    case WILE_OP_OR:
        return emit_guard(maker, node->left, yes, emit_guard(maker, node->right, yes, no));
    case WILE_OP_PREDICATE:
        if (node->use->is_computed)
            return emit_check(maker, check, yes, no);
        check.kind = WILE_CHECK_CALL;
        check.as.call.guard = node->guard;
        check.as.call.argument = node->value;
        check.as.call.callee = &node->use->callee;
        return node->guard ? emit_check(maker, check, yes, no) : no;
    default:
        if (!wile__exact_lane(chart, root, &check.as.lane, &inside))
            return emit_check(maker, check_for_value(chart->exprs.nodes, root), yes, no);
        check.kind = WILE_CHECK_LANE;
        return emit_check(maker, check, inside ? yes : no, inside ? no : yes);
    }
}

const wile__check *wile__make_condition(wile__planner *maker, int root)
{
    begin_checks(maker);
    int holds = emit_check(maker, (wile__check){.kind = WILE_CHECK_FIRE, .index = -1}, 0, 0);
    return end_checks(maker, emit_guard(maker, root, holds, 0));
}

/* ---- Transitions ---- */

/* `cell` may be -1 for no timer. */
static int emit_timer(wile__planner *maker, int cell, int64_t least, int64_t most, int yes, int no)
{
    wile__check check = {.kind = WILE_CHECK_TIMER, .index = cell, .as.timer = {least, most}};
    return cell < 0 ? yes : emit_check(maker, check, yes, no);
}

static bool can_freeze(const wile_chart *chart, int state)
{
    while (state > 0 && chart->states[state].freeze < 0)
        state = chart->states[state].info.parent;
    return state > 0;
}

/* The same tests as wile__enabled makes, from its last to its first. */
static int emit_candidate(wile__planner *maker, int event, int index, int otherwise)
{
    const wile__transition *transition = &maker->chart->transitions[index];
    const int *timers = transition->timers;
    wile__check check = {
        .kind = WILE_CHECK_FIRE, .index = index, .as.route = wile__route_of(maker, index)};
    check.as.slot = maker->chart->states[maker->leaf].slot;
    int entry = emit_check(maker, check, 0, 0);
    bool freezes = transition->info.polled && can_freeze(maker->chart, transition->info.source);
    if (freezes && event != WILE_EVENT_TICK) {
        check.kind = WILE_CHECK_ENABLED;
        return emit_check(maker, check, entry, otherwise);
    }
    entry = timers[WILE_TIMER_HELD] >= 0
                ? emit_timer(maker, timers[WILE_TIMER_HELD], 0, 0, entry, otherwise)
                : emit_guard(maker, transition->guard, entry, otherwise);
    int deadline = transition->info.at_deadline ? wile__deadline_cell(transition) : -1;
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        if (timer != WILE_TIMER_HELD && timers[timer] != deadline)
            entry = emit_timer(maker, timers[timer], INT64_MIN, 0, entry, otherwise);
    entry = emit_timer(maker, deadline, WILE_TIMER_OVERDUE, WILE_TIMER_OVERDUE, entry, otherwise);
    check = (wile__check){.kind = WILE_CHECK_THAWED, .index = transition->info.source};
    return freezes ? emit_check(maker, check, entry, otherwise) : entry;
}

/* Lists the leaf's candidates in the order tried. Returns false if only the engine can pick. */
static bool list_candidates(wile__planner *maker, int event)
{
    const wile_chart *chart = maker->chart;
    wile__candidates candidates;
    wile__candidates_begin(&candidates, chart, maker->leaf, event, true);
    maker->tried_count = 0;
    for (int next = 0; (next = wile__candidates_next(&candidates)) >= 0;) {
        const wile__transition *transition = &chart->transitions[next];
        int *tried = wile__arena_grow(&maker->spare, maker->tried, maker->tried_count,
                                      &maker->tried_capacity, sizeof(int));
        if (!tried || transition->defers ||
            (event == WILE_EVENT_NONE && wile__branches_compete(&chart->states[maker->leaf])))
            return false;
        maker->tried = tried;
        tried[maker->tried_count++] = next;
        if (transition->guard < 0 && !transition->timed && !chart->has_freeze)
            break;
    }
    return true;
}

static const wile__check *checks_for_listed(wile__planner *maker, int event)
{
    int entry = 0;
    begin_checks(maker);
    for (int i = maker->tried_count; i-- > 0 && maker->room >= 0;)
        entry = emit_candidate(maker, event, maker->tried[i], entry);
    return end_checks(maker, entry);
}

const wile__check *wile__make_checks(wile__planner *maker, int event)
{
    if (event >= 0 && !maker->chart->events[event].heard)
        return &wile__nothing_fires;
    return list_candidates(maker, event) ? checks_for_listed(maker, event) : &wile__engine_picks;
}

const wile__check *wile__make_urgent_checks(wile__planner *maker)
{
    const wile_chart *chart = maker->chart;
    if (!list_candidates(maker, WILE_EVENT_TICK))
        return NULL;
    int count = 0;
    for (; count < maker->tried_count; count++) {
        const wile__transition *transition = &chart->transitions[maker->tried[count]];
        if (transition->info.priority <= maker->lowest_deadline)
            break;
        if (wile__calls_game(chart, transition->guard))
            return NULL;
    }
    maker->tried_count = count;
    return checks_for_listed(maker, WILE_EVENT_TICK);
}

/* ---- The box ---- */

static bool rule_out_by_timer(wile__plan *plan, int cell)
{
    if (cell < 0 || plan->timer_count == WILE_WATCHED_TIMERS)
        return false;
    plan->timers[plan->timer_count++] = (wile__watched_timer){0, (size_t)cell};
    return true;
}

/* Whether a leaf need never poll a transition. Either an earlier leaf has just tried it, and would
 * have picked it; or it fires at its deadline, and an agent in which it is overdue does not get as
 * far as the poll. */
static bool is_settled_before(const wile__planner *maker, int index)
{
    const wile_chart *chart = maker->chart;
    const wile__transition *transition = &chart->transitions[index];
    bool is_inherited =
        chart->states[transition->info.source].slot != chart->states[maker->leaf].slot;
    return (is_inherited && !wile__calls_game(chart, transition->guard)) ||
           wile__is_certain_deadline(transition);
}

/* Sees to it that a transition cannot fire within the bounds while the plan's timers run. A
 * cooldown is the last resort, since it is usually over. */
static bool rule_out(const wile__planner *maker, wile__plan *plan, wile__bounds *bounds, int index)
{
    const wile_chart *chart = maker->chart;
    const wile__transition *transition = &chart->transitions[index];
    int cooldown = transition->timers[WILE_TIMER_COOLDOWN];
    if (!transition->info.at_deadline && transition->guard >= 0 &&
        wile__box_exclude(bounds, chart, maker->leaf, maker->partner, transition->guard))
        return true;
    return rule_out_by_timer(plan, wile__deadline_cell(transition)) ||
           (transition->guard < 0 && rule_out_by_timer(plan, cooldown));
}

/* Adds the checks for the leaf's poll ahead of `entry`, and returns the new one. With `bounds`,
 * only for the transitions that it cannot rule out. */
static int emit_polls(wile__planner *maker, wile__plan *plan, wile__bounds *bounds, int entry)
{
    int count = 0;
    bool is_listed = list_candidates(maker, WILE_EVENT_TICK);
    for (int i = 0; is_listed && i < maker->tried_count; i++)
        if (!is_settled_before(maker, maker->tried[i]) &&
            !(bounds && rule_out(maker, plan, bounds, maker->tried[i])))
            maker->tried[count++] = maker->tried[i];
    if (!bounds && count > MOST_UNBOXED && plan->leaf.slot < WILE_MOST_DIRECT_SLOTS)
        maker->plans->boxed_slots |= 1U << plan->leaf.slot;
    while (count-- > 0 && maker->room >= 0)
        entry = emit_candidate(maker, WILE_EVENT_TICK, maker->tried[count], entry);
    return is_listed ? entry : emit_check(maker, wile__engine_picks, 0, 0);
}

static const wile__check *make_polls(wile__planner *maker, wile__plan *plan, wile__bounds *bounds)
{
    int entry = 0;
    begin_checks(maker);
    for (int i = 2; plan->pair[0] && i-- > 0;) {
        maker->leaf = plan->pair[i];
        maker->partner = plan->pair[1 - i];
        entry = maker->leaf ? emit_polls(maker, plan, bounds, entry) : entry;
    }
    return end_checks(maker, plan->pair[0] ? entry : emit_polls(maker, plan, bounds, 0));
}

void wile__make_box(wile__planner *maker, wile__plan *plan)
{
    wile__bounds bounds = {.count = 0};
    plan->polls[WILE_ALL_CHECKS] = make_polls(maker, plan, NULL);
    if (maker->purpose == WILE_TO_WRITE_CODE)
        return;
    plan->polls[WILE_OPEN_CHECKS] = make_polls(maker, plan, &bounds);
    plan->quad_count = wile__box_quads(&bounds, maker->chart, plan->quads);
}
