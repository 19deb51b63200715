/* Spells a random chart's expressions, references and arguments. */
#include "random_generator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const random_send_ids[3] = {NULL, "one", "two"};
const char random_parameters[] = "d, sink, act, next, signal, verb, span = 30ms, word = 'Won'";

static void put(random_chart *chart, const char *text)
{
    size_t length = strlen(text);
    if (chart->text_length + length + 2 > sizeof chart->text)
        abort();
    memcpy(chart->text + chart->text_length, text, length);
    chart->text_length += length;
}

static const char *begin_text(const random_chart *chart)
{
    return chart->text + chart->text_length;
}

static const char *end_text(random_chart *chart, const char *text)
{
    chart->text_length++;
    return text;
}

const char *random_reference_to(const random_chart *chart, int copy, int index)
{
    const random_state *state = &chart->states[index];
    if (copy)
        return state->path + strlen(chart->states[chart->copies[copy].state].path) + 1;
    bool has_twins =
        chart->features & RANDOM_TWINS || state->copy || !strcmp(state->name, "Failed");
    return has_twins ? state->path : state->name;
}

const char *random_spell_path(random_chart *chart, int state, const char *child)
{
    const char *text = begin_text(chart);
    put(chart, chart->states[state].path);
    put(chart, "/");
    put(chart, child);
    return end_text(chart, text);
}

/* ---- Expressions ---- */

static const char *word_for(const random_chart *chart, const random_expr *expr)
{
    static const char *const parameters[] = {"d", "span", "word", "sink"};
    /* clang-format off */
    switch (expr->op) {
    case RANDOM_STRING: return expr->literal.text ? expr->literal.text : random_strings[expr->index].spelt;
    case RANDOM_FIELD: return random_field_names[expr->index];
    case RANDOM_VARIABLE: return chart->variables[expr->index].name;
    case RANDOM_GETTER: return random_getters[expr->index].name;
    case RANDOM_WORLD_FIELD: return expr->index == WILE_TYPE_FLOAT ? "world.f" : "tide";
    case RANDOM_PARAMETER: return parameters[expr->index];
    case RANDOM_DT: return "dt";
    case RANDOM_ELAPSED: return "elapsed";
    case RANDOM_DAMAGE: return expr->is_short ? "event.damage" : "_event.data.damage";
    case RANDOM_FORCE: return expr->is_short ? "event.force" : "_event.data.force";
    default: return expr->literal.text;
    }
    /* clang-format on */
}

static void put_expr(random_chart *chart, int copy, const random_expr *expr, int context);

static void put_operands(random_chart *chart, int copy, const random_expr *expr)
{
    const random_expr *operands[] = {expr->left, expr->right, expr->third};
    for (int i = 0; i < 3 && operands[i]; i++) {
        put(chart, i ? ", " : "");
        put_expr(chart, copy, operands[i], 0);
    }
}

static void put_call(random_chart *chart, int copy, const char *name, const random_expr *expr)
{
    put(chart, name);
    put(chart, "(");
    put_operands(chart, copy, expr);
    put(chart, ")");
}

static void put_leaf(random_chart *chart, int copy, const random_expr *expr)
{
    char text[80];
    if (expr->op == RANDOM_IN)
        (void)snprintf(text, sizeof text, expr->is_short ? "in(\"%s\")" : "In('%s')",
                       random_reference_to(chart, copy, expr->index));
    else if (expr->op == RANDOM_LUCKY)
        (void)snprintf(text, sizeof text, "lucky(%d)", expr->index);
    else
        (void)snprintf(text, sizeof text, "%s", word_for(chart, expr));
    put(chart, text);
}

static void put_choice(random_chart *chart, int copy, const random_expr *expr, int context)
{
    put(chart, context ? "(" : "");
    put_expr(chart, copy, expr->left, 1);
    put(chart, " ? ");
    put_expr(chart, copy, expr->right, 0);
    put(chart, " : ");
    put_expr(chart, copy, expr->third, 0);
    put(chart, context ? ")" : "");
}

/* Writes only the parentheses that ECMAScript needs, which puts the parser's precedence to the
 * test. */
static void put_operation(random_chart *chart, int copy, const random_expr *expr, int context)
{
    static const struct {
        const char *text;
        int binding;
    } ops[] = {{" || ", 1}, {" && ", 2}, {" == ", 3}, {" != ", 3}, {" < ", 4},
               {" <= ", 4}, {" > ", 4},  {" >= ", 4}, {" + ", 5},  {" - ", 5},
               {" * ", 6},  {" / ", 6},  {" % ", 6},  {"!", 7},    {"-", 7}};
    int binding = ops[expr->op].binding;
    put(chart, binding < context ? "(" : "");
    put(chart, expr->right ? "" : ops[expr->op].text);
    put_expr(chart, copy, expr->left, binding);
    if (expr->right) {
        put(chart, ops[expr->op].text);
        put_expr(chart, copy, expr->right, binding + 1);
    }
    put(chart, binding < context ? ")" : "");
}

static void put_expr(random_chart *chart, int copy, const random_expr *expr, int context)
{
    static const char *const functions[][2] = {{"Math.abs", "abs"},
                                               {"Math.min", "min"},
                                               {"Math.max", "max"},
                                               {"Math.pow", "Math.pow"},
                                               {"clamp", "clamp"}};
    if (expr->op < RANDOM_ABS)
        put_operation(chart, copy, expr, context);
    else if (expr->op < RANDOM_CHOOSE)
        put_call(chart, copy, functions[expr->op - RANDOM_ABS][expr->is_short], expr);
    else if (expr->op == RANDOM_CHOOSE)
        put_choice(chart, copy, expr, context);
    else if (expr->op == RANDOM_FITS)
        put_call(chart, copy, "fits", expr);
    else
        put_leaf(chart, copy, expr);
}

const char *random_spell(random_chart *chart, int copy, const random_expr *expr)
{
    if (!expr)
        return NULL;
    const char *text = begin_text(chart);
    put_expr(chart, copy, expr, 0);
    return end_text(chart, text);
}

const char *random_spell_operands(random_chart *chart, int copy, const random_expr *expr)
{
    if (!expr->left)
        return NULL;
    const char *text = begin_text(chart);
    put_operands(chart, copy, expr);
    return end_text(chart, text);
}

/* ---- The arguments of a part ---- */

const char *random_function_name(const random_action *action)
{
    if (action->by_parameter || action->by_name)
        return action->by_parameter ? "act" : "verb";
    return action->call ? random_tellers[action->index].name : random_functions[action->index].name;
}

const char *random_event_name(const random_action *action)
{
    return action->by_name ? "signal" : random_events[action->index].name;
}

static void put_clause(random_chart *chart, const char *keyword, const char *word)
{
    put(chart, word ? keyword : "");
    put(chart, word ? word : "");
}

static void put_send(random_chart *chart, const random_action *action)
{
    char delay[40];
    (void)snprintf(delay, sizeof delay, "%gms", (double)action->delay / 1e6);
    put_clause(chart, "send ", random_event_name(action));
    if (action->delay_text) {
        put(chart, " after ");
        put_expr(chart, action->copy, action->delay_text, 0);
    } else {
        put_clause(chart, " after ", action->delay ? delay : NULL);
    }
    put_clause(chart, " as ", random_send_ids[action->argument]);
}

static void put_action(random_chart *chart, const random_action *action)
{
    char number[16];
    (void)snprintf(number, sizeof number, "(%d)", action->argument);
    if (action->kind == WILE_ACTION_CALL && action->call && action->call->left) {
        put_call(chart, action->copy, random_function_name(action), action->call);
    } else if (action->kind == WILE_ACTION_CALL) {
        put(chart, random_function_name(action));
        put(chart, action->argument ? number : "");
    } else if (action->kind == WILE_ACTION_ASSIGN) {
        put_expr(chart, action->copy, action->target, 0);
        put(chart, " = ");
        put_expr(chart, action->copy, action->expr, 0);
    } else if (action->kind == WILE_ACTION_FINISH) {
        put(chart, "finish");
        put_clause(chart, " ", action->outcome);
    } else if (action->kind == WILE_ACTION_SEND) {
        put_send(chart, action);
    } else if (action->kind == WILE_ACTION_RAISE) {
        put_clause(chart, "raise ", random_event_name(action));
    } else {
        put_clause(chart, "cancel ", random_send_ids[action->argument]);
    }
}

static void put_names(random_chart *chart, const random_copy *copy)
{
    if (copy->passes_names_on) {
        put(chart, ", next = next, signal = signal, verb = verb");
        return;
    }
    put_clause(chart, ", verb = ", random_tellers[copy->teller].name);
    put_clause(chart, ", signal = ", random_events[copy->event].name);
    put_clause(chart, ", next = \"", random_reference_to(chart, copy->outer, copy->target));
    put(chart, "\"");
}

const char *random_spell_arguments(random_chart *chart, const random_copy *copy)
{
    const char *text = begin_text(chart);
    put_expr(chart, copy->outer, copy->values[RANDOM_AMOUNT]->left, 0);
    put(chart, ", ");
    put_expr(chart, copy->outer, copy->values[RANDOM_SINK]->left, 0);
    put_names(chart, copy);
    put(chart, ", act = ");
    put_action(chart, copy->action);
    if (!copy->uses_defaults) {
        put(chart, ", word = ");
        put_expr(chart, copy->outer, copy->values[RANDOM_WORD]->left, 0);
        put(chart, ", span = ");
        put_expr(chart, copy->outer, copy->values[RANDOM_SPAN]->left, 0);
    }
    return end_text(chart, text);
}
