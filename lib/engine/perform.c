#include "engine/perform.h"

#include "base/number.h"
#include "engine/queue.h"

static void call_function(wile__step *step, int index)
{
    const wile__action *action = &step->call.chart->actions[index];
    const wile_stubs *stubs = step->call.env->stubs;
    step->call.argument = action->info.argument;
    wile__notify(step, WILE_NOTICE_ACTION, index, action->info.name);
    if (action->function && !(stubs && stubs->mute_actions))
        action->function(&step->call);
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
            if (action->info.delay)
                wile__delay(step, action->info.event, action->info.delay, action->operand);
            else
                wile__enqueue(step, action->info.kind == WILE_ACTION_RAISE,
                              wile__own_message(chart, action->info.event));
            break;
        case WILE_ACTION_CANCEL:
            wile__cancel(step, action->operand);
            break;
        case WILE_ACTION_ASSIGN:
            /* Lint also runs charts that only draw, where the name may be undeclared. */
            if (action->operand >= 0)
                wile__variable_set(chart, step->call.agent, step->brain, action->operand,
                                   wile__evaluate(step, action->expression));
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
