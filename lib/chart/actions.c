/* Compiles blocks of actions into the chart's one flat list. */
#include "chart/passes.h"

#include <wile/outline_detail.h>

#include "base/number.h"

#include <math.h>

wile_time wile__compile_duration(wile__compiler *compiler, const wile_row *row, int64_t duration)
{
    if (duration >= 0 && duration <= WILE_TIME_MAX)
        return duration;
    wile__complain(compiler, WILE_ERROR, row, "a duration %s",
                   duration == WILE_NO_UNIT_ ? "needs a unit; write WILE_MS(n) or WILE_SECONDS(n)"
                                             : "must be from 0 to 146 years");
    return 0;
}

static wile__action *add_action(wile__compiler *compiler, wile_action_kind kind,
                                const wile_row *row, wile_span *span)
{
    wile_chart *chart = compiler->chart;
    if (!span->count++)
        span->first = chart->info.action_count;
    wile__action *action = &chart->actions[chart->info.action_count++];
    *action = (wile__action){.info = {.kind = kind, .event = -1, .place = wile__place_of(row)},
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

static void compile_call(wile__compiler *compiler, const wile_row *row, wile__action *action)
{
    const char *name = action->info.name = required_name(compiler, row);
    const wile_row *binding = wile__binding(compiler, WILE_ROW_BIND_ACTION, name);
    action->info.has_argument = row->a != 0;
    action->info.argument = row->a ? row->number : 0;
    action->function = row->action || !binding ? row->action : binding->action;
    action->batch =
        row->batch || !binding || binding->action != action->function ? row->batch : binding->batch;
    if (!binding && *name && !compiler->options->allow_unbound) {
        char buffer[256];
        wile__text problem = wile__text_fixed(buffer, sizeof buffer);
        wile__explain_unbound(compiler, WILE_ROW_BIND_ACTION, name, &problem);
        wile__complain(compiler, WILE_ERROR, row, "%s", buffer);
    }
    if (!isfinite(action->info.argument))
        wile__complain(compiler, WILE_ERROR, row, "the argument of %s must be a finite number",
                       name);
}

static void compile_assignment(wile__compiler *compiler, const wile_row *row, wile__action *action)
{
    char buffer[256];
    wile__text problem = wile__text_fixed(buffer, sizeof buffer);
    action->info.name = required_name(compiler, row);
    action->info.expression = row->detail ? row->detail : "";
    action->operand = wile__compile_variable(compiler, action->info.name, &problem);
    if (action->operand < 0 && *action->info.name)
        wile__complain(compiler, WILE_UNSUPPORTED, row, "%s", buffer);
    action->expression = wile__compile_expression(compiler, row, row->detail);
}

static void compile_branch(wile__compiler *compiler, const wile__node *node, wile_span *span)
{
    wile_chart *chart = compiler->chart;
    wile__action *test = add_action(compiler, WILE_ACTION_IF, &node->row, span);
    test->info.expression = node->row.text ? node->row.text : "";
    test->expression = wile__compile_expression(compiler, &node->row, node->row.text);
    WILE_EACH_CHILD (chart, child, node) {
        if (child->row.kind != WILE_ROW_ELSE) {
            wile__compile_action(compiler, child, span);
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

void wile__compile_action(wile__compiler *compiler, const wile__node *node, wile_span *span)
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
        action = add_action(compiler, WILE_ACTION_SEND, row, span);
        action->info.event = wile__compile_event(compiler, row);
        action->info.delay = wile__compile_duration(compiler, row, row->b);
        action->info.name = row->detail;
        action->operand =
            row->detail ? wile__intern(compiler, &compiler->chart->send_ids, row->detail) : -1;
        break;
    case WILE_ROW_CANCEL:
        action = add_action(compiler, WILE_ACTION_CANCEL, row, span);
        action->info.name = required_name(compiler, row);
        action->operand = wile__intern(compiler, &compiler->chart->send_ids, action->info.name);
        break;
    case WILE_ROW_ASSIGN:
        compile_assignment(compiler, row, add_action(compiler, WILE_ACTION_ASSIGN, row, span));
        break;
    case WILE_ROW_LOG:
        action = add_action(compiler, WILE_ACTION_LOG, row, span);
        action->info.name = row->text;
        action->info.expression = row->detail;
        action->expression = row->detail ? wile__try_expression(compiler, row->detail) : -1;
        break;
    case WILE_ROW_BRANCH:
        compile_branch(compiler, node, span);
        break;
    case WILE_ROW_UNSUPPORTED:
        action = add_action(compiler, WILE_ACTION_UNSUPPORTED, row, span);
        action->info.name = required_name(compiler, row);
        wile__complain(compiler, WILE_UNSUPPORTED, row, "%s can be drawn but not run; %s",
                       action->info.name, row->detail ? row->detail : "it needs a script engine");
        break;
    default:
        break;
    }
}

void wile__compile_actions(wile__compiler *compiler, const wile__node *block, wile_span *span)
{
    WILE_EACH_CHILD (compiler->chart, child, block)
        wile__compile_action(compiler, child, span);
}
