/* Turns a random chart's model into rows, and its expressions into text. */
#include "random_chart.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put(random_chart *chart, const char *text)
{
    size_t length = strlen(text);
    if (chart->text_length + length + 2 > sizeof chart->text)
        abort();
    memcpy(chart->text + chart->text_length, text, length);
    chart->text_length += length;
}

static const char *reference_to(const random_chart *chart, int state)
{
    return chart->features & RANDOM_TWINS ? chart->states[state].path : chart->states[state].name;
}

static const char *name_of(int index)
{
    return index < RANDOM_FIELDS ? random_field_names[index] : index == RANDOM_FIELDS ? "v" : "w";
}

static void put_leaf(random_chart *chart, const random_expr *expr)
{
    char text[80];
    if (expr->op == RANDOM_IN)
        (void)snprintf(text, sizeof text, "In('%s')", reference_to(chart, expr->index));
    else
        (void)snprintf(text, sizeof text, "lucky(%d)", expr->index);
    put(chart, expr->op == RANDOM_NUMBER   ? expr->literal.text
               : expr->op == RANDOM_NAME   ? name_of(expr->index)
               : expr->op == RANDOM_DAMAGE ? "_event.data.damage"
               : expr->op == RANDOM_FORCE  ? "_event.data.force"
                                           : text);
}

/* Writes only the parentheses that ECMAScript needs, which puts the parser's precedence to the
 * test. */
static void put_expr(random_chart *chart, const random_expr *expr, int context)
{
    static const struct {
        const char *text;
        int binding;
    } ops[] = {{" || ", 1},      {" && ", 2},      {" == ", 3},      {" != ", 3},     {" < ", 4},
               {" <= ", 4},      {" > ", 4},       {" >= ", 4},      {" + ", 5},      {" - ", 5},
               {" * ", 6},       {" / ", 6},       {" % ", 6},       {"!", 7},        {"-", 7},
               {"Math.abs(", 8}, {"Math.min(", 8}, {"Math.max(", 8}, {"Math.pow(", 8}};
    if (expr->op >= RANDOM_NUMBER) {
        put_leaf(chart, expr);
        return;
    }
    int binding = ops[expr->op].binding;
    bool call = expr->op >= RANDOM_ABS;
    bool infix = expr->op < RANDOM_NOT;
    put(chart, binding < context ? "(" : "");
    put(chart, infix ? "" : ops[expr->op].text);
    put_expr(chart, expr->left, call ? 0 : binding);
    if (expr->right) {
        put(chart, infix ? ops[expr->op].text : ", ");
        put_expr(chart, expr->right, call ? 0 : binding + 1);
    }
    put(chart, call || binding < context ? ")" : "");
}

static const char *spell(random_chart *chart, const random_expr *expr)
{
    if (!expr)
        return NULL;
    const char *text = chart->text + chart->text_length;
    put_expr(chart, expr, 0);
    chart->text_length++;
    return text;
}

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

static void add_actions(random_chart *chart, const random_action *action);

static void add_action(random_chart *chart, const random_action *action)
{
    static const char *const ids[] = {NULL, "one", "two"};
    if (action->kind == WILE_ACTION_CALL) {
        const random_function *function = &random_functions[action->index];
        wile_row *row = add(chart, WILE_ROW_CALL, function->name, action->argument != 0);
        row->number = action->argument;
        row->action = function->action;
        row->batch = action->batch ? function->batch : NULL;
    } else if (action->kind == WILE_ACTION_RAISE) {
        add(chart, WILE_ROW_RAISE, NULL, random_events[action->index].id);
    } else if (action->kind == WILE_ACTION_SEND) {
        wile_row *row = add(chart, WILE_ROW_SEND, NULL, random_events[action->index].id);
        row->b = action->delay;
        row->detail = ids[action->argument];
    } else if (action->kind == WILE_ACTION_CANCEL) {
        add(chart, WILE_ROW_CANCEL, ids[action->argument], 0);
    } else if (action->kind == WILE_ACTION_ASSIGN) {
        add(chart, WILE_ROW_ASSIGN, name_of(action->index), 0)->detail = spell(chart, action->expr);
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
    for (; action; action = action->next)
        add_action(chart, action);
}

static void add_block(random_chart *chart, wile_row_kind kind, const random_action *actions)
{
    if (!actions)
        return;
    add(chart, kind, NULL, 0);
    add_actions(chart, actions);
    close_block(chart);
}

static void add_targets(random_chart *chart, const random_targets *targets)
{
    for (int i = 0; i < targets->count; i++) {
        const random_state *target = &chart->states[targets->states[i]];
        int named = target->implied ? target->parent : targets->states[i];
        add(chart, WILE_ROW_TARGET, reference_to(chart, named), 0);
        if (target->implied)
            add(chart, WILE_ROW_RESUME, NULL, target->kind == WILE_KIND_DEEP_HISTORY);
    }
}

static void add_guard(random_chart *chart, const random_expr *guard)
{
    if (guard->op != RANDOM_LUCKY) {
        add(chart, WILE_ROW_WHEN, spell(chart, guard), 0);
        return;
    }
    wile_row *row = add(chart, WILE_ROW_IF, "lucky", guard->index != 0);
    row->number = guard->index;
    row->guard = lucky;
}

static void add_timing(random_chart *chart, const random_transition *transition)
{
    if (transition->after >= 0 || transition->computed) {
        wile_row *row = add(chart, WILE_ROW_AFTER, spell(chart, transition->computed),
                            transition->computed ? 0 : transition->after);
        row->c = transition->after_longest >= 0;
        row->b = row->c ? transition->after_longest : 0;
    }
    if (transition->every >= 0)
        add(chart, WILE_ROW_EVERY, NULL, transition->every);
    if (transition->cooldown >= 0)
        add(chart, WILE_ROW_COOLDOWN, NULL, transition->cooldown);
    if (transition->held >= 0)
        add(chart, WILE_ROW_HELD, NULL, transition->held);
}

static void add_transition_rows(random_chart *chart, const random_transition *transition)
{
    bool branch = chart->states[transition->source].kind == WILE_KIND_CHOICE;
    add(chart, WILE_ROW_TRANSITION, NULL, 0);
    add_targets(chart, &transition->targets);
    if (!transition->triggers[0] && !branch)
        add(chart, transition->on_done ? WILE_ROW_ON_DONE : WILE_ROW_ALWAYS, NULL, 0);
    for (int i = 0; i < 2; i++) {
        if (transition->triggers[i])
            add(chart, WILE_ROW_ON, transition->triggers[i], 0);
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

static void add_contents(random_chart *chart, int index)
{
    static const wile_row_kind kinds[] = {WILE_ROW_STATE,  WILE_ROW_STATE,  WILE_ROW_PARALLEL,
                                          WILE_ROW_FINAL,  WILE_ROW_CHOICE, WILE_ROW_HISTORY,
                                          WILE_ROW_HISTORY};
    const random_state *state = &chart->states[index];
    if (state->initial.count) {
        add(chart, WILE_ROW_INITIAL, NULL, 0);
        add_targets(chart, &state->initial);
        add_actions(chart, state->on_initial);
        close_block(chart);
    }
    add_block(chart, WILE_ROW_ENTRY, state->entry);
    add_block(chart, WILE_ROW_UPDATE, state->update);
    add_block(chart, WILE_ROW_EXIT, state->exit);
    if (state->pause)
        add(chart, WILE_ROW_PAUSE, spell(chart, state->pause), 0);
    if (state->defers)
        add(chart, WILE_ROW_DEFER, state->defers, 0);
    for (int i = 0; i < chart->transition_count; i++)
        if (chart->transitions[i].source == index)
            add_transition_rows(chart, &chart->transitions[i]);
    for (int i = index + 1; i < chart->state_count; i++) {
        const random_state *child = &chart->states[i];
        if (child->parent != index || child->implied)
            continue;
        add(chart, kinds[child->kind], child->name, child->kind == WILE_KIND_DEEP_HISTORY);
        add_contents(chart, i);
        close_block(chart);
    }
}

void random_outline_write(random_chart *chart)
{
    wile_row *agent = add(chart, WILE_ROW_AGENT, NULL, offsetof(random_agent, brain));
    agent->b = RANDOM_BRAIN_SIZE;
    agent->c = sizeof(random_agent);
    chart->outline = agent;
    chart->outline_apart = add(chart, WILE_ROW_NAME, "random", 0);
    add(chart, WILE_ROW_USE, NULL, 0)->part = random_declarations;
    for (int limit = 0; limit < 4; limit++)
        add(chart, WILE_ROW_LIMIT, NULL, limit)->b = chart->limits[limit];
    if (chart->features & RANDOM_VARIABLES) {
        add(chart, WILE_ROW_VARIABLE, "v", 0)->detail = "1";
        add(chart, WILE_ROW_VARIABLE, "w", 0)->detail = "v + i8";
    }
    add_contents(chart, 0);
    close_block(chart);
}
