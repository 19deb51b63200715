/* Expressions as C.
 *
 * Every value is a double, as in the engine, and the compiler narrows what it safely can: for an
 * int, `(double)agent_->hp <= 0.0` becomes a test of the int. C leaves the order of operands open,
 * so a value that would call the game twice is left to the engine. So is one that reads a payload,
 * whose type depends on the event, and one so large that repeating it would bloat the code. */
#include "base/number.h"
#include "compile/generator.h"

#include <string.h>

enum { MOST_EMITTED_NODES = 48 };

static const wile__expr *node_at(const wile__generator *g, int index)
{
    return &g->chart->exprs.nodes[index];
}

/* How many more nodes there is room for after these. Below 0, it stops counting. */
static int room_after(const wile__generator *g, int root, int room)
{
    if (root < 0 || room < 0)
        return room;
    return room_after(g, node_at(g, root)->right, room_after(g, node_at(g, root)->left, room - 1));
}

static bool is_plain_value(const wile__generator *g, int root)
{
    if (root < 0)
        return true;
    const wile__expr *node = node_at(g, root);
    if (node->op == WILE_OP_PAYLOAD || node->op == WILE_OP_PREDICATE ||
        node->op == WILE_OP_UNKNOWN || node->op == WILE_OP_AND || node->op == WILE_OP_OR)
        return false;
    if (wile__calls_game(g->chart, node->left) && wile__calls_game(g->chart, node->right))
        return false;
    return (node->op == WILE_OP_IF || is_plain_value(g, node->left)) &&
           is_plain_value(g, node->right);
}

static const char *infix_of(wile__operator op)
{
    /* clang-format off */
    static const char *const infixes[WILE_OP_EITHER + 1] = {
        [WILE_OP_AND] = "&&", [WILE_OP_OR] = "||", [WILE_OP_EQUAL] = "==", [WILE_OP_UNEQUAL] = "!=",
        [WILE_OP_LESS] = "<", [WILE_OP_AT_MOST] = "<=", [WILE_OP_GREATER] = ">", [WILE_OP_AT_LEAST] = ">=",
        [WILE_OP_ADD] = "+", [WILE_OP_SUBTRACT] = "-", [WILE_OP_MULTIPLY] = "*", [WILE_OP_DIVIDE] = "/"};
    /* clang-format on */
    return infixes[op];
}

static void emit_variable(wile__generator *g, wile__text *out, int index)
{
    const wile__variable *variable = &g->chart->variables[index];
    const char *owner = variable->storage == WILE_IN_WORLD ? "world" : "agent";
    if (variable->storage == WILE_IN_BRAIN) {
        wile__emit(g, out, "wile__get_double(brain_ + %lu)", (unsigned long)variable->offset);
    } else if (variable->storage == WILE_BEHIND_GETTER) {
        wile__emit(g, out, "wile__engine_read(step_, %d)", index);
    } else if (g->options->code_only) {
        wile__emit(g, out, "(double)wile__%s_field(step_, step_->call.%s, %d)",
                   wile__type_name(variable->info.type), owner, index);
    } else {
        wile__c_name c = wile__c_name_of(g, WILE_ROW_FIELD, variable->info.name);
        if (variable->storage == WILE_IN_AGENT && c.owner && strcmp(c.owner, g->agent_type) == 0)
            wile__emit(g, out, "(double)agent_->%s", c.name);
        else
            wile__emit(g, out, "(double)((const %s *)step_->call.%s)->%s", c.owner, owner, c.name);
        return;
    }
    wile__emit_comment(out, variable->info.name, NULL);
}

static void emit_condition(wile__generator *g, wile__text *out, int root, wile__moment moment);
static void emit_plain(wile__generator *g, wile__text *out, int root, wile__moment moment);

static void emit_pair(wile__generator *g, wile__text *out, const wile__expr *node,
                      const char *between, wile__moment moment)
{
    emit_plain(g, out, node->left, moment);
    wile__emit(g, out, *between == ',' ? "%s " : " %s ", between);
    emit_plain(g, out, node->right, moment);
}

static void emit_operation(wile__generator *g, wile__text *out, int root, wile__moment moment)
{
    const wile__expr *node = node_at(g, root);
    if (node->op == WILE_OP_IN || node->op == WILE_OP_NOT || wile__is_comparison(node->op)) {
        wile__text_add(out, "(");
        emit_condition(g, out, root, moment);
        wile__text_add(out, " ? 1.0 : 0.0");
    } else if (node->op == WILE_OP_NEGATE || node->op == WILE_OP_ABS) {
        wile__text_add(out, node->op == WILE_OP_ABS ? "fabs(" : "(- ");
        emit_plain(g, out, node->left, moment);
    } else if (node->op == WILE_OP_IF) {
        wile__text_add(out, "(");
        emit_condition(g, out, node->left, moment);
        wile__text_add(out, " ? ");
        emit_pair(g, out, node_at(g, node->right), ":", moment);
    } else if (infix_of(node->op)) {
        /* Dividing by a power of two may become a product too. */
        bool may_fuse = node->op == WILE_OP_MULTIPLY || node->op == WILE_OP_DIVIDE;
        wile__text_add(out, may_fuse ? "wile__unfused(" : "(");
        emit_pair(g, out, node, infix_of(node->op), moment);
    } else {
        wile__emit(g, out, "wile__engine_apply(WILE_OP_%s, ",
                   node->op == WILE_OP_REMAINDER ? "REMAINDER"
                   : node->op == WILE_OP_POW     ? "POW"
                   : node->op == WILE_OP_MIN     ? "MIN"
                                                 : "MAX");
        emit_pair(g, out, node, ",", moment);
    }
    wile__text_add(out, ")");
}

static void emit_plain(wile__generator *g, wile__text *out, int root, wile__moment moment)
{
    const wile__expr *node = node_at(g, root);
    if (node->op == WILE_OP_NUMBER)
        wile__emit_double(out, node->value);
    else if (node->op == WILE_OP_VARIABLE)
        emit_variable(g, out, node->index);
    else if (node->op == WILE_OP_DT)
        wile__text_add(out, "wile_time_to_seconds(step_->call.dt)");
    else if (node->op == WILE_OP_ELAPSED)
        wile__emit(g, out, "wile_time_to_seconds(-wile__get64(brain_ + %d))",
                   g->chart->states[node->index].elapsed);
    else
        emit_operation(g, out, root, moment);
}

static void emit_by_engine(wile__generator *g, wile__text *out, int root)
{
    const wile__expr *node = node_at(g, root);
    char words[64];
    wile__text source = wile__text_fixed(words, sizeof words);
    wile__text_append(&source, node->source ? node->source : "",
                      node->source ? (size_t)node->length : 0);
    wile__emit(g, out, "wile__engine_value(step_, %d)", root);
    wile__emit_comment(out, wile__text_string(&source), NULL);
}

static void emit_is_active(wile__generator *g, wile__text *out, int index, wile__moment moment)
{
    const wile__state *state = &g->chart->states[index];
    if (moment == WILE_BETWEEN_MICROSTEPS)
        wile__emit(g, out, "wile__is_in(brain_, %d, %d, %d)", state->slot, index, state->info.end);
    else
        wile__emit(g, out, "wile__active(step_->call.chart, brain_, %d)", index);
    wile__emit_comment(out, state->info.label, NULL);
}

static void emit_guard_call(wile__generator *g, wile__text *out, int root)
{
    const char *name = g->chart->predicates.items[node_at(g, root)->index];
    if (g->options->code_only) {
        wile__emit(g, out, "wile__ask_by_index(step_, %d)", root);
        wile__emit_comment(out, name, NULL);
    } else {
        wile__emit(g, out, "wile__ask(step_, %s, &@_nodes_[%d])",
                   wile__c_name_of(g, WILE_ROW_BIND_GUARD, name).name, root);
    }
}

static void emit_condition(wile__generator *g, wile__text *out, int root, wile__moment moment)
{
    const wile__expr *node = node_at(g, root);
    if (node->op == WILE_OP_AND || node->op == WILE_OP_OR) {
        wile__text_add(out, "(");
        emit_condition(g, out, node->left, moment);
        wile__emit(g, out, " %s ", infix_of(node->op));
        emit_condition(g, out, node->right, moment);
        wile__text_add(out, ")");
    } else if (node->op == WILE_OP_NOT) {
        wile__text_add(out, "!(");
        emit_condition(g, out, node->left, moment);
        wile__text_add(out, ")");
    } else if (node->op == WILE_OP_IN) {
        emit_is_active(g, out, node->index, moment);
    } else if (node->op == WILE_OP_PREDICATE && !node->use->is_computed) {
        emit_guard_call(g, out, root);
    } else if (wile__is_comparison(node->op) && is_plain_value(g, root)) {
        emit_pair(g, out, node, infix_of(node->op), moment);
    } else {
        wile__text_add(out, "wile__truthy(");
        if (is_plain_value(g, root))
            emit_plain(g, out, root, moment);
        else
            emit_by_engine(g, out, root);
        wile__text_add(out, ")");
    }
}

void wile__emit_test(wile__generator *g, wile__text *out, int root, wile__moment moment)
{
    if (root < 0) {
        wile__text_add(out, "true");
    } else if (room_after(g, root, MOST_EMITTED_NODES) >= 0) {
        emit_condition(g, out, root, moment);
    } else {
        wile__text_add(out, "wile__truthy(");
        emit_by_engine(g, out, root);
        wile__text_add(out, ")");
    }
}

void wile__emit_value(wile__generator *g, wile__text *out, int root)
{
    if (room_after(g, root, MOST_EMITTED_NODES) >= 0 && is_plain_value(g, root))
        emit_plain(g, out, root, WILE_AT_ANY_TIME);
    else
        emit_by_engine(g, out, root);
}
