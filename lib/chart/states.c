/* Compiles what one state holds. */
#include "chart/passes.h"

#include "chart/precedence.h"

static void compile_blocks(wile__compiler *compiler, const wile__node *node, wile_row_kind kind,
                           wile_span *span)
{
    WILE_EACH_CHILD (compiler->chart, child, node)
        if (child->row.kind == kind)
            wile__compile_actions(compiler, child, span);
}

static void compile_initial(wile__compiler *compiler, const wile__node *node)
{
    wile_chart *chart = compiler->chart;
    wile__state *state = &chart->states[compiler->state];
    bool is_history = wile__is_history(state);
    int owner = is_history ? state->info.parent : compiler->state;
    if (state->info.initial.count || (!is_history && state->info.kind != WILE_KIND_COMPOUND)) {
        /* Editors leave these behind, and the standard's algorithm never reads them. */
        wile__complain(compiler, state->info.initial.count ? WILE_ERROR : WILE_WARNING, &node->row,
                       state->info.initial.count
                           ? "it has two initial transitions; keep one"
                           : "only a state with one active child has an initial state; remove it");
        return;
    }
    int errors = compiler->reporter->errors;
    state->info.initial = wile__compile_targets(compiler, node, owner);
    wile__compile_actions(compiler, node, &state->info.initial_actions);
    if (!state->info.initial.count && errors == compiler->reporter->errors)
        wile__complain(compiler, WILE_ERROR, &node->row,
                       "its initial transition has no target; name a descendant");
    for (int i = 0; i < state->info.initial.count; i++) {
        int index = state->info.initial.items[i];
        const wile__state *target = &chart->states[index];
        if (index == owner || !wile__within(chart, index, owner))
            wile__complain(compiler, WILE_ERROR, &node->row,
                           "the default %s is not inside %s; name a descendant", target->info.label,
                           chart->states[owner].info.label);
        else if (is_history && wile__is_history(target) && target->info.parent == owner)
            wile__complain(
                compiler, WILE_ERROR, &node->row,
                "a history's default cannot be a history of the same state; name a child");
    }
}

static void check_choice(wile__compiler *compiler, const wile_row *row)
{
    const wile_chart *chart = compiler->chart;
    const wile__state *state = &chart->states[compiler->state];
    bool has_way_out = false;
    for (int i = 0; i < state->info.transitions.count; i++) {
        const wile__transition *branch = &chart->transitions[state->info.transitions.first + i];
        has_way_out |= !branch->info.guard && !branch->timed;
    }
    if (!has_way_out)
        wile__complain(compiler, WILE_ERROR, row,
                       "a choice needs a branch with no guard and no cooldown; add one last");
    if (state->info.no_repeat && state->info.transitions.count > UINT16_MAX)
        wile__complain(compiler, WILE_ERROR, row, "a choice with no repeat has %d branches at most",
                       UINT16_MAX);
    if (state->weighs && state->scores)
        wile__complain(compiler, WILE_ERROR, row, "a choice picks by weight or by score, not both");
}

static void summarize_transitions(wile_chart *chart, wile__state *state)
{
    for (int i = 0; i < state->info.transitions.count; i++) {
        const wile_transition_info *info =
            &chart->transitions[state->info.transitions.first + i].info;
        state->has_held |= info->held >= 0;
        state->has_timers |=
            info->held >= 0 || info->after >= 0 || info->after_computed || info->every >= 0;
        state->has_eventless |= info->eventless;
        state->has_deadlines |= info->at_deadline;
        if (info->polled && chart->highest_polled_priority < info->priority)
            chart->highest_polled_priority = info->priority;
        state->weighs |= info->weight != NULL;
        state->scores |= info->score != NULL;
    }
    chart->has_deadlines |= state->has_deadlines;
    chart->has_held |= state->has_held;
    chart->has_eventless |= state->has_eventless;
}

/* A first value is read in the scope where its variable is declared. */
static void compile_first_value(wile__compiler *compiler, const wile_row *row)
{
    const wile_chart *chart = compiler->chart;
    if (!row->text || !row->detail)
        return;
    wile__scope scope =
        row->kind == WILE_ROW_VARIABLE ? (wile__scope){0, 0} : wile__scope_of(compiler, row);
    int index = wile__visible_variable(compiler, scope, row->text);
    wile__variable *variable = index < 0 ? NULL : &chart->variables[index];
    if (!variable || variable->storage != WILE_IN_BRAIN || variable->first >= 0)
        return;
    variable->first = wile__compile_expression(compiler, row, row->detail);
    if (variable->first >= 0 && !variable->info.enumeration && !variable->info.is_field)
        variable->info.enumeration = chart->exprs.nodes[variable->first].enumeration;
}

static void compile_member(wile__compiler *compiler, const wile__node *node, wile__state *state)
{
    const wile_row *row = &node->row;
    if (row->kind == WILE_ROW_INITIAL) {
        compile_initial(compiler, node);
    } else if (row->kind == WILE_ROW_ALLOW) {
        state->info.allow = wile__join(compiler, state->info.allow, " ", row->text);
    } else if (row->kind == WILE_ROW_VARIABLE || row->kind == WILE_ROW_STATE_VARIABLE) {
        compile_first_value(compiler, row);
    } else if (row->kind == WILE_ROW_PAUSE && state->info.pause) {
        wile__complain(compiler, WILE_ERROR, row, "it has two pauses; join them with ||");
    } else if (row->kind == WILE_ROW_PAUSE) {
        state->info.pause = row->text ? row->text : "";
        state->pause = wile__compile_expression(compiler, row, row->text);
    } else if (row->kind == WILE_ROW_FREEZE && state->info.freeze) {
        wile__complain(compiler, WILE_ERROR, row, "it has two freezes; join them with ||");
    } else if (row->kind == WILE_ROW_FREEZE) {
        state->info.freeze = row->text ? row->text : "";
        state->freeze = wile__compile_expression(compiler, row, row->text);
        compiler->chart->has_freeze = true;
    } else if (row->kind == WILE_ROW_NO_REPEAT) {
        state->info.no_repeat = true;
    }
}

void wile__compile_state(wile__compiler *compiler)
{
    wile_chart *chart = compiler->chart;
    wile__state *state = &chart->states[compiler->state];
    const wile__node *node = wile__state_node(chart, compiler->state);
    WILE_EACH_CHILD (chart, child, node)
        compile_member(compiler, child, state);
    compile_blocks(compiler, node, WILE_ROW_ENTRY, &state->info.entry);
    compile_blocks(compiler, node, WILE_ROW_UPDATE, &state->info.update);
    compiler->in_exit = true;
    compile_blocks(compiler, node, WILE_ROW_EXIT, &state->info.exit);
    compiler->in_exit = false;
    wile__compile_actions(compiler, node, &state->info.unsupported);
    wile__compile_transitions(compiler, node);
    summarize_transitions(chart, state);

    int first = wile__next_child(chart, compiler->state, compiler->state);
    if (state->info.is_sequence && !first)
        wile__complain(compiler, WILE_ERROR, &node->row,
                       "a sequence needs states to go through; add one");
    if (state->info.kind == WILE_KIND_CHOICE)
        check_choice(compiler, &node->row);
    if (!compiler->state && !first)
        wile__complain(compiler, WILE_UNSUPPORTED, &node->row, "the chart has no states; add one");
    if (wile__is_history(state) && !wile__next_child(chart, state->info.parent, state->info.parent))
        wile__complain(compiler, WILE_ERROR, &node->row,
                       "a history needs sibling states to remember");
    if (state->info.kind == WILE_KIND_COMPOUND && !state->info.initial.count && first) {
        int *only = WILE_NEW(compiler->arena, int, 1);
        if (only) {
            *only = first;
            state->info.initial = (wile_list){only, 1};
        }
    }
}
