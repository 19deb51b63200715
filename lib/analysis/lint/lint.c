#include "analysis/lint/lint.h"

#include <assert.h>
#include <string.h>

static const char *const lint_rule_names[] = {
    "unreachable",  "dead-end",        "shadowed",     "never-true",    "flicker",
    "restart-loop", "eventless-cycle", "cross-region", "lost-deferral", "trap",
    "timer-order",  "fast-beat",       "unknown-rule"};
static const char lint_blanks[] = " \t\r\n,";

const char *wile__rule_name(wile__rule rule)
{
    _Static_assert(WILE_COUNT(lint_rule_names) == WILE_RULE_COUNT, "each rule has a name");
    return lint_rule_names[rule];
}

size_t wile__allow_next_word(const char **allow)
{
    *allow += strspn(*allow, lint_blanks);
    return strcspn(*allow, lint_blanks);
}

bool wile__word_names_rule(const char *word, size_t length, wile__rule rule)
{
    return strlen(lint_rule_names[rule]) == length &&
           memcmp(word, lint_rule_names[rule], length) == 0;
}

bool wile__lint_allows(const char *allow, wile__rule rule)
{
    for (size_t length = 0; allow && (length = wile__allow_next_word(&allow)) > 0; allow += length)
        if (wile__word_names_rule(allow, length, rule))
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
    assert(state >= 0 || transition >= 0);
    if (transition >= 0) {
        state = lint->chart->transitions[transition].info.source;
        if (wile__lint_excuses(lint, transition, rule))
            return;
    } else if (wile__lint_allows(lint->chart->states[state].info.allow, rule)) {
        return;
    }
    wile__finding *findings = wile__arena_grow(&lint->arena, lint->findings, lint->finding_count,
                                               &lint->finding_capacity, sizeof *findings);
    if (!findings)
        return;
    const char *text = wile__arena_string(&lint->arena, lint->buffer, strlen(lint->buffer));
    findings[lint->finding_count] =
        (wile__finding){state, transition, lint->finding_count, rule, .text = text};
    lint->findings = findings;
    lint->finding_count++;
}

int wile__lint_goal(const wile__lint *lint, wile__goal *goals, int count, int transition,
                    bool truth)
{
    const wile__transition *own = &lint->chart->transitions[transition];
    if (own->guard >= 0)
        goals[count++] = (wile__goal){own->guard, truth, own->info.source};
    return count;
}
