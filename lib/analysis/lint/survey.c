/* Works out what can be proved of a chart, each part from the ones before: every transition's
 * domain and whether its guard can be true, then which transitions are shadowed, then which states
 * can be reached by the rest. It also tells the solver what a variable, a payload member, a clock
 * and In() can be. */
#include "analysis/lint/survey.h"

#include "analysis/lint/reach.h"
#include "analysis/lint/shadow.h"

#include "base/number.h"
#include "chart/precedence.h"

#include <string.h>

enum { SURVEY_SEARCH_EFFORT = 40000, SURVEY_BASE_EFFORT = 100000000, SURVEY_ITEM_EFFORT = 4000 };

/* A goal's scope is a state that is active. */
static void survey_describe(void *user, wile__unknown *unknown)
{
    const wile__lint *lint = user;
    const wile_chart *chart = lint->chart;
    int index = unknown->leaf->index;
    if (unknown->leaf->op == WILE_OP_PAYLOAD) {
        unknown->type =
            lint->payload_types[index] == WILE_TYPE_FLOAT ? WILE_TYPE_FLOAT : WILE_TYPE_DOUBLE;
        unknown->uncontrolled = lint->payload_types[index] < 0;
        return;
    }
    if (unknown->leaf->op == WILE_OP_DT || unknown->leaf->op == WILE_OP_ELAPSED) {
        unknown->type = WILE_TYPE_DOUBLE;
        unknown->range = (wile__range){0, wile_time_to_seconds(WILE_TIME_MAX), false};
        return;
    }
    bool is_variable = unknown->leaf->op == WILE_OP_VARIABLE;
    unknown->type = is_variable ? chart->variables[index].info.type : WILE_TYPE_BOOL;
    unknown->range = wile__range_of_type(unknown->type);
    unknown->uncontrolled = unknown->leaf->op == WILE_OP_PREDICATE;
    if (unknown->leaf->op != WILE_OP_IN)
        return;
    if (wile__within(chart, unknown->scope, index))
        unknown->range.low = 1;
    else if (!wile__within(chart, index, unknown->scope) &&
             !wile__orthogonal(chart, index, unknown->scope))
        unknown->range.high = 0;
}

/* Literals are rounded beside a float, so a name that is only sometimes one has no single range. */
static void survey_payloads(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    bool invented = false;
    for (int i = 0; i < chart->info.event_count; i++)
        invented |= !chart->events[i].declared && chart->events[i].info.member_count;
    for (int name = 0; name < chart->payload_names.count; name++) {
        bool floats = false;
        bool others = invented;
        for (int i = 0; i < chart->declared_events; i++) {
            const wile_event_info *event = &chart->events[chart->events_by_id[i]].info;
            for (int m = 0; m < event->member_count; m++) {
                if (strcmp(event->members[m].name, chart->payload_names.items[name]) != 0)
                    continue;
                floats |= event->members[m].type == WILE_TYPE_FLOAT;
                others |= event->members[m].type != WILE_TYPE_FLOAT;
            }
        }
        if (floats && others)
            lint->payload_types[name] = -1;
        else
            lint->payload_types[name] = floats ? WILE_TYPE_FLOAT : WILE_TYPE_DOUBLE;
    }
}

/* A history counts as itself here. The engine looks at what it restores, and may leave less. */
static int survey_domain(const wile_chart *chart, const wile_transition_info *info)
{
    if (!info->targets.count)
        return -1;
    int lowest = chart->info.state_count;
    int highest = 0;
    for (int i = 0; i < info->targets.count; i++) {
        int target = info->targets.items[i];
        lowest = target < lowest ? target : lowest;
        highest = target > highest ? target : highest;
    }
    return wile__domain_around(chart, info, lowest, highest);
}

bool wile__lint_survey(wile__lint *lint, bool allowed_starts)
{
    const wile_chart *chart = lint->chart;
    lint->solver = WILE_NEW(&lint->arena, wile__solver, 1);
    lint->payload_types = WILE_NEW(&lint->arena, int, chart->payload_names.count);
    lint->facts = WILE_NEW(&lint->arena, wile__transition_facts, chart->info.transition_count);
    lint->reachable = WILE_NEW(&lint->arena, bool, chart->info.state_count);
    if (lint->arena.failed)
        return false;
    lint->effort =
        SURVEY_BASE_EFFORT +
        (long long)SURVEY_ITEM_EFFORT * (chart->info.state_count + chart->info.transition_count);
    lint->solver->nodes = chart->exprs.nodes;
    lint->solver->describe = survey_describe;
    lint->solver->user = lint;
    lint->solver->effort = SURVEY_SEARCH_EFFORT;
    survey_payloads(lint);
    for (int i = 0; i < chart->info.transition_count; i++) {
        wile__goal goal;
        lint->facts[i].domain = survey_domain(chart, &chart->transitions[i].info);
        lint->facts[i].never_true =
            wile__lint_goal(lint, &goal, 0, i, true) && wile__refute(lint->solver, &goal, 1);
    }
    wile__lint_shadows(lint);
    wile__lint_reach(lint, allowed_starts);
    return !lint->arena.failed;
}
