/* A mistake in a part is found in each copy of it. Two findings are the same one if they break one
 * rule at the same state or transition of a part: the third transition of each copy, say. The first
 * is reported, with the places at which the others were mounted. */
#include "analysis/lint/findings.h"

#include <stdlib.h>
#include <string.h>

enum { FINDINGS_NAMED_COPIES = 4 };

static int compare_findings(const void *a, const void *b)
{
    const wile__finding *x = a;
    const wile__finding *y = b;
    if (x->state != y->state)
        return x->state - y->state;
    if (x->transition != y->transition)
        return x->transition - y->transition;
    return x->number - y->number;
}

static int mount_of_finding(const wile_chart *chart, const wile__finding *finding)
{
    return finding->transition < 0 ? chart->states[finding->state].info.mount
                                   : chart->transitions[finding->transition].info.mount;
}

/* For each state and then each transition, how many of them come before it in its copy. */
static int *number_within_copies(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    int states = chart->info.state_count;
    int items = states + chart->info.transition_count;
    int *numbers = WILE_NEW(&lint->arena, int, items);
    int *counts = WILE_NEW(&lint->arena, int, chart->info.mount_count);
    for (int i = 0; numbers && counts && i < items; i++) {
        int mount =
            i < states ? chart->states[i].info.mount : chart->transitions[i - states].info.mount;
        numbers[i] = mount < 0 ? 0 : counts[mount]++;
    }
    return numbers;
}

static void join_copies(wile__lint *lint)
{
    const wile_chart *chart = lint->chart;
    const int *numbers = number_within_copies(lint);
    wile__map latest = {0};
    for (int i = 0; i < lint->finding_count && !lint->arena.failed; i++) {
        wile__finding *finding = &lint->findings[i];
        int mount = mount_of_finding(chart, finding);
        if (mount < 0)
            continue;
        int item = finding->transition < 0 ? finding->state
                                           : chart->info.state_count + finding->transition;
        const char *part = chart->mounts[mount].part;
        int *last =
            wile__map_at(&latest, &lint->arena,
                         numbers[item] * WILE_RULE_COUNT + (int)finding->rule, part, strlen(part));
        if (!last)
            return;
        finding->is_copy = *last >= 0 && mount_of_finding(chart, &lint->findings[*last]) != mount;
        if (finding->is_copy)
            lint->findings[*last].next_copy = i;
        *last = i;
    }
}

void wile__order_findings(wile__lint *lint)
{
    if (!lint->finding_count)
        return;
    qsort(lint->findings, (size_t)lint->finding_count, sizeof *lint->findings, compare_findings);
    if (lint->chart->info.mount_count)
        join_copies(lint);
}

void wile__text_mounted(wile__text *text, const wile_chart *chart, int mount)
{
    for (int at = mount; at >= 0; at = chart->mounts[at].outer) {
        const wile_mount_info *copy = &chart->mounts[at];
        wile__text_printf(text, "%s%s, mounted at %s:%d", at == mount ? " (in the part " : ", in ",
                          copy->part, copy->place.file, copy->place.line);
    }
    wile__text_add(text, mount >= 0 ? ")" : "");
}

/* Such as "; likewise where it is mounted in ToDepot, ToSite". */
static void text_other_copies(wile__text *text, const wile__lint *lint, const wile__finding *first)
{
    const wile_chart *chart = lint->chart;
    int count = 0;
    for (int next = first->next_copy; next; next = lint->findings[next].next_copy) {
        int state = chart->mounts[mount_of_finding(chart, &lint->findings[next])].state;
        if (count++ < FINDINGS_NAMED_COPIES)
            wile__text_printf(text, "%s%s",
                              count == 1 ? "; likewise where it is mounted in " : ", ",
                              state ? chart->states[state].info.label : "the chart");
    }
    if (count > FINDINGS_NAMED_COPIES)
        wile__text_printf(text, " and %d more", count - FINDINGS_NAMED_COPIES);
}

int wile__emit_findings(const wile__lint *lint, wile__reporter *reporter)
{
    const wile_chart *chart = lint->chart;
    int count = 0;
    for (int i = 0; i < lint->finding_count; i++) {
        const wile__finding *finding = &lint->findings[i];
        if (finding->is_copy)
            continue;
        char buffer[2 * sizeof lint->buffer];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        wile__text_add(&text, finding->text);
        wile__text_mounted(&text, chart, mount_of_finding(chart, finding));
        text_other_copies(&text, lint, finding);
        wile_place place = finding->transition < 0
                               ? chart->states[finding->state].info.place
                               : chart->transitions[finding->transition].info.place;
        wile__reporter_emit(reporter, &(wile_diagnostic){false, place.file, place.line, buffer,
                                                         .rule = wile__rule_name(finding->rule)});
        count++;
    }
    return count;
}
