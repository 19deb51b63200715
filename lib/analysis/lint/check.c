/* Runs the rules, applies the allow lists, and reports in the chart's own order. */
#include <wile/check.h>

#include "analysis/lint/lint.h"

#include <stdlib.h>
#include <string.h>

static const char *const lint_rule_names[] = {"unreachable",     "dead-end",     "shadowed",
                                              "never-true",      "flicker",      "restart-loop",
                                              "eventless-cycle", "cross-region", "unknown-rule"};
static const char lint_blanks[] = " \t\r\n,";

struct wile__finding {
    int state, transition, number;
    wile__rule rule;
    const char *text;
};

/* Moves to the next word of an allow list, and returns its length. */
static size_t lint_word(const char **allow)
{
    *allow += strspn(*allow, lint_blanks);
    return strcspn(*allow, lint_blanks);
}

static bool lint_names(const char *word, size_t length, int rule)
{
    return strlen(lint_rule_names[rule]) == length &&
           memcmp(word, lint_rule_names[rule], length) == 0;
}

bool wile__lint_allows(const char *allow, wile__rule rule)
{
    for (size_t length = 0; allow && (length = lint_word(&allow)) > 0; allow += length)
        if (lint_names(allow, length, (int)rule))
            return true;
    return false;
}

bool wile__lint_excuses(const wile__lint *lint, int transition, wile__rule rule)
{
    const wile_transition_info *info = &lint->chart->transitions[transition].info;
    return wile__lint_allows(info->allow, rule) ||
           wile__lint_allows(lint->chart->states[info->source].info.allow, rule);
}

wile__text wile__lint_text(wile__lint *lint, int transition)
{
    wile__text text = wile__text_fixed(lint->buffer, sizeof lint->buffer);
    if (transition >= 0)
        wile__text_add(&text, lint->chart->transitions[transition].info.label);
    return text;
}

void wile__lint_report(wile__lint *lint, wile__rule rule, int state, int transition)
{
    if (transition >= 0)
        state = lint->chart->transitions[transition].info.source;
    if (transition >= 0 ? wile__lint_excuses(lint, transition, rule)
                        : wile__lint_allows(lint->chart->states[state].info.allow, rule))
        return;
    struct wile__finding *findings =
        wile__arena_grow(&lint->arena, lint->findings, lint->finding_count, &lint->finding_capacity,
                         sizeof *findings);
    if (!findings)
        return;
    const char *text = wile__arena_string(&lint->arena, lint->buffer, strlen(lint->buffer));
    findings[lint->finding_count] =
        (struct wile__finding){state, transition, lint->finding_count, rule, text};
    lint->findings = findings;
    lint->finding_count++;
}

static void lint_allow_list(wile__lint *lint, const char *allow, int state, int transition)
{
    for (size_t length = 0; allow && (length = lint_word(&allow)) > 0; allow += length) {
        char word[64];
        wile__text copy = wile__text_fixed(word, sizeof word);
        wile__text_append(&copy, allow, length);
        wile__suggestion suggestion = {.wrong = word};
        bool known = false;
        for (int rule = 0; rule < (int)WILE_COUNT(lint_rule_names); rule++) {
            known |= lint_names(allow, length, rule);
            wile__suggest(&suggestion, lint_rule_names[rule]);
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
    const wile__prospect *prospect = &lint->prospects[transition];
    wile__text text = wile__lint_text(lint, transition);
    if (prospect->never_true) {
        wile__text_printf(&text, " never fires: %s cannot be true", info->guard);
        wile__lint_report(lint, WILE_RULE_NEVER_TRUE, -1, transition);
    } else if (prospect->shadowed) {
        wile__text_printf(
            &text, " never fires: %s always wins; reorder them, or change a guard or a priority",
            prospect->shadow);
        wile__lint_report(lint, WILE_RULE_SHADOWED, -1, transition);
    }
    lint_regions(lint, transition);
    lint_allow_list(lint, info->allow, -1, transition);
}

static int lint_compare(const void *a, const void *b)
{
    const struct wile__finding *x = a;
    const struct wile__finding *y = b;
    return x->state != y->state             ? x->state - y->state
           : x->transition != y->transition ? x->transition - y->transition
                                            : x->number - y->number;
}

static void lint_emit(const wile__lint *lint, wile__reporter *reporter)
{
    const wile_chart *chart = lint->chart;
    if (lint->finding_count)
        qsort(lint->findings, (size_t)lint->finding_count, sizeof *lint->findings, lint_compare);
    for (int i = 0; i < lint->finding_count; i++) {
        const struct wile__finding *finding = &lint->findings[i];
        wile_place place = finding->transition < 0
                               ? chart->states[finding->state].info.place
                               : chart->transitions[finding->transition].info.place;
        wile__reporter_emit(reporter,
                            &(wile_diagnostic){false, place.file, place.line, finding->text,
                                               lint_rule_names[finding->rule]});
    }
    if (lint->effort <= 0) {
        wile_diagnostic note = {.file = chart->states[0].info.place.file};
        note.text = "the search for loops and shadowed transitions reached its bound, and may have "
                    "missed some";
        wile__reporter_emit(reporter, &note);
    }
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
        wile__lint_polled_loops(&lint);
        wile__lint_eventless_cycles(&lint);
    }
    wile__reporter reporter = wile__reporter_make(report, chosen.on_diagnostic, chosen.user);
    bool failed = lint.arena.failed;
    if (!failed)
        lint_emit(&lint, &reporter);
    wile__arena_free(&lint.arena);
    return failed ? wile__fail(report, WILE_ERROR_MEMORY, "out of memory") : lint.finding_count;
}
