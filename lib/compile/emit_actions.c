/* Blocks of actions as C. Calls, assignments and conditionals are written out, and the engine runs
 * the other kinds. A block that is more than a call or two becomes a function, since many moves may
 * share it. */
#include "compile/generator.h"

enum { MOST_REPEATED_CALLS = 2, DEEPEST_WRITTEN_OUT = 16 };

static bool has_fixed_arguments(const wile__action *action)
{
    return action->info.kind == WILE_ACTION_CALL && !action->use.is_computed;
}

static void emit_action(wile__generator *g, wile__text *out, int index)
{
    const wile__action *action = &g->chart->actions[index];
    const wile_action_info *info = &action->info;
    if (has_fixed_arguments(action) && !g->options->code_only) {
        wile__emit(g, out, "wile__act(step_, %s, &@_actions_[%d]);",
                   wile__c_name_of(g, WILE_ROW_BIND_ACTION, info->name).name, index);
        return;
    }
    if (has_fixed_arguments(action)) {
        wile__emit(g, out, "wile__act_by_index(step_, %d);", index);
    } else if (info->kind == WILE_ACTION_ASSIGN) {
        wile__emit(g, out, "wile__engine_write(step_, %d, ", action->operand);
        wile__emit_value(g, out, action->expression);
        wile__text_add(out, ");");
    } else {
        wile__emit(g, out, "wile__engine_act(step_, %d);", index);
    }
    bool sends = info->kind == WILE_ACTION_RAISE || info->kind == WILE_ACTION_SEND;
    const char *name = sends ? g->chart->events[info->event].info.name : info->name;
    if (name)
        wile__emit_comment(out, name, NULL);
}

static void emit_statements(wile__generator *g, wile__text *out, wile_span block, int depth)
{
    for (int index = block.first; index < block.first + block.count; index++) {
        const wile__action *action = &g->chart->actions[index];
        wile_action_kind kind = action->info.kind;
        depth -= kind == WILE_ACTION_ELSE || kind == WILE_ACTION_END;
        wile__emit(g, out, "%*s", 4 * (depth < DEEPEST_WRITTEN_OUT ? depth : DEEPEST_WRITTEN_OUT),
                   "");
        if (kind == WILE_ACTION_END) {
            wile__text_add(out, "}");
        } else if (kind == WILE_ACTION_ELSE && action->expression < 0 &&
                   g->chart->actions[action->operand].info.kind == WILE_ACTION_END) {
            wile__text_add(out, "} else {");
        } else if (kind == WILE_ACTION_IF || kind == WILE_ACTION_ELSE) {
            wile__text_add(out, kind == WILE_ACTION_IF ? "if (" : "} else if (");
            wile__emit_test(g, out, action->expression, WILE_AT_ANY_TIME);
            wile__text_add(out, ") {");
        } else {
            emit_action(g, out, index);
        }
        wile__text_add(out, "\n");
        depth += kind == WILE_ACTION_IF || kind == WILE_ACTION_ELSE;
    }
}

static void define_block(wile__generator *g, wile_span block)
{
    wile__text head = wile__new_text(g);
    wile__text body = wile__new_text(g);
    wile__emit(g, &head, "static inline void @_block_%d_(wile__step *step_)", block.first);
    emit_statements(g, &body, block, 1);
    wile__emit_function(g, &g->blocks, wile__keep_text(g, &head), wile__keep_text(g, &body));
}

void wile__emit_block(wile__generator *g, wile__text *out, int first)
{
    wile_span block = {first, g->plans->block_lengths[first]};
    bool is_short = block.count <= MOST_REPEATED_CALLS;
    for (int i = 0; is_short && i < block.count; i++)
        is_short = has_fixed_arguments(&g->chart->actions[first + i]);
    if (is_short) {
        emit_statements(g, out, block, 2);
        return;
    }
    if (!g->has_block[first])
        define_block(g, block);
    g->has_block[first] = true;
    wile__emit(g, out, "        @_block_%d_(step_);\n", first);
}
