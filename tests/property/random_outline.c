/* Turns a random chart's model into rows. Each part is written from its first copy. For a variant,
 * the base gets wrong values and contents, which the edits then put right. */
#include "random_generator.h"

#include <stdlib.h>

static const char *const part_names[RANDOM_PART_COUNT] = {"Outer", "Inner", "Other"};

static wile_row *add(random_chart *chart, wile_row_kind kind, const char *text, int64_t a)
{
    if (chart->row_count == RANDOM_MAX_ROWS)
        abort();
    wile_row *row = &chart->rows[chart->row_count++];
    *row =
        (wile_row){.kind = kind, .line = chart->row_count, .file = "random", .text = text, .a = a};
    return row;
}

static void close_block(random_chart *chart)
{
    add(chart, WILE_ROW_END, NULL, 0);
}

/* As the copy that is being written would spell it. */
static const char *spell(random_chart *chart, const random_expr *expr)
{
    return random_spell(chart, chart->copy, expr);
}

/* ---- Actions ---- */

static void add_actions(random_chart *chart, const random_action *action);

static void add_call(random_chart *chart, const random_action *action)
{
    wile_row *row = add(chart, WILE_ROW_CALL, random_function_name(action), action->argument != 0);
    if (action->call) {
        row->detail = random_spell_operands(chart, chart->copy, action->call);
    } else if (!action->by_parameter) {
        row->number = action->argument;
        row->action = random_functions[action->index].action;
        row->batch = action->batch ? random_functions[action->index].batch : NULL;
    }
}

/* In a part an event goes by its name, which may be private or a parameter. */
static wile_row *add_event(random_chart *chart, wile_row_kind kind, const random_action *action)
{
    return chart->copy ? add(chart, kind, random_event_name(action), 0)
                       : add(chart, kind, NULL, random_events[action->index].id);
}

static void add_action(random_chart *chart, const random_action *action)
{
    if (action->kind == WILE_ACTION_CALL) {
        add_call(chart, action);
    } else if (action->kind == WILE_ACTION_RAISE) {
        add_event(chart, WILE_ROW_RAISE, action);
    } else if (action->kind == WILE_ACTION_SEND) {
        wile_row *row = add_event(chart, WILE_ROW_SEND, action);
        row->b = action->delay_text ? 0 : action->delay;
        row->detail = random_send_ids[action->argument];
        if (action->delay_text)
            add(chart, WILE_ROW_DELAY, spell(chart, action->delay_text), 0);
    } else if (action->kind == WILE_ACTION_CANCEL) {
        add(chart, WILE_ROW_CANCEL, random_send_ids[action->argument], 0);
    } else if (action->kind == WILE_ACTION_FINISH) {
        add(chart, WILE_ROW_FINISH, action->outcome, 0);
    } else if (action->kind == WILE_ACTION_ASSIGN) {
        wile_row *row = add(chart, WILE_ROW_ASSIGN, spell(chart, action->target), 0);
        row->detail = spell(chart, action->expr);
    } else {
        for (const random_action *arm = action; arm; arm = arm->otherwise) {
            add(chart, arm == action ? WILE_ROW_BRANCH : WILE_ROW_ELSE, spell(chart, arm->expr), 0);
            add_actions(chart, arm->body);
        }
        close_block(chart);
    }
}

static void add_actions(random_chart *chart, const random_action *action)
{
    for (; action && action->copy == chart->copy; action = action->next)
        add_action(chart, action);
}

static void add_block(random_chart *chart, wile_row_kind kind, const random_action *actions)
{
    while (actions && actions->copy != chart->copy)
        actions = actions->next;
    if (!actions)
        return;
    add(chart, kind, NULL, 0);
    add_actions(chart, actions);
    close_block(chart);
}

/* ---- Transitions ---- */

static void add_targets(random_chart *chart, const random_targets *targets, bool resumes)
{
    for (int i = 0; i < targets->count; i++) {
        const random_state *target = &chart->states[targets->states[i]];
        int named = target->implied ? target->parent : targets->states[i];
        add(chart, WILE_ROW_TARGET, random_reference_to(chart, chart->copy, named), 0);
        if (target->implied && !resumes)
            add(chart, WILE_ROW_RESUME, NULL, target->kind == WILE_KIND_DEEP_HISTORY);
    }
    if (resumes)
        add(chart, WILE_ROW_RESUME, NULL, 1)->b = 1;
}

static void add_guard(random_chart *chart, const random_expr *guard)
{
    if (guard->op == RANDOM_FITS && guard->is_short) {
        add(chart, WILE_ROW_IF, "fits", 0)->detail =
            random_spell_operands(chart, chart->copy, guard);
        return;
    }
    if (guard->op != RANDOM_LUCKY) {
        add(chart, WILE_ROW_WHEN, spell(chart, guard), 0);
        return;
    }
    wile_row *row = add(chart, WILE_ROW_IF, "lucky", guard->index != 0);
    row->number = guard->index;
    row->guard = lucky;
}

static wile_row *add_timer(random_chart *chart, wile_row_kind kind, wile_time time,
                           const random_expr *text)
{
    return time < 0 ? NULL : add(chart, kind, spell(chart, text), text ? 0 : time);
}

static void add_timing(random_chart *chart, const random_transition *transition)
{
    if (transition->computed)
        add(chart, WILE_ROW_AFTER, spell(chart, transition->computed), 0);
    wile_row *after = add_timer(chart, WILE_ROW_AFTER, transition->after, transition->after_text);
    if (after) {
        after->number = after->text != NULL;
        after->c = transition->after_longest >= 0;
        after->detail = spell(chart, transition->longest_text);
        after->b = after->c && !after->detail ? transition->after_longest : 0;
    }
    add_timer(chart, WILE_ROW_EVERY, transition->every, transition->every_text);
    add_timer(chart, WILE_ROW_COOLDOWN, transition->cooldown, transition->cooldown_text);
    add_timer(chart, WILE_ROW_HELD, transition->held, transition->held_text);
}

static void add_transition_rows(random_chart *chart, const random_transition *transition)
{
    bool branch = chart->states[transition->source].kind == WILE_KIND_CHOICE;
    add(chart, WILE_ROW_TRANSITION, NULL, 0);
    if (transition->target_is_parameter && transition->targets.count)
        add(chart, WILE_ROW_TARGET, "next", 0);
    else
        add_targets(chart, &transition->targets, transition->resumes);
    if (!transition->triggers[0] && !branch)
        add(chart, transition->on_done ? WILE_ROW_ON_DONE : WILE_ROW_ALWAYS, transition->outcome,
            0);
    for (int i = 0; i < 2; i++) {
        bool is_parameter = !i && transition->trigger_is_parameter;
        if (transition->triggers[i] && !transition->is_bare)
            add(chart, WILE_ROW_ON, is_parameter ? "signal" : transition->triggers[i], 0);
        if (transition->guards[i])
            add_guard(chart, transition->guards[i]);
    }
    if (transition->priority)
        add(chart, WILE_ROW_PRIORITY, NULL, transition->priority);
    if (transition->local)
        add(chart, WILE_ROW_LOCAL, NULL, 0);
    if (transition->score)
        add(chart, WILE_ROW_SCORE, spell(chart, transition->score), 0);
    if (transition->weight && transition->weight->op == RANDOM_NUMBER)
        add(chart, WILE_ROW_WEIGHT, NULL, 0)->number = transition->weight->literal.value;
    else if (transition->weight)
        add(chart, WILE_ROW_WEIGHT, spell(chart, transition->weight), 0);
    add_timing(chart, transition);
    add_actions(chart, transition->actions);
    close_block(chart);
}

/* ---- States ---- */

static wile_row_kind row_kind_of(const random_state *state)
{
    static const wile_row_kind kinds[] = {WILE_ROW_STATE,  WILE_ROW_STATE,  WILE_ROW_PARALLEL,
                                          WILE_ROW_FINAL,  WILE_ROW_CHOICE, WILE_ROW_HISTORY,
                                          WILE_ROW_HISTORY};
    return state->is_sequence ? WILE_ROW_SEQUENCE : kinds[state->kind];
}

/* In a state that mounts a part, these are the part's. */
static void add_settings(random_chart *chart, const random_state *state)
{
    if (state->pause)
        add(chart, WILE_ROW_PAUSE, spell(chart, state->pause), 0);
    if (state->defers)
        add(chart, WILE_ROW_DEFER, state->defers, 0);
    if (state->freeze)
        add(chart, WILE_ROW_FREEZE, spell(chart, state->freeze), 0);
    if (state->no_repeat)
        add(chart, WILE_ROW_NO_REPEAT, NULL, 0);
}

static bool stands_outside_part(const random_chart *chart, const random_state *state)
{
    return state->mounts && state->mounts != chart->copy;
}

static void add_transitions(random_chart *chart, int source, int from, int to)
{
    for (int i = 0, seen = 0; i < chart->transition_count; i++) {
        const random_transition *transition = &chart->transitions[i];
        if (transition->source != source || transition->copy != chart->copy || transition->implied)
            continue;
        if (seen >= from && seen < to)
            add_transition_rows(chart, transition);
        seen++;
    }
}

/* The contents up to the first transition. A variant's extension gives the rest. */
static void add_head(random_chart *chart, int index)
{
    const random_state *state = &chart->states[index];
    for (int i = RANDOM_VARIABLE_COUNT; i < chart->variable_count; i++) {
        const random_variable *variable = &chart->variables[i];
        if (variable->state == index && variable->copy == chart->copy)
            add(chart, WILE_ROW_STATE_VARIABLE, variable->name, 0)->detail =
                spell(chart, variable->first);
    }
    if (state->initial.count && !stands_outside_part(chart, state)) {
        add(chart, WILE_ROW_INITIAL, NULL, 0);
        add_targets(chart, &state->initial, false);
        add_actions(chart, state->on_initial);
        close_block(chart);
    }
    add_block(chart, WILE_ROW_ENTRY, state->entry);
    add_block(chart, WILE_ROW_UPDATE, state->update);
    add_block(chart, WILE_ROW_EXIT, state->exit);
    if (!stands_outside_part(chart, state))
        add_settings(chart, state);
    add_transitions(chart, index, 0, 1);
}

/* A state that would show if a variant failed to remove it. */
static void add_decoy(random_chart *chart)
{
    add(chart, WILE_ROW_STATE, "Gone", 0);
    close_block(chart);
}

static void add_tail(random_chart *chart, int index);

static void add_state_rows(random_chart *chart, int index)
{
    const random_state *state = &chart->states[index];
    if (state->edit == RANDOM_REPLACED) {
        add(chart, WILE_ROW_STATE, state->name, 0);
        add(chart, WILE_ROW_PAUSE, "true", 0);
    } else {
        add(chart, row_kind_of(state), state->name, state->kind == WILE_KIND_DEEP_HISTORY);
        add_head(chart, index);
    }
    if (state->edit == RANDOM_REPLACED || state->edit == RANDOM_PRUNED)
        add_decoy(chart);
    if (state->edit == RANDOM_KEPT || state->edit == RANDOM_PRUNED)
        add_tail(chart, index);
    close_block(chart);
}

static void add_tail(random_chart *chart, int index)
{
    const random_state *state = &chart->states[index];
    add_transitions(chart, index, 1, RANDOM_MAX_TRANSITIONS);
    if (stands_outside_part(chart, state)) {
        const random_copy *copy = &chart->copies[state->mounts];
        add(chart, WILE_ROW_MOUNT, part_names[copy->part], 0)->detail =
            random_spell_arguments(chart, copy);
        return;
    }
    for (int i = index + 1; i < chart->state_count; i++)
        if (chart->states[i].parent == index && !chart->states[i].implied)
            add_state_rows(chart, i);
}

/* ---- The chart ---- */

static void add_parts(random_chart *chart)
{
    bool is_written[RANDOM_PART_COUNT] = {false};
    for (chart->copy = 1; chart->copy < chart->copy_count; chart->copy++) {
        const random_copy *copy = &chart->copies[chart->copy];
        if (is_written[copy->part])
            continue;
        is_written[copy->part] = true;
        add(chart, WILE_ROW_PART, part_names[copy->part], 0)->detail = random_parameters;
        if (copy->has_private_events)
            add(chart, WILE_ROW_PRIVATE_EVENT, "see", 0);
        add_head(chart, copy->state);
        add_tail(chart, copy->state);
        close_block(chart);
    }
    chart->copy = 0;
}

/* Those that a variant gives again, because its base has them wrong. */
static void add_tunable_values(random_chart *chart, bool are_right)
{
    if (chart->features & RANDOM_CONSTANTS) {
        add(chart, WILE_ROW_CONSTANT, "LOW", 1)->number = are_right ? 0.1 : 7;
        add(chart, WILE_ROW_CONSTANT, "SOON", 0)->detail = are_right ? "20ms" : "1s";
    }
    if (chart->features & RANDOM_VARIABLES)
        add(chart, WILE_ROW_VARIABLE, "v", 0)->detail = are_right ? "1" : "-5";
}

static void add_constants(random_chart *chart)
{
    add(chart, WILE_ROW_CONSTANT, "HIGH", 0)->detail = "LOW * 20";
    add(chart, WILE_ROW_CONSTANT, "LATE", 0)->detail = "SOON * 2 + 5ms";
    add(chart, WILE_ROW_CONSTANT, "CHEER", 0)->detail = "'Won'";
    add(chart, WILE_ROW_ENUM_OF, "u8", 0)->detail = "clip";
}

static void add_whole(random_chart *chart, bool is_base)
{
    bool is_composed = chart->features & ~(unsigned)RANDOM_EVERYTHING;
    bool has_world = chart->features & RANDOM_WORLD;
    chart->bindings = has_world     ? random_world_bindings
                      : is_composed ? random_composed_bindings
                                    : random_bindings;
    add(chart, WILE_ROW_USE, NULL, 0)->part = random_declarations;
    if (is_composed)
        add(chart, WILE_ROW_USE, NULL, 0)->part = random_call_declarations;
    if (has_world)
        add(chart, WILE_ROW_USE, NULL, 0)->part = random_world_declarations;
    if (chart->features & RANDOM_EXACT_TIME)
        add(chart, WILE_ROW_EXACT_TIME, NULL, 0);
    for (int limit = 0; limit < 4; limit++)
        add(chart, WILE_ROW_LIMIT, NULL, limit)->b = chart->limits[limit];
    if (chart->features & RANDOM_CONSTANTS)
        add_constants(chart);
    add_tunable_values(chart, !is_base);
    if (chart->features & RANDOM_VARIABLES)
        add(chart, WILE_ROW_VARIABLE, "w", 0)->detail = "v + i8";
    add_parts(chart);
    add_head(chart, 0);
    add_tail(chart, 0);
    close_block(chart);
}

/* In document order, so that each edit finds the state that an earlier one has brought. */
static void add_variant(random_chart *chart, const wile_row *base)
{
    add(chart, WILE_ROW_EXTENDS, NULL, 0)->part = base;
    add_tunable_values(chart, true);
    for (int index = 1; index < chart->state_count; index++) {
        const random_state *state = &chart->states[index];
        if (state->edit == RANDOM_PRUNED)
            add(chart, WILE_ROW_REMOVE, random_spell_path(chart, index, "Gone"), 0);
        if (state->edit == RANDOM_REPLACED) {
            add(chart, WILE_ROW_REPLACE, state->path, row_kind_of(state));
            add_head(chart, index);
        } else if (state->edit == RANDOM_EXTENDED) {
            add(chart, WILE_ROW_EXTEND, state->path, 0);
        } else {
            continue;
        }
        add_tail(chart, index);
        close_block(chart);
    }
    close_block(chart);
}

void random_outline_write(random_chart *chart)
{
    bool is_variant = chart->features & RANDOM_VARIANTS;
    const wile_row *base = &chart->rows[chart->row_count];
    if (is_variant)
        add_whole(chart, true);
    wile_row *agent = add(chart, WILE_ROW_AGENT, NULL, offsetof(random_agent, brain));
    agent->detail = random_bindings[1].detail; /* its names in C, where a program has them */
    agent->b = RANDOM_BRAIN_SIZE;
    agent->c = sizeof(random_agent);
    chart->outline = agent;
    chart->outline_apart = add(chart, WILE_ROW_NAME, "random", 0);
    if (is_variant)
        add_variant(chart, base);
    else
        add_whole(chart, false);
}
