#include "script/grammar/stand_ins.h"

#include "host/value.h"

#include <string.h>

static int find_named_state(const wile_chart *chart, const char *name, wile__text *problem)
{
    wile_report report;
    int state = wile_find_state(chart, name, &report);
    if (state < 0)
        wile__text_add(problem, report.text);
    return state;
}

bool wile__read_finishing(wile__lexer *words, wile__finishing *finishing, wile__text *problem)
{
    char name[1024];
    wile__text state = wile__text_fixed(name, sizeof name);
    wile__text outcome = wile__text_fixed(finishing->outcome, sizeof finishing->outcome);
    if (!wile__next_word(words, &state, NULL, problem) ||
        (wile__lexer_has_word(words) && !wile__next_word(words, &outcome, NULL, problem)))
        return false;
    if (wile__lexer_has_word(words)) {
        wile__text_add(problem, "too many words for finish; write it as in: finish Walk Failed");
        return false;
    }
    finishing->state = find_named_state(words->chart, name, problem);
    return finishing->state >= 0;
}

int wile__find_choice(const wile_chart *chart, const char *name, wile__text *problem)
{
    int state = find_named_state(chart, name, problem);
    if (state < 0 || wile_view_state(chart, state)->kind == WILE_KIND_CHOICE)
        return state;
    wile__text_printf(problem, "%s is no choice; name the choice, and then its branch", name);
    return -1;
}

static bool leads_to(const wile_chart *chart, int transition, const char *name)
{
    wile_list targets = wile_view_transition(chart, transition)->targets;
    int named = wile_find_state(chart, name, NULL);
    for (int i = 0; i < targets.count; i++)
        if (targets.items[i] == named ||
            strcmp(wile_view_state(chart, targets.items[i])->name, name) == 0)
            return true;
    return false;
}

static void list_branches(const wile_chart *chart, wile_span branches, wile__text *text)
{
    for (int i = 0; i < branches.count; i++) {
        wile_list targets = wile_view_transition(chart, branches.first + i)->targets;
        wile__text_printf(text, "%s %d", i ? "," : "", i + 1);
        if (targets.count)
            wile__text_printf(text, " (%s)", wile_view_state(chart, targets.items[0])->label);
    }
}

int wile__find_branch(const wile_chart *chart, int choice, const char *name, wile__text *problem)
{
    const wile_state_info *info = wile_view_state(chart, choice);
    wile_span branches = info->transitions;
    int found = -1;
    int count = 0;
    for (int i = branches.first; i < branches.first + branches.count; i++) {
        if (leads_to(chart, i, name)) {
            found = i;
            count++;
        }
    }
    if (count == 1)
        return found;
    uint64_t number = 0;
    if (wile__whole_parse(name, &number) && number >= 1 && number <= (uint64_t)branches.count)
        return branches.first + (int)number - 1;
    wile__text_printf(problem, "%s has %s to %s; its branches are", info->label,
                      count ? "several branches" : "no branch", name);
    list_branches(chart, branches, problem);
    return -1;
}
