/* Compiles blocks of actions into the chart's one flat list. */
#include "chart/passes.h"

#include "expr/token.h"

#include <math.h>

static wile__action *add_action(wile__compiler *compiler, wile_action_kind kind,
                                const wile_row *row, wile_span *span)
{
    wile_chart *chart = compiler->chart;
    if (!span->count++)
        span->first = chart->info.action_count;
    wile__action *action = &chart->actions[chart->info.action_count++];
    *action = (wile__action){.info = {.kind = kind,
                                      .event = -1,
                                      .place = wile__place_of(row),
                                      .state = wile__scope_of(compiler, row).state},
                             .expression = -1,
                             .operand = -1};
    return action;
}

static const char *required_name(wile__compiler *compiler, const wile_row *row)
{
    if (row->text && *row->text)
        return row->text;
    wile__complain(compiler, WILE_ERROR, row, "this action lacks a name");
    return "";
}

/* Whether a text is one number, which counts the same as a number that C gave. */
static bool is_plain_number(const char *text)
{
    wile__token token = wile__token_scan(text);
    if (wile__token_is(token, "-"))
        token = wile__token_after(token);
    return token.kind == WILE_TOKEN_NUMBER && wile__token_after(token).kind == WILE_TOKEN_END;
}

static void compile_call_arguments(wile__compiler *compiler, const wile_row *row,
                                   const wile_row *binding, wile__action *action)
{
    const char *text = wile__arguments_of(compiler->chart, row);
    wile_callee *callee = &action->use.callee;
    callee->name = action->info.name;
    if (text) {
        wile__compile_arguments(compiler, row, text, binding, &action->use);
        action->info.arguments = is_plain_number(text) ? NULL : text;
    } else {
        wile_argument *only = row->a ? WILE_NEW(compiler->arena, wile_argument, 1) : NULL;
        if (only)
            only->number = row->number;
        *callee = (wile_callee){callee->name, binding ? (void *)binding->part : NULL, only,
                                only != NULL, -1};
        wile__check_use(compiler, row, &action->use);
    }
    action->info.argument = wile__first_number(callee);
    action->info.has_argument = callee->argument_count == 1 && callee->arguments &&
                                !callee->arguments[0].string && !action->use.is_computed;
    callee->task_ = compiler->in_exit || !action->info.state ? -1 : action->info.state;
    if (!action->info.arguments && !isfinite(action->info.argument))
        wile__complain(compiler, WILE_ERROR, row, "the argument of %s must be a finite number",
                       callee->name);
}

static void compile_call(wile__compiler *compiler, const wile_row *row, wile__action *action)
{
    const char *name = action->info.name = required_name(compiler, row);
    const wile_row *binding = wile__binding(compiler, WILE_ROW_BIND_ACTION, name);
    if (!binding && *name && !compiler->options->allow_unbound) {
        char buffer[256];
        wile__text problem = wile__text_fixed(buffer, sizeof buffer);
        wile__explain_unbound(compiler, WILE_ROW_BIND_ACTION, name, &problem);
        wile__complain(compiler, WILE_ERROR, row, "%s", buffer);
    }
    /* Two source files may each have a static function of one name. */
    if (binding && row->action && row->action != binding->action)
        binding = NULL;
    action->function = binding ? binding->action : row->action;
    action->batch = binding && !row->batch ? binding->batch : row->batch;
    compile_call_arguments(compiler, row, binding, action);
}

static void compile_assignment(wile__compiler *compiler, const wile_row *row, wile__action *action)
{
    const wile_chart *chart = compiler->chart;
    wile__scope scope = wile__scope_of(compiler, row);
    action->info.name = required_name(compiler, row);
    action->info.expression = row->detail ? row->detail : "";
    const char *name = wile__stands_for(compiler, action->info.name, &scope);
    action->operand = wile__visible_variable(compiler, scope, name);
    bool is_parameter = wile__find_parameter(compiler, scope.mount, name) != NULL;
    if (is_parameter || (action->operand < 0 && wile__find_constant(chart, name) >= 0)) {
        wile__complain(compiler, WILE_ERROR, row,
                       "%s is %s, so it cannot be assigned; use a variable", name,
                       is_parameter ? "a parameter that stands for a value" : "a constant");
    } else if (action->operand < 0 && *name) {
        char buffer[256];
        wile__text problem = wile__text_fixed(buffer, sizeof buffer);
        wile__explain_unknown_value(compiler, scope, name, &problem);
        wile__complain(compiler, WILE_UNSUPPORTED, row, "%s", buffer);
    } else if (action->operand >= 0 && chart->variables[action->operand].info.is_read_only) {
        wile__complain(compiler, WILE_ERROR, row,
                       "the field %s has only a getter, so it cannot be assigned; give it a setter",
                       name);
    }
    action->expression = wile__compile_expression(compiler, row, row->detail);
}

/* Each copy of a part has send ids of its own. */
static int send_id(wile__compiler *compiler, const wile_row *row, const char *id)
{
    wile__scope scope = wile__scope_of(compiler, row);
    id = wile__stands_for(compiler, id, &scope);
    if (scope.mount)
        id = wile__private_name(compiler, scope.mount, id);
    return wile__intern(compiler, &compiler->chart->send_ids, id);
}

static void compile_send(wile__compiler *compiler, const wile__node *node, wile__action *action)
{
    const wile_row *row = &node->row;
    const wile__node *next = wile__node_at(compiler->chart, node->next);
    bool has_text = next && next->row.kind == WILE_ROW_DELAY && next->row.text;
    wile__duration delay = has_text
                               ? wile__compile_duration(compiler, &next->row, next->row.text, 0)
                               : wile__compile_duration(compiler, row, NULL, row->b);
    action->info.event = wile__compile_event(compiler, row);
    action->info.delay = delay.time;
    action->info.delay_text = delay.text;
    action->expression = delay.root;
    action->info.name = row->detail;
    action->operand = row->detail ? send_id(compiler, row, row->detail) : -1;
}

/* Whether the transition in hand leaves a state before its actions run. */
static bool surely_leaves(const wile__compiler *compiler, int state)
{
    const wile_transition_info *info =
        compiler->transition < 0 ? NULL : &compiler->chart->transitions[compiler->transition].info;
    return info && info->source == state && info->targets.count && !info->local;
}

static void compile_finish(wile__compiler *compiler, const wile_row *row, wile__action *action)
{
    wile__scope scope = wile__scope_of(compiler, row);
    int state = action->info.state;
    action->info.name = wile__stands_for(compiler, row->text, &scope);
    if (!state)
        wile__complain(compiler, WILE_ERROR, row,
                       "the chart itself cannot finish; go to a final state at the top");
    else if (compiler->in_exit)
        wile__complain(compiler, WILE_ERROR, row,
                       "a state cannot finish while it is being left; move finish out of the exit");
    else if (surely_leaves(compiler, state))
        wile__complain(compiler, WILE_WARNING, row,
                       "finish does nothing here, since this transition has left the state; drop "
                       "its target, or go to a final state");
}

static void compile_action(wile__compiler *compiler, const wile__node *node, wile_span *span);

static void compile_branch(wile__compiler *compiler, const wile__node *node, wile_span *span)
{
    wile_chart *chart = compiler->chart;
    wile__action *test = add_action(compiler, WILE_ACTION_IF, &node->row, span);
    test->info.expression = node->row.text ? node->row.text : "";
    test->expression = wile__compile_expression(compiler, &node->row, node->row.text);
    WILE_EACH_CHILD (chart, child, node) {
        if (child->row.kind != WILE_ROW_ELSE) {
            compile_action(compiler, child, span);
            continue;
        }
        if (!test->info.expression)
            wile__complain(compiler, WILE_ERROR, &child->row,
                           "no branch can follow an else; move the else last");
        test->operand = chart->info.action_count;
        test = add_action(compiler, WILE_ACTION_ELSE, &child->row, span);
        test->info.expression = child->row.text;
        if (child->row.text)
            test->expression = wile__compile_expression(compiler, &child->row, child->row.text);
    }
    test->operand = chart->info.action_count;
    add_action(compiler, WILE_ACTION_END, &node->row, span);
}

static void compile_action(wile__compiler *compiler, const wile__node *node, wile_span *span)
{
    const wile_row *row = &node->row;
    wile__action *action = NULL;
    switch (row->kind) {
    case WILE_ROW_CALL:
        compile_call(compiler, row, add_action(compiler, WILE_ACTION_CALL, row, span));
        break;
    case WILE_ROW_RAISE:
        add_action(compiler, WILE_ACTION_RAISE, row, span)->info.event =
            wile__compile_event(compiler, row);
        break;
    case WILE_ROW_SEND:
        compile_send(compiler, node, add_action(compiler, WILE_ACTION_SEND, row, span));
        break;
    case WILE_ROW_CANCEL:
        action = add_action(compiler, WILE_ACTION_CANCEL, row, span);
        action->info.name = required_name(compiler, row);
        action->operand = send_id(compiler, row, action->info.name);
        break;
    case WILE_ROW_ASSIGN:
        compile_assignment(compiler, row, add_action(compiler, WILE_ACTION_ASSIGN, row, span));
        break;
    case WILE_ROW_LOG:
        action = add_action(compiler, WILE_ACTION_LOG, row, span);
        action->info.name = row->text;
        action->info.expression = row->detail;
        action->expression = row->detail ? wile__try_expression(compiler, row, row->detail) : -1;
        break;
    case WILE_ROW_FINISH:
        compile_finish(compiler, row, add_action(compiler, WILE_ACTION_FINISH, row, span));
        break;
    case WILE_ROW_BRANCH:
        compile_branch(compiler, node, span);
        break;
    case WILE_ROW_UNSUPPORTED:
        action = add_action(compiler, WILE_ACTION_UNSUPPORTED, row, span);
        action->info.name = required_name(compiler, row);
        action->info.expression = row->a ? row->detail : NULL;
        wile__complain(compiler, WILE_UNSUPPORTED, row, "%s can be drawn but not run; %s",
                       action->info.name,
                       row->detail && !row->a ? row->detail : "it needs a script engine");
        break;
    default:
        break;
    }
}

void wile__add_finish(wile__compiler *compiler, int state, const char *outcome, wile_span *span)
{
    const wile_chart *chart = compiler->chart;
    const wile_row *row = &wile__state_node(chart, state)->row;
    wile__action *action = add_action(compiler, WILE_ACTION_FINISH, row, span);
    action->info.name = outcome;
    action->info.state = state;
}

void wile__compile_actions(wile__compiler *compiler, const wile__node *block, wile_span *span)
{
    WILE_EACH_CHILD (compiler->chart, child, block)
        compile_action(compiler, child, span);
}
