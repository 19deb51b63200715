/* Compiles a configuration's candidates for an event into checks. They are emitted from the last to
 * the first, so that each knows where it leads; check 0 is the end. */
#include "tuned/planner.h"

#include "engine/select.h"

/* Where an agent is known to take nothing: within these bounds, while these timers run. */
typedef struct quiet_zone {
    wile__bounds bounds;
    int timers[WILE_BOX_FIELDS];
    int timer_count;
} quiet_zone;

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

static int emit_guard(wile__planner *maker, int root, int yes, int no)
{
    const wile_chart *chart = maker->chart;
    const wile__expr *node = &chart->exprs.nodes[root];
    wile__check check = {.kind = WILE_CHECK_EXPRESSION, .index = root};
    bool inside = true;
    if (node->height > WILE_TALLEST_PLANNED)
        return emit_check(maker, check, yes, no);
    switch (node->op) {
    case WILE_OP_NUMBER:
        return wile__truthy(node->value) ? yes : no;
    case WILE_OP_IN:
        return wile__active(chart, maker->brain, node->index) ? yes : no;
    case WILE_OP_NOT:
        return emit_guard(maker, node->left, no, yes);
    case WILE_OP_AND:
        return emit_guard(maker, node->left, emit_guard(maker, node->right, yes, no), no);
    case WILE_OP_OR:
        return emit_guard(maker, node->left, yes, emit_guard(maker, node->right, yes, no));
    case WILE_OP_PREDICATE:
        if (node->use->is_computed)
            return emit_check(maker, check, yes, no);
        check = (wile__check){.kind = WILE_CHECK_CALL,
                              .as.call = {node->guard, node->value, &node->use->callee}};
        return node->guard ? emit_check(maker, check, yes, no) : no;
    default:
        if (!wile__exact_lane(chart, root, &check.as.lane, &inside))
            return emit_check(maker, check, yes, no);
        check.kind = WILE_CHECK_LANE;
        return emit_check(maker, check, inside ? yes : no, inside ? no : yes);
    }
}

static int emit_candidate(wile__planner *maker, int index, int otherwise, int next_leaf)
{
    const wile__transition *transition = &maker->chart->transitions[index];
    const wile__route *route = wile__route_of(maker, index);
    wile__check fire = {.kind = WILE_CHECK_FIRE,
                        .index = index,
                        .as.fire = {route->ops, route->settles, route->ops && !next_leaf}};
    int entry = emit_check(maker, fire, 0, next_leaf);
    if (transition->timers[WILE_TIMER_HELD] >= 0 || transition->info.at_deadline)
        return emit_check(maker, (wile__check){.kind = WILE_CHECK_ENABLED, .index = index}, entry,
                          otherwise);
    if (transition->guard >= 0)
        entry = emit_guard(maker, transition->guard, entry, otherwise);
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++)
        if (transition->timers[timer] >= 0)
            entry = emit_check(
                maker, (wile__check){.kind = WILE_CHECK_TIMER, .index = transition->timers[timer]},
                entry, otherwise);
    return entry;
}

static bool rule_out(wile__planner *maker, quiet_zone *zone, const wile__transition *transition)
{
    if (transition->guard >= 0)
        return wile__box_exclude(&zone->bounds, maker->chart, maker->brain, transition->guard);
    for (int timer = 0; timer < WILE_TIMER_KINDS; timer++) {
        int at = 0;
        while (at < zone->timer_count && zone->timers[at] != transition->timers[timer])
            at++;
        if (transition->timers[timer] >= 0 && at < WILE_BOX_FIELDS) {
            zone->timers[at] = transition->timers[timer];
            zone->timer_count += at == zone->timer_count;
            return true;
        }
    }
    return false;
}

static void note_tried(wile__planner *maker, int transition)
{
    int *tried = wile__arena_grow(&maker->spare, maker->tried, maker->tried_count,
                                  &maker->tried_capacity, sizeof(int));
    if (tried) {
        maker->tried = tried;
        tried[maker->tried_count++] = transition;
    }
}

/* Lists every leaf's candidates; with a zone, only those that it cannot rule out. */
static bool list_candidates(wile__planner *maker, int event, quiet_zone *zone)
{
    const wile_chart *chart = maker->chart;
    maker->tried_count = 0;
    for (int slot = 0; slot < chart->layout.slots; slot++) {
        int leaf = wile__slot(maker->brain, slot);
        bool competes = wile__branches_compete(&chart->states[leaf]);
        wile__candidates candidates;
        wile__candidates_begin(&candidates, chart, leaf, event, true);
        for (int next = 0; leaf && (next = wile__candidates_next(&candidates)) >= 0;) {
            const wile__transition *transition = &chart->transitions[next];
            if (transition->defers || (event == WILE_EVENT_NONE && competes))
                return false;
            if (!zone || !rule_out(maker, zone, transition))
                note_tried(maker, next);
            if (transition->guard < 0 && !transition->timed)
                break;
        }
        note_tried(maker, -1);
    }
    return true;
}

static const wile__check *compile_checks(wile__planner *maker, int event, quiet_zone *zone)
{
    static const wile__check nothing = {.kind = WILE_CHECK_END};
    if (!list_candidates(maker, event, zone))
        return NULL;
    maker->check_count = 0;
    int entry = emit_check(maker, nothing, 0, 0);
    for (int i = maker->tried_count, next_leaf = 0; i-- > 0;) {
        if (maker->entries + maker->check_count > WILE_MAX_ENTRIES)
            break;
        if (maker->tried[i] < 0)
            next_leaf = entry;
        else
            entry = emit_candidate(maker, maker->tried[i], entry, next_leaf);
    }
    if (!entry) {
        maker->entries += maker->check_count - 1;
        return &nothing;
    }
    const wile__check *checks =
        wile__keep_table(maker, maker->checks, maker->check_count, sizeof *checks);
    return checks ? checks + entry : NULL;
}

const wile__check *wile__make_checks(wile__planner *maker, int event)
{
    return compile_checks(maker, event, NULL);
}

void wile__make_box(wile__planner *maker, wile__plan *plan)
{
    quiet_zone zone = {0};
    plan->open = plan->samples ? plan->polled : compile_checks(maker, WILE_EVENT_TICK, &zone);
    plan->boxed = !plan->samples && plan->open && plan->open->kind == WILE_CHECK_END;
    plan->quad_count = wile__box_quads(&zone.bounds, maker->chart, plan->quads);
    plan->timer_count = zone.timer_count;
    plan->timers = wile__keep_table(maker, zone.timers, zone.timer_count, sizeof(int));
}
