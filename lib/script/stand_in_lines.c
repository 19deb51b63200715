/* The lines that stand in for the game and for chance: finish and choose. */
#include "script/line_trace.h"
#include "script/lines.h"
#include "script/transcript.h"

#include "script/grammar/stand_ins.h"
#include "script/twin.h"

#include <string.h>

/* A callback may give any outcome, so one that nothing waits for is only suspect. */
static void warn_of_typo(script *s, const wile_state_info *state, const char *outcome)
{
    wile__suggestion suggestion = {.wrong = outcome};
    for (int i = 0; i < state->outcomes.count; i++) {
        const char *awaited = wile_view_event(s->chart, state->outcomes.first + i)->outcome;
        if (strcmp(awaited, outcome) == 0)
            return;
        wile__suggest(&suggestion, awaited);
    }
    if (suggestion.best)
        script_warn(s, "nothing waits for the outcome %s; did you mean %s?", outcome,
                    suggestion.best);
}

script_result script_finish_state(script *s)
{
    wile__finishing finishing;
    char problem[1024];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    if (!wile__read_finishing(&s->rest, &finishing, &text))
        return script_fail(s, SCRIPT_BAD_INPUT, "%s", problem);
    const wile_state_info *state = wile_view_state(s->chart, finishing.state);
    const char *outcome = *finishing.outcome ? finishing.outcome : NULL;
    if (state->is_task && !wile_is_active(&s->env, s->chart, s->brain, finishing.state)) {
        script_text_leaves(&text, s);
        return script_fail(s, SCRIPT_UNEXPECTED,
                           "%s is not active, so it cannot finish\n  active:%s", state->label,
                           problem);
    }
    if (outcome)
        warn_of_typo(s, state, outcome);
    script_say_line(s);
    script_trace_clear(&s->trace);
    wile_status status = wile_finish_state(&s->env, s->chart, s->brain, finishing.state, outcome);
    if (status == WILE_ERROR_MISUSE)
        return script_fail_with(s, &s->env.error);
    if (status == WILE_DROPPED)
        script_say(s, "  dropped: it has completed already\n");
    script_say_trace(s, status);
    if (status >= 0)
        script_twin_finish(s, finishing.state, outcome);
    return script_end_step(s, status,
                           status == WILE_DROPPED ? "dropped"
                           : status == WILE_OK    ? "taken"
                                                  : NULL);
}

script_result script_choose(script *s)
{
    char problem[1024];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    int choice = wile__find_choice(s->chart, s->words[1], &text);
    int branch = choice >= 0 && s->word_count > 2
                     ? wile__find_branch(s->chart, choice, s->words[2], &text)
                     : -1;
    if (*problem)
        return script_fail(s, SCRIPT_BAD_INPUT, "%s", problem);
    script_say_line(s);
    s->forced[choice] = branch;
    return SCRIPT_OK;
}
