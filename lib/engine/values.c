#include "engine/values.h"

#include "base/number.h"

#include <math.h>

/* Whether stubs have settled a field that is outside the agent. They let a chart run with no world,
 * so one that they leave out is then an error. */
static WILE_NOINLINE bool read_stubbed_field(wile_call *call, int variable, double *value)
{
    const wile_stubs *stubs = call->env->stubs;
    const wile_variable_info *info = &call->chart->variables[variable].info;
    if (stubs->read && stubs->read(stubs->user, variable, call, value)) {
        *value = wile__value_round(info->type, *value);
        return true;
    }
    wile__step *step = wile__busy(call->env, call->chart, call->agent);
    if (step && info->in_world && !call->world) {
        char buffer[256];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        wile__text_printf(&text,
                          "%s is a field of the world, and the wile_env has none; set its world, "
                          "or stub the field",
                          info->name);
        wile__step_error(step, WILE_ERROR_MISUSE, info->place, buffer);
    }
    return false;
}

double wile__read_variable(wile_call *call, const unsigned char *brain, int variable)
{
    const wile__variable *place = &call->chart->variables[variable];
    if (place->storage == WILE_IN_AGENT || place->storage == WILE_IN_BRAIN)
        return wile__variable_get(call->chart, call->agent, brain, variable);
    double stubbed = 0;
    if (WILE_RARELY(call->env && call->env->stubs) && read_stubbed_field(call, variable, &stubbed))
        return stubbed;
    if (place->storage == WILE_IN_WORLD && call->world)
        return wile__value_load(place->info.type,
                                (const unsigned char *)call->world + place->offset);
    if (!place->get)
        return (double)NAN;
    call->callee = &place->callee;
    call->argument = 0;
    return wile__value_round(place->info.type, place->get(call));
}

void wile__write_variable(wile_call *call, unsigned char *brain, int variable, double value)
{
    const wile__variable *place = &call->chart->variables[variable];
    if (place->storage == WILE_IN_AGENT || place->storage == WILE_IN_BRAIN) {
        wile__variable_set(call->chart, call->agent, brain, variable, value);
    } else if (place->storage == WILE_IN_WORLD && call->world) {
        wile__value_store(place->info.type, (unsigned char *)call->world + place->offset, value);
    } else if (place->set) {
        call->callee = &place->callee;
        call->argument = wile__value_round(place->info.type, value);
        place->set(call);
    }
}

static double read_payload(const wile_call *call, const char *name, wile_type *type)
{
    const wile_event_info *event =
        wile_view_event(call->chart, wile_find_event(call->chart, call->event));
    for (int i = 0; event && call->payload && i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        if (strcmp(member->name, name) == 0) {
            *type = member->type;
            return wile__value_load(member->type,
                                    (const unsigned char *)call->payload + member->offset);
        }
    }
    return (double)NAN;
}

/* The arguments of a guard function are part of the expression that calls it, so no tap hears of
 * them as whole ones. */
static void fill_arguments(wile__step *step, const wile__use *use, wile__computed_callee *room,
                           bool are_whole)
{
    const wile_chart *chart = step->call.chart;
    room->callee = use->callee;
    room->callee.arguments = room->arguments;
    for (int i = 0; i < use->callee.argument_count; i++) {
        int root = use->roots[i];
        double value = are_whole
                           ? wile__evaluate(step, root)
                           : wile__expr_value(chart->exprs.nodes, root, wile__read_leaf, step);
        room->arguments[i] = wile__argument_of(chart, &chart->exprs.nodes[root], value);
    }
    step->call.callee = &room->callee;
    step->call.argument = wile__first_number(&room->callee);
}

void wile__compute_arguments(wile__step *step, const wile__use *use, wile__computed_callee *room)
{
    fill_arguments(step, use, room, true);
}

static bool ask_guard(wile_call *call, const wile__expr *leaf)
{
    const wile_stubs *stubs = call->env->stubs;
    int answer = stubs && stubs->answer
                     ? stubs->answer(stubs->user, call->chart->predicates.items[leaf->index], call)
                     : -1;
    return answer >= 0 ? answer > 0 : leaf->guard && leaf->guard(call);
}

static WILE_NOINLINE bool ask_with_computed_arguments(wile__step *step, const wile__expr *leaf)
{
    wile__computed_callee room;
    fill_arguments(step, leaf->use, &room, false);
    bool answer = ask_guard(&step->call, leaf);
    step->call.callee = NULL;
    return answer;
}

static bool read_predicate(wile__step *step, const wile__expr *leaf)
{
    if (leaf->use->is_computed)
        return ask_with_computed_arguments(step, leaf);
    step->call.callee = &leaf->use->callee;
    step->call.argument = leaf->value;
    return ask_guard(&step->call, leaf);
}

static wile_type type_of_leaf(const wile__expr *leaf, wile_type of_payload)
{
    if (leaf->op == WILE_OP_PREDICATE || leaf->op == WILE_OP_IN)
        return WILE_TYPE_BOOL;
    return leaf->op == WILE_OP_PAYLOAD ? of_payload : leaf->type;
}

double wile__read_leaf(void *user, const wile__expr *leaf, wile_type *type)
{
    wile__step *step = user;
    const wile_chart *chart = step->call.chart;
    double value = (double)NAN;
    double given = 0;
    if (WILE_RARELY(step->tap) && step->tap->intercept_read &&
        step->tap->intercept_read(step->tap, leaf, &given))
        value = given;
    else if (leaf->op == WILE_OP_VARIABLE)
        value = wile__read_variable(&step->call, step->brain, leaf->index);
    else if (leaf->op == WILE_OP_PREDICATE)
        value = read_predicate(step, leaf);
    else if (leaf->op == WILE_OP_IN)
        value = wile__active(chart, step->brain, leaf->index);
    else if (leaf->op == WILE_OP_PAYLOAD)
        value = read_payload(&step->call, chart->payload_names.items[leaf->index], type);
    else if (leaf->op == WILE_OP_DT)
        value = wile_time_to_seconds(step->call.dt);
    else if (leaf->op == WILE_OP_ELAPSED)
        value =
            wile_time_to_seconds(-wile__get64(step->brain + chart->states[leaf->index].elapsed));
    if (WILE_RARELY(step->tap) && step->tap->on_read)
        step->tap->on_read(step->tap, leaf, value, type_of_leaf(leaf, *type));
    return value;
}

double wile__evaluate(wile__step *step, int root)
{
    if (WILE_RARELY(step->tap) && step->tap->on_evaluate)
        step->tap->on_evaluate(step->tap, root);
    return wile__expr_value(step->call.chart->exprs.nodes, root, wile__read_leaf, step);
}
