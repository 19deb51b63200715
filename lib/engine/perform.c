#include "engine/perform.h"

#include "chart/value_names.h"
#include "engine/finish.h"
#include "engine/queue.h"
#include "engine/values.h"

/* A constant keeps its name, and so does the value of an enum. */
static void text_argument(wile__text *text, const wile_chart *chart, const wile__expr *node,
                          wile_argument argument)
{
    if (argument.string)
        wile__text_quoted(text, argument.string);
    else if (wile__map_get(&chart->constant_names, 0, node->source, (size_t)node->length) >= 0 &&
             node->op == WILE_OP_NUMBER)
        wile__text_append(text, node->source, (size_t)node->length);
    else
        wile__text_named_value(text, chart, node->enumeration, argument.number, node->type);
}

static WILE_NOINLINE void announce_with_arguments(const wile__step *step, int index)
{
    const wile_chart *chart = step->call.chart;
    const wile__action *action = &chart->actions[index];
    const wile_callee *callee = step->call.callee;
    char buffer[256];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    for (int i = 0; i < callee->argument_count; i++) {
        wile__text_add(&text, i ? ", " : "");
        text_argument(&text, chart, &chart->exprs.nodes[action->use.roots[i]],
                      callee->arguments[i]);
    }
    wile__tell(step, WILE_NOTICE_ACTION, index, action->info.name, buffer);
}

/* The step's call already has the arguments. */
static void announce_and_call(wile__step *step, int index)
{
    const wile__action *action = &step->call.chart->actions[index];
    const wile_stubs *stubs = step->call.env->stubs;
    if (action->info.arguments && step->call.env->observers_)
        announce_with_arguments(step, index);
    else
        wile__notify(step, WILE_NOTICE_ACTION, index, action->info.name);
    if (action->function && !(stubs && stubs->mute_actions))
        action->function(&step->call);
}

static WILE_NOINLINE void call_with_computed_arguments(wile__step *step, int index)
{
    wile__computed_callee room;
    wile__compute_arguments(step, &step->call.chart->actions[index].use, &room);
    announce_and_call(step, index);
    step->call.callee = NULL;
}

static void call_function(wile__step *step, int index)
{
    const wile__action *action = &step->call.chart->actions[index];
    if (action->use.is_computed) {
        call_with_computed_arguments(step, index);
        return;
    }
    step->call.callee = &action->use.callee;
    step->call.argument = action->info.argument;
    announce_and_call(step, index);
}

static void send_own_event(wile__step *step, const wile__action *action)
{
    wile_time delay = action->expression < 0
                          ? action->info.delay
                          : wile_time_from_seconds(wile__evaluate(step, action->expression));
    if (delay)
        wile__delay(step, action->info.event, delay, action->operand);
    else
        wile__enqueue(step, action->info.kind == WILE_ACTION_RAISE,
                      wile__own_message(step->call.chart, action->info.event));
}

static WILE_NOINLINE void write_log(wile__step *step, int index)
{
    const wile__action *action = &step->call.chart->actions[index];
    const char *written = action->info.expression ? action->info.expression : "";
    size_t length = strlen(written);
    char buffer[256];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    bool is_string = length >= 2 && (*written == '\'' || *written == '"') &&
                     strchr(written + 1, *written) == written + length - 1;
    if (action->expression >= 0)
        wile__text_number(&text, wile__evaluate(step, action->expression));
    else if (is_string)
        wile__text_append(&text, written + 1, length - 2);
    bool evaluated = (action->expression >= 0 || is_string) && !text.failed;
    wile__tell(step, WILE_NOTICE_LOG, index, action->info.name, evaluated ? buffer : written);
}

/* From an IF, the first of its branches that holds, or else its END. */
static int pick_branch(wile__step *step, int index)
{
    const wile__action *actions = step->call.chart->actions;
    while (actions[index].info.kind != WILE_ACTION_END &&
           !wile__holds(step, actions[index].expression))
        index = actions[index].operand;
    return index;
}

void wile__run_actions(wile__step *step, wile_span actions)
{
    const wile_chart *chart = step->call.chart;
    for (int index = actions.first; index < actions.first + actions.count; index++) {
        const wile__action *action = &chart->actions[index];
        if (wile__is_rehearsal(step) && step->tap->intercept_action(step->tap, index))
            continue;
        switch (action->info.kind) {
        case WILE_ACTION_CALL:
            call_function(step, index);
            break;
        case WILE_ACTION_RAISE:
        case WILE_ACTION_SEND:
            send_own_event(step, action);
            break;
        case WILE_ACTION_CANCEL:
            wile__cancel(step, action->operand);
            break;
        case WILE_ACTION_ASSIGN:
            /* Lint also runs charts that only draw, where the name may be undeclared. */
            if (action->operand >= 0)
                wile__write_variable(&step->call, step->brain, action->operand,
                                     wile__evaluate(step, action->expression));
            break;
        case WILE_ACTION_FINISH:
            wile__finish(step, action->info.state, action->info.name);
            break;
        case WILE_ACTION_LOG:
            if (step->call.env->observers_)
                write_log(step, index);
            break;
        case WILE_ACTION_IF:
            index = pick_branch(step, index);
            break;
        case WILE_ACTION_ELSE:
            while (chart->actions[index].info.kind != WILE_ACTION_END)
                index = chart->actions[index].operand;
            break;
        default:
            break;
        }
    }
}
