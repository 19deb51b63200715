#include "analysis/why/notes.h"

#include <assert.h>

int wile__count_active_transitions(const wile_chart *chart, const unsigned char *brain)
{
    int count = 0;
    for (int state = 0; state >= 0; state = wile__next_active(chart, brain, state, true))
        count += chart->states[state].info.transitions.count;
    return count;
}

void wile__why_notes_begin(wile__why_notes *notes, const wile__step *step, bool only_choices)
{
    const wile_chart *chart = step->call.chart;
    notes->count = notes->heard = 0;
    for (int state = 0; state >= 0; state = wile__next_active(chart, step->brain, state, true)) {
        const wile_state_info *info = &chart->states[state].info;
        if (only_choices && info->kind != WILE_KIND_CHOICE)
            continue;
        assert(notes->count + info->transitions.count <= notes->capacity);
        for (int i = 0; i < info->transitions.count; i++)
            notes->items[notes->count++] = (wile__why_note){
                info->transitions.first + i, .rival = -1, .reason = WILE_WHY_OTHER_TRIGGER};
    }
}

static wile__why_note *find_why_note(const wile__why_notes *notes, int transition)
{
    int low = 0;
    for (int high = notes->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (notes->items[middle].transition < transition)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < notes->count && notes->items[low].transition == transition;
    return found ? &notes->items[low] : NULL;
}

static bool verdict_stands(const wile_chart *chart, const wile__why_note *old,
                           const wile__why_note *fresh)
{
    /* Why a beat was skipped says more than how long it is until the next. */
    if (old->missed)
        return chart->transitions[old->transition].info.every >= 0;
    /* A transition that several regions share is judged by each. What stands is the verdict of one
     * that tried it; a pick stands until it is outranked, and then stays outranked. */
    return !fresh->tried || (old->tried && old->reason != WILE_WHY_FIRES);
}

void wile__why_notes_hear(wile__why_notes *notes, const wile_chart *chart, wile__why_note verdict)
{
    wile__why_note *note = find_why_note(notes, verdict.transition);
    if (!note)
        return;
    if (!note->heard)
        notes->order[notes->heard++] = (int)(note - notes->items);
    else if (!notes->at_deadline && verdict_stands(chart, note, &verdict))
        return;
    *note = verdict;
    note->heard = true;
}
