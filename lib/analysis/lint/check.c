/* wile_check: runs the survey and then the rules, and reports what they find. The rules
 * that only read the survey's facts are here too. */
#include <wile/check.h>

#include "analysis/lint/deferral.h"
#include "analysis/lint/findings.h"
#include "analysis/lint/frame_rate.h"
#include "analysis/lint/loops.h"
#include "analysis/lint/reach.h"
#include "analysis/lint/survey.h"
#include "analysis/lint/traps.h"

static void lint_allow_list(wile__lint *lint, const char *allow, int state, int transition)
{
    for (size_t length = 0; allow && (length = wile__allow_next_word(&allow)) > 0;
         allow += length) {
        char word[64];
        wile__text copy = wile__text_fixed(word, sizeof word);
        wile__text_append(&copy, allow, length);
        wile__suggestion suggestion = {.wrong = word};
        bool known = false;
        for (int rule = 0; rule < WILE_RULE_COUNT; rule++) {
            known |= wile__word_names_rule(allow, length, (wile__rule)rule);
            wile__suggest(&suggestion, wile__rule_name((wile__rule)rule));
        }
        if (known)
            continue;
        wile__text text = wile__lint_text(lint, -1);
        wile__text_printf(&text, "there is no rule named %s to allow", word);
        wile__text_suggestion(&text, &suggestion, "'wile help check' lists the rules");
        wile__lint_report(lint, WILE_RULE_UNKNOWN_RULE, state, transition);
    }
}

static void lint_state(wile__lint *lint, int state)
{
    const wile__state *own = &lint->chart->states[state];
    lint_allow_list(lint, own->info.allow, state, -1);
    if (!lint->reachable[state] && lint->reachable[own->info.parent] && !wile__is_history(own)) {
        wile__text text = wile__lint_text(lint, -1);
        wile__text_printf(
            &text, "nothing can enter %s; add a transition to it that can fire, or remove it",
            own->info.label);
        wile__lint_report(lint, WILE_RULE_UNREACHABLE, state, -1);
    }
}

static void lint_regions(wile__lint *lint, int transition)
{
    const wile_chart *chart = lint->chart;
    const wile_transition_info *info = &chart->transitions[transition].info;
    for (int i = 0; i < info->targets.count; i++) {
        int target = info->targets.items[i];
        if (wile__is_history(&chart->states[target]))
            target = chart->states[target].info.parent;
        if (!wile__orthogonal(chart, info->source, target))
            continue;
        int parallel = info->source;
        while (!wile__within(chart, target, parallel))
            parallel = chart->states[parallel].info.parent;
        wile__text text = wile__lint_text(lint, transition);
        wile__text_printf(&text,
                          " crosses between regions, so all of %s is left and entered again; "
                          "raise an event for the other region instead",
                          chart->states[parallel].info.label);
        wile__lint_report(lint, WILE_RULE_CROSS_REGION, -1, transition);
        return;
    }
}

static void lint_transition(wile__lint *lint, int transition)
{
    const wile_transition_info *info = &lint->chart->transitions[transition].info;
    const wile__transition_facts *known = &lint->facts[transition];
    /* Nobody wrote it, and a child's own `on done` is meant to go before it. */
    if (info->implied)
        return;
    wile__text text = wile__lint_text(lint, transition);
    if (known->never_true) {
        wile__text_printf(&text, " never fires: %s cannot be true", info->guard);
        wile__lint_report(lint, WILE_RULE_NEVER_TRUE, -1, transition);
    } else if (known->shadowed) {
        wile__text_printf(&text, " never fires: %s; %s", known->shadow, known->remedy);
        wile__lint_report(lint, WILE_RULE_SHADOWED, -1, transition);
    }
    lint_regions(lint, transition);
    lint_allow_list(lint, info->allow, -1, transition);
}

static void lint_note_bound(const wile__lint *lint, wile__reporter *reporter)
{
    wile_diagnostic note = {.file = lint->chart->states[0].info.place.file};
    note.text = "the search for loops and shadowed transitions reached its bound, and may have "
                "missed some";
    wile__reporter_emit(reporter, &note);
}

int wile_check(const wile_chart *chart, const wile_check_options *options, wile_report *report)
{
    const wile_check_options chosen = options ? *options : (wile_check_options){0};
    if (!chart)
        return wile__fail(report, WILE_ERROR_MISUSE, "there is no chart to check");
    wile__lint lint = {.chart = chart, .arena.allocator = chosen.allocator};
    if (wile__lint_survey(&lint, true)) {
        for (int state = 0; state < chart->info.state_count; state++)
            lint_state(&lint, state);
        for (int i = 0; i < chart->info.transition_count; i++)
            lint_transition(&lint, i);
        wile__lint_dead_ends(&lint);
        wile__lint_traps(&lint);
        wile__lint_lost_deferrals(&lint);
        wile__lint_polled_loops(&lint);
        wile__lint_eventless_cycles(&lint);
        wile__lint_frame_rate(&lint);
        wile__order_findings(&lint);
    }
    wile__reporter reporter = wile__reporter_make(report, chosen.on_diagnostic, chosen.user);
    bool failed = lint.arena.failed;
    int count = failed ? 0 : wile__emit_findings(&lint, &reporter);
    if (!failed && lint.effort <= 0)
        lint_note_bound(&lint, &reporter);
    wile__arena_free(&lint.arena);
    return failed ? wile__fail(report, WILE_ERROR_MEMORY, "out of memory") : count;
}
